"""A game gone through move by move."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from hackenbush.analysis.review import GameReview, Grade, Verdict, deciding_move
from hackenbush.analysis.words import SIDES
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError
from hackenbush.solver import assess
from hackenbush.tui.screens.board_screen import BoardScreen
from hackenbush.tui.text import QUIET, glyph, styled
from hackenbush.tui.widgets.grades import GRADES, Grades
from hackenbush.tui.widgets.value_graph import ValueGraph
from hackenbush.values import Value, pretty

_SECONDS = 4.0
_VALUE_WIDTH = 20


class ReviewScreen(BoardScreen[int]):
    """Grades each move, and shows the position before it. Its result is a ply to play on from."""

    OWN_KEYS: ClassVar[Mapping[str, str]] = {
        **BoardScreen.OWN_KEYS,
        "home": "first",
        "end": "last",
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
        self._game = game = review.game.copy()
        self._display_name = display_name
        self._review = review
        self._verdicts = self._review.verdicts
        self._start_value: Value | None = None
        self._grades = Grades(game.moves, self._verdicts)
        self._graph = ValueGraph()
        self._ply = max(ply, 1)
        self._stepped = False
        self._finished = bool(game.winner or review.resigned)
        self._can_play_on = can_play_on

    def compose(self) -> ComposeResult:
        yield self.banner
        yield Horizontal(self.board, Vertical(self._graph, self._grades, id="sidebar"), id="body")
        yield from (self.status, self.footer)

    def on_mount(self) -> None:
        self.set_footer(
            left=_("Earlier"),
            right=_("Later"),
            hint=_("Deciding move"),
            **({"take": _("Play on from here")} if self._can_play_on else {}),
            back=_("Back"),
        )
        self._show(self._ply)
        self.run_exclusive("judge", self._judge)

    def status_lines(self) -> list[Content]:
        move = self._game.moves[self._ply - 1]
        who = f"{self._ply}. {glyph(move.player)} {self._display_name(move.by)}"
        line = styled(_("{who} took {name}.", who=who, name=move.stone.name) + " ", "bold")
        if self._ply <= len(self._verdicts):
            verdict = self._verdicts[self._ply - 1]
            line += styled(_comment(verdict), GRADES[verdict.grade][1])
        return [line, styled(self._summary(), QUIET)]

    def on_move_list_selected(self, message: Grades.Selected | ValueGraph.Clicked) -> None:
        self._step_to(message.ply)

    on_value_graph_clicked = on_move_list_selected

    async def action_take(self) -> None:
        if self._can_play_on:
            self.close(self._ply - 1)

    def move_cursor(self, dx: int, dy: int) -> None:
        self._step_to(self._ply + dx + dy)

    def action_first(self) -> None:
        self._step_to(1)

    def action_last(self) -> None:
        self._step_to(len(self._game.moves))

    def action_hint(self) -> None:
        """Go to the move that decided the game."""
        index = deciding_move(self._verdicts)
        if index is not None:
            self._step_to(index + 1)

    def action_review(self) -> None:
        self.close()

    def _step_to(self, ply: int) -> None:
        self._stepped = True
        self._show(max(1, min(ply, len(self._game.moves))))

    def _show(self, ply: int) -> None:
        game, verdicts, self._ply = self._game, self._verdicts, ply
        game.go_to(ply - 1)
        better = verdicts[ply - 1].better if ply <= len(verdicts) else None
        better = game.position.stone(better.name) if better else None
        self.board.show(game.start, game.position, [game.moves[ply - 1].stone], advised=better)
        self.board.bring_into_view(better or game.moves[ply - 1].stone)
        self._grades.select(ply)
        values = [self._start_value, *(verdict.value for verdict in verdicts)]
        losing = {n for n, verdict in enumerate(verdicts, 1) if verdict.grade is Grade.LOSING}
        self._graph.show(values + [None] * (len(game.moves) - len(verdicts)), ply, losing)
        resigned = self._review.resigned
        ending = _("{stone} resigned", stone=glyph(resigned)) if resigned else ""
        self.banner.show(_("Review"), ending, _("[ ] played  ( ) better"))
        self.update_status()

    def _summary(self) -> str:
        if self._review.error:
            return translate(self._review.error)
        if not self._review.is_complete:
            return _("Judging move {number}…", number=len(self._verdicts) + 1)
        index = deciding_move(self._verdicts)
        resigned, winner = self._review.resigned, self._review.proved_winner
        if resigned and resigned is winner:
            return _("{side} resigned, but could still have won.", side=SIDES[resigned])
        if not self._review.is_decided or (resigned and not winner):
            return _("Some moves could not be judged in time.")
        if not self._finished:
            if index is None:
                return _("Nobody has thrown a win away so far.")
            return _("So far, move {number} is the last to throw a win away.", number=index + 1)
        if index is None:
            return _("Nobody threw a win away: the start decided this game.")
        return _("Move {number} decided the game.", number=index + 1)

    async def _judge(self) -> None:
        solve = self.app.solver.call
        # If the solver fails here, it fails again below, where that is reported.
        with suppress(HackenbushError):
            self._start_value = (await solve(assess, self._game.start, _SECONDS)).value
        await self._review.run(solve, lambda: self._show(self._ply))
        self._show(self._ply)
        if not self._stepped:
            self.action_hint()


def _comment(verdict: Verdict) -> str:
    if verdict.grade is Grade.UNPROVED:
        return _("There was no time to judge it.")
    if verdict.grade is Grade.NOT_LOSING:
        return _("That does not change the winner.")
    if verdict.better is None:
        return _("No move was better.")
    name = verdict.better.name
    if verdict.value is None or verdict.better_value is None:
        return _("That throws the win away. {name} would have won.", name=name)
    values = pretty(verdict.value, _VALUE_WIDTH), pretty(verdict.better_value, _VALUE_WIDTH)
    facts = {"name": name, "value": values[0], "better": values[1]}
    if verdict.grade is Grade.LOSING:
        return _("That leaves {value} and throws the win away. {name} leaves {better}.", **facts)
    return _("That leaves {value}. Better is {name}, which leaves {better}.", **facts)
