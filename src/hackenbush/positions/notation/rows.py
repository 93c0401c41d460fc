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
    Location,
    colors_in_text,
    error_at,
    too_many_stones,
)
from hackenbush.rules import GROUND, Color, Joints, Position, assemble
from hackenbush.rules.alphabet import LETTERS

_STONE = "".join(sorted(LETTERS | {letter.upper() for letter in LETTERS}))
_NAME = r":\{[^{}]+\}|:[^\s{}();/+,:]"
_TOKEN = re.compile(
    rf"(?P<stones>[{_STONE}]+)|(?P<gap>[ \t,]+)|(?P<name>{_NAME})"
    r"|(?P<open>\()|(?P<close>\))|(?P<next>[;/+]+)|(?P<other>.)"
)
_NAMES = re.compile(_NAME)
_FOREIGN = re.compile(rf"[^{_STONE} \t,;/+()]")
_QUOTED_CELL = re.compile(r"""(?<![^\s,;/+])(["'])([^"']*)\1(?![^\s,;/+])""")
# Spaces, and a `;` before a name, are where CGSuite may read a line of l, r and e otherwise.
_MAYBE_CGSUITE = re.compile(r"[lre]\S* +[lre]|; *:")
_MAX_LENGTH_TO_COMPARE = 2000  # The comparison reads the line again, so a long one is spared it.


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


def read_rows(lines: list[Line], notes: list[Phrase]) -> Position:
    """Read lines of rows and branches as one position."""
    first_seen: dict[str, Location] = {}
    builder = _collect(lines, first_seen, gaps_may_separate=len(lines) == 1)
    position = builder.position(colors_in_text(first_seen))
    if len(lines) == 1 and _cgsuite_differs(lines[0], position):
        notes.append(Phrase('CGSuite reads this otherwise. For its meaning, write Hackenbush("…")'))
    return position


def read_apart(lines: list[Line]) -> list[Position]:
    """Read a position from each line. They keep to one alphabet, but each names its own joints."""
    first_seen: dict[str, Location] = {}
    builders = []
    stones = 0
    for line in lines:
        builder = _collect([line], first_seen, gaps_may_separate=False)
        builders.append(builder)
        stones += len(builder.feet)
        if stones > MAX_STONES:
            raise too_many_stones()
    colors = colors_in_text(first_seen)
    return [builder.position(colors) for builder in builders]


def _cgsuite_differs(line: Line, position: Position) -> bool:
    if len(line.text) > _MAX_LENGTH_TO_COMPARE or not _MAYBE_CGSUITE.search(line.text):
        return False
    from hackenbush.positions.notation.cgsuite import reads_otherwise

    return reads_otherwise(line, position)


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
                name = text[2:-1].strip() if text.startswith(":{") else text[1]
                self._joints.join(self._named.setdefault(name, joint), joint)
            elif kind == "open":
                forks.append(joint)
            elif kind == "close":
                joint = forks.pop()
            else:
                joint = forks[-1]

    def position(self, colors: dict[str, Color]) -> Position:
        letters = "".join(self._letters)
        edges = [(foot, n + 1, colors[letters[n]]) for n, foot in enumerate(self.feet)]
        if self._joints:
            find = self._joints.find
            edges = [(find(foot), find(top), color) for foot, top, color in edges]
        return assemble(edges)

    def _add_row(self, letters: str, joint: int, line: Line, offset: int) -> int:
        """Stand a row on `joint`, and return its top."""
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


def _collect(
    lines: list[Line], first_seen: dict[str, Location], *, gaps_may_separate: bool
) -> _PartsBuilder:
    builder = _PartsBuilder(first_seen)
    if len(lines) == 1 and lines[0].text.strip().lower() == "empty":
        return builder
    for line in lines:
        parts = _parts_of(line)
        may_separate = gaps_may_separate and len(parts) == 1
        for part in parts:
            for piece in _split_at_gaps(part, line, may_separate):
                builder.add(piece, line)
    if not builder.feet:
        raise error_at(lines[0].location(), NO_STONE)
    return builder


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
                raise error_at(line.location(offset), Phrase("this bracket was never opened."))
            opened.pop()
        elif kind == "next" and not opened:
            parts.append([])
            continue
        parts[-1].append(_Token(kind, found[0], offset))
    if opened:
        raise error_at(line.location(opened[-1]), Phrase("this bracket is not closed on its line."))
    return [part for part in parts if any(token.kind != "gap" for token in part)]


def _without_quotes(text: str) -> str:
    return _QUOTED_CELL.sub(r" \2 ", text) if '"' in text or "'" in text else text


def _split_at_gaps(part: list[_Token], line: Line, may_separate: bool) -> list[list[_Token]]:
    """Drop the gaps if they are padding (`o x x`), or cut at them if they separate (`oxx xo`)."""
    solid = [token for token in part if token.kind != "gap"]
    if len(solid) == len(part):
        return [part]

    runs = [index for index, token in enumerate(part) if token.kind == "stones"]
    is_padded = all(len(part[index].text) == 1 for index in runs)
    breaks: list[_Token] = []  # The gaps that stand between two stones of a row.
    for before, after in pairwise(runs):
        between = part[before + 1 : after]
        gaps = [token for token in between if token.kind == "gap"]
        if not gaps:
            is_padded = False
        elif not any(token.kind in ("open", "next") for token in between):
            breaks.append(gaps[-1])

    if is_padded:
        # In `○ ●, ● ○` the spaces are padding, but the comma may be meant to separate.
        commas = [gap for gap in breaks if "," in gap.text]
        if commas and len(commas) < len(breaks):
            raise _one_row_or_two(line, commas[0])
        return [solid]
    if breaks and not may_separate:
        raise _one_row_or_two(line, breaks[0])
    return _cut_at(set(breaks), part, line)


def _cut_at(breaks: set[_Token], part: list[_Token], line: Line) -> list[list[_Token]]:
    pieces: list[list[_Token]] = [[]]
    depth = 0
    for token in part:
        if token.kind == "open":
            depth += 1
        elif token.kind == "close":
            depth -= 1
        if token.kind != "gap":
            pieces[-1].append(token)
        elif token in breaks:
            if depth:
                raise _one_row_or_two(line, token)
            pieces.append([])
    return pieces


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
            "{character} is not a stone. Write ○ or o for {white}, ● or x for {black}, "
            "◆ or e for {neutral}, and / between rows. A comment starts with #.",
            character=character if character.isprintable() else f"U+{ord(character):04X}",
        )
    return error_at(line.location(offset), cause)
