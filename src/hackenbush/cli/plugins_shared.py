"""What the commands that run plugins have in common."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hackenbush.cli.options import shared_flag
from hackenbush.messages import plain

if TYPE_CHECKING:
    from hackenbush.config import Settings
    from hackenbush.strategy import Catalog, Opponent, Sources

FAILED = 1


def echo_plugin(line: str) -> None:
    """What a plugin prints goes to standard error, where it cannot spoil a result."""
    with suppress(OSError, ValueError):
        sys.stderr.write(f"{line}\n")


def opponent_named(settings: "Settings", name: str) -> "Opponent":
    from hackenbush.rules import HUMAN

    opponent = settings.opponent(name)
    if opponent.name == HUMAN:
        raise click.UsageError("human is a person, not a strategy. `plugins list` names those.")
    return opponent


def is_path(text: str) -> bool:
    return "/" in text or os.sep in text or text.endswith(".py") or text in (".", "..")


def existing(text: str) -> Path:
    path = Path(os.path.expanduser(text))  # noqa: PTH111 (it never raises)
    if not os.path.exists(path):  # noqa: PTH110 (nor does this)
        raise click.UsageError(f"There is no file or folder {plain(text)}.")
    return path


def repeated_flags() -> list[str]:
    """The flags that a command must repeat to meet the same opponents as this one."""
    flags = [word for path in shared_flag("--plugin") or () for word in ("--plugin", str(path))]
    if config := shared_flag("--config"):
        flags += ["--config", str(config)]
    if seconds := shared_flag("--seconds"):
        flags += ["--seconds", f"{seconds:g}"]
    return [plain(flag) for flag in flags]


def catalog_of(sources: "Sources") -> "Catalog":
    from hackenbush.strategy.probing import list_plugins, take_stock
    from hackenbush.strategy.process.child import Brood

    with Brood() as brood:
        return take_stock(list_plugins(sources, brood), brood)
