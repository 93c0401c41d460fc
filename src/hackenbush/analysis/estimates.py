"""The network's estimates, which stand in for a proof until there is one."""

from contextlib import suppress
from typing import NamedTuple

from hackenbush.analysis import Solve
from hackenbush.messages import HackenbushError
from hackenbush.rules import Player, Position, Stone

# The solver gets this long before the network is asked, so easy positions never load NumPy.
GLANCE_SECONDS = 0.15


class Estimate(NamedTuple):
    """What the network makes of a position in which `player` is to move. None of it is proved."""

    player: Player
    chance: float
    """That `player` wins."""
    moves: tuple[Stone, ...]
    """The stones that `player` may take, the most promising first."""

    @property
    def favorite(self) -> Player:
        return self.player if self.chance >= 0.5 else self.player.opponent

    def chance_of(self, player: Player) -> float:
        return self.chance if player is self.player else 1 - self.chance

    def percent(self, player: Player) -> int:
        """Return a side's chance as it is shown: never 0 or 100, which would claim a proof."""
        own = min(max(round(100 * self.chance), 1), 99)
        return own if player is self.player else 100 - own


async def estimate(solve: Solve, position: Position, player: Player) -> Estimate | None:
    """Ask the network in another process. None if the position is too large, or that fails."""
    from hackenbush.tasks import log_exceptions  # The other process does without asyncio.

    found: Estimate | None = None
    # A process that is killed or runs out of memory is no fault in the code.
    with log_exceptions(), suppress(HackenbushError, MemoryError):
        found = await solve(ask_network, position, player)
    return found


def ask_network(position: Position, player: Player) -> Estimate | None:
    """Run the network of `neural`. This loads NumPy, so it is not for the app's own process."""
    from hackenbush_strategies.neural import search

    if len(position.stones) > search.MAX_STONES:
        return None
    found = search.estimate(position, player)
    # Unpickling the plugin's own types would import it, and NumPy, in the caller.
    return Estimate(player, float(found.chance), tuple(found.moves))
