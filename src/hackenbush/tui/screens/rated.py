"""A rated game."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from msgspec.structs import replace

from hackenbush.analysis.words import SIDES
from hackenbush.config import paths
from hackenbush.course.bookmarks import Moves, RatedGameBookmark
from hackenbush.i18n import _
from hackenbush.messages import Phrase
from hackenbush.play import MatchEvent, MatchSetup
from hackenbush.play.storage import Autosave
from hackenbush.rules import Player
from hackenbush.tui.screens.exercise import ExerciseScreen
from hackenbush.tui.text import HEADING, QUIET, glyph, styled

_MAX_FAULTS_IN_A_ROW = 2


class RatedGameScreen(ExerciseScreen):
    """The one unfinished rated game.

    Until it ends it is in its bookmark alone, where no other screen can open or delete it.
    """

    BORROWED_KEYS: ClassVar[Mapping[str, str]] = {"review": "wait", "evaluation": "wait"}
    TITLES: ClassVar[Mapping[str, Phrase]] = dict.fromkeys(
        ("wait", "hint", "undo", "explain", "copy"), Phrase("Off until the game ends.")
    )

    def __init__(self, bookmark: RatedGameBookmark, on_over: Callable[[MatchSetup], None]) -> None:
        """`on_over` gets the finished game, once this screen has closed."""
        super().__init__()
        self.panel.border_title = _("Rated game")
        self._rated = bookmark
        self._on_over = on_over
        self._game = bookmark.game()
        self._stored = bookmark
        """What the bookmark's file held after this screen last wrote to it."""
        self._is_outdated = False
        self._faults = 0

    def on_mount(self) -> None:
        self._stored = self._read_stored()
        opponent = self.bundled_bot(self._rated.opponent)
        self.begin(self._game, self._game.first, opponent, unaided=True)

    def bookmark(self) -> RatedGameBookmark | None:
        return None if self._is_outdated else self._rated

    def match_changed(self, event: MatchEvent) -> None:
        if self._read_stored() != self._stored:
            self._follow_other_app()
            return
        if event in (MatchEvent.MOVED, MatchEvent.RESIGNED):
            self._faults = 0
            self.app.progress.begin_rated_game(self._rated.game_id, self._rated.rating)
        if self.match.winner:
            self._record_result()
        elif event is MatchEvent.FAILED:
            self._retry_or_call_off()
        self._keep(moves=Moves.of(self._game))

    def update_panels(self) -> None:
        rated = self._rated
        player = self._game.first
        before, win, loss = self.app.progress.rated_games.stakes(rated.game_id, rated.rating)
        self.show_banner(_("Rated game"))
        task = _("Win as {stone} {side}.", stone=glyph(player), side=SIDES[player])
        name = self.display_name(rated.opponent)
        strength = _(
            "{name} on such a board: {rating}, by estimate", name=name, rating=rated.rating
        )
        stakes = _("Win {win:+}, loss {loss:+}", win=win - before, loss=loss - before)
        self.set_footer(take=_("Take"), resign=_("Resign"), help=_("Help"), back=_("Leave"))
        if self.has_class("-tiny") and self._game.moves:  # The board needs the room.
            self.prose.show(styled(task, HEADING), stakes)
            return
        self.prose.show(
            styled(task, HEADING),
            _("The start is a proved win."),
            "",
            _(
                "From your first move, this game counts as lost until you win it. "
                "You can leave and come back."
            ),
            "",
            styled(_("Your rating {rating}", rating=before), "bold"),
            stakes,
            styled(strength, QUIET),
        )

    async def show_result(self) -> None:
        if self.match.winner:
            self.close()
            self._on_over(self._setup())
        elif self._rated.state == "over":
            self.close()
            name = self.display_name(self._rated.opponent)
            self.app.warn_urgently(
                _("{name} could not move, so the game does not count.", name=name)
            )

    async def action_resign(self) -> None:
        await self.ask_to_resign(_("If you resign, this game counts as a loss."))

    def action_finish(self) -> None:
        self.finish_by_counting()

    def action_wait(self) -> None:
        self.check_help()

    def action_undo(self) -> None:
        """Not even after the last move, since the game would go on as a rated one."""
        self.check_help()

    async def action_copy(self) -> None:
        """The editor would show the value of what is pasted."""
        if self.check_help():
            await super().action_copy()

    def _setup(self) -> MatchSetup:
        white, black = map(self.match.name, Player)
        resigned = self.match.resigned
        return MatchSetup(self._game, white, black, resigned=resigned, game_id=self._rated.game_id)

    def _record_result(self) -> None:
        app = self.app
        app.progress.finish_match(self.match, self._setup())
        Autosave(self.match, self._setup(), paths.games_folder(), app.seed, app.warn_unsaved).save()
        self._keep(state="over")
        self.announce_result()

    def _retry_or_call_off(self) -> None:
        """One fault does not end the game, since a computer that goes to sleep can cause it."""
        self._faults += 1
        if self._faults < _MAX_FAULTS_IN_A_ROW:
            self.call_later(self.match.resume)
        else:
            self.app.progress.call_off_rated_game(self._rated.game_id)
            self._keep(state="over")
            self.announce_result(at_once=True)

    def _follow_other_app(self) -> None:
        """Drop what has just happened here, which would take back what has happened there."""
        self._is_outdated = True
        self.match.close()
        self.app.warn_urgently(_("That game has gone on in another window."))
        self.app.go("rated_game")

    def _keep(self, **changes: object) -> None:
        self._rated = replace(self._rated, **changes)
        self.app.bookmarks.keep(self._rated)
        self._stored = self._read_stored()

    def _read_stored(self) -> RatedGameBookmark:
        return self.app.bookmarks.find(RatedGameBookmark())
