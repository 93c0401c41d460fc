"""What can be set, and the built-in defaults. `default.toml` says the same with comments."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import Literal

from hackenbush.config import paths
from hackenbush.messages import HackenbushError
from hackenbush.plugins import BotConfig, PluginPaths, Roster
from hackenbush.rules import HUMAN

# Two of the places that a setting may come from. A flag goes by its own name.
FROM_CONFIG = "config"
REMEMBERED = "remembered"

Theme = Literal["dark", "light"]
Reveal = Literal["value", "preview", "hidden"]
Colors = Literal["stones", "textbook"]


class ConfigError(HackenbushError):
    """The config file cannot be used."""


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

    theme: Theme = "dark"
    ascii: bool = False
    language: str = "auto"
    animation: bool = True
    evaluation: Reveal = "value"
    colors: Colors = "stones"


DEFAULT_KEYS: dict[str, tuple[str, ...]] = {
    "left": ("left", "h"),
    "down": ("down", "j"),
    "up": ("up", "k"),
    "right": ("right", "l"),
    "next_stone": ("tab",),
    "previous_stone": ("shift+tab",),
    "take": ("enter",),
    "type_move": (":",),
    "undo": ("u",),
    "redo": ("r",),
    "hint": ("t",),
    "finish": ("F",),
    "resign": ("Q",),
    "ai_starts": ("s",),
    "pause": ("space",),
    "step": (".",),
    "opponent": ("o",),
    "new_game": ("n",),
    "rated_game": ("f",),
    "evaluation": ("e",),
    "moves": ("m",),
    "view": ("v",),
    "explain": ("x",),
    "review": ("a",),
    "lessons": ("c",),
    "puzzles": ("p",),
    "editor": ("d",),
    "saved_games": ("g",),
    "copy": ("y",),
    "reload": ("f5", "R"),
    "log": ("L",),
    "theme": ("T",),
    "menu": ("/",),
    "palette": ("ctrl+p",),
    "help": ("?", "f1"),
    "suspend": ("ctrl+z",),
    "quit": ("q",),
}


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


BUNDLED_STRATEGIES = (
    "greedy",
    "exact",
    "random",
    "climber",
    "halver",
    "forester",
    "planner",
    "neural",
)

# The bundled opponents, from the weakest to the strongest. docs/benchmarks.md has the figures.
LADDER = (
    "random",
    "greedy",
    "casual",
    "climber",
    "halver",
    "club",
    "forester",
    "planner",
    "exact",
    "neural",
)


def next_in_ladder(name: str) -> str | None:
    return dict(pairwise(LADDER)).get(name)


@dataclass(frozen=True)
class Settings:
    """All that the flags and the config file have set, and that the app has remembered."""

    game: GameSettings = GameSettings()
    ui: UiSettings = UiSettings()
    keys: Mapping[str, tuple[str, ...]] = field(default_factory=DEFAULT_KEYS.copy)
    presets: Mapping[str, Preset] = field(default_factory=DEFAULT_PRESETS.copy)
    plugins: tuple[Path, ...] = ()
    """The paths given with `--plugin`."""
    entrants: Mapping[str, BotConfig] = field(default_factory=dict)
    """The bots that `--white` and `--black` have given by path or with options, by name."""
    file: Path | None = None
    """The config file that was read, if there was one."""
    sources: Mapping[str, str] = field(default_factory=dict, compare=False)
    """Where each setting that is no default came from, by a key such as `ui.theme`."""

    def with_value(self, key: str, value: object, source: str) -> "Settings":
        """Return these settings with one of `[game]` or `[ui]` changed, such as `ui.theme`."""
        table, name = key.split(".")
        changed = replace(getattr(self, table), **{name: value})
        return replace(self, **{table: changed}, sources={**self.sources, key: source})

    def with_seconds(self, seconds: float, source: str) -> "Settings":
        """Return these settings with one time for every bot, even a preset that has its own."""
        presets = {name: replace(preset, seconds=None) for name, preset in self.presets.items()}
        return replace(self, presets=presets).with_value("game.seconds_per_move", seconds, source)

    @property
    def swaps_colors(self) -> bool:
        """Whether the opening position is played with its colours swapped.

        Black wins the default position, and someone who last played White has not chosen to lose.
        """
        was_white = self.game.white == HUMAN and self.sources.get("game.white") == REMEMBERED
        return was_white and "game.position" not in self.sources

    @property
    def plugin_paths(self) -> PluginPaths:
        data = paths.data_folder()
        return PluginPaths(
            paths.plugin_folder(), self.plugins, data / "strategies", data / "packages"
        )

    @property
    def roster(self) -> Roster:
        """What `plugins.names.find_bot` needs to turn a name into a bot."""
        own = {}
        built_in = {}
        for name, preset in self.presets.items():
            own[name] = self._bot(name, preset)
            if self._is_built_in(name):
                built_in[name] = own[name]
                own[name] = self._bot(name, self._as_written(name))
        return Roster(self.plugin_paths, own, built_in, self.game.seconds_per_move, self.entrants)

    def _is_built_in(self, name: str) -> bool:
        """Tell whether a preset is the app's. One for which the config names a strategy is not."""
        if name not in DEFAULT_PRESETS:
            return False
        strategy = self.presets[name].strategy
        is_chosen = strategy != name and f"opponents.{name}.strategy" in self.sources
        return strategy == DEFAULT_PRESETS[name].strategy and not is_chosen

    def _as_written(self, name: str) -> Preset:
        """Return a built-in preset with only what the config sets, for a plugin of that name."""
        preset = self.presets[name]
        prefix = f"opponents.{name}."
        written = [key for key in preset.options if prefix + key in self.sources]
        options = {key: preset.options[key] for key in written}
        description = preset.description if prefix + "description" in self.sources else ""
        return Preset(name, preset.seconds, description, options)

    def _bot(self, name: str, preset: Preset) -> BotConfig:
        seconds = preset.seconds or self.game.seconds_per_move
        return BotConfig(name, preset.strategy, preset.options, seconds, preset.description)
