"""Running a strategy as a bot: in this process, or in a worker process of its own."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class BotConfig:
    """A strategy with its options and its time for a move, under a name."""

    name: str
    strategy: str
    options: Mapping[str, object]
    seconds: float
    description: str = ""
    bundled: bool = False
    """Play the bundled strategy of that name, even if a user's plugin has taken the name."""
