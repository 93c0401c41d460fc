"""Keys that each end on one screen, for the snapshots and the manual's pictures."""

import os
import time
from pathlib import Path
from typing import NamedTuple

from hackenbush.config import paths
from tests.support.app import User, make_app
from tests.support.sample_plugins import write_plugin

FORMAT_1 = Path(__file__).parents[1] / "play" / "format-1.json"


class Scene(NamedTuple):
    steps: str
    """Keys, and moves such as `:a9`. The screen comes to rest after each."""
    app: dict = {}  # noqa: RUF012
    ends_on: str = ""
    """Text that comes to the last screen late, with no sign that it is on its way."""

    def make_app(self, **more):
        return make_app(**self.app | more)

    async def run(self, pilot):
        user = User(pilot)
        for step in self.steps.split():
            await user.until(lambda: _at_rest(user.app))
            await (user.take(step[1:]) if step[0] == ":" else user.press(step))
        await user.until(lambda: _at_rest(user.app))
        await user.sees(self.ends_on)
        await hold_still(user)


async def hold_still(user):
    """Make the screen the same on every run, for its picture."""
    for field in user.app.screen.query("Input, TextArea"):
        field.cursor_blink = False
    # Textual may put off the layout of a screen that lies under a dialog.
    for screen in user.app.screen_stack:
        screen._refresh_layout()
        screen.refresh()
    await user.settle()


def _at_rest(app):
    game = app.screen_stack[0]
    if not app.opponents.catalog:
        return False
    if game.sidebar.welcome.display and game.sidebar.welcome._offers is None:
        return False
    thinking = any(s.match.thinking for s in app.screen_stack if hasattr(s, "match"))
    working = any(not worker.is_finished for worker in app.workers)
    return not (thinking or working or game.sidebar.analysis.busy)


def add_files(monkeypatch, folder):
    """A saved game and two plugins, under paths that are the same on every machine."""
    monkeypatch.chdir(folder)
    monkeypatch.setattr(paths, "games_folder", lambda: Path("games"))
    Path("games").mkdir()
    for name, data in (("good", FORMAT_1.read_bytes()), ("torn", b"{")):
        Path("games", f"{name}.json").write_bytes(data)
        os.utime(Path("games", f"{name}.json"), (0, len(data)))
    monkeypatch.setattr("time.localtime", time.gmtime)
    write_plugin(Path("plugins"), "mute", "return None")
    write_plugin(Path("plugins"), "chatty", "print('Let me see.\\nThere!')\nreturn turn.moves[0]")


EXACT = {"white": "exact"}
PLUGINS = {"first": "white", "plugins": [Path("plugins")]}

SCENES = {
    "start": Scene(""),
    "game": Scene(":a9 :a8 j e", EXACT),
    "picture": Scene("enter", {"position": "house"}),
    "game_over": Scene(":a2 :b1", {"position": "ox/xo"} | EXACT, ends_on="100%"),
    "opponents": Scene("o"),
    "options": Scene("o e"),
    "new_game": Scene("n end up up up up up up up up up up"),
    "help": Scene("?"),
    "palette": Scene("ctrl+p r e"),
    "explain": Scene("x", {"position": "house"}),
    "review": Scene(":a9 :d7 :b6 :a3 :d3 a", EXACT),
    "lessons": Scene("c"),
    "lesson": Scene("c down down down down enter :a3"),
    "question": Scene("n - 3 / 2 enter ? ?", {"action": "lesson('rows')"}, ends_on="-3/2"),
    "who_wins": Scene("enter 1", {"action": "lesson('up')"}, ends_on="↑"),
    "practice": Scene("p 3 enter"),
    "puzzle": Scene("", {"action": "puzzles(1600, 1)"}),
    "daily": Scene("", {"action": "daily('2026-01-05')"}),
    "gallery": Scene("/ down down down down down enter"),
    "difference": Scene("", {"position": "house - dog"}),
    "flowers": Scene(":b8", {"position": "flowers", "colors": "textbook", "white": "planner"}),
    "menu": Scene("/"),
    "campaign": Scene("/ enter end"),
    "stage": Scene("", {"action": "stage(14)"}),
    "stage_over": Scene(":a2 :a1", {"action": "stage(0)"}, ends_on="Next stage"),
    "record": Scene(
        ":a2 :b1 escape ctrl+p r e c o r d enter", {"position": "ox/xo"} | EXACT, ends_on="0–1"
    ),
    "editor": Scene("d / o ( x ; x o ) tab", {"position": "halves"}),
    "save_position": Scene("d ctrl+s"),
    "copy": Scene("y", ends_on="with the mouse"),
    "saved_games": Scene("g"),
    "bot_error": Scene("", PLUGINS | {"white": "mute"}),
    "log": Scene("L", PLUGINS | {"white": "chatty"}, ends_on="There!"),
}
