"""The app's languages. English stands in the source, and each other is a file such as zh.toml."""

import locale
import os
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter

from hackenbush.messages import HackenbushError, Phrase, phrase_of

LANGUAGES = ("en", *sorted(file.stem for file in Path(__file__).parent.glob("*.toml")))

_TEXTBOOK = {"white": "blue", "black": "red", "neutral": "green"}
# Fields, flags and the config's keys and values are matched first, so as to be passed over.
_ENGLISH_COLORS = r"""(?i)\{.*?\}|(?:--|\w\.|")\w+|\w+ = "\w*|\b(?:white|black|neutral)\b"""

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
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, settings), None)
    if name is None:
        # Windows has none of those, and spells its locales out: Chinese (Simplified)_China.
        name = locale.setlocale(locale.LC_CTYPE)
    # LANGUAGE may list several, the most wanted first: de:zh_CN.
    wanted = (
        re.split("[^a-z]", one)[0] for one in name.lower().replace("chinese", "zh").split(":")
    )
    return next((code for code in wanted if code in LANGUAGES), "en")


@cache
def catalogue(language: str) -> dict[str, dict[str, str]]:
    """Load a language.

    Its `phrases` are keyed by template, and `comments` by what bots say. `textbook` has the
    textbook's word for each of its words that names a side or a stone by colour.
    """
    if language == "en":
        return {"phrases": {}, "comments": {}, "textbook": {}}
    import tomllib

    return tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text(encoding="utf-8"))


def _(template: str, /, **facts: object) -> str:
    """Translate and fill in a template. It must be a literal, so that a test can find it."""
    return translate(Phrase(template, **facts))


def translate(message: Phrase | HackenbushError) -> str:
    phrase = message if isinstance(message, Phrase) else phrase_of(message)
    template = catalogue(_language)["phrases"].get(phrase.template, phrase.template)
    # A sentence that says "blue" already is about the colours' names, and must keep them apart.
    if _textbook and "blue" not in phrase.template:
        template = _in_textbook_colors(template, _language)
    facts = {
        name: translate(fact) if isinstance(fact, Phrase | HackenbushError) else fact
        for name, fact in phrase.facts.items()
    }
    return template.format(**facts) if facts else template


def in_language(texts: Mapping[str, str]) -> str:
    """Choose among a lesson's own translations: the app's language, else English, else any."""
    language = next((code for code in (_language, "en", *texts) if code in texts), None)
    if language is None:
        return ""
    if _textbook and language in LANGUAGES and "blue" not in texts[language].lower():
        return _in_textbook_colors(texts[language], language)
    return texts[language]


def translate_comment(text: str) -> str:
    """Translate a strategy's comment or description, by matching its finished English."""
    # Any catalogue tells the bundled strategies' sentences from those of other plugins.
    known = LANGUAGES[-1] if _textbook and _language == "en" else _language
    for pattern, english in _comments(known):
        if found := pattern.fullmatch(text):
            template = catalogue(_language)["comments"].get(english, english)
            if _textbook:
                template = _in_textbook_colors(template, _language)
            return template.format(**found.groupdict())
    return text


@lru_cache(maxsize=1024)
def _in_textbook_colors(template: str, language: str) -> str:
    """Rename the colours in a template. Its facts, which may be anyone's text, come later."""

    def renamed(found: re.Match[str]) -> str:
        word = _TEXTBOOK.get(found[0].lower())
        return found[0] if word is None else word.title() if found[0].istitle() else word

    for word, textbook_word in catalogue(language)["textbook"].items():
        template = template.replace(word, textbook_word)
    return re.sub(_ENGLISH_COLORS, renamed, template)


@cache
def _comments(language: str) -> list[tuple[re.Pattern[str], str]]:
    def pattern(template: str) -> str:
        pieces = Formatter().parse(template)
        return "".join(re.escape(t) + (rf"(?P<{f}>\S+)" if f else "") for t, f, *_ in pieces)

    return [(re.compile(pattern(english)), english) for english in catalogue(language)["comments"]]
