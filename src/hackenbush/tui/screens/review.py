"""A game gone through move by move."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from hackenbush.analysis.reports import report_on
from hackenbush.analysis.review import GameReview, Grade, Verdict
from hackenbush.analysis.words import SIDES
from hackenbush.course.bookmarks import StudyBookmark
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, Phrase
from hackenbush.rules import Player, Stone
from hackenbush.tui.match_text import early_loss_label, needless_loss
from hackenbush.tui.screens.board_screen import BoardScreen
from hackenbush.tui.text import BAD, QUIET, fitted, glyph, spread, styled
from hackenbush.tui.widgets.move_list import MoveList
from hackenbush.tui.widgets.value_graph import Standing, ValueGraph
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
    """The list of moves, each with its grade and what is known of the position that it left."""

    def __init__(self, review: GameReview) -> None:
        super().__init__()
        self._review = review
        self._moves = review.game.moves
        self.doubtful: Mapping[int, Stone] = {}

    def heading(self) -> Content:
        return self._row("#", _("move"), Content(_("grade")), _("value"))

    def line_counts(self) -> list[int]:
        return [0] + [1] * len(self._moves)

    def line(self, ply: int, index: int) -> Content:
        move = self._moves[ply - 1]
        name = f"{glyph(move.player)} {move.stone.name}"
        return self._row(str(ply), name, self._grade(ply), self._result(ply))

    def _grade(self, ply: int) -> Content:
        if ply in self.doubtful:
            return styled("≈ " + _("doubtful"), "$warning")
        if ply not in self._review.verdicts:
            return Content("…")
        title, style = _GRADES[self._review.verdicts[ply].grade]
        return styled(translate(title), style)

    def _result(self, ply: int) -> str:
        """Write the value that a move left, or else the proved winner, or else the estimate."""
        verdict = self._review.verdicts.get(ply)
        if verdict and verdict.value is not None:
            return pretty(verdict.value, self._value_width)
        winner = self._review.winner_at(ply)
        if winner:
            return _("{stone} wins", stone=glyph(winner))
        estimate = self._review.estimate_at(ply)
        if estimate:
            return f"{glyph(estimate.favorite)} ≈{estimate.percent(estimate.favorite)}%"
        return ""

    @property
    def _value_width(self) -> int:
        return self.line_width - 19

    def _row(self, number: str, move: str, grade: Content, value: str) -> Content:
        left = Content(f"{number:>2} ") + fitted(styled(move), 6) + grade
        return spread(left, styled(value if self._value_width > 5 else ""), self.line_width)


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
        self._grades = Grades(review)
        self._graph = ValueGraph()
        self._doubtful: Mapping[int, Stone] = {}
        self._ply = max(ply, 1)
        self._stepped = False

    @property
    def _verdict(self) -> Verdict | None:
        """The verdict on the move that is shown, once it has been judged."""
        return self._review.verdicts.get(self._ply)

    def bookmark(self) -> StudyBookmark:
        return StudyBookmark("review")

    def side_to_move(self) -> Player:
        return self._game.to_move

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self.board, Vertical(self._graph, self._grades, id="sidebar"), id="body")

    def on_mount(self) -> None:
        keys = {"left": _("Earlier"), "right": _("Later"), "deciding_move": _("Deciding move")}
        if self._can_play_on:
            keys["play_on"] = _("Play on from here")
        self.set_footer(**keys, back=_("Back"))
        self._follow_review()
        self.run_exclusive("judge", self._judge)

    def status_lines(self) -> list[Content]:
        move = self._game.moves[self._ply - 1]
        who = f"{self._ply}. {glyph(move.player)} {self._display_name(move.by)}"
        line = styled(_("{who} took {name}.", who=who, name=move.stone.name) + " ", "bold")
        return [line + self._remark(), styled(_summary(self._review), QUIET)]

    def _remark(self) -> Content:
        """Say what is proved of the move that is shown, or else what is estimated."""
        if self._ply in self._doubtful:
            name = self._doubtful[self._ply].name
            text = _("By estimate, that gives the lead away. {name} looks better.", name=name)
            return styled(text, "$warning")
        estimate = self._review.estimate_at(self._ply)
        if estimate:
            side = estimate.favorite
            facts = {"side": SIDES[side], "percent": estimate.percent(side)}
            return styled(_("By estimate, {side} then has a chance of {percent}%.", **facts))
        if self._verdict is None:
            return Content()
        _title, style = _GRADES[self._verdict.grade]
        return styled(_comment(self._verdict), style)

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
        ply = self._review.turning_point
        if ply is not None:
            self._step_to(ply)

    def _step_to(self, ply: int) -> None:
        self._stepped = True
        self._ply = max(1, min(ply, len(self._game.moves)))
        self._show()

    def _follow_review(self) -> None:
        """Show what the review has found so far, at its turning point until the user steps."""
        if not self._stepped:
            self._ply = self._review.turning_point or self._ply
        self._doubtful = self._review.doubtful_moves
        self._grades.doubtful = self._doubtful
        self._grades.border_subtitle = _("≈ estimate") if self._review.has_estimates else ""
        self._show()

    def _show(self) -> None:
        self._show_board()
        self._show_graph()
        self._grades.select(self._ply)
        resigned = self._review.resigned
        ending = early_loss_label(resigned, timed_out=self._review.timed_out) if resigned else ""
        self.banner.show(_("Review"), ending, _("[ ] played  ( ) better"))
        self.update_status()

    def _show_board(self) -> None:
        game = self._game
        game.go_to(self._ply - 1)
        played = game.moves[self._ply - 1].stone
        advised = (self._verdict and self._verdict.better) or self._doubtful.get(self._ply)
        better = game.position.stone(advised.name) if advised else None
        self.board.show(game.start, game.position, [played], advised=better)
        self.board.bring_into_view(better or played)

    def _show_graph(self) -> None:
        standings = [self._standing(ply) for ply in range(len(self._game.moves) + 1)]
        self._graph.show(standings, self._ply, self._review.losing_moves, set(self._doubtful))

    def _standing(self, ply: int) -> Standing:
        verdict = self._review.verdicts.get(ply)
        value = verdict.value if verdict else None
        if ply == 0:
            value = self._start_value
        if value is not None:
            return value
        return self._review.winner_at(ply) or self._review.estimate_at(ply)

    async def _judge(self) -> None:
        solve = self.app.solver.call
        await self._review.run(solve, self._follow_review)
        # If the solver fails here, it has failed above, where that is reported.
        with suppress(HackenbushError):
            report = await solve(report_on, self._game.start, _SECONDS)
            self._start_value = report.proved.value
        self._follow_review()


def _summary(review: GameReview) -> str:
    """Say what decided the game as far as that is known, and which move is being judged."""
    if review.error:
        return translate(review.error)
    sentences = []
    if review.is_complete or review.is_decided or review.has_estimates:
        sentences.append(_finding(review))
    if not review.is_complete:
        sentences.append(_("Judging move {number}…", number=review.next_to_judge))
    return " ".join(sentences)


def _finding(review: GameReview) -> str:
    if review.resigned and review.resigned is review.proved_winner:
        return needless_loss(review.resigned, timed_out=review.timed_out)
    ply = review.turning_point
    if review.has_estimates and not review.deciding_move:
        if ply is None:
            return _("By estimate, no single move gave the lead away.")
        return _("By estimate, move {number} was the last to give the lead away.", number=ply)
    if not review.is_decided or (review.resigned and not review.proved_winner):
        return _("Some moves could not be judged in time.")
    if review.game.winner or review.resigned:
        if ply is None:
            return _("Nobody threw a win away: the start decided this game.")
        return _("Move {number} decided the game.", number=ply)
    if ply is None:
        return _("Nobody has thrown a win away so far.")
    return _("So far, move {number} is the last to throw a win away.", number=ply)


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
