"""CGSuite's `Hackenbush("…")`, read as CGSuite reads it.

It differs from our rows and branches in that spaces mean nothing, a `;` outside brackets starts at
a new or named joint rather than on the ground, and nothing may grow after a `)`.
"""

import re
from collections import deque

from hackenbush.messages import NotationError, Phrase, excerpt
from hackenbush.positions.notation.lines import MAX_STONES, NO_STONE, Line, too_many_stones
from hackenbush.rules import GROUND, Color, Edge, Joints, Position, assemble

_CALL = re.compile(
    r'\s*(?:\w+\s*:=\s*)?(?:game\.graph\.)?Hackenbush\s*\(\s*"(?P<graph>[^"]*)"\s*\)'
    r"(?:\.(?:CanonicalForm|AtomicWeight|NimValue|OutcomeClass))*\s*;?\s*"
)
# It allows no space before the bracket, which a title such as `Hackenbush ("easy")` would have.
_ANY_CALL = re.compile(r"""Hackenbush\(\s*["']""")
_TOKEN = re.compile(r"\{(?P<word>[^{}]*)\}|[^ ]")
# Spaces, and a `;` before a name, are where CGSuite may read a line of l, r and e otherwise.
_MAY_DIFFER = re.compile(r"[lre]\S* +[lre]|; *:")
_MAX_LENGTH_TO_COMPARE = 2000  # The comparison reads the line again, so a long one is spared it.
_COLORS = {"l": Color.WHITE, "r": Color.BLACK, "e": Color.NEUTRAL}


def has_call(lines: list[Line]) -> bool:
    """Whether the text holds a call of CGSuite's, even one that cannot be read."""
    if len(lines) == 1 and _CALL.fullmatch(lines[0].text):
        return True
    return any(_ANY_CALL.search(line.text) for line in lines)


def read_call(lines: list[Line]) -> Position:
    """Read a text that is one call and nothing else."""
    call = _CALL.fullmatch(lines[0].text)
    if call is None or len(lines) > 1:
        raise NotationError(
            'This looks like CGSuite. Give one plain call, such as Hackenbush("lrr"), '
            "and nothing else. For the Childish game, give that call to solve --rules childish."
        )
    graph = Line(lines[0].number, call["graph"], call.start("graph"))
    return _GraphReader(graph).read()


def reads_otherwise(line: Line, position: Position) -> bool:
    """Whether CGSuite accepts this bare text too, and takes it for another position."""
    if len(line.text) > _MAX_LENGTH_TO_COMPARE or not _MAY_DIFFER.search(line.text):
        return False
    try:
        return _GraphReader(line._replace(text=line.text.strip())).read() != position
    except NotationError:
        return False


class _GraphReader:
    """Reads the text between the quotes. The first joint, number 0, is the ground."""

    def __init__(self, line: Line) -> None:
        self._line = line
        found = _TOKEN.finditer(line.text)
        self._tokens = deque((token["word"] or token[0], token.start()) for token in found)
        self._offsets: list[int] = []  # Where each joint was first written.
        self._named: dict[str, int] = {}

    def read(self) -> Position:
        if not self._tokens:
            raise self._line.error(NO_STONE, 0)
        edges = self._edges()
        if len(edges) > MAX_STONES:
            raise too_many_stones()
        joints = Joints()
        for one, other, _ in edges:
            joints.join(one, other)
        for joint, offset in enumerate(self._offsets):
            if joints.find(joint) != GROUND:
                cause = Phrase(
                    "this does not reach the ground, since CGSuite starts a new joint after a ; "
                    "outside brackets. Write (l;r) for two parts."
                )
                raise self._line.error(cause, offset)
        return assemble(edges)

    def _edges(self) -> list[Edge]:
        edges = []
        forks: list[tuple[int, int]] = []  # The joint and offset of each open bracket.
        joint = self._joint(0)
        previous = ""
        while self._tokens:
            token, offset = self._tokens.popleft()
            if token == ";":
                if forks:
                    joint, _ = forks[-1]
                elif self._tokens:
                    joint = self._joint(offset + 1)
            elif token == ")":
                if not forks:
                    raise self._line.error(Phrase("this bracket was never opened."), offset)
                forks.pop()
            elif previous == ")":
                raise self._line.error(Phrase("CGSuite allows only ; or ) after a )."), offset)
            elif token == "(":
                forks.append((joint, offset))
            elif token in _COLORS:
                top = self._joint(offset)
                edges.append((joint, top, _COLORS[token]))
                joint = top
            else:
                cause = Phrase("CGSuite expects l, r or e here, not {word}.", word=excerpt(token))
                raise self._line.error(cause, offset)
            previous = token
        if forks:
            _, offset = forks[-1]
            raise self._line.error(Phrase("this bracket is not closed on its line."), offset)
        return edges

    def _joint(self, offset: int) -> int:
        """Read an optional `.` and an optional `:name`. Without a known name the joint is new."""
        tokens = self._tokens
        joint = len(self._offsets)
        if tokens and tokens[0][0] == ".":
            tokens.popleft()
        if len(tokens) > 1 and tokens[0][0] == ":":
            tokens.popleft()
            name, _ = tokens.popleft()
            joint = self._named.setdefault(name, joint)
        if joint == len(self._offsets):
            self._offsets.append(offset)
        return joint
