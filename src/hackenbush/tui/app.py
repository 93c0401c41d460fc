"""The app: the state that all screens share, and the way of keys and errors into it."""

import asyncio
import logging
import sys
from collections.abc import Callable, Collection, Coroutine, Sequence
from datetime import date
from functools import cached_property
from inspect import isawaitable
from typing import TYPE_CHECKING, Any, ClassVar

from textual import actions, events
from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen

from hackenbush.config import Settings, paths, preferences
from hackenbush.i18n import _, set_colors, set_language, translate
from hackenbush.messages import HackenbushError, sanitize
from hackenbush.play import MatchSetup
from hackenbush.tasks import log_exceptions, start_task
from hackenbush.tui.keymap import KeyQueue
from hackenbush.tui.screens.board_screen import BoardScreen
from hackenbush.tui.screens.game import GameScreen
from hackenbush.tui.services import AppLog, Opponents
from hackenbush.tui.theme import THEMES, AsciiFilter, BoardColors, SolidStoneFilter, board_colors

if TYPE_CHECKING:
    from hackenbush.course.lessons.lesson import Lesson
    from hackenbush.course.progress import Progress
    from hackenbush.processes.background import BackgroundProcess


class HackenbushApp(App[None]):
    """The whole app. It opens on a game, and screens reach what they share through `self.app`."""

    TITLE = "Hackenbush"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar = [Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True)]
    ENABLE_COMMAND_PALETTE = False  # Ours is translated, and has no emoji for ASCII mode to miss.
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [  # noqa: RUF012 (Textual's own declaration is no ClassVar)
        (0, "-tiny"),
        (50, "-narrow"),
        (76, "-usual"),
        (110, "-wide"),
    ]
    WITHHELD: ClassVar[Collection[str]] = ("download",)
    """The actions that this app neither offers nor runs. `GuestApp` has others."""

    def __init__(
        self,
        settings: Settings,
        setup: MatchSetup,
        *,
        seed: int | None = None,
        warnings: Sequence[HackenbushError] = (),
        action: str = "",
        arguments: tuple[object, ...] = (),
    ) -> None:
        """`action` runs at the start, with `arguments`, to open a screen above the game."""
        set_language(settings.ui.language)
        self.settings = settings
        self.seed = seed
        self.reveal = settings.ui.evaluation
        self.ascii = settings.ui.ascii
        self.color_scheme = settings.ui.colors
        set_colors(self.color_scheme)
        self._ascii_filter, self._stone_filter = AsciiFilter(), SolidStoneFilter()
        super().__init__()
        self.app_log = AppLog(self)
        self.opponents = Opponents(self)
        self.key_queue = KeyQueue(self, self._handle_key)
        self.editor_drafts: dict[str, str] = {}
        """What the editor held when it was left, by the text that it was opened with."""
        self.when_painted: Callable[[], None] = lambda: None
        self._setup = setup
        self._warnings = warnings
        self._first_action = ("", action, arguments) if arguments else action
        self._warned_unsaved = False
        self._tasks: set[asyncio.Task[None]] = set()
        for theme in THEMES.values():
            self.register_theme(theme)
        # Assigning the theme would have every style parsed and applied twice at the start.
        self.set_reactive(App.theme, THEMES[settings.ui.theme].name)
        self.stylesheet.set_variables(self.get_css_variables())
        if not settings.ui.animation:
            self.animation_level = "none"

    @cached_property
    def progress(self) -> "Progress":
        from hackenbush.course.progress import Progress

        return Progress(paths.progress_file(), self.warn_unsaved)

    @cached_property
    def solver(self) -> "BackgroundProcess":
        """The process for hints, reviews and the like. The evaluation panel has one of its own."""
        from hackenbush.processes.background import BackgroundProcess

        return BackgroundProcess()

    @property
    def board_colors(self) -> BoardColors:
        return board_colors(self.color_scheme, self.console.color_system, no_color=self.no_color)

    def offers(self, action: str) -> bool:
        """Tell whether a menu or a key may lead to `action`."""
        return actions.parse(action)[1] not in self.WITHHELD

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

    async def open(self, screen: Screen[Any], then: Callable[[Any], object] | None = None) -> None:
        """Open `screen` above the others. `then` gets its result, unless that is None."""

        async def closed(result: object) -> None:
            if then and result is not None:
                with log_exceptions():
                    if isawaitable(outcome := then(result)):
                        await outcome

        self.clear_notifications()
        await self.push_screen(screen, closed)

    async def run_on(self, screen: Screen[Any], action: str) -> bool:
        """Run an action of `screen`, or else of the app. False if neither has it."""
        with log_exceptions():
            return await self.run_action(action, screen) or await self.run_action(action)
        return True

    def go(self, action: str) -> None:
        """Close every screen above the game, and run an action of the game screen or the app."""

        async def run() -> None:
            while len(self.screen_stack) > 1:
                await self.pop_screen()
            await self.run_on(self.screen, action)

        # Later, since the caller may be one of the screens that close.
        self.call_later(run)

    def run_in_background(self, work: Coroutine[Any, Any, None]) -> None:
        """Run `work` for as long as the app runs, whichever screens close meanwhile."""
        self._tasks.add(task := start_task(work))
        task.add_done_callback(self._tasks.discard)

    def remember(self, **choices: str) -> None:
        """Keep choices for the next run."""
        try:
            preferences.remember(**choices)
        except OSError as error:
            self.warn_unsaved(error)

    async def save_position(self, text: str, report: Callable[[str], None]) -> None:
        """Let the user keep a position's text. `report` gets a sentence on where it went."""
        from hackenbush.quoting import shell_command
        from hackenbush.tui.dialogs.save_position import SavePositionDialog

        def saved(path: str) -> None:
            report(_("Saved. Open it with: {command}", command=shell_command("--file", path)))

        await self.open(SavePositionDialog(text), saved)

    def warn(self, text: str) -> None:
        self.notify(text, severity="warning", timeout=10, markup=False)

    def warn_unsaved(self, error: OSError) -> None:
        """Say, once in a run, that games and progress cannot be saved."""
        if not self._warned_unsaved:
            self._warned_unsaved = True
            self.warn(self.describe_unsaved(error))

    def describe_unsaved(self, error: OSError) -> str:
        return _(
            "Cannot save to {folder}: {reason}. You can play on.",
            folder=sanitize(str(paths.data_folder())),
            reason=error.strerror or type(error).__name__,
        )

    def get_driver_class(self) -> type[Driver]:
        usual = super().get_driver_class()
        if sys.platform != "win32" and usual.__name__ == "LinuxDriver":
            from hackenbush.tui.driver import TerminalDriver

            return TerminalDriver
        return usual

    def get_default_screen(self) -> GameScreen:
        return GameScreen(self._setup)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return self.board_colors.variables

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        if self.ascii:
            return [*filters, self._ascii_filter]
        return filters if self.no_color else [self._stone_filter, *filters]

    def on_load(self) -> None:
        logging.root.addHandler(self.app_log)

    async def on_mount(self) -> None:
        for warning in self._warnings[:3]:
            self.warn(translate(warning))
        if self._first_action:
            await self.run_action(self._first_action)
        self.key_queue.start()

    def on_ready(self) -> None:
        self.call_after_refresh(self.when_painted)

    def on_unmount(self) -> None:
        logging.root.removeHandler(self.app_log)
        self.key_queue.stop()
        for task in self._tasks:
            task.cancel()
        if "solver" in vars(self):
            self.solver.close()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.key_queue.put(event)
        elif self.takes_input or not isinstance(event, events.InputEvent):
            await super().on_event(event)

    # The screens that do not depend on the game. Each is imported only when it is opened.

    async def action_campaign(self) -> None:
        from hackenbush.tui.dialogs.campaign import CampaignDialog

        await self.open(CampaignDialog(), self.action_stage)

    async def action_stage(self, index: int) -> None:
        from hackenbush.tui.screens.stage import StageScreen

        await self.open(StageScreen(index))

    async def action_lessons(self) -> None:
        from hackenbush.tui.dialogs.lessons import LessonsDialog

        await self.open(LessonsDialog(), self.action_lesson)

    async def action_lesson(self, lesson: "Lesson | str") -> None:
        from hackenbush.course.lessons import bundled_lesson
        from hackenbush.tui.screens.lesson import LessonScreen

        await self.open(LessonScreen(bundled_lesson(lesson) if isinstance(lesson, str) else lesson))

    async def action_puzzles(self, rating: int | None = None, seed: int | None = None) -> None:
        from hackenbush.course.rated import puzzle_near
        from hackenbush.course.series import RatedSeries
        from hackenbush.tui.screens.puzzle import PuzzleScreen

        puzzle = None if rating is None or seed is None else puzzle_near(rating, seed)
        await self.open(PuzzleScreen(RatedSeries(self.progress, rating, puzzle)))

    async def action_practice(self, level: int | None = None, seed: int | None = None) -> None:
        from hackenbush.course.series import PracticeSeries
        from hackenbush.tui.screens.puzzle import PuzzleScreen

        await self.open(PuzzleScreen(PracticeSeries(self.progress, level, seed)))

    async def action_daily(self, day: str = "") -> None:
        from hackenbush.course.series import DailySeries
        from hackenbush.tui.screens.puzzle import PuzzleScreen

        today = date.today()
        series = DailySeries(self.progress, date.fromisoformat(day) if day else today, today)
        await self.open(PuzzleScreen(series))

    async def action_record(self) -> None:
        from hackenbush.tui.dialogs.record import RecordDialog

        await self.open(RecordDialog())

    async def _handle_key(self, event: events.Key | events.Paste) -> None:
        if isinstance(self.screen, BoardScreen):
            self.screen.clear_message()
        await super().on_event(event)

    @property
    def takes_input(self) -> bool:
        """False once the app is closing: what was typed after `q` must not play a move."""
        return self.is_running and self.return_code is None and bool(self.screen_stack)
