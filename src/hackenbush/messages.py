"""Text for people: translatable phrases, the basic errors, and text made safe for a terminal."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

# Control codes, line and direction overrides, and the lone surrogates that no encoding takes.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

# An ASCII stand-in, one cell wide, for each sign that the program draws.
_STAND_INS = {
    "o": "○◯",
    "x": "●",
    "#": "✗×",
    "e": "◆",
    "*": "★",
    ".": "◌…·•░▒☆",
    "-": "−–—─━═╌┄╍▔▁",
    "|": "│┃║╎┆▐▌▏▎▊▕▍▋▉",
    "~": "≈",
    " ": "\xa0",
    "^": "↑▲",
    "v": "↓▼",
    "!": "✓",
    "<": "←◀‹≤",
    ">": "→▶›❯≥▸",
    '"': "“”",
    "'": "‘’",
}

_ASCII = {
    **dict.fromkeys(range(0x2500, 0x2580), "+"),
    **dict.fromkeys(range(0x2580, 0x25A0), "#"),
    **{ord(sign): stand_in for stand_in, signs in _STAND_INS.items() for sign in signs},
}


COLOR_WORDS = {word: word for word in ("White", "white", "Black", "black", "Neutral", "neutral")}


@dataclass(frozen=True, init=False)
class Phrase:
    """An English `str.format` template and its facts, which may be phrases themselves.

    The template must be a literal: the catalogues are checked against the source. A side or a
    stone's colour is a field that needs no fact, such as `{White}` or `{neutral}`, which textbook
    colours fill with another word.
    """

    template: str
    facts: dict[str, object]

    def __init__(self, template: str, /, **facts: object) -> None:
        object.__setattr__(self, "template", template)
        object.__setattr__(self, "facts", facts)

    def __str__(self) -> str:
        return fill(self.template, self.facts, COLOR_WORDS)


def fill(template: str, facts: Mapping[str, object], colors: Mapping[str, str]) -> str:
    """Fill in a template's colours and facts. Without facts, its other braces are plain text."""
    for field, word in colors.items():
        if field not in facts:
            template = template.replace(f"{{{field}}}", word)
    return template.format(**facts) if facts else template


class HackenbushError(Exception):
    """The base of every error that this package raises on purpose."""

    def __init__(self, template: str = "", /, **facts: object) -> None:
        self._phrase = Phrase(template, **facts)
        super().__init__(str(self._phrase))


class NotationError(HackenbushError, ValueError):
    """The text is not a position or a value. `line` and `column` count from 1, or are None."""

    line: int | None = None
    column: int | None = None


def notation_error(line: int, column: int, cause: Phrase) -> NotationError:
    """An error that gives its line and column before the cause."""
    error = NotationError(
        "line {line}, column {column}: {cause}", line=line, column=column, cause=cause
    )
    error.line = line
    error.column = column
    return error


def phrase_of(error: HackenbushError) -> Phrase:
    """Return an error's sentence, still to be translated."""
    return error._phrase


def did_you_mean(word: str, choices: Iterable[str]) -> Phrase:
    """Return the closing sentence for an unknown word: the nearest choice, or all of them."""
    from difflib import get_close_matches

    known = list(choices)
    close = get_close_matches(word[:100].lower(), known, n=1)
    if close:
        return Phrase("Did you mean {name}?", name=close[0])
    return Phrase("Choose from: {names}.", names=", ".join(known))


def one_of(text: str, choices: Collection[str]) -> str:
    """Return the choice that `text` names in any case, or raise an error that suggests one."""
    word = text.strip().lower()
    if word not in choices:
        raise HackenbushError(
            '"{word}" is not possible here. {advice}',
            word=excerpt(text),
            advice=did_you_mean(word, choices),
        )
    return word


def sanitize(text: str, *, lines: bool = False) -> str:
    """Spell out whatever a terminal would obey. Line ends become spaces unless `lines`."""

    def spell(found: re.Match[str]) -> str:
        if found[0] == "\n" and lines:
            return "\n"
        return " " if found[0] in "\t\n" else ascii(found[0])[1:-1]

    return _UNSAFE.sub(spell, text.replace("\r\n", "\n"))


def excerpt(text: str, limit: int = 40) -> str:
    """Return one safe line of at most `limit` characters, to quote in a message."""
    line = sanitize(text[: limit * 2 + 2])
    return line if len(line) <= limit else line[: limit - 1] + "…"


def details_of(error: Exception) -> str:
    """Return a plugin's own traceback, if the error has one."""
    return sanitize(getattr(error, "details", ""), lines=True).rstrip()


def to_ascii(text: str) -> str:
    """Replace the signs that the program draws. Letters of other scripts stay as they are."""
    return text if text.isascii() else text.translate(_ASCII)
