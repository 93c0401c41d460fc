"""Opening the app in a test, and reading its screen."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from dataclasses import replace

from rich.cells import cell_len
from textual import constants
from textual.events import Key, MouseDown, MouseUp
from textual.geometry import Offset

from hackenbush.config import Settings, UiSettings
from hackenbush.play import MatchSetup
from hackenbush.positions.lookup import look_up
from hackenbush.rules import Game, Player
from hackenbush.tui.app import HackenbushApp
from hackenbush.tui.keymap import takes_input

PATIENCE = 40
# An app that is animating never comes to rest.
MAX_FRAMES = 20

# The board chooses its colours by what the terminal can show.
os.environ["COLORTERM"] = "truecolor"
if sys.platform == "win32":  # There Rich asks the console, and reads no variable.
    constants.COLOR_SYSTEM = "truecolor"


def make_app(
    position="classic", white="greedy", black="human", first="black", *, settings=None, **more
):
    """`more` holds `setup`, `action`, `plugins`, `seconds`, `touch`, and keys of [ui]."""
    game = Game(look_up(position).position, Player(first))
    setup = more.pop("setup", None) or MatchSetup(game, white, black, look_up(position).title)
    action = more.pop("action", "")
    touch = more.pop("touch", False)
    settings = settings or Settings()
    settings = replace(
        settings,
        game=replace(settings.game, seconds_per_move=more.pop("seconds", 30.0)),
        plugins=tuple(more.pop("plugins", ())),
        ui=UiSettings(**{"animation": False, "language": "en"} | more),
    )
    app = HackenbushApp(settings, setup, seed=1, action=action)
    app.touch = touch
    return app


async def loop_is_idle(*_limits):
    """Wait until no other task is ready to run."""
    loop = asyncio.get_running_loop()
    await asyncio.sleep(0)
    while loop._ready:
        await asyncio.sleep(0)


def _needs_painting(screen):
    layout = screen._layout_required or screen._scroll_required
    return layout or screen._repaint_required or screen._dirty_widgets or screen._callbacks


class User:
    """Someone at the keyboard, who sees only the screen."""

    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def match(self):
        return self.app.screen_stack[0].match

    @property
    def moves(self):
        return [move.stone.name for move in self.match.game.played]

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    async def settle(self):
        """Wait until the app has nothing to do but wait, and has painted."""
        for _frame in range(MAX_FRAMES):
            await loop_is_idle()
            if not self.app.screen_stack or not _needs_painting(self.app.screen):
                return
            self.app.screen._on_timer_update()

    async def press(self, *keys):
        """Look at the screen, type the keys all at once, and wait until they are handled."""
        self.app.repeat_guard.deadline = 0
        for key in keys:
            self.app.post_message(Key(key, " " if key == "space" else None))
        await self._handled()

    async def click(self, x, y, times=1, *, tap=False):
        """Look at the screen and click. The app may react between the clicks of a double click."""
        self.app.repeat_guard.deadline = 0
        for _click in range(times):
            for kind in (MouseDown, MouseUp):
                self.app.post_message(kind(None, x, y, 0, 0, 1, tap, tap, tap, x, y))
            await self._handled()

    async def tap(self, text, times=1):
        """Tap the lowest place on the screen that shows `text`."""
        await self.sees(text)
        y, line = [(y, line) for y, line in enumerate(self.text.split("\n")) if text in line][-1]
        await self.click(cell_len(line[: line.index(text)]), y, times, tap=True)

    async def _handled(self):
        arrived = asyncio.Event()
        if self.app.call_later(arrived.set):
            await arrived.wait()
            await self.app.key_queue.join()
        await self.settle()
        if takes_input(self.app):
            # Widgets keep what they painted, so one that later forgets to refresh is found out.
            self.app.screen._compositor.render_strips()

    async def take(self, name):
        await self.press(":", *name, "enter")

    async def play(self, *stones):
        """Take each stone in turn, as soon as the opponent has answered the last."""
        for stone in stones:
            await self.until(lambda: not self.app.screen.match.thinking)
            await self.take(str(stone))

    async def point_at(self, name):
        await self.press(":", *name, "escape")

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    await asyncio.sleep(0.01)
                    await self.settle()
        except TimeoutError:
            raise AssertionError(f"It never happened. The screen:\n{self.text}") from None
        await self.settle()

    async def sees(self, *texts):
        await self.until(lambda: all(text in self.text for text in texts))

    async def turn(self):
        await self.until(lambda: not self.app.screen_stack[0].match.thinking)

    async def click_on(self, stone):
        await self.click(*self.place_of(stone))

    async def hover_over(self, stone):
        await self.pilot.hover(offset=self.place_of(stone))

    def place_of(self, stone):
        board = self.app.screen.board
        x, y = board._drawing.marker(board.position.stone(stone))
        return board.content_region.offset + Offset(x, y) - board.scroll_offset


@asynccontextmanager
async def playing(*arguments, size=(80, 24), **more):
    async with make_app(*arguments, **more).run_test(size=size, notifications=True) as pilot:
        user = User(pilot)
        await user.settle()
        yield user
