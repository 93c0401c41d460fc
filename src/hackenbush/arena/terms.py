"""The terms of a contest: all that is needed to repeat it, and to see that a repeat differs."""

import json
import platform
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from hackenbush.arena.job import LoadedBot
from hackenbush.arena.spec import TournamentSpec
from hackenbush.messages import excerpt
from hackenbush.plugins import BotConfig
from hackenbush.plugins.catalog import ENGINE_SUFFIX, Plugin
from hackenbush.plugins.engine_file import read_engine_file
from hackenbush.plugins.errors import StrategyError
from hackenbush.positions.notation import to_line


@dataclass(frozen=True)
class Entrant:
    """A bot, as it entered. The last three fields are None where they are not known."""

    name: str
    strategy: str
    options: Mapping[str, object]
    seconds: float
    source: str | None
    version: str | None
    sha256: str | None

    @property
    def is_engine(self) -> bool:
        return self.source is not None and self.source.endswith(ENGINE_SUFFIX)


@dataclass(frozen=True)
class Fingerprint:
    """The terms that decide the games, short enough for each saved game to hold."""

    settings: dict[str, str]
    entrants: dict[str, str]

    def changes_since(self, old: "Fingerprint") -> Iterator[str]:
        """Yield a clause for each difference."""
        for name, value in self.settings.items():
            if value != (was := old.settings.get(name, "not known")):
                yield f"{name} was {excerpt(was, 60)}, and is now {excerpt(value, 60)}"
        for name, digest in old.entrants.items():
            if name not in self.entrants:
                yield f"{name} no longer enters"
            elif digest != self.entrants[name]:
                yield f"the code or the options of {name} have changed"
        yield from (f"{name} did not enter" for name in self.entrants if name not in old.entrants)
        same_names = self.entrants.keys() == old.entrants.keys()
        if same_names and list(self.entrants) != list(old.entrants):
            yield f"the entrants were in the order {', '.join(old.entrants)}"


@dataclass(frozen=True)
class Terms:
    """A contest's terms. The fields are the keys of `terms` in the JSON report."""

    command: str
    version: str
    python: str
    games_per_pair: int
    seed: int
    kind: str
    stones: int
    positions: list[str] | None
    no_solver: bool
    strict: bool
    no_learning: bool
    entrants: list[Entrant]

    def without(self, names: Container[str]) -> "Terms":
        return replace(self, entrants=[e for e in self.entrants if e.name not in names])

    def fingerprint(self) -> Fingerprint:
        positions = f"fair ({self.kind}, {self.stones} stones)"
        if self.positions:
            positions = f"{len(self.positions)} given (digest {_digest(self.positions)})"
        times = [f"{entrant.seconds:.15g}" for entrant in self.entrants]
        settings = {
            "the version of hackenbush-tui": self.version,
            "the set of positions": positions,
            "--games": str(self.games_per_pair),
            "--seed": str(self.seed),
            "--seconds": ", ".join(times if len(set(times)) > 1 else times[:1]),
            "--no-solver": "on" if self.no_solver else "off",
            "--strict": "on" if self.strict else "off",
            "--no-learning": "on" if self.no_learning else "off",
        }
        entrants = {e.name: [e.strategy, e.options, e.version, e.sha256] for e in self.entrants}
        return Fingerprint(settings, {name: _digest(facts) for name, facts in entrants.items()})


def terms_of(spec: TournamentSpec, loaded: Mapping[int, LoadedBot], command: str) -> Terms:
    return Terms(
        command=command,
        version=version("hackenbush-tui"),
        python=platform.python_version(),
        games_per_pair=2 * spec.rounds,
        seed=spec.seed,
        kind=spec.kind,
        stones=spec.stones,
        positions=list(map(to_line, spec.positions)) or None,
        no_solver=spec.no_solver,
        strict=spec.strict,
        no_learning=spec.no_learning,
        entrants=[_entrant(spec.labels[b], spec.bots[b], loaded.get(b)) for b in spec.entrants],
    )


def _entrant(name: str, bot: BotConfig, loaded: LoadedBot | None) -> Entrant:
    # TOML has dates and infinities, which JSON lacks.
    options = json.loads(json.dumps(dict(bot.options), default=str), parse_constant=str)
    if not loaded:
        return Entrant(name, bot.strategy, options, bot.seconds, None, None, None)
    plugin, number = loaded.plugin, loaded.info.version or loaded.plugin.version or None
    source = Path(plugin.source).name
    return Entrant(name, bot.strategy, options, bot.seconds, source, number, _sha256(plugin))


def _sha256(plugin: Plugin) -> str | None:
    """Hash the plugin's code, or return None if it has no files or they cannot be read."""
    try:
        contents = [file.read_bytes() for file in _code_files(plugin)]
    except (OSError, StrategyError):
        return None
    return sha256(b"".join(contents)).hexdigest() if contents else None


def _code_files(plugin: Plugin) -> list[Path]:
    if file := plugin.file:
        return [file, *read_engine_file(file).code_files()] if plugin.is_engine else [file]
    if root := plugin.project:
        found = {f.relative_to(root).parts: f for f in root.rglob("*.py") if f.is_file()}
        return [found[parts] for parts in sorted(found) if not parts[0].startswith(".")]
    return []


def _digest(facts: object) -> str:
    return sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:12]
