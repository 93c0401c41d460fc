"""The base of the screens that show a match: a game, a live game, a lesson, a puzzle, a stage."""

from typing import TYPE_CHECKING

from textual.content import Content

from hackenbush.analysis.ending import counted_ending
from hackenbush.analysis.estimates import GLANCE_SECONDS, Estimate, estimate
from hackenbush.analysis.words import SIDES
from hackenbush.i18n import _, translate, translate_comment
from hackenbush.messages import HackenbushError, excerpt
from hackenbush.play import Match, MatchEvent, Person
from hackenbush.positions.titles import shown_title
from hackenbush.rules import Game, IllegalMoveError, Player, Position, Stone, has_neutral
from hackenbush.tui import match_text
from hackenbush.tui.base_screen import Result
from hackenbush.tui.board.cursor import arbitrary_stone
from hackenbush.tui.screens.board_screen import BoardScreen
from hackenbush.tui.text import BAD, GOOD, KEY, QUIET, glyph, styled
from hackenbush.values import pretty

if TYPE_CHECKING:
    from hackenbush.analysis.advice import Advice
    from hackenbush.analysis.review import GameReview

NO_GAME = Game(Position(), Player.WHITE)
"""Stands in where there is nothing to show or to analyse. No move can be made in it."""

_HINT_SECONDS = 6.0


class MatchScreen(BoardScreen[Result]):
    """Keeps the board in step with a match, takes the person's moves, and gives them help.

    A subclass calls `show_match`. At each change of the match it may act in `match_changed`, and
    is then asked for its `update_panels` and its `status_lines`.
    """

    conceals_values = False
    """Hide values and what `exact` says of them, even if the user has spoilers on."""
    GIVES_ESTIMATES = True
    """Let hints and the review fall back on the network where there is no proof."""
    KEEPS_TURNING_POINTS = True
    """Add the turning point of a game that the person loses to their misses."""

    def __init__(self) -> None:
        super().__init__()
        self.match = Match(NO_GAME, {player: Person() for player in Player})
        self._result_due = False
        self._has_neutral = False
        self._ending: list[Stone] = []
        """The remaining moves, while this screen can make them at once."""
        self._review: GameReview | None = None

    # Following the match

    def show_match(self, match: Match) -> None:
        """Leave the last match for another, and start it."""
        self.close_prompt()
        self._clear_hint()
        self.match.close()
        self.match = match
        self._has_neutral = has_neutral(match.game.start)
        self._review = None
        self._result_due = False
        self.board.point_at(None)
        match.listeners += [self._update_board, self._update_ending, self.match_changed]
        match.listeners += [lambda _event: self.update_screen(), self._keep_turning_point]
        match.start()

    def match_changed(self, event: MatchEvent) -> None:
        """Act on a change of the match, after the board has followed it."""

    def on_unmount(self) -> None:
        self.match.close()

    def reset_cursor(self) -> None:
        """Put the cursor on a stone that says nothing of which moves are good."""
        self.board.point_at(arbitrary_stone(self.board.choices))

    @property
    def _person(self) -> Player | None:
        """The side of the person to move, or else of the one who moves next."""
        to_move = self.match.game.to_move
        people = self.match.people
        return to_move if to_move in people else next(iter(people), None)

    def _update_board(self, event: MatchEvent) -> None:
        game = self.match.game
        # While a bot is held, the cursor is for studying its moves.
        side = game.to_move if self.match.is_held else self._person
        choices = game.position.moves(side) if side and not self.match.winner else ()
        had_cursor = self.board.cursor is not None
        self.board.show(game.start, game.position, choices, last=game.last_move)
        if not had_cursor:
            self.reset_cursor()
        if event is MatchEvent.MOVED and game.last_move:
            self.board.go_near(game.last_move.stone)
            self.board.let_fall()
        if event in (MatchEvent.MOVED, MatchEvent.JUMPED):
            self._clear_hint()
        if event is MatchEvent.FAILED and self.match.error:
            self.app.app_log.write_error(self.match.error)

    def _update_ending(self, _event: MatchEvent) -> None:
        match = self.match
        may_finish = hasattr(self, "action_finish") and not (match.winner or match.waiting_for)
        self._ending = counted_ending(match.game) if may_finish else []

    @property
    def _offers_finish(self) -> bool:
        """With one move of one's own left, there is nothing to spare."""
        return len(self._ending) > 2

    def _keep_turning_point(self, event: MatchEvent) -> None:
        match = self.match
        winner = match.winner if event in (MatchEvent.MOVED, MatchEvent.RESIGNED) else None
        if self.KEEPS_TURNING_POINTS and winner and match.people == [winner.opponent]:
            from hackenbush.course.turning_points import keep_turning_point

            # The work belongs to the app, so that it outlasts this screen and its dialogs.
            app = self.app
            game = match.game.copy()
            app.run_in_background(
                keep_turning_point(game, winner.opponent, app.progress, app.solver.call)
            )

    # Moving

    def side_to_move(self) -> Player:
        return self.match.game.to_move

    def can_take(self) -> bool:
        return not self.match.waiting_for

    def choose(self, stone: Stone) -> None:
        """Take `stone` for the person to move, or say why not."""
        try:
            self.match.take(stone)
        except IllegalMoveError as error:
            self.show_message(translate(error))

    async def action_take(self) -> None:
        if self.match.winner:
            self._result_due = False
            await self.show_result()
        else:
            await super().action_take()

    def action_undo(self) -> None:
        if self.check_help() and not self.match.undo():
            self.show_message(_("There is nothing to undo."), QUIET)

    def finish_by_counting(self) -> None:
        """Make both sides' remaining moves. A screen offers this by having an `action_finish`."""
        if self._ending:
            self.match.play_out(self._ending)
        else:
            self.show_message(_("That is offered when the rest is only counting."), QUIET)

    async def ask_to_resign(self, warning: str) -> None:
        """Ask whether the person resigns. `warning` says what that would cost."""
        from hackenbush.tui.dialogs.choice import ChoiceDialog

        if self.match.winner:
            self.show_message(_("The game is over."), QUIET)
        elif self._person:
            choices = {"play_on": _("Play on"), "give_up": _("Resign")}
            dialog = ChoiceDialog(_("Resign"), choices, warning)
            await self.app.open(dialog, lambda action: self.app.run_on(self, action))
        else:
            self.show_message(_("Only AIs are playing."), QUIET)

    def action_play_on(self) -> None:
        """Leave the game as it is. The question that offered this has closed already."""

    def action_give_up(self) -> None:
        if self._person:
            self.match.resign(self._person)

    # The result

    async def show_result(self) -> None:
        """Say how the game has ended. Enter on a finished board asks for this too."""
        self.show_message(_("The game is over."))

    def announce_result(self, *, at_once: bool = False) -> None:
        """Have `show_result` called after the last fall, or when this screen is next on top."""
        self._result_due = True
        if at_once:
            self.call_after_refresh(self._show_due_result)
        else:
            self.after_last_fall(self._show_due_result)

    def on_screen_resume(self) -> None:
        self.call_later(self._show_due_result)

    async def _show_due_result(self) -> None:
        if self._result_due and self.app.screen is self:
            self._result_due = False
            # The user may have taken the last move back meanwhile.
            if self.match.winner or self.match.error:
                await self.show_result()

    # Help

    def check_help(self) -> bool:
        """Tell whether the match allows help of any kind. If it does not, say so."""
        if self.match.forbids_help:
            self.show_message(_("Off until the game ends."), QUIET)
        return not self.match.forbids_help

    def allow_help(self, action: str) -> bool:
        """Tell whether `hint` or `explain` may go ahead. A screen that refuses says why."""
        return self.check_help()

    def action_hint(self) -> None:
        if self.match.winner or (self.match.waiting_for and not self.match.is_held):
            self.show_message(_("A hint is for your own turn."), QUIET)
        elif self.allow_help("hint"):
            game = self.match.game
            self.show_message(_("Looking for a move…"), QUIET)
            self.run_exclusive("hint", self._find_hint, game.position, game.to_move)

    async def action_explain(self) -> None:
        from hackenbush.tui.screens.explain import ExplainScreen

        if self.allow_help("explain"):
            await self.app.open(ExplainScreen(self.match.game, self.board))

    async def open_review(self) -> None:
        """Open the review. In it the user may play on from any move, except against a friend."""
        from hackenbush.tui.screens.review import ReviewScreen

        match = self.match
        if not self.check_help():
            return
        if not match.game.moves:
            self.show_message(_("There is no move to review yet."), QUIET)
            return

        if match.winner:
            self._result_due = False

        def play_from(ply: int) -> None:
            match.go_to(ply)
            match.resume()

        screen = ReviewScreen(
            self.game_review(), match.game.ply, self.display_name, can_play_on=not match.friend
        )
        await self.app.open(screen, play_from)

    def game_review(self) -> "GameReview":
        """Return the review of the moves so far, with the verdicts that it already has."""
        from hackenbush.analysis.review import GameReview

        game = self.match.game
        resigned = self.match.resigned
        review = self._review
        if review is None or review.game.moves != game.moves or review.resigned is not resigned:
            review = GameReview(
                game.copy(),
                resigned,
                timed_out=self.match.timed_out,
                may_estimate=self.GIVES_ESTIMATES,
            )
            review.game.go_to(len(game.moves))
            self._review = review
        return review

    async def _find_hint(self, position: Position, player: Player) -> None:
        """Show what the solver advises. If that takes a while, show an estimate meanwhile."""
        from hackenbush.analysis.advice import Advice, advise

        shown = None
        try:
            guess = await self._estimate_if_hard(position, player)
            likely = guess.moves if guess else ()
            if likely:
                shown = Advice(None, likely[0])
                self._show_hint(shown, guess, point=True)
            advice = await self.app.solver.call(advise, position, player, _HINT_SECONDS, likely)
        except HackenbushError as error:
            self.show_message(translate(error))
            return
        # Someone who has moved on from the estimate's stone may be about to take another.
        has_moved_on = shown is not None and self.board.cursor != shown.stone
        if advice != shown:
            self._show_hint(advice, guess, point=not has_moved_on)

    async def _estimate_if_hard(self, position: Position, player: Player) -> Estimate | None:
        from hackenbush.analysis.advice import advise

        if not self.GIVES_ESTIMATES:
            return None
        solve = self.app.solver.call
        glance = await solve(advise, position, player, GLANCE_SECONDS, ())
        return await estimate(solve, position, player) if glance.wins is None else None

    def _show_hint(self, advice: "Advice", guess: Estimate | None, *, point: bool) -> None:
        if advice.stone and point:
            self.point_at(advice.stone)
        conceal = self.conceals_values or self.app.reveal == "hidden"
        text, style = _hint_text(advice, guess, conceal)
        self.show_message(text, style)

    def _clear_hint(self) -> None:
        """Clear the hint, which no longer fits the board, or stop looking for it."""
        self.workers.cancel_group(self, "hint")
        self.clear_message()

    # Words

    def display_name(self, name: str) -> str:
        """Return what this screen calls a participant."""
        return match_text.display_name(self.match, name)

    def show_banner(self, title: str) -> None:
        """Show the title, `● You  vs  ○ greedy`, and whose turn it is."""
        match = self.match
        one, other = (match_text.who(match, player) for player in match_text.sides(match))
        if match.winner:
            turn = _("{stone} has won", stone=glyph(match.winner))
        else:
            turn = _("{stone} to move", stone=glyph(match.game.to_move))
        title = shown_title(title, match.game.start)
        self.banner.show(title, _("{one}  vs  {other}", one=one, other=other), turn)

    def status_lines(self) -> list[Content]:
        if self.match.game.ply or self.match.winner or self.match.is_held:
            return [self.state_line(), *self.counting_offer(), self.last_move_line()]
        return [self.state_line(), *(styled(rule, QUIET) for rule in self.rules())]

    def counting_offer(self) -> list[Content]:
        key = self.key_for("finish")
        if not (self._offers_finish and key):
            return []
        return [styled(_("The rest is only counting. {key} finishes the game.", key=key), KEY)]

    def set_footer(self, **titles: str) -> None:
        entries = list(titles.items())
        if self._offers_finish:
            # Not first, where a finger that was going for Take would land on it.
            entries.insert(1, ("finish", _("Finish")))
        super().set_footer(**dict(entries))

    def state_line(self) -> Content:
        """Say what is going on, or what taking the stone under the cursor would do."""
        match = self.match
        winner = match.winner
        if winner:
            cause = match_text.cause_of_loss(match, winner.opponent)
            return styled(f"{match_text.result(match, winner)} {cause}", "bold")
        if match.error:
            return styled(translate(match.error), BAD)
        if match.waiting_for:
            name = self.display_name(match.waiting_for.name)
            return styled(_("{name} is thinking…", name=name), "$primary")
        if self.board.cursor is None:
            return Content()
        return styled(_falling_text(self.board.cursor.name, self.board.falling - 1), "bold")

    def last_move_line(self) -> Content:
        move = self.match.game.last_move
        if move is None:
            return Content()
        who = match_text.who(self.match, move.player, move.by)
        line = styled(_("{who} took {name}.", who=who, name=move.stone.name))
        spoils = self.app.reveal == "hidden" or (self.conceals_values and move.by == "exact")
        if move.comment and not (spoils or self.match.forbids_help):
            line += styled(f" “{excerpt(translate_comment(move.comment), 300)}”", QUIET)
        return line

    def rules(self) -> tuple[str, str]:
        """Say how to move and how the game ends, for this board."""
        own = glyph(self._person or self.match.game.to_move)
        if self._has_neutral:
            own = _("{one} or {other}", one=own, other="◆")
        if self.board.as_rows:
            move = _("Take a {stone}, and every stone after it falls.", stone=own)
        else:
            move = _("Take a {stone}, and whatever it held up falls.", stone=own)
        return move, _("If you have none to take, you lose.")


def _falling_text(name: str, others: int) -> str:
    if others == 0:
        return _("Take {name}: nothing else falls.", name=name)
    if others == 1:
        return _("Take {name}: 1 more stone falls.", name=name)
    return _("Take {name}: {count} more stones fall.", name=name, count=others)


def _hint_text(advice: "Advice", guess: Estimate | None, conceal: bool) -> tuple[str, str]:
    """Return a hint's sentence and its style. With `conceal` it does not say who wins."""
    if advice.stone is None:
        if advice.wins is None:
            return _("No move could be proved in time."), ""
        return _("Every move loses against best play."), ""
    name = advice.stone.name
    if advice.wins is None:
        text = _("Estimate, not proved: {name} looks best.", name=name)
        # The chance is in doubt once the move that it counted on is proved to lose.
        if guess and advice.stone == guess.moves[0] and not conceal:
            side = SIDES[guess.player]
            percent = guess.percent(guess.player)
            text += " " + _("{side} has a chance of {percent}%.", side=side, percent=percent)
        return text, "bold"
    if conceal:
        return _("Hint: try {name}.", name=name), "bold"
    if not advice.wins:
        return _("Hint: every move loses, and {name} gives up least.", name=name), "bold"
    if advice.value is None:
        return _("Hint: {name} wins.", name=name), GOOD
    value = pretty(advice.value, 24)
    return _("Hint: {name} wins. It leaves {value}.", name=name, value=value), GOOD
