"""The app's languages. English stands in the source, and each other is a file such as zh.toml."""

import locale
import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from hackenbush.messages import HackenbushError, Phrase, fill, phrase_of

LANGUAGES = ("en", *sorted(file.stem for file in Path(__file__).parent.glob("*.toml")))

Catalogue = dict[str, dict[str, str]]

# English needs no translations, but for the colours in what the bundled strategies say.
_ENGLISH: Catalogue = {
    "phrases": {},
    "comments": {
        text.replace("{neutral}", "neutral"): text
        for text in (
            "I count {neutral} stones as nothing, and then this looks best.",
            "Knows the rules for rows and trees, but not for cycles or {neutral} stones.",
        )
    },
    "textbook": {
        "White": "Blue",
        "white": "blue",
        "Black": "Red",
        "black": "red",
        "Neutral": "Green",
        "neutral": "green",
    },
}

# A figure or a stone's name in a strategy's comment: 12, -0.5, 3/8 or b2.
_FIGURE = re.compile(r"(?<!\S)\S*\d")

# Braces, flags and the config's keys and values are matched first, so as to be passed over.
_COLOR_IN_PROSE = r"""(?i)\{.*?\}|(?:--|\w\.|")\w+|\w+ = "\w*|\b(?:white|black|neutral)\b"""

_language = "en"
_textbook = False


def set_language(language: str) -> None:
    """Switch to one of `LANGUAGES`, or "auto" for the locale's."""
    global _language
    _language = locale_language() if language == "auto" else language


def set_colors(colors: str) -> None:
    """Call the sides White and Black for "stones", or Blue and Red for "textbook"."""
    global _textbook
    _textbook = colors == "textbook"


def locale_language() -> str:
    """Return the language that the locale asks for, or else English."""
    settings = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    # Windows has none of those, and spells its locales out: Chinese (Simplified)_China.
    names = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    # LANGUAGE may list several, the most wanted first: de:zh_CN.
    for name in names.lower().replace("chinese", "zh").split(":"):
        code = re.split("[^a-z]", name)[0]
        if code in LANGUAGES:
            return code
    return "en"


@cache
def catalogue(language: str) -> Catalogue:
    """Load a language.

    Its `phrases` are keyed by template, and its `comments` by what the bundled strategies say.
    `textbook` has the textbook's word for each word that names a side or a stone by colour.
    """
    if language == "en":
        return _ENGLISH
    import tomllib

    return tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text(encoding="utf-8"))


def _(template: str, /, **facts: object) -> str:
    """Translate and fill in a template. It must be a literal, so that a test can find it."""
    return translate(Phrase(template, **facts))


def translate(message: Phrase | HackenbushError) -> str:
    """Return a phrase, or an error's sentence, in the app's language and colours."""
    phrase = message if isinstance(message, Phrase) else phrase_of(message)
    template = catalogue(_language)["phrases"].get(phrase.template, phrase.template)
    facts = {
        name: translate(fact) if isinstance(fact, Phrase | HackenbushError) else fact
        for name, fact in phrase.facts.items()
    }
    return fill(template, facts, _color_words(_language, _textbook))


def translate_comment(text: str) -> str:
    """Translate a bundled strategy's comment or description. Anyone else's stays as it is.

    A comment is plain text, in the public API and in saved games. Its key is that text with each
    figure replaced by `{}`, and the figures are its arguments.
    """
    template = catalogue(_language)["comments"].get(comment_key(text))
    if template is None:
        return text
    return fill(template, {}, _color_words(_language, _textbook)).format(*_FIGURE.findall(text))


def comment_key(text: str) -> str:
    """Return the key under which a catalogue has a comment. Braces in the text are doubled."""
    return _FIGURE.sub("{}", text.replace("{", "{{"))


@cache
def _color_words(language: str, textbook: bool) -> dict[str, str]:
    """Return the word for each colour field, also for the English of an untranslated phrase."""
    words = _ENGLISH["textbook"] | catalogue(language)["textbook"]
    return words if textbook else {word: word for word in words}


def in_language(texts: Mapping[str, str]) -> str:
    """Choose among a data file's translations: the app's language, else English, else any."""
    language = next((code for code in (_language, "en", *texts) if code in texts), None)
    if language is None:
        return ""
    text = texts[language]
    # A text that says "blue" already is about the colours' names, and must keep them apart.
    if _textbook and language in LANGUAGES and "blue" not in text.lower():
        return _in_textbook_colors(text, language)
    return text


def _in_textbook_colors(text: str, language: str) -> str:
    """Rename the colours in prose, whose author writes White and Black rather than fields."""

    def renamed(found: re.Match[str]) -> str:
        word = found[0] if found[0].istitle() else found[0].lower()
        return _ENGLISH["textbook"].get(word, found[0])

    if language != "en":
        for word, textbook_word in catalogue(language)["textbook"].items():
            text = text.replace(word, textbook_word)
    return re.sub(_COLOR_IN_PROSE, renamed, text)
