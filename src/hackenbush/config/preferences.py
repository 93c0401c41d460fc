"""What the app remembers between runs, and the game that it opens with.

The preferences lie in the data folder. They fill in only what no flag and no config has set.
"""

import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from hackenbush.config import paths
from hackenbush.config.settings import REMEMBERED, Colors, Reveal, Settings, Theme
from hackenbush.files import write_atomically
from hackenbush.play import MatchSetup
from hackenbush.positions.lookup import look_up
from hackenbush.positions.notation import Reading
from hackenbush.rules import HUMAN, Game, Player

_UI_CHOICES = {"theme": get_args(Theme), "colors": get_args(Colors), "evaluation": get_args(Reveal)}


def remember(**choices: str) -> None:
    """Store `opponent`, `side`, or some keys of `[ui]`. Raises `OSError`."""
    path = _file()
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, json.dumps(_read() | choices, indent=1) + "\n")


def with_remembered_ui(settings: Settings) -> Settings:
    """Give the person their last theme, colours and evaluation, where nothing has set them."""
    stored = _read()
    for name, choices in _UI_CHOICES.items():
        if f"ui.{name}" not in settings.sources and stored.get(name) in choices:
            settings = settings.with_value(f"ui.{name}", stored[name], REMEMBERED)
    return settings


def with_remembered_sides(settings: Settings, is_installed: Callable[[str], bool]) -> Settings:
    """Give the person their last side and opponent, unless something has set either side."""
    if "game.white" in settings.sources or "game.black" in settings.sources:
        return settings
    stored = _read()
    side = stored.get("side")
    opponent = stored.get("opponent")
    is_name = isinstance(opponent, str) and opponent.strip() and opponent.isprintable()
    if side not in ("white", "black") or not is_name or not is_installed(stored["opponent"]):
        return settings
    settings = settings.with_value(f"game.{side}", HUMAN, REMEMBERED)
    settings = settings.with_value(f"game.{Player(side).opponent.value}", opponent, REMEMBERED)
    if "game.first" in settings.sources:
        return settings
    # The person starts, so that merely opening the app begins no game.
    return settings.with_value("game.first", side, REMEMBERED)


def opening_game(settings: Settings, reading: Reading | None = None) -> MatchSetup:
    """Set up the game that the settings describe, on the position of `reading` if there is one."""
    game = settings.game
    is_usual = reading is None
    swapped = is_usual and settings.swaps_colors
    reading = reading or look_up(game.position)
    start = -reading.position if swapped else reading.position
    title = f"−{reading.title}" if swapped else reading.title
    return MatchSetup(
        Game(start, Player(game.first)), game.white, game.black, title, is_usual=is_usual
    )


def waiting_game(settings: Settings) -> MatchSetup:
    """Set up the usual game on the person's turn, so that it can wait beneath a live game."""
    side = human_side(settings)
    setup = opening_game(settings)
    setup = replace(setup, game=Game(setup.game.start, side))
    return replace(setup, white=HUMAN) if side is Player.WHITE else replace(setup, black=HUMAN)


def human_side(settings: Settings) -> Player:
    """Return the side that the settings give the person. Of both or neither, that is the first."""
    is_white = settings.game.white == HUMAN
    is_black = settings.game.black == HUMAN
    if is_white == is_black:
        return Player(settings.game.first)
    return Player.WHITE if is_white else Player.BLACK


def _file() -> Path:
    return paths.data_folder() / "preferences.json"


def _read() -> dict[str, Any]:
    """Return the stored choices. A damaged file holds nothing that is worth an error."""
    try:
        stored = json.loads(_file().read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return stored if isinstance(stored, dict) else {}
