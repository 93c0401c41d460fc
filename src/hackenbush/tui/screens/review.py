"""A game gone through move by move."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from hackenbush.analysis.background import report_on
from hackenbush.analysis.review import GameReview, Grade, Verdict, deciding_move
from hackenbush.analysis.words import SIDES
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, Phrase
from hackenbush.rules import Move
from hackenbush.tui.screens.board_screen import BoardScreen
from hackenbush.tui.text import BAD, QUIET, fitted, glyph, spread, styled
from hackenbush.tui.widgets.move_list import MoveList
from hackenbush.tui.widgets.value_graph import ValueGraph
from hackenbush.values import Value, pretty

_SECONDS = 4.0
_VALUE_WIDTH = 20

_GRADES = {
    Grade.BEST: (Phrase("best"), "$success"),
    Grade.INACCURATE: (Phrase("inaccurate"), "$warning"),
    Grade.LOSING: (Phrase("losing"), BAD),
    Grade.NOT_LOSING: (Phrase("not losing"), ""),
    Grade.UNPROVED: (Phrase("not proved"), QUIET),
}


class Grades(MoveList):
    """The list of moves, each with its grade and the value that it left."""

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
        name = f"{glyph(move.player)} {move.stone.name}"
        if ply > len(self._verdicts):
            return self._row(str(ply), name, Content("…"), "")
        verdict = self._verdicts[ply - 1]
        title, style = _GRADES[verdict.grade]
        value = "" if verdict.value is None else pretty(verdict.value, self._value_width)
        return self._row(str(ply), name, styled(translate(title), style), value)

    @property
    def _value_width(self) -> int:
        return self.line_width - 19

    def _row(self, number: str, move: str, grade: Content, value: str) -> Content:
        left = Content(f"{number:>2} ") + fitted(styled(move), 6) + grade
        return spread(left, Content(value if self._value_width > 5 else ""), self.line_width)


class ReviewScreen(BoardScreen[int]):
    """Grades each move, and shows the position before it. Its result is a ply to play on from."""

    OWN_KEYS: ClassVar[Mapping[str, str]] = {
        **BoardScreen.OWN_KEYS,
        "home": "first",
        "end": "last",
    }
    BORROWED_KEYS: ClassVar[Mapping[str, str]] = {
        "take": "play_on",
        "hint": "deciding_move",
        "review": "back",
    }
    TITLES: ClassVar[Mapping[str, Phrase]] = {
        "left": Phrase("Earlier"),
        "up": Phrase("Earlier"),
        "right": Phrase("Later"),
        "down": Phrase("Later"),
        "play_on": Phrase("Play on from here"),
        "deciding_move": Phrase("Deciding move"),
    }

    def __init__(
        self,
        review: GameReview,
        ply: int,
        display_name: Callable[[str], str],
        *,
        can_play_on: bool = True,
    ) -> None:
        super().__init__()
        self._review = review
        self._game = review.game.copy()
        self._display_name = display_name
        self._can_play_on = can_play_on
        self._start_value: Value | None = None
        self._grades = Grades(self._game.moves, review.verdicts)
        self._graph = ValueGraph()
        self._ply = max(ply, 1)
        self._stepped = False

    @property
    def _verdict(self) -> Verdict | None:
        """The verdict on the move that is shown, once it has been judged."""
        verdicts = self._review.verdicts
        return verdicts[self._ply - 1] if self._ply <= len(verdicts) else None

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self.board, Vertical(self._graph, self._grades, id="sidebar"), id="body")

    def on_mount(self) -> None:
        keys = {"left": _("Earlier"), "right": _("Later"), "deciding_move": _("Deciding move")}
        if self._can_play_on:
            keys["play_on"] = _("Play on from here")
        self.set_footer(**keys, back=_("Back"))
        self._show()
        self.run_exclusive("judge", self._judge)

    def status_lines(self) -> list[Content]:
        move = self._game.moves[self._ply - 1]
        who = f"{self._ply}. {glyph(move.player)} {self._display_name(move.by)}"
        line = styled(_("{who} took {name}.", who=who, name=move.stone.name) + " ", "bold")
        if self._verdict:
            _title, style = _GRADES[self._verdict.grade]
            line += styled(_comment(self._verdict), style)
        return [line, styled(_summary(self._review), QUIET)]

    def on_move_list_selected(self, message: Grades.Selected) -> None:
        self._step_to(message.ply)

    def on_value_graph_clicked(self, message: ValueGraph.Clicked) -> None:
        self._step_to(message.ply)

    def move_cursor(self, dx: int, dy: int) -> None:
        self._step_to(self._ply + dx + dy)

    def action_play_on(self) -> None:
        if self._can_play_on:
            self.close(self._ply - 1)

    def action_first(self) -> None:
        self._step_to(1)

    def action_last(self) -> None:
        self._step_to(len(self._game.moves))

    def action_deciding_move(self) -> None:
        index = deciding_move(self._review.verdicts)
        if index is not None:
            self._step_to(index + 1)

    def _step_to(self, ply: int) -> None:
        self._stepped = True
        self._ply = max(1, min(ply, len(self._game.moves)))
        self._show()

    def _show(self) -> None:
        self._show_board()
        self._show_graph()
        self._grades.select(self._ply)
        resigned = self._review.resigned
        ending = _("{stone} resigned", stone=glyph(resigned)) if resigned else ""
        self.banner.show(_("Review"), ending, _("[ ] played  ( ) better"))
        self.update_status()

    def _show_board(self) -> None:
        game = self._game
        game.go_to(self._ply - 1)
        played = game.moves[self._ply - 1].stone
        better = None
        if self._verdict and self._verdict.better:
            better = game.position.stone(self._verdict.better.name)
        self.board.show(game.start, game.position, [played], advised=better)
        self.board.bring_into_view(better or played)

    def _show_graph(self) -> None:
        verdicts = self._review.verdicts
        values = [self._start_value, *(verdict.value for verdict in verdicts)]
        values += [None] * (len(self._game.moves) - len(verdicts))
        losing = {ply for ply, verdict in enumerate(verdicts, 1) if verdict.grade is Grade.LOSING}
        self._graph.show(values, self._ply, losing)

    async def _judge(self) -> None:
        solve = self.app.solver.call
        # If the solver fails here, it fails again below, where that is reported.
        with suppress(HackenbushError):
            report = await solve(report_on, self._game.start, _SECONDS)
            self._start_value = report.proved.value
        await self._review.run(solve, self._show)
        self._show()
        if not self._stepped:
            self.action_deciding_move()


def _summary(review: GameReview) -> str:
    """Say what decided the game, as far as that is known."""
    if review.error:
        return translate(review.error)
    if not review.is_complete:
        return _("Judging move {number}…", number=len(review.verdicts) + 1)
    if review.resigned and review.resigned is review.proved_winner:
        return _("{side} resigned, but could still have won.", side=SIDES[review.resigned])
    if not review.is_decided or (review.resigned and not review.proved_winner):
        return _("Some moves could not be judged in time.")
    index = deciding_move(review.verdicts)
    if review.game.winner or review.resigned:
        if index is None:
            return _("Nobody threw a win away: the start decided this game.")
        return _("Move {number} decided the game.", number=index + 1)
    if index is None:
        return _("Nobody has thrown a win away so far.")
    return _("So far, move {number} is the last to throw a win away.", number=index + 1)


def _comment(verdict: Verdict) -> str:
    if verdict.grade is Grade.UNPROVED:
        return _("There was no time to judge it.")
    if verdict.grade is Grade.NOT_LOSING:
        return _("That does not change the winner.")
    if verdict.better is None:
        return _("No move was better.")
    if verdict.value is None or verdict.better_value is None:
        return _("That throws the win away. {name} would have won.", name=verdict.better.name)
    facts = {
        "name": verdict.better.name,
        "value": pretty(verdict.value, _VALUE_WIDTH),
        "better": pretty(verdict.better_value, _VALUE_WIDTH),
    }
    if verdict.grade is Grade.LOSING:
        return _("That leaves {value} and throws the win away. {name} leaves {better}.", **facts)
    return _("That leaves {value}. Better is {name}, which leaves {better}.", **facts)
