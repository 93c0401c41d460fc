"""What can be set, and the built-in defaults. `default.toml` says the same with comments."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Literal

from hackenbush.config import paths
from hackenbush.config.keys import DEFAULT_KEYS
from hackenbush.plugins import PluginPaths
from hackenbush.plugins.bot_config import BotConfig
from hackenbush.rules import HUMAN

Reveal = Literal["value", "preview", "hidden"]
Colors = Literal["stones", "textbook"]


@dataclass(frozen=True)
class GameSettings:
    """The `[game]` table."""

    position: str = "classic"
    white: str = "greedy"
    black: str = HUMAN
    first: Literal["white", "black"] = "black"
    seconds_per_move: float = 5.0


@dataclass(frozen=True)
class UiSettings:
    """The `[ui]` table."""

    theme: Literal["dark", "light"] = "dark"
    ascii: bool = False
    language: str = "auto"
    animation: bool = True
    evaluation: Reveal = "value"
    colors: Colors = "stones"


@dataclass(frozen=True)
class Preset:
    """One `[opponents.NAME]` table."""

    strategy: str
    seconds: float | None = None
    description: str = ""
    options: Mapping[str, object] = field(default_factory=dict)


DEFAULT_PRESETS = {
    "greedy": Preset("greedy", options={"pair_rule": True}),
    "casual": Preset(
        "exact", description="Knows the theory, but often slips.", options={"slip": 0.4}
    ),
    "club": Preset(
        "exact", description="Plays well, with a slip now and then.", options={"slip": 0.1}
    ),
}


BUNDLED_STRATEGIES = ("greedy", "exact", "random", "climber", "halver", "forester", "planner")

# The bundled opponents, from the weakest to the strongest. docs/strategies.md has the figures.
LADDER = ("random", "greedy", "casual", "climber", "halver", "club", "forester", "planner", "exact")


def next_in_ladder(name: str) -> str | None:
    return dict(pairwise(LADDER)).get(name)


@dataclass(frozen=True)
class Settings:
    """All that the config file and the flags have set."""

    game: GameSettings = GameSettings()
    ui: UiSettings = UiSettings()
    keys: Mapping[str, tuple[str, ...]] = field(default_factory=DEFAULT_KEYS.copy)
    presets: Mapping[str, Preset] = field(default_factory=DEFAULT_PRESETS.copy)
    plugins: tuple[Path, ...] = ()
    """The paths given with `--plugin`."""
    file: Path | None = None
    """The config file that was read, if there was one."""

    @property
    def plugin_paths(self) -> PluginPaths:
        return PluginPaths(paths.plugin_folder(), self.plugins, paths.data_folder() / "strategies")

    def bot(self, name: str) -> BotConfig:
        """Return the preset of that name, or else the strategy of that name as it comes."""
        name = name.strip().lower()
        preset = self.presets.get(name) or Preset(name)
        seconds = preset.seconds or self.game.seconds_per_move
        return BotConfig(name, preset.strategy, preset.options, seconds, preset.description)
