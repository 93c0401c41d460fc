"""The base of the screens for lessons, puzzles and stages."""

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget

from hackenbush.i18n import _
from hackenbush.play import Match, MatchEvent, Participant, Person
from hackenbush.rules import Game, Player, Position, Stone
from hackenbush.tui.match_view import MatchView
from hackenbush.tui.screens.board_screen import BoardScreen
from hackenbush.tui.text import styled
from hackenbush.tui.widgets.prose import Prose

_SECONDS = 5.0


class ExerciseScreen(BoardScreen[None]):
    """A position to win, with words beside it."""

    DEFAULT_CSS = "ExerciseScreen VerticalScroll { width: 50%; max-width: 64; padding: 0 1; }"
    CONCEAL_VALUES = False

    def __init__(self, *under_the_words: Widget) -> None:
        super().__init__()
        self.prose = Prose()
        self.panel = VerticalScroll(self.prose, *under_the_words, classes="panel", can_focus=False)
        nobody = Match(Game(Position(), Player.WHITE), {player: Person() for player in Player})
        self.view = MatchView(self, nobody)

    @property
    def match(self) -> Match:
        return self.view.match

    def compose(self) -> ComposeResult:
        yield self.banner
        yield Horizontal(self.board, self.panel, id="body")
        yield from (self.status, self.footer)

    def on_unmount(self) -> None:
        self.match.close()

    def bundled_bot(self, name: str) -> Participant:
        """Return a bundled strategy as it comes, even if a preset or a plugin has its name."""
        return self.app.opponents.bundled(name, _SECONDS)

    def begin(self, position: Position, you: Player, first: Player, other: Participant) -> None:
        match = Match(
            Game(position, first),
            {you: Person(), you.opponent: other},
            min_move_seconds=self.app.opponents.min_move_seconds,
        )
        self.panel.scroll_home(animate=False)
        self.view.close()
        self.view = MatchView(self, match)
        self.view.conceal_values = self.CONCEAL_VALUES
        match.listeners.append(self.match_changed)
        match.start()

    def match_changed(self, event: MatchEvent) -> None:
        """Update the words, the banner and the footer."""

    def help_used(self) -> None:
        """Note that the person has asked for a hint or an explanation."""

    def update_words(self) -> None:
        self.match_changed(MatchEvent.STATE_CHANGED)
        super().update_words()

    def status_lines(self) -> list[Content]:
        if self.match.error:
            again = _("Press {key} to try again.", key=self.key_for("take"))
            return [self.view.state_line(), styled(again)]
        return [self.view.state_line(), self.view.last_move_line()]

    def choose(self, stone: Stone) -> None:
        self.view.take(stone)

    async def action_take(self) -> None:
        if self.match.error:
            self.match.resume()
        else:
            self.view.take(self.board.cursor)

    def action_undo(self) -> None:
        self.view.undo()

    def action_hint(self) -> None:
        if self.view.hint():
            self.help_used()

    async def action_explain(self) -> None:
        self.help_used()
        await self.view.explain()
