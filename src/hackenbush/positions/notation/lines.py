"""The lines of a text, without what chat programs and word processors add."""

import re
from typing import NamedTuple

from hackenbush.files import MEGABYTE
from hackenbush.messages import Phrase, excerpt
from hackenbush.positions.notation.errors import (
    MAX_STONES,
    Location,
    NotationError,
    error_at,
    too_many_stones,
)

_INVISIBLE = [*range(0xFE00, 0xFE10), *range(0x200B, 0x2010), 0x2060, 0xFEFF, 0xAD, 0x1A]
# Full-width forms become ASCII, and unusual spaces, line ends and quotes become the usual ones.
_PLAIN_FORMS: dict[int, int | str | None] = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(_INVISIBLE),
    **dict.fromkeys(
        [*range(0x1C, 0x20), 0xA0, 0x1680, 0x202F, 0x205F, 0x3000, *range(0x2000, 0x200B)], " "
    ),
    **dict.fromkeys(map(ord, "\r\v\f\x85\u2028\u2029"), "\n"),
    **dict.fromkeys(map(ord, "“”„«»「」『』"), '"'),
    **dict.fromkeys(map(ord, "‘’"), "'"),
    ord("、"): ",",
    ord("−"): "-",
}
HEX_COLOR = re.compile(r"#(?:[0-9a-fA-F]{8}|[0-9a-fA-F]{6}|[0-9a-fA-F]{3})\b")
_COMMENT = re.compile(r'(?:"(?=#))?#.*')
_HEX_COMMENT = re.compile(rf'"?{HEX_COLOR.pattern}(?:[^#]|{HEX_COLOR.pattern})*')
_HEX_FIRST_CELL = re.compile(r'"?#\w{6,8}"?([,;\t])[^,;\t]+\1[^,;\t]')
_SPREADSHEET_ERROR = r'"?(#(?:N/A|NAME\?|DIV/0!|[A-Z]+!))"?(?:[,;\t]|$)'
_FENCE = re.compile(r"^[ \t]*```[a-z]*[ \t]*$", re.MULTILINE)
_QUOTES = "\"'`"
_NO_CONTENT = ' \t,;"'
_RULE = re.compile(r"[\s|:]*[-=_*~─━]{3}[-=_*~─━\s|:]*")
_MAX_LINES = 2 * MAX_STONES + 1000  # One for each stone and each joint's place, and some titles.

MAX_TITLE_LENGTH = 500
TITLE = Phrase("a title")
COUNTS = Phrase("a line of counts")


class Line(NamedTuple):
    """A line of the text, or a piece of one, and where it stands."""

    number: int
    text: str
    indent: int = 0  # The columns before `text`, if it is a piece.
    hex_comment: str = ""  # Its comment, if that begins like #0000ff and so may be a colour.

    def location(self, offset: int | None = None) -> Location:
        """Where `text[offset]` is; by default, where the content begins."""
        if offset is None:
            offset = len(self.text) - len(self.text.lstrip())
        return Location(self.number, self.indent + offset + 1)

    @property
    def is_rule(self) -> bool:
        """Whether it is a line such as `-----`, under a title or a table's header."""
        return len(self.text) <= MAX_TITLE_LENGTH and _RULE.fullmatch(self.text) is not None

    def skipped(self, what: Phrase) -> Phrase:
        """The note that this line was skipped, and as what."""
        text = excerpt(self.text.strip())
        return Phrase("line {line}: skipped {what}: {text}", line=self.number, what=what, text=text)


def content_lines(text: str, megabytes: int) -> list[Line]:
    """The lines that hold more than a comment, cleaned up but with their columns in place."""
    if len(text) > megabytes * MEGABYTE:
        raise NotationError("The text is longer than the limit of {limit} MB.", limit=megabytes)
    text = text.replace("\r\n", "\n").translate(_PLAIN_FORMS)
    hex_comments: dict[int, str] = {}
    if "#" in text:
        _refuse_spreadsheet_errors(text)
        text, hex_comments = _cut_comments(text)
    if quotes := any(quote in text for quote in _QUOTES):
        text = _unquoted(without_fences(text))
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        bare = _unquoted(line) if quotes and line else line
        if bare.strip(_NO_CONTENT):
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
    if not HEX_COLOR.search(text):
        return _COMMENT.sub("", text), {}
    lines, hex_comments = [], {}
    for number, line in enumerate(text.split("\n"), 1):
        bare = _COMMENT.sub("", line)
        if found := _HEX_COMMENT.match(line, len(bare)):
            if not bare.strip() and _HEX_FIRST_CELL.match(found[0]):
                bare += found[0]  # A table whose first column is the colour.
            else:
                hex_comments[number] = found[0]
        lines.append(bare)
    return "\n".join(lines), hex_comments


def _refuse_spreadsheet_errors(text: str) -> None:
    """Refuse a line like `#N/A,1,white`, which would pass for a comment and lose its stone."""
    for comment in _COMMENT.finditer(text):
        if found := re.match(_SPREADSHEET_ERROR, comment[0]):
            at = comment.start()
            location = Location(text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at))
            raise error_at(location, Phrase("{cell} is a spreadsheet's error.", cell=found[1]))


def _unquoted(text: str) -> str:
    """`text`, with blanks in place of any quotes round the whole of it."""
    body = text.strip()
    if len(body) > 1 and (quote := body[0]) in _QUOTES and body[-1] == quote:
        inner = body.strip(quote)
        if quote not in inner and body.count(quote) == 2 * body.find(inner):
            return text.replace(quote, " ")
    return text
