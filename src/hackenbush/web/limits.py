"""How much of the server its visitors may use. docs/friends.md states the same figures."""

from dataclasses import dataclass
from time import monotonic


@dataclass(frozen=True)
class Limits:
    """The first two are for the whole server, and the others for each visitor."""

    visitors: int = 40
    """At once."""
    browsers: int = 5000
    """Whose games and progress are kept."""
    memory_megabytes: int = 500
    """For the app, the solver and the bots together."""
    cpu_seconds: float = 120
    """For the same. What is used comes back at the rate of `core_share`."""
    table_entries: int = 15_000
    """For each of the solver's searches. On a grid it would fill 25 MB a second."""
    core_share: float = 0.25
    overdraft_seconds: float = 60
    """Only workers can be paused. This ends a visit whose app itself stays busy."""
    idle_seconds: float = 3600
    disk_megabytes: float = 5
    """For the saved games, and as much again for the progress."""
    paste_characters: int = 100_000
    columns: int = 400
    lines: int = 150


class Allowance:
    """The processor time that a browser has left. It outlasts a reload."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._seconds = limits.cpu_seconds
        self._counted_at = monotonic()

    @property
    def seconds(self) -> float:
        earned = (monotonic() - self._counted_at) * self._limits.core_share
        return min(self._seconds + earned, self._limits.cpu_seconds)

    @property
    def is_full(self) -> bool:
        return self.seconds == self._limits.cpu_seconds

    @property
    def is_overdrawn(self) -> bool:
        return self.seconds < -self._limits.overdraft_seconds

    def spend(self, seconds: float) -> None:
        self._seconds = self.seconds - seconds
        self._counted_at = monotonic()
