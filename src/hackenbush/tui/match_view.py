"""A match on a board screen: what the game, the lessons and the puzzles have in common."""

from typing import TYPE_CHECKING, Any

from textual.content import Content

from hackenbush.analysis.words import SIDES
from hackenbush.i18n import _, translate, translate_comment
from hackenbush.messages import HackenbushError, excerpt
from hackenbush.play import Match, MatchEvent
from hackenbush.play.participants import FRIEND
from hackenbush.rules import HUMAN, IllegalMoveError, Player, Position, Stone, has_neutral
from hackenbush.tui.board.cursor import arbitrary_stone
from hackenbush.tui.screens.board_screen import BoardScreen
from hackenbush.tui.text import BAD, GOOD, QUIET, glyph, styled
from hackenbush.values import pretty

if TYPE_CHECKING:
    from hackenbush.analysis.review import GameReview

_HINT_SECONDS = 6.0


class MatchView:
    """Keeps a screen's board in step with one match, takes moves on it, and puts it into words."""

    def __init__(self, screen: BoardScreen[Any], match: Match) -> None:
        self.match = match
        self.conceal_values = False
        """Hide values and what `exact` says of them, even if the user has spoilers on."""
        self._has_neutral = has_neutral(match.game.start)
        self._review: GameReview | None = None
        self._screen = screen
        self._board = screen.board
        self._board.point_at(None)
        match.listeners.append(self._update_board)

    @property
    def person(self) -> Player | None:
        """The side whose stones the cursor visits: the person to move, or who moves next."""
        game, people = self.match.game, self.match.people
        return game.to_move if game.to_move in people else next(iter(people), None)

    @property
    def sides(self) -> tuple[Player, Player]:
        """Both players, with the one person first if there is just one."""
        first = self.match.people[0] if len(self.match.people) == 1 else Player.WHITE
        return first, first.opponent

    def reset_cursor(self) -> None:
        """Put the cursor on a stone that says nothing of which moves are good."""
        self._board.point_at(arbitrary_stone(self._board.choices))

    def close(self) -> None:
        self._clear_hint()
        self.match.close()

    def take(self, stone: Stone | None) -> None:
        """Take `stone` for the person to move, or say why not."""
        try:
            if stone:
                self.match.take(stone)
            elif self.match.winner:
                raise IllegalMoveError("The game is over.")
        except IllegalMoveError as error:
            self._screen.show_message(translate(error))

    def undo(self) -> None:
        if not self.match.undo():
            self._screen.show_message(_("There is nothing to undo."), QUIET)

    def hint(self) -> bool:
        """Look for a hint. False if it is not the person's turn, so that none is given."""
        game = self.match.game
        if self.match.winner or self.match.waiting_for:
            self._screen.show_message(_("A hint is for your own turn."), QUIET)
            return False
        self._screen.show_message(_("Looking for a move…"), QUIET)
        self._screen.run_exclusive("hint", self._find_hint, game.position, game.to_move)
        return True

    def game_review(self) -> "GameReview":
        """Return the review of the moves so far, with the verdicts that it already has."""
        from hackenbush.analysis.review import GameReview

        game, resigned, review = self.match.game, self.match.resigned, self._review
        if not review or (review.game.moves, review.resigned) != (game.moves, resigned):
            self._review = review = GameReview(game.copy(), resigned)
            review.game.go_to(len(game.moves))
        return review

    async def explain(self) -> None:
        from hackenbush.tui.screens.explain import ExplainScreen

        await self._screen.app.open(ExplainScreen(self.match.game.copy(), self._board))

    async def review(self) -> None:
        """Open the review. In it the user may play on from any move, except against a friend."""
        from hackenbush.tui.screens.review import ReviewScreen

        def play_from(ply: int) -> None:
            self.match.go_to(ply)
            self.match.resume()

        if self.match.game.moves:
            review, ply = self.game_review(), self.match.game.ply
            screen = ReviewScreen(review, ply, self.display_name, can_play_on=not self.match.friend)
            await self._screen.app.open(screen, play_from)
        else:
            self._screen.show_message(_("There is no move to review yet."), QUIET)

    def display_name(self, name: str) -> str:
        """Return what the screen calls a participant."""
        if name == FRIEND:
            return _("Friend")
        if name != HUMAN:
            return excerpt(name, 24)
        return _("You") if len(self.match.people) == 1 else _("Human")

    def show_banner(self, title: str) -> None:
        """Show the title, `● You  vs  ○ greedy`, and whose turn it is."""
        game = self.match.game
        one, other = map(self.who, self.sides)
        if winner := self.match.winner:
            turn = _("{stone} has won", stone=glyph(winner))
        else:
            turn = _("{stone} to move", stone=glyph(game.to_move))
        self._screen.banner.show(title, _("{one}  vs  {other}", one=one, other=other), turn)

    def result(self, winner: Player) -> str:
        if self.match.people == [winner]:
            return _("You win!")
        if winner in self.match.people:
            return _("{side} wins.", side=SIDES[winner])
        name = self.display_name(self.match.name(winner))
        return _("{name} wins as {side}.", name=name, side=SIDES[winner])

    def cause_of_loss(self, loser: Player) -> str:
        if self.match.resigned:
            return _("{side} resigned.", side=SIDES[loser])
        return _("{side} has no stone to take.", side=SIDES[loser])

    def rules(self) -> tuple[str, str]:
        """Say how to move and how the game ends, for this board."""
        own = glyph(self.person or self.match.game.to_move)
        if self._has_neutral:
            own = _("{one} or {other}", one=own, other="◆")
        if self._board.as_rows:
            move = _("Take a {stone}, and every stone after it falls.", stone=own)
        else:
            move = _("Take a {stone}, and whatever it held up falls.", stone=own)
        return move, _("If you have none to take, you lose.")

    def state_line(self) -> Content:
        """Say what is going on, or what taking the stone under the cursor would do."""
        match = self.match
        if winner := match.winner:
            return styled(f"{self.result(winner)} {self.cause_of_loss(winner.opponent)}", "bold")
        if match.error:
            return styled(translate(match.error), BAD)
        if other := match.waiting_for:
            return styled(_("{name} is thinking…", name=self.display_name(other.name)), "$primary")
        if self._board.cursor is None:
            return Content()
        name, more = self._board.cursor.name, self._board.falling - 1
        if more == 0:
            return styled(_("Take {name}: nothing else falls.", name=name), "bold")
        if more == 1:
            return styled(_("Take {name}: 1 more stone falls.", name=name), "bold")
        return styled(_("Take {name}: {count} more stones fall.", name=name, count=more), "bold")

    def last_move_line(self) -> Content:
        move = self.match.game.last_move
        if move is None:
            return Content()
        who = self.who(move.player, move.by)
        line = styled(_("{who} took {name}.", who=who, name=move.stone.name))
        spoils = self._screen.app.reveal == "hidden" or (self.conceal_values and move.by == "exact")
        if move.comment and not spoils:
            line += styled(f" “{excerpt(translate_comment(move.comment), 300)}”", QUIET)
        return line

    def who(self, player: Player, name: str = "") -> str:
        """Return a side's stone, and the name of who plays it or else `name`."""
        return f"{glyph(player)} {self.display_name(name or self._name(player))}"

    def _name(self, player: Player) -> str:
        """In a saved live game, a side is still the friend's until someone here moves for it."""
        name = self.match.name(player)
        last_by = [move.by for move in self.match.game.moves[-2:] if move.player is player]
        return FRIEND if name == HUMAN and last_by == [FRIEND] else name

    def _update_board(self, event: MatchEvent) -> None:
        game, person = self.match.game, self.person
        choices = game.position.moves(person) if person and not self.match.winner else ()
        is_first = self._board.cursor is None
        self._board.show(game.start, game.position, choices, last=game.last_move)
        if is_first:
            self.reset_cursor()
        if event is MatchEvent.MOVED and game.last_move:
            self._board.go_near(game.last_move.stone)
            self._board.let_fall()
        if event in (MatchEvent.MOVED, MatchEvent.JUMPED):
            self._clear_hint()
        if event is MatchEvent.FAILED and self.match.error:
            self._screen.app.app_log.write_error(self.match.error)
        self._screen.update_status()

    def _clear_hint(self) -> None:
        """Clear the hint, which no longer fits the board, or stop looking for it."""
        self._screen.workers.cancel_group(self._screen, "hint")
        self._screen.clear_message()

    async def _find_hint(self, position: Position, player: Player) -> None:
        from hackenbush.analysis.advice import advise

        app, show = self._screen.app, self._screen.show_message
        try:
            advice = await app.solver.call(advise, position, player, _HINT_SECONDS)
        except HackenbushError as error:
            show(translate(error))
            return
        if advice.stone is None:
            lost = _("Every move loses against best play.")
            show(_("No move could be proved in time.") if advice.wins is None else lost, "")
            return
        self._screen.point_at(advice.stone)
        name = advice.stone.name
        if self.conceal_values or app.reveal == "hidden":
            show(_("Hint: try {name}.", name=name), "bold")
        elif not advice.wins:
            show(_("Hint: every move loses, and {name} gives up least.", name=name), "bold")
        elif advice.value is None:
            show(_("Hint: {name} wins.", name=name), GOOD)
        else:
            value = pretty(advice.value, 24)
            show(_("Hint: {name} wins. It leaves {value}.", name=name, value=value), GOOD)
