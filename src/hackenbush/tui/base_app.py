"""What a screen may ask of the app.

This file imports no screen, so every screen and widget can import it. `app.py` adds the screens.
"""

import logging
from collections.abc import Callable, Collection, Coroutine, Sequence
from functools import cached_property
from inspect import isawaitable
from time import monotonic
from typing import TYPE_CHECKING, Any, ClassVar

from textual import actions
from textual.app import App
from textual.filter import LineFilter
from textual.screen import Screen

from hackenbush.config import Settings, paths, preferences
from hackenbush.config.settings import FROM_CONFIG
from hackenbush.i18n import _, set_colors, set_language
from hackenbush.messages import sanitize
from hackenbush.tasks import log_exceptions, start_task
from hackenbush.tui.keymap import RepeatGuard
from hackenbush.tui.log import AppLog
from hackenbush.tui.opponents import Opponents
from hackenbush.tui.theme import THEMES, AsciiFilter, BoardColors, board_colors

if TYPE_CHECKING:
    from hackenbush.analysis import Solve
    from hackenbush.course.bookmark_store import BookmarkStore
    from hackenbush.course.bookmarks import Bookmark
    from hackenbush.course.progress import Progress
    from hackenbush.processes.background import BackgroundProcess

_URGENT_SECONDS = 3


class BaseApp(App[None]):
    """The state that all screens share, which they reach through `self.app`."""

    WITHHELD: ClassVar[Collection[str]] = ("download", "friend", "share")
    """The actions that this app neither offers nor runs. `GuestApp` has others."""
    FRUGAL: ClassVar[bool] = False
    """Spare the processor, which others share, the panel's long search of a hard position."""
    touch = False
    """The user has a finger and no keys. It is set before the app runs."""

    def __init__(self, settings: Settings, seed: int | None) -> None:
        set_language(settings.ui.language)
        set_colors(settings.ui.colors)
        self.settings = settings
        self.seed = seed
        self.reveal = settings.ui.evaluation
        self.ascii = settings.ui.ascii
        self.color_scheme = settings.ui.colors
        self._ascii_filter = AsciiFilter()
        super().__init__()
        self.app_log = AppLog(self, self.warn)
        self.opponents = Opponents(self, settings, seed, self.app_log)
        self.repeat_guard = RepeatGuard(settings.keys["take"])
        self._urgent_warning = ""
        self._urgent_until = 0.0
        self._warned_unsaved = False
        self._warned_overruled: set[str] = set()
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
    def bookmarks(self) -> "BookmarkStore":
        from hackenbush.course.bookmark_store import BookmarkStore

        return BookmarkStore(self.warn_unsaved)

    @cached_property
    def solver(self) -> "BackgroundProcess":
        """The process for hints, reviews, estimates and so on. The panel's values have another."""
        from hackenbush.processes.background import BackgroundProcess

        return BackgroundProcess()

    @property
    def shared_solver(self) -> "Solve | None":
        """What an `Analysis` is to use instead of a process of its own, if the app is frugal."""
        return self.call_solver if self.FRUGAL else None

    async def call_solver(self, *call: Any) -> Any:
        """Use `solver`, which is imported only now, and so after the first paint."""
        return await self.solver.call(*call)

    @property
    def board_colors(self) -> BoardColors:
        return board_colors(self.color_scheme, self.console.color_system, no_color=self.no_color)

    def offers(self, action: str) -> bool:
        """Tell whether a menu or a key may lead to `action`."""
        return actions.parse(action)[1] not in self.WITHHELD

    async def open(self, screen: Screen[Any], then: Callable[[Any], object] | None = None) -> None:
        """Open `screen` above the others. `then` gets its result, unless that is None."""

        async def closed(result: object) -> None:
            if then is None or result is None:
                return
            with log_exceptions():
                outcome = then(result)
                if isawaitable(outcome):
                    await outcome
            self.ignore_repeats()

        self.clear_notifications()
        self.ignore_repeats()
        await self.push_screen(screen, closed)
        # Again, since the time to react runs from when the screen is there.
        self.ignore_repeats()

    def ignore_repeats(self, *keys: str) -> None:
        """Keep a double Enter or click from acting on what its first half has just brought up.

        Opening and closing a screen do this. A screen calls it when it puts up a new question.
        `keys` are ignored for the moment too, unless another key comes first.
        """
        self.repeat_guard.start(keys)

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
            self.ignore_repeats()

        # Later, since the caller may be one of the screens that close.
        self.call_later(run)

    def run_in_background(self, work: Coroutine[Any, Any, None]) -> None:
        """Run `work` for as long as the app runs, whichever screens close meanwhile."""
        self.run_worker(start_task(work), exit_on_error=False)

    def remember(self, **choices: str) -> None:
        """Keep choices for the next run, and say so if the config will overrule one then."""
        for name in choices.keys() - self._warned_overruled:
            if self.settings.sources.get(f"ui.{name}") == FROM_CONFIG:
                self._warned_overruled.add(name)
                self.warn(_("The config sets {key}, so this lasts until you quit.", key=name))
        try:
            preferences.remember(**choices)
        except OSError as error:
            self.warn_unsaved(error)

    def keep_place(self) -> None:
        """Store the bookmark of each open screen. Whatever changes a bookmark calls this."""
        raise NotImplementedError

    async def action_reopen(self, *bookmarks: "Bookmark") -> None:
        """Open screens as they were left, each above the last, as far as they can be opened."""
        raise NotImplementedError

    async def copy_text(self, text: str, *, is_position: bool) -> None:
        """Let the user copy a text of the screen on show."""
        raise NotImplementedError

    async def save_position(self, text: str, report: Callable[[str], None]) -> None:
        """Let the user keep a position's text. `report` gets a sentence on where it went."""
        raise NotImplementedError

    def warn(self, text: str) -> None:
        self.notify(text, severity="warning", timeout=10, markup=False)

    def warn_urgently(self, text: str) -> None:
        """Warn so that a dialog which opens by itself a moment later does not clear the warning."""
        self._urgent_warning = text
        self._urgent_until = monotonic() + _URGENT_SECONDS
        self.warn(text)

    def clear_notifications(self) -> None:
        super().clear_notifications()
        if monotonic() < self._urgent_until:
            self.warn(self._urgent_warning)

    def warn_unsaved(self, error: OSError) -> None:
        """Say, once in a run, that games and progress cannot be saved."""
        if not self._warned_unsaved:
            self._warned_unsaved = True
            self.warn_urgently(self.describe_unsaved(error))

    def made_room(self) -> None:
        """Warn again if saving fails again, since the user has tried to mend it."""
        self._warned_unsaved = False

    def describe_unsaved(self, error: OSError) -> str:
        return _(
            "Cannot save to {folder}: {reason}. You can play on.",
            folder=sanitize(str(paths.data_folder())),
            reason=error.strerror or type(error).__name__,
        )

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return self.board_colors.variables

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        if self.ascii:
            return [*filters, self._ascii_filter]
        return filters

    def on_load(self) -> None:
        logging.root.addHandler(self.app_log)

    def on_unmount(self) -> None:
        logging.root.removeHandler(self.app_log)
        if "solver" in vars(self):
            self.solver.close()
