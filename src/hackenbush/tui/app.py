"""The app: how it starts, how keys reach it, and the actions that open its screens."""

import sys
from collections.abc import Callable, Sequence
from datetime import date
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual import constants, events
from textual.binding import Binding
from textual.driver import Driver
from textual.widget import AwaitMount

from hackenbush.config import Settings
from hackenbush.i18n import _, set_colors, translate
from hackenbush.messages import HackenbushError
from hackenbush.play import MatchSetup
from hackenbush.tui.base_app import BaseApp
from hackenbush.tui.keymap import KeyQueue, takes_input
from hackenbush.tui.screens.board_screen import BoardScreen
from hackenbush.tui.screens.game import GameScreen
from hackenbush.tui.text import TINY_COLUMNS

if TYPE_CHECKING:
    from hackenbush.course.bookmarks import Bookmark, LessonBookmark, PuzzleBookmark, StageBookmark
    from hackenbush.course.lessons.lesson import Lesson
    from hackenbush.course.series import Series
    from hackenbush.play.live import Session
    from hackenbush.tui.screens.live import LiveScreen

_MAX_WARNINGS = 3


class HackenbushApp(BaseApp):
    """The whole app. It opens on a game."""

    TITLE = "Hackenbush"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar = [Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True)]
    ENABLE_COMMAND_PALETTE = False  # Ours is translated, and has no emoji for ASCII mode to miss.
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [  # noqa: RUF012 (Textual's own declaration is no ClassVar)
        (0, "-tiny"),
        (TINY_COLUMNS, "-narrow"),
        (76, "-usual"),
        (110, "-wide"),
    ]

    def __init__(
        self,
        settings: Settings,
        setup: MatchSetup,
        *,
        seed: int | None = None,
        warnings: Sequence[HackenbushError] = (),
        action: str = "",
        arguments: tuple[object, ...] = (),
        screens: "Sequence[Bookmark]" = (),
    ) -> None:
        """`action` runs at the start, with `arguments`, to open a screen above the game.

        `screens` are reopened above the game before that.
        """
        super().__init__(settings, seed)
        self.key_queue = KeyQueue(self, self._handle_key)
        self.when_painted: Callable[[], None] = lambda: None
        self._is_painted = False
        self._setup = setup
        self._first_screens = screens
        self._warnings = warnings
        self._first_action = ("", action, arguments) if arguments else action

    def action_colors(self) -> None:
        """Switch between stones and textbook colours."""
        self.color_scheme = "textbook" if self.color_scheme == "stones" else "stones"
        set_colors(self.color_scheme)
        self.refresh_css(animate=False)
        for screen in self.screen_stack:
            screen.query("*").refresh()
            if isinstance(screen, BoardScreen):
                screen.update_words()
        self.remember(colors=self.color_scheme)

    async def copy_text(self, text: str, *, is_position: bool) -> None:
        from hackenbush.tui.dialogs.saving import CopyDialog

        await self.open(CopyDialog(text, is_position=is_position))

    def warn_about(self, session: "Session") -> None:
        """Show the warnings of a live game."""
        session.on_unsaved = self.warn_unsaved
        session.on_note = lambda note: self.warn(translate(note))

    async def open_live(self, screen: "LiveScreen") -> None:
        """Open a live game. When it is left, the game screen has it to study."""
        await self.open(screen, self._game_screen.begin)

    async def save_position(self, text: str, report: Callable[[str], None]) -> None:
        from hackenbush.quoting import shell_command
        from hackenbush.tui.dialogs.saving import SavePositionDialog

        def saved(path: str) -> None:
            report(_("Saved. Open it with: {command}", command=shell_command("--file", path)))

        await self.open(SavePositionDialog(text), saved)

    def get_driver_class(self) -> type[Driver]:
        # With TEXTUAL_DISABLE_KITTY_KEY, Textual could not read the Esc of a terminal that sends
        # kitty's keys all the same, as on Windows, where it still asks for them.
        constants.DISABLE_KITTY_KEY = False  # type: ignore[misc]
        usual = super().get_driver_class()
        if sys.platform != "win32" and usual.__name__ == "LinuxDriver":
            from hackenbush.tui.driver import TerminalDriver

            return TerminalDriver
        return usual

    def get_default_screen(self) -> GameScreen:
        self._game_screen = GameScreen(self._setup)
        return self._game_screen

    async def on_mount(self) -> None:
        if self._first_screens:
            # Some of them start from the game.
            await AwaitMount(self._game_screen, [self._game_screen])
            await self.action_reopen(*self._first_screens)
        for warning in self._warnings[:_MAX_WARNINGS]:
            self.warn_urgently(translate(warning))
        if self._first_action:
            await self.run_action(self._first_action)
        self.repeat_guard.end_start_up()
        self.key_queue.start()

    def on_ready(self) -> None:
        self.call_after_refresh(self._after_first_paint)

    def _after_first_paint(self) -> None:
        self.when_painted()
        self._is_painted = True
        self.keep_place()

    def on_unmount(self) -> None:
        self.key_queue.stop()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.key_queue.put(event)
            return
        if isinstance(event, events.InputEvent) and not takes_input(self):
            return
        is_new_click = isinstance(event, events.MouseEvent) and not event.is_forwarded
        if not (is_new_click and self.repeat_guard.is_repeat(event)):
            await super().on_event(event)

    # Coming back

    def keep_place(self) -> None:
        # The first paint does not wait for the disk, and the screens that close at the end stay.
        if not (self._is_painted and takes_input(self)):
            return
        game, *above = (s.bookmark() for s in self.screen_stack if isinstance(s, BoardScreen))
        # A screen can be reopened only on the one that it stood on.
        bookmarks = [game, *takewhile(bool, above)]
        self.bookmarks.keep_screens([bookmark for bookmark in bookmarks if bookmark])

    async def action_reopen(self, *bookmarks: "Bookmark") -> None:
        try:
            for bookmark in bookmarks:
                await self.reopen(bookmark)
        except HackenbushError as error:
            self.warn(translate(error))

    async def reopen(self, bookmark: "Bookmark") -> None:
        from hackenbush.course import bookmarks

        match bookmark:
            case bookmarks.GameBookmark():
                self._game_screen.begin(bookmark.setup())
            # In an exercise, opening Explain again would count as another hint.
            case bookmarks.StudyBookmark() if self.screen is self._game_screen:
                await self.run_action(bookmark.view, self._game_screen)
            case bookmarks.StageBookmark():
                await self.action_stage(bookmark.index, bookmark)
            # Its own file says how it stands, since another app may have played on.
            case bookmarks.RatedGameBookmark():
                await self.action_rated_game()
            case bookmarks.LessonBookmark():
                await self._reopen_lesson(bookmark)
            case bookmarks.PuzzleBookmark():
                from hackenbush.course.series import series_at

                await self._open_puzzle(series_at(bookmark, self.progress), bookmark)
            case bookmarks.EditorBookmark():
                await self._game_screen.action_editor(bookmark)

    async def _reopen_lesson(self, bookmark: "LessonBookmark") -> None:
        from hackenbush.course.lessons import COURSE, bundled_lesson, read_lesson
        from hackenbush.tui.screens.lesson import LessonScreen

        if bookmark.lesson in COURSE:
            lesson = bundled_lesson(bookmark.lesson)
        else:
            lesson = await self.solver.call(read_lesson, Path(bookmark.file))
        await self.open(LessonScreen(lesson, bookmark, for_stage=bookmark.for_stage))

    # The screens that do not depend on the game. Each is imported only when it is opened.

    async def action_campaign(self, at: int | None = None) -> None:
        from hackenbush.tui.dialogs.course import CampaignDialog

        await self.open(CampaignDialog(at), self.action_stage)

    async def action_stage(self, index: int, bookmark: "StageBookmark | None" = None) -> None:
        from hackenbush.tui.screens.stage import StageScreen

        await self.open(StageScreen(index, bookmark))

    async def action_rated_game(self) -> None:
        """Open the unfinished rated game, or else a new one."""
        from hackenbush.course.bookmarks import RatedGameBookmark
        from hackenbush.tui.screens.rated import RatedGameScreen

        if self.progress.is_stale:
            del self.progress
        bookmark = self.bookmarks.find(RatedGameBookmark())
        if not bookmark.is_playable:
            rating = self.progress.rated_games.rating
            played = list(self.progress.rated_games.begun)
            try:
                bookmark = await self.solver.call(RatedGameBookmark.near, rating, played)
            except HackenbushError as error:
                self.warn(translate(error))
                return
        await self.open(RatedGameScreen(bookmark, self._game_screen.show_finished))

    async def action_lessons(self) -> None:
        from hackenbush.tui.dialogs.course import LessonsDialog

        await self.open(LessonsDialog(), self.action_lesson)

    async def action_lesson(self, lesson: "Lesson | str") -> None:
        from hackenbush.course.lessons import bundled_lesson
        from hackenbush.tui.screens.lesson import LessonScreen

        await self.open(LessonScreen(bundled_lesson(lesson) if isinstance(lesson, str) else lesson))

    async def action_puzzles(self, rating: int | None = None, seed: int | None = None) -> None:
        from hackenbush.course.puzzles import puzzle_near
        from hackenbush.course.series import RatedSeries

        puzzle = None if rating is None or seed is None else puzzle_near(rating, seed)
        series = RatedSeries(self.progress, rating, puzzle)
        await self._open_puzzle(series, series.bookmark() if puzzle else None)

    async def action_practice(self, level: int | None = None, seed: int | None = None) -> None:
        from hackenbush.course.series import PracticeSeries

        series = PracticeSeries(self.progress, level, seed, apart=seed is not None)
        await self._open_puzzle(series, None if seed is None else series.bookmark())

    async def action_daily(self, day: str = "") -> None:
        from hackenbush.course.series import DailySeries

        today = date.today()
        chosen = date.fromisoformat(day) if day else today
        await self._open_puzzle(DailySeries(self.progress, chosen, today))

    async def action_missed(self, early: bool = False) -> None:
        """Open the misses that are due or, if `early`, all of them."""
        from hackenbush.course.series import MissedSeries

        today = date.today()
        misses = self.progress.misses
        chosen = misses.by_date(today) if early else misses.due(today)
        if chosen:
            await self._open_puzzle(MissedSeries(self.progress, chosen[0].source.id, today))
        else:
            await self.action_misses_to_come()

    async def action_misses_to_come(self) -> None:
        from hackenbush.tui.dialogs.misses import MissesDialog

        await self.open(MissesDialog(self.progress.misses, date.today()), self.go)

    async def _open_puzzle(
        self, series: "Series", bookmark: "PuzzleBookmark | None" = None
    ) -> None:
        from hackenbush.tui.screens.puzzle import PuzzleScreen

        await self.open(PuzzleScreen(series, bookmark))

    async def action_record(self) -> None:
        from hackenbush.tui.dialogs.record import RecordDialog

        await self.open(RecordDialog())

    async def _handle_key(self, event: events.Key | events.Paste) -> None:
        if self.repeat_guard.is_repeat(event):
            return
        if isinstance(self.screen, BoardScreen):
            self.screen.clear_message()
        await super().on_event(event)


class LiveApp(HackenbushApp):
    """The app of `host` and `join`, with a game against a friend open above the usual one."""

    _live: "LiveScreen | None" = None

    def __init__(self, settings: Settings, setup: MatchSetup, *, session: "Session") -> None:
        super().__init__(settings, setup, action="live")
        self.session = session
        self.warn_about(session)

    async def run_async(self, **how: Any) -> None:
        """Connect before anything is drawn, so that a refusal is an error on the command line."""
        await self.session.open()
        await super().run_async(**how)

    def go(self, action: str) -> None:
        """Refuse while the friend may be waiting, since it would close the live game."""
        if self._live in self.screen_stack and not self.session.has_ended:
            # Later, since a warning would go with the menu that is closing.
            self.call_later(self.warn, _("First leave the game with your friend."))
        else:
            super().go(action)

    async def action_quit(self) -> None:
        live = self._live
        if not (live and live in self.screen_stack and live.ask_before_quitting()):
            self.exit()

    async def action_live(self) -> None:
        from hackenbush.tui.screens.live import LiveScreen

        self._live = LiveScreen(self.session)
        await self.open_live(self._live)
