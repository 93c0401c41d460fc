"""Reading rows, branches and named joints: `○●●/●○`, `l(l;rl)`, `ee:Aeeee:A`."""

import re
from itertools import pairwise
from typing import NamedTuple

from hackenbush.messages import NotationError, Phrase
from hackenbush.positions.notation.lines import (
    DIGITS,
    MAX_STONES,
    NO_STONE,
    Line,
    too_many_stones,
)
from hackenbush.rules import GROUND, Joints, Position, assemble
from hackenbush.rules.alphabet import LETTERS, colors_of

_STONE = "".join(sorted(LETTERS | {letter.upper() for letter in LETTERS}))
_NAME = r":\{[^{}]+\}|:[^\s{}();/+,:]"
_TOKEN = re.compile(
    rf"(?P<stones>[{_STONE}]+)|(?P<gap>[ \t,]+)|(?P<name>{_NAME})"
    r"|(?P<open>\()|(?P<close>\))|(?P<next>[;/+]+)|(?P<other>.)"
)
_NAMES = re.compile(_NAME)
_FOREIGN = re.compile(rf"[^{_STONE} \t,;/+()]")
_QUOTED_CELL = re.compile(r"""(?<![^\s,;/+])(["'])([^"']*)\1(?![^\s,;/+])""")
_ONE_ROW_OR_TWO = Phrase("is this one row or two? Close the gap for one, or put ; in it for two.")


class _Token(NamedTuple):
    """A piece of a line. `kind` names the group of `_TOKEN` that it matched."""

    kind: str
    text: str
    offset: int


def is_rows(line: Line) -> bool:
    """Whether every character has a meaning in rows and branches."""
    text = without_names(line)
    return not _FOREIGN.search(text) or text.strip().lower() == "empty"


def without_names(line: Line) -> str:
    """The line without the names of joints, whose letters are not stones."""
    return _NAMES.sub("", _without_quotes(line.text))


def read_rows(lines: list[Line]) -> Position:
    """Read lines of rows and branches as one position."""
    builder = _RowsBuilder(first_seen={})
    builder.add_lines(lines, gaps_may_separate=len(lines) == 1)
    return builder.position()


def read_apart(lines: list[Line]) -> list[Position]:
    """Read a position from each line. They keep to one alphabet, but each names its own joints."""
    first_seen: dict[str, Line] = {}
    builders = []
    stones = 0
    for line in lines:
        builder = _RowsBuilder(first_seen)
        builder.add_lines([line], gaps_may_separate=False)
        builders.append(builder)
        stones += len(builder.feet)
        if stones > MAX_STONES:
            raise too_many_stones()
    return [builder.position() for builder in builders]


class _RowsBuilder:
    """Collects stones. Stone n stands on `feet[n]` and ends in the new joint n + 1."""

    def __init__(self, first_seen: dict[str, Line]) -> None:
        self.feet: list[int] = []
        self._letters: list[str] = []
        self._first_seen = first_seen
        self._named: dict[str, int] = {}
        self._joints = Joints()

    def add_lines(self, lines: list[Line], *, gaps_may_separate: bool) -> None:
        if len(lines) == 1 and lines[0].text.strip().lower() == "empty":
            return
        for line in lines:
            parts = _parts_of(line)
            for part in parts:
                self._add_part(part, line, gaps_may_separate and len(parts) == 1)
        if not self.feet:
            raise lines[0].error(NO_STONE)

    def position(self) -> Position:
        colors = colors_of(self._first_seen, Line.error)
        edges = [(foot, n + 1, colors[self._letters[n]]) for n, foot in enumerate(self.feet)]
        if self._named:
            find = self._joints.find
            edges = [(find(foot), find(top), color) for foot, top, color in edges]
        return assemble(edges)

    def _add_part(self, part: list[_Token], line: Line, gaps_may_separate: bool) -> None:
        breaks = _breaks_in(part, line)
        joint = GROUND
        forks: list[int] = []
        for kind, text, offset in part:
            if kind == "stones":
                joint = self._add_row(text.lower(), joint, line, offset)
            elif kind == "name":
                name = text[2:-1].strip() if text.startswith(":{") else text[1]
                self._joints.join(self._named.setdefault(name, joint), joint)
            elif kind == "open":
                forks.append(joint)
            elif kind == "close":
                joint = forks.pop()
            elif kind == "next":
                joint = forks[-1]
            elif offset in breaks:
                if forks or not gaps_may_separate:
                    raise line.error(_ONE_ROW_OR_TWO, offset)
                joint = GROUND

    def _add_row(self, letters: str, joint: int, line: Line, offset: int) -> int:
        """Stand a row on `joint`, and return its top."""
        count = len(self.feet)
        if count + len(letters) > MAX_STONES:
            raise too_many_stones()
        for letter in dict.fromkeys(letters):
            if letter not in self._first_seen:
                indent = line.indent + offset + letters.index(letter)
                self._first_seen[letter] = Line(line.number, letter, indent)
        self._letters += letters
        self.feet.append(joint)
        self.feet += range(count + 1, count + len(letters))
        return count + len(letters)


def _parts_of(line: Line) -> list[list[_Token]]:
    """The tokens of `line`, cut at each separator outside brackets. The brackets must balance."""
    parts: list[list[_Token]] = [[]]
    opened: list[int] = []
    for count, found in enumerate(_TOKEN.finditer(_without_quotes(line.text))):
        kind = str(found.lastgroup)
        offset = found.start()
        if kind == "other":
            raise _not_a_stone(line, offset)
        if count > 10 * MAX_STONES:
            raise too_many_stones()
        if kind == "open":
            opened.append(offset)
        elif kind == "close":
            if not opened:
                raise line.error(Phrase("this bracket was never opened."), offset)
            opened.pop()
        elif kind == "next" and not opened:
            parts.append([])
            continue
        parts[-1].append(_Token(kind, found[0], offset))
    if opened:
        raise line.error(Phrase("this bracket is not closed on its line."), opened[-1])
    return [part for part in parts if any(token.kind != "gap" for token in part)]


def _without_quotes(text: str) -> str:
    return _QUOTED_CELL.sub(r" \2 ", text) if '"' in text or "'" in text else text


def _breaks_in(part: list[_Token], line: Line) -> set[int]:
    """The offsets of the gaps that cut a row in two (`oxx xo`), and are not padding (`o x x`)."""
    if not any(token.kind == "gap" for token in part):
        return set()
    runs = [index for index, token in enumerate(part) if token.kind == "stones"]
    is_padded = all(len(part[index].text) == 1 for index in runs)
    breaks: list[_Token] = []
    for before, after in pairwise(runs):
        between = part[before + 1 : after]
        gaps = [token for token in between if token.kind == "gap"]
        if not gaps:
            is_padded = False
        elif not any(token.kind in ("open", "next") for token in between):
            breaks.append(gaps[-1])
    if not is_padded:
        return {gap.offset for gap in breaks}

    # In `○ ●, ● ○` the spaces are padding, but the comma may be meant to separate.
    commas = [gap for gap in breaks if "," in gap.text]
    if commas and len(commas) < len(breaks):
        raise line.error(_ONE_ROW_OR_TWO, commas[0].offset)
    return set()


def _not_a_stone(line: Line, offset: int) -> NotationError:
    character = line.text[offset]
    if character == ":":
        cause = Phrase("a name must follow the colon: one character, or a word in braces.")
    elif character.isdigit():
        cause = DIGITS
    else:
        cause = Phrase(
            "{character} is not a stone. Write ○ or o for {white}, ● or x for {black}, "
            "◆ or e for {neutral}, and / between rows. A comment starts with #.",
            character=character if character.isprintable() else f"U+{ord(character):04X}",
        )
    return line.error(cause, offset)
