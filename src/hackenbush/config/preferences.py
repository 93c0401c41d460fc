"""What the app remembers between runs. It lies in the data folder, and never in the config."""

import json
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from hackenbush.config import paths
from hackenbush.config.checks import ConfigError, checked
from hackenbush.config.settings import GameSettings, Settings, UiSettings
from hackenbush.files import write_atomically
from hackenbush.play import MatchSetup
from hackenbush.positions import CLASSIC
from hackenbush.positions.lookup import look_up
from hackenbush.rules import HUMAN, Game, Player

_UI_KEYS = ("theme", "colors", "evaluation")


def remember(**choices: str) -> None:
    """Store `opponent`, `side`, or some keys of `[ui]`. Raises `OSError`."""
    path = _file()
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, json.dumps(_read() | choices, indent=1) + "\n")


def with_remembered_ui(settings: Settings) -> Settings:
    """Put what was remembered in place of each setting that the config leaves at its default."""
    stored, ui = _read(), settings.ui
    for field in fields(UiSettings):
        if field.name in _UI_KEYS and getattr(ui, field.name) == field.default:
            with suppress(ConfigError):
                ui = replace(ui, **{field.name: checked("", stored.get(field.name), field.type)})
    return replace(settings, ui=ui)


def remembered_game(game: GameSettings) -> GameSettings:
    """Give the person their last side and opponent, unless the config names either side."""
    stored, default = _read(), GameSettings()
    opponent, side = stored.get("opponent"), stored.get("side")
    if (game.white, game.black) != (default.white, default.black) or side not in ("white", "black"):
        return game
    if not (isinstance(opponent, str) and opponent.strip() and opponent.isprintable()):
        return game
    white, black = (HUMAN, opponent) if side == "white" else (opponent, HUMAN)
    # The person starts, so that merely opening the app begins no game.
    first = side if game.first == default.first else game.first
    return replace(game, white=white, black=black, first=first)


def opening_game(game: GameSettings, configured: GameSettings) -> MatchSetup:
    """Set up `game`, which is `configured` itself or what `remembered_game` made of that."""
    reading = look_up(game.position)
    start, title = reading.position, reading.title
    # Black wins the classic position, and nobody has chosen to begin with a lost game.
    if title == CLASSIC and game.white == HUMAN != configured.white:
        start, title = -start, f"−{CLASSIC}"
    return MatchSetup(Game(start, Player(game.first)), game.white, game.black, title)


def _file() -> Path:
    return paths.data_folder() / "preferences.json"


def _read() -> dict[str, Any]:
    """Return the stored choices. A damaged file holds nothing that is worth an error."""
    try:
        stored = json.loads(_file().read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return stored if isinstance(stored, dict) else {}
