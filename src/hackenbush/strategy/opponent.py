"""Who plays, and where plugins are looked for."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Sources:
    """Where plugins come from, besides the entry points of installed packages."""

    folder: Path
    """The user's plugin folder, which need not exist."""
    extra: tuple[Path, ...]
    """The files and folders given with `--plugin`."""
    data: Path
    """Each strategy's `data_dir` is a folder in here."""


@dataclass(frozen=True)
class Opponent:
    """A strategy with its options and its time for a move, under a name."""

    name: str
    strategy: str
    options: Mapping[str, object]
    seconds: float
    description: str = ""
