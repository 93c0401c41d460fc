"""The layout of lessons, puzzles, stages and rated games, and the price of help in them."""

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget

from hackenbush.course.attempts import Attempt
from hackenbush.i18n import _
from hackenbush.play import Match, MatchEvent, Participant, Person
from hackenbush.rules import Game, Player
from hackenbush.tui.screens.match_screen import MatchScreen
from hackenbush.tui.text import styled
from hackenbush.tui.widgets.prose import Prose

_SECONDS = 5.0


class ExerciseScreen(MatchScreen[None]):
    """A position to win, with words beside it. A subclass writes those in `update_panels`."""

    DEFAULT_CSS = "ExerciseScreen VerticalScroll { width: 38%; max-width: 64; padding: 0 1; }"

    GIVES_ESTIMATES = False

    attempt: Attempt | None = None

    def __init__(self, *under_the_words: Widget) -> None:
        super().__init__()
        self.prose = Prose()
        self.panel = VerticalScroll(self.prose, *under_the_words, classes="panel", can_focus=False)
        self._price_told_for: str | None = None
        """The action whose cost has been said, since the game last changed."""

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self.board, self.panel, id="body")

    def bundled_bot(self, name: str) -> Participant:
        """Return a bundled strategy as it comes, even if a preset or a plugin has its name."""
        return self.app.opponents.bundled(name, _SECONDS)

    def begin(
        self, game: Game, person: Player, opponent: Participant, *, unaided: bool = False
    ) -> None:
        participants = {person: Person(), person.opponent: opponent}
        seconds = self.app.opponents.min_move_seconds
        self.app.ignore_repeats()
        self.panel.scroll_home(animate=False)
        self.show_match(Match(game, participants, unaided=unaided, min_move_seconds=seconds))

    def match_changed(self, event: MatchEvent) -> None:
        self._price_told_for = None

    def status_lines(self) -> list[Content]:
        if self.match.error:
            again = _("Press {key} to try again.", key=self.key_for("take"))
            return [self.state_line(), styled(again)]
        return [self.state_line(), *self.counting_offer(), self.last_move_line()]

    async def action_take(self) -> None:
        if self.match.error:
            self.match.resume()
        else:
            await super().action_take()

    def allow_help(self, action: str) -> bool:
        """Say what the help would cost, if anything, and give it when it is asked for again."""
        if self.attempt is None:
            return super().allow_help(action)
        cost = self.attempt.cost_of_help()
        if cost and self._price_told_for != action:
            self._price_told_for = action
            text = _("{cost} Press {key} again to go ahead.", cost=cost, key=self.key_for(action))
            self.show_message(text, "bold $warning")
            return False
        self.attempt.use_help()
        self.update_screen()
        return True
