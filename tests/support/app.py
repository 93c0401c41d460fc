"""Opening the app in a test, and reading its screen."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from dataclasses import replace

from textual import constants
from textual.events import Key
from textual.geometry import Offset

from hackenbush.config import Settings, UiSettings
from hackenbush.play import MatchSetup
from hackenbush.positions.lookup import look_up
from hackenbush.rules import Game, Player
from hackenbush.tui.app import HackenbushApp

PATIENCE = 40

# The board chooses its colours by what the terminal can show.
os.environ["COLORTERM"] = "truecolor"
if sys.platform == "win32":  # There Rich asks the console, and reads no variable.
    constants.COLOR_SYSTEM = "truecolor"


def make_app(
    position="classic", white="greedy", black="human", first="black", *, settings=None, **more
):
    """`more` holds `setup`, `action`, `plugins`, `seconds`, and keys of the config's [ui]."""
    game = Game(look_up(position).position, Player(first))
    setup = more.pop("setup", None) or MatchSetup(game, white, black, look_up(position).title)
    action = more.pop("action", "")
    settings = settings or Settings()
    settings = replace(
        settings,
        game=replace(settings.game, seconds_per_move=more.pop("seconds", 30.0)),
        plugins=tuple(more.pop("plugins", ())),
        ui=UiSettings(**{"animation": False, "language": "en"} | more),
    )
    return HackenbushApp(settings, setup, seed=1, action=action)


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

    async def press(self, *keys):
        """Type the keys all at once, as a fast typist would, and wait until they are handled."""
        for key in keys:
            self.app.post_message(Key(key, " " if key == "space" else None))
        await self.pilot.pause(0)
        await self.app.key_queue.join()
        await self.pilot.pause()

    async def take(self, name):
        await self.press(":", *name, "enter")

    async def point_at(self, name):
        await self.press(":", *name, "escape")

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    await self.pilot.pause(0.02)
        except TimeoutError:
            raise AssertionError(f"It never happened. The screen:\n{self.text}") from None
        await self.pilot.pause()

    async def sees(self, *texts):
        await self.until(lambda: all(text in self.text for text in texts))

    async def turn(self):
        await self.until(lambda: not self.app.screen_stack[0].match.thinking)

    async def click_on(self, stone):
        await self.pilot.click(offset=self._place_of(stone))

    async def hover_over(self, stone):
        await self.pilot.hover(offset=self._place_of(stone))

    def _place_of(self, stone):
        board = self.app.screen.board
        x, y = board._drawing.marker(board.position.stone(stone))
        return board.content_region.offset + Offset(x, y) - board.scroll_offset


@asynccontextmanager
async def playing(*arguments, size=(80, 24), **more):
    async with make_app(*arguments, **more).run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        yield User(pilot)
