"""A text as lines, without what editors and chat programs add, and errors that point into it."""

import re
from typing import NamedTuple

from hackenbush.files import MAX_MEGABYTES, MEGABYTE
from hackenbush.messages import (
    HackenbushError,
    NotationError,
    Phrase,
    excerpt,
    notation_error,
    phrase_of,
)

MAX_STONES = 200_000
MAX_TITLE_LENGTH = 500
_MAX_LINES = 2 * MAX_STONES + 1000  # One for each stone and each joint's place, and some titles.

# What several readers say.
TITLE = Phrase("a title")
COUNTS = Phrase("a line of counts")
GROUND_SKIPPED = Phrase("skipped --ground, which is for edge lists")
NO_STONE = Phrase("there is no stone here. Write empty for the empty board.")
DIGITS = Phrase(
    "digits have no agreed colour: sources use them in opposite ways. "
    "Write o for a {white} stone and x for a {black} one."
)

_INVISIBLE = [*range(0xFE00, 0xFE10), *range(0x200B, 0x2010), 0x2060, 0xFEFF, 0xAD, 0x1A]
_SPACES = [*range(0x1C, 0x20), 0xA0, 0x1680, 0x202F, 0x205F, 0x3000, *range(0x2000, 0x200B)]
LINE_ENDS = "\n\r\v\f\x85\u2028\u2029"
# Full-width forms become ASCII, and unusual spaces, line ends and quotes become the usual ones.
_PLAIN_FORMS: dict[int, int | str | None] = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(_INVISIBLE),
    **dict.fromkeys(_SPACES, " "),
    **dict.fromkeys(map(ord, LINE_ENDS), "\n"),
    **dict.fromkeys(map(ord, "“”„«»「」『』"), '"'),
    **dict.fromkeys(map(ord, "‘’"), "'"),
    ord("、"): ",",
    ord("−"): "-",
}
HEX_COLOR = re.compile(r"#(?:[0-9a-fA-F]{8}|[0-9a-fA-F]{6}|[0-9a-fA-F]{3})\b")
_COMMENT = re.compile(r'(?:"(?=#))?#.*')
_HEX_COMMENT = re.compile(rf'"?{HEX_COLOR.pattern}(?:[^#]|{HEX_COLOR.pattern})*')
_HEX_FIRST_CELL = re.compile(r'"?#\w{6,8}"?([,;\t])[^,;\t]+\1[^,;\t]')
_SPREADSHEET_ERROR = re.compile(r'"?(#(?:N/A|NAME\?|DIV/0!|[A-Z]+!))"?(?:[,;\t]|$)')
_FENCE = re.compile(r"^[ \t]*```[a-z]*[ \t]*$", re.MULTILINE)
_QUOTES = "\"'`"
NO_CONTENT = ' \t,;"'
_RULE = re.compile(r"[\s|:]*[-=_*~─━]{3}[-=_*~─━\s|:]*")


class Line(NamedTuple):
    """A line of the text, or a piece of one, and where it stands."""

    number: int
    text: str
    indent: int = 0  # The columns before `text`, if it is a piece.
    hex_comment: str = ""  # Its comment, if that begins like #0000ff and so may be a colour.

    def error(self, cause: Phrase, offset: int | None = None) -> NotationError:
        """An error that points at `text[offset]`, or by default at where the content begins."""
        if offset is None:
            offset = len(self.text) - len(self.text.lstrip())
        return notation_error(self.number, self.indent + offset + 1, cause)

    @property
    def is_rule(self) -> bool:
        """Whether it is a line such as `-----`, under a title or a table's header."""
        return len(self.text) <= MAX_TITLE_LENGTH and _RULE.fullmatch(self.text) is not None

    def skipped(self, what: Phrase) -> Phrase:
        """The note that this line was skipped, and as what."""
        text = excerpt(self.text.strip())
        return Phrase("line {line}: skipped {what}: {text}", line=self.number, what=what, text=text)


class TooManyStonesError(NotationError):
    """A text describes more stones than its reader allows."""


def too_many_stones(limit: int = MAX_STONES) -> TooManyStonesError:
    return TooManyStonesError("A position may have at most {limit} stones.", limit=f"{limit:,}")


def cause_of(error: HackenbushError) -> Phrase:
    """What the error says, without the line and column that `Line.error` put before it."""
    phrase = phrase_of(error)
    cause = phrase.facts.get("cause")
    return cause if "column" in phrase.facts and isinstance(cause, Phrase) else phrase


def content_lines(text: str, megabytes: int = MAX_MEGABYTES) -> list[Line]:
    """The lines that hold more than a comment, cleaned up but with their columns in place."""
    if len(text) > megabytes * MEGABYTE:
        raise NotationError("The text is longer than the limit of {limit} MB.", limit=megabytes)
    text = text.replace("\r\n", "\n").translate(_PLAIN_FORMS)
    hex_comments: dict[int, str] = {}
    if "#" in text:
        text, hex_comments = _cut_comments(text)
    has_quotes = any(quote in text for quote in _QUOTES)
    if has_quotes:
        text = _unquoted(without_fences(text))
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        bare = _unquoted(line) if has_quotes and line else line
        if bare.strip(NO_CONTENT):
            lines.append(Line(number, bare, 0, hex_comments.get(number, "")))
            if len(lines) > _MAX_LINES:
                raise too_many_stones()
    if not lines:
        raise NotationError("There is nothing to read. Write empty for the empty board.")
    return lines


def without_fences(text: str) -> str:
    """The text without the lines of backticks that mark a block of code."""
    return _FENCE.sub("", text)


def _cut_comments(text: str) -> tuple[str, dict[int, str]]:
    """The text without its comments, and by line number those that begin like a hex colour."""
    lines = text.split("\n")
    hex_comments = {}
    for index, line in enumerate(lines):
        if "#" not in line:
            continue
        bare = _COMMENT.sub("", line)
        # A line like `#N/A,1,white` would pass for a comment, and lose its stone.
        fault = _SPREADSHEET_ERROR.match(line, len(bare))
        if fault:
            cause = Phrase("{cell} is a spreadsheet's error.", cell=fault[1])
            raise Line(index + 1, line).error(cause, len(bare))
        comment = _HEX_COMMENT.match(line, len(bare))
        if comment and not bare.strip() and _HEX_FIRST_CELL.match(comment[0]):
            bare += comment[0]  # A table whose first column is the colour.
        elif comment:
            hex_comments[index + 1] = comment[0]
        lines[index] = bare
    return "\n".join(lines), hex_comments


def _unquoted(text: str) -> str:
    """`text`, with blanks in place of any quotes round the whole of it."""
    body = text.strip()
    if len(body) < 2 or body[0] not in _QUOTES or body[-1] != body[0]:
        return text
    quote = body[0]
    inner = body.strip(quote)
    is_balanced = body.count(quote) == 2 * body.find(inner)
    return text.replace(quote, " ") if is_balanced and quote not in inner else text
