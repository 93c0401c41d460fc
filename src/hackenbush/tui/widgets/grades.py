"""The moves of a game with their grades."""

from collections.abc import Sequence

from textual.content import Content

from hackenbush.analysis.review import Grade, Verdict
from hackenbush.i18n import _, translate
from hackenbush.messages import Phrase
from hackenbush.rules import Move
from hackenbush.tui.text import BAD, QUIET, fitted, glyph, spread, styled
from hackenbush.tui.widgets.move_list import MoveList
from hackenbush.values import pretty

GRADES = {
    Grade.BEST: (Phrase("best"), "$success"),
    Grade.INACCURATE: (Phrase("inaccurate"), "$warning"),
    Grade.LOSING: (Phrase("losing"), BAD),
    Grade.NOT_LOSING: (Phrase("not losing"), ""),
    Grade.UNPROVED: (Phrase("not proved"), QUIET),
}


class Grades(MoveList):
    """The review's list of moves, each with its grade and the value that it left."""

    def __init__(self, moves: Sequence[Move], verdicts: Sequence[Verdict]) -> None:
        """`verdicts` grows as the moves are judged."""
        super().__init__()
        self._moves = moves
        self._verdicts = verdicts

    def heading(self) -> Content:
        return self._row("#", _("move"), Content(_("grade")), _("value"))

    def line_counts(self) -> list[int]:
        return [0] + [1] * len(self._moves)

    def line(self, ply: int, index: int) -> Content:
        move = self._moves[ply - 1]
        grade, value = Content("…"), ""
        if ply <= len(self._verdicts):
            verdict = self._verdicts[ply - 1]
            title, style = GRADES[verdict.grade]
            grade = styled(translate(title), style)
            if verdict.value is not None:
                value = pretty(verdict.value, self._value_width)
        return self._row(str(ply), f"{glyph(move.player)} {move.stone.name}", grade, value)

    @property
    def _value_width(self) -> int:
        return self.line_width - 19

    def _row(self, number: str, move: str, grade: Content, value: str) -> Content:
        left = Content(f"{number:>2} ") + fitted(styled(move), 6) + grade
        return spread(left, Content(value if self._value_width > 5 else ""), self.line_width)
