"""Reading rows, branches and named joints: `○●●/●○`, `l(l;rl)`, `ee:Aeeee:A`."""

import re
from itertools import pairwise
from typing import NamedTuple

from hackenbush.messages import Phrase
from hackenbush.positions.notation.alphabet import DIGITS, LETTERS, colors_of
from hackenbush.positions.notation.errors import (
    MAX_STONES,
    Location,
    NotationError,
    error_at,
    too_many_stones,
)
from hackenbush.positions.notation.lines import Line
from hackenbush.rules import GROUND, Color, Position, assemble
from hackenbush.rules.joints import Joints

_STONE = "".join(sorted(LETTERS | {letter.upper() for letter in LETTERS}))
_NAME = r":\{[^{}]+\}|:[^\s{}();/+,:]"
_TOKEN = re.compile(
    rf"(?P<stones>[{_STONE}]+)|(?P<gap>[ \t,]+)|(?P<name>{_NAME})"
    r"|(?P<open>\()|(?P<close>\))|(?P<next>[;/+]+)|(?P<other>.)"
)
_NAMES = re.compile(_NAME)
_FOREIGN = re.compile(rf"[^{_STONE} \t,;/+()]")
_QUOTED_CELL = re.compile(r"""(?<![^\s,;/+])(["'])([^"']*)\1(?![^\s,;/+])""")


class _Token(NamedTuple):
    """A piece of a line. `kind` names the group of `_TOKEN` that it matched."""

    kind: str
    text: str
    offset: int


def is_branches(line: Line) -> bool:
    """Whether every character has a meaning in rows and branches."""
    text = without_names(line)
    return not _FOREIGN.search(text) or text.strip().lower() == "empty"


def without_names(line: Line) -> str:
    """The line without the names of joints, whose letters are not stones."""
    return _NAMES.sub("", _without_quotes(line.text))


def read_branches(lines: list[Line]) -> Position:
    """The position that these lines of rows and branches describe."""
    first_seen: dict[str, Location] = {}
    return _collect(lines, first_seen, may_split=len(lines) == 1).position(colors_of(first_seen))


def read_apart(lines: list[Line]) -> list[Position]:
    """A position for each line. They keep to one alphabet, but each names its own joints."""
    first_seen: dict[str, Location] = {}
    builders, stones = [], 0
    for line in lines:
        builders.append(_collect([line], first_seen, may_split=False))
        if (stones := stones + len(builders[-1].feet)) > MAX_STONES:
            raise too_many_stones()
    colors = colors_of(first_seen)
    return [builder.position(colors) for builder in builders]


def _collect(
    lines: list[Line], first_seen: dict[str, Location], may_split: bool
) -> "_PartsBuilder":
    builder = _PartsBuilder(first_seen)
    if len(lines) == 1 and lines[0].text.strip().lower() == "empty":
        return builder
    for line in lines:
        for part in _parts_of(line, only_line=may_split):
            builder.add(part, line)
    if not builder.feet:
        cause = Phrase("there is no stone here. Write empty for the empty board.")
        raise error_at(lines[0].location(), cause)
    return builder


class _PartsBuilder:
    """Collects the stones of parts. Stone n stands on `feet[n]` and ends in the new joint n + 1."""

    def __init__(self, first_seen: dict[str, Location]) -> None:
        self.feet: list[int] = []
        self._letters: list[str] = []
        self._first_seen = first_seen
        self._named: dict[str, int] = {}
        self._joints = Joints()

    def add(self, part: list[_Token], line: Line) -> None:
        joint = GROUND
        forks: list[int] = []
        for kind, text, offset in part:
            if kind == "stones":
                joint = self._add_row(text.lower(), joint, line, offset)
            elif kind == "name":
                name = text[2:-1].strip() if len(text) > 2 else text[1]
                self._joints.join(self._named.setdefault(name, joint), joint)
            elif kind == "open":
                forks.append(joint)
            else:
                joint = forks.pop() if kind == "close" else forks[-1]

    def position(self, colors: dict[str, Color]) -> Position:
        letters = "".join(self._letters)
        edges = [(foot, n + 1, colors[letters[n]]) for n, foot in enumerate(self.feet)]
        if self._joints:
            find = self._joints.find
            edges = [(find(foot), find(top), color) for foot, top, color in edges]
        return assemble(edges)

    def _add_row(self, letters: str, joint: int, line: Line, offset: int) -> int:
        count = len(self.feet)
        if count + len(letters) > MAX_STONES:
            raise too_many_stones()
        for letter in dict.fromkeys(letters):
            if letter not in self._first_seen:
                self._first_seen[letter] = line.location(offset + letters.index(letter))
        self._letters.append(letters)
        self.feet.append(joint)
        self.feet += range(count + 1, count + len(letters))
        return count + len(letters)


def _parts_of(line: Line, *, only_line: bool) -> list[list[_Token]]:
    """The parts on `line`. Their brackets balance, and they hold no gaps."""
    parts: list[list[_Token]] = [[]]
    opened: list[int] = []
    for count, found in enumerate(_TOKEN.finditer(_without_quotes(line.text))):
        kind, offset = str(found.lastgroup), found.start()
        if kind == "other":
            raise _not_a_stone(line, offset)
        if count > 10 * MAX_STONES:
            raise too_many_stones()
        if kind == "open":
            opened.append(offset)
        elif kind == "close":
            if not opened:
                raise error_at(line.location(offset), Phrase("this bracket was never opened."))
            opened.pop()
        elif kind == "next" and not opened:
            parts.append([])
            continue
        parts[-1].append(_Token(kind, found[0], offset))
    if opened:
        raise error_at(line.location(opened[-1]), Phrase("this bracket is not closed on its line."))

    parts = [part for part in parts if any(token.kind != "gap" for token in part)]
    may_split = only_line and len(parts) == 1
    return [group for part in parts for group in _split_at_gaps(part, line, may_split)]


def _without_quotes(text: str) -> str:
    return _QUOTED_CELL.sub(r" \2 ", text) if '"' in text or "'" in text else text


def _split_at_gaps(part: list[_Token], line: Line, may_split: bool) -> list[list[_Token]]:
    """One part if its gaps are padding (`o x x`), or several if they separate (`oxx xo`)."""
    solid = [token for token in part if token.kind != "gap"]
    if len(solid) == len(part):
        return [part]

    runs = [index for index, token in enumerate(part) if token.kind == "stones"]
    unpadded = any(len(part[index].text) > 1 for index in runs)
    breaks: list[_Token] = []  # The gaps that stand between two stones of a row.
    for before, after in pairwise(runs):
        between = part[before + 1 : after]
        gaps = [token for token in between if token.kind == "gap"]
        unpadded = unpadded or not gaps
        if gaps and not any(token.kind in ("open", "next") for token in between):
            breaks.append(gaps[-1])

    if not unpadded:
        # In `○ ●, ● ○` the spaces are padding, but the comma may be meant to separate.
        commas = [gap for gap in breaks if "," in gap.text]
        if commas and len(commas) < len(breaks):
            raise _one_row_or_two(line, commas[0])
        return [solid]
    if breaks and not may_split:
        raise _one_row_or_two(line, breaks[0])
    return _split(part, set(breaks), line)


def _split(part: list[_Token], breaks: set[_Token], line: Line) -> list[list[_Token]]:
    groups: list[list[_Token]] = [[]]
    depth = 0
    for token in part:
        depth += (token.kind == "open") - (token.kind == "close")
        if token.kind != "gap":
            groups[-1].append(token)
        elif token in breaks:
            if depth:
                raise _one_row_or_two(line, token)
            groups.append([])
    return groups


def _one_row_or_two(line: Line, gap: _Token) -> NotationError:
    cause = Phrase("is this one row or two? Close the gap for one, or put ; in it for two.")
    return error_at(line.location(gap.offset), cause)


def _not_a_stone(line: Line, offset: int) -> NotationError:
    character = line.text[offset]
    if character == ":":
        cause = Phrase("a name must follow the colon: one character, or a word in braces.")
    elif character.isdigit():
        cause = DIGITS
    else:
        cause = Phrase(
            "{character} is not a stone. Write ○ or o for white, ● or x for black, "
            "◆ or e for neutral, and / between rows. A comment starts with #.",
            character=character if character.isprintable() else f"U+{ord(character):04X}",
        )
    return error_at(line.location(offset), cause)
