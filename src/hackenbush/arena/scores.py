"""What an entrant's games prove about its true score.

Games on one position are not independent: if it favours a side, both entrants win there. So the
evidence comes in groups of games, each of which counts once, and nothing is assumed of how a
group's games hang together.

Both the interval and the sequential test ask how well a supposed score fits. They answer with the
likeliest distribution of the groups' results that has this score as its mean (Owen's empirical
likelihood). That may give weight to a group all won or all lost although none has been seen, so
results that are all alike never pass for certainty.
"""

from collections import Counter
from collections.abc import Callable
from math import log1p

Z_95 = 1.959964
_HALVINGS = 32


class Tally:
    """An entrant's results, by group. If `group_size` is known, full groups take up no room."""

    def __init__(self, group_size: int | None = None) -> None:
        self.wins = 0
        self.games = 0
        self._group_size = group_size
        self._open_groups: dict[int, tuple[int, int]] = {}
        self._counts: Counter[tuple[int, int]] = Counter()
        """How many groups have so many wins in so many games."""

    @property
    def groups(self) -> int:
        return self._counts.total()

    @property
    def score(self) -> float:
        return self.wins / max(1, self.games)

    def add(self, group: int, won: bool) -> None:
        """Count one game."""
        self.wins += won
        self.games += 1
        wins, games = self._open_groups.pop(group, (0, 0))
        if games:
            self._counts[wins, games] -= 1
            if not self._counts[wins, games]:
                del self._counts[wins, games]
        result = wins + won, games + 1
        self._counts[result] += 1
        if games + 1 != self._group_size:
            self._open_groups[group] = result

    def interval(self) -> tuple[float, float]:
        """Return the true scores that a score test does not reject at 5%.

        This is Wilson's interval if each group is a game, and Tango's if each is a pair.
        """
        low = 0.0
        high = 1.0
        if self.wins:
            low = bisect(lambda score: self._chi_squared(score) < Z_95**2, 0, self.score)
        if self.wins < self.games:
            high = bisect(lambda score: self._chi_squared(score) > Z_95**2, self.score, 1)
        return low, high

    def log_likelihood(self, score: float) -> float:
        """Return the log-likelihood of a true score, less that of the score that was made."""
        deviations = self._deviations(score)
        tilt = _tilt(deviations, score)
        return -sum(count * log1p(tilt * deviation) for deviation, count in deviations)

    def _chi_squared(self, score: float) -> float:
        """Return the square of the groups' total deviation from a true score, over its variance."""
        deviations = self._deviations(score)
        total = sum(count * deviation for deviation, count in deviations)
        return total * _tilt(deviations, score)  # The variance works out as `total` over the tilt.

    def _deviations(self, score: float) -> list[tuple[float, int]]:
        """List how far the groups are above a true score, with the number of groups that are."""
        largest = max((games for _, games in self._counts), default=1)
        counts = sorted(self._counts.items())  # So that no sum depends on the games' order.
        return [((wins - score * games) / largest, count) for (wins, games), count in counts]


def _tilt(deviations: list[tuple[float, int]], score: float) -> float:
    """Return the t for which the weights `count / (1 + t * deviation)` balance the deviations.

    It stops where a group all won, or all lost, would get a negative weight.
    """

    def is_too_large(tilt: float) -> bool:
        return (
            sum([count * deviation / (1 + tilt * deviation) for deviation, count in deviations]) < 0
        )

    return bisect(is_too_large, -1 / (1 - score), 1 / score)


def bisect(is_past: Callable[[float], bool], low: float, high: float) -> float:
    """Return the point between `low` and `high` at which `is_past` turns true."""
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        if is_past(middle):
            high = middle
        else:
            low = middle
    return (low + high) / 2
