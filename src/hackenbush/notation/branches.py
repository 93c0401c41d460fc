"""Rows, branches and named joints: `○●●/●○`, `l(l;rl)`, `ee:Aeeee:A`."""

from hackenbush.messages import Phrase
from hackenbush.notation.alphabet import colors_of
from hackenbush.notation.errors import MAX_STONES, Spot, error_at, too_many_stones
from hackenbush.notation.lines import Line
from hackenbush.notation.tokens import Token, parts_of
from hackenbush.rules import GROUND, Position, assemble
from hackenbush.rules.joints import Joints


def read_branches(lines: list[Line]) -> Position:
    if len(lines) == 1 and lines[0].text.strip().lower() == "empty":
        return Position()
    grower = _Grower()
    for line in lines:
        for part in parts_of(line, only_line=len(lines) == 1):
            grower.grow(part, line)
    if not grower.feet:
        raise error_at(
            lines[0].spot(), Phrase("there is no stone here. Write empty for the empty board.")
        )
    return grower.position()


class _Grower:
    """Stone number n stands on `feet[n]` and ends in the new joint n + 1."""

    def __init__(self) -> None:
        self.feet: list[int] = []
        self._letters: list[str] = []
        self._first_seen: dict[str, Spot] = {}
        self._named: dict[str, int] = {}
        self._joints = Joints()

    def grow(self, part: list[Token], line: Line) -> None:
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

    def position(self) -> Position:
        colors = colors_of(self._first_seen)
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
                self._first_seen[letter] = line.spot(offset + letters.index(letter))
        self._letters.append(letters)
        self.feet.append(joint)
        self.feet += range(count + 1, count + len(letters))
        return count + len(letters)
