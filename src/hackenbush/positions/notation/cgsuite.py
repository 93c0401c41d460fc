"""CGSuite's `Hackenbush("…")`, read as CGSuite reads it.

It differs from our rows and branches in that spaces mean nothing, a `;` outside brackets starts at
a new or named joint rather than on the ground, and nothing may grow after a `)`.
"""

import re
from collections import deque

from hackenbush.messages import Phrase, excerpt
from hackenbush.positions.notation.errors import (
    MAX_STONES,
    NotationError,
    error_at,
    too_many_stones,
)
from hackenbush.positions.notation.lines import Line
from hackenbush.rules import Color, FloatingStoneError, Position, assemble

_CALL = re.compile(
    r'\s*(?:\w+\s*:=\s*)?(?:game\.graph\.)?Hackenbush\s*\(\s*"(?P<graph>[^"]*)"\s*\)'
    r"(?:\.(?:CanonicalForm|AtomicWeight|NimValue|OutcomeClass))*\s*;?\s*"
)
_ANY_CALL = re.compile(r"""Hackenbush\s*\(\s*["']""")
_TOKEN = re.compile(r"\{(?P<word>[^{}]*)\}|[^ ]")
_COLORS = {"l": Color.WHITE, "r": Color.BLACK, "e": Color.NEUTRAL}


def read_call(lines: list[Line]) -> Position | None:
    """The position if the text is one call. None if it holds no call at all."""
    if len(lines) == 1 and (call := _CALL.fullmatch(lines[0].text)):
        line = Line(lines[0].number, call["graph"], call.start("graph"))
        return _GraphReader(line).read()
    if any(_ANY_CALL.search(line.text) for line in lines):
        raise NotationError(
            'This looks like CGSuite. Give one plain call, such as Hackenbush("lrr"), '
            "and nothing else. Childish Hackenbush is another game."
        )
    return None


def reads_otherwise(line: Line, position: Position) -> bool:
    """Whether CGSuite accepts this bare text too, and takes it for another position."""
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
            raise self._error(0, Phrase("there is no stone here. Write empty for the empty board."))
        edges = self._edges()
        if len(edges) > MAX_STONES:
            raise too_many_stones()
        used = {0, *(joint for edge in edges for joint in edge[:2])}
        try:
            position = assemble(edges)
            floating = next((n for n in range(len(self._offsets)) if n not in used), None)
        except FloatingStoneError as error:
            floating = edges[error.index][0]
        if floating is None:
            return position
        cause = Phrase(
            "this does not reach the ground, since CGSuite starts a new joint after a ; outside "
            "brackets. Write (l;r) for two parts."
        )
        raise self._error(self._offsets[floating], cause)

    def _edges(self) -> list[tuple[int, int, Color]]:
        edges = []
        forks: list[tuple[int, int]] = []  # The joint and offset of each open bracket.
        joint, previous = self._joint(0), ""
        while self._tokens:
            token, offset = self._tokens.popleft()
            if token == ";":
                if forks or self._tokens:
                    joint = forks[-1][0] if forks else self._joint(offset + 1)
            elif token == ")":
                if not forks:
                    raise self._error(offset, Phrase("this bracket was never opened."))
                forks.pop()
            elif previous == ")":
                raise self._error(offset, Phrase("CGSuite allows only ; or ) after a )."))
            elif token == "(":
                forks.append((joint, offset))
            elif token in _COLORS:
                foot, joint = joint, self._joint(offset)
                edges.append((foot, joint, _COLORS[token]))
            else:
                cause = Phrase("CGSuite expects l, r or e here, not {word}.", word=excerpt(token))
                raise self._error(offset, cause)
            previous = token
        if forks:
            raise self._error(forks[-1][1], Phrase("this bracket is not closed on its line."))
        return edges

    def _joint(self, offset: int) -> int:
        """Read an optional `.` and an optional `:name`. Without a known name the joint is new."""
        tokens, joint = self._tokens, len(self._offsets)
        if tokens and tokens[0][0] == ".":
            tokens.popleft()
        if len(tokens) > 1 and tokens[0][0] == ":":
            tokens.popleft()
            joint = self._named.setdefault(tokens.popleft()[0], joint)
        if joint == len(self._offsets):
            self._offsets.append(offset)
        return joint

    def _error(self, offset: int, cause: Phrase) -> NotationError:
        return error_at(self._line.location(offset), cause)
