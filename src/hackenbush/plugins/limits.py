"""The time limits that every strategy is held to."""

import os
from math import inf

# A bot is stopped when it has overrun its time by this much.
GRACE_SECONDS = 1.0

# An engine's time to end after `quit`. It gets longer after a result, which it may want to store.
QUIT_SECONDS = 0.3
QUIT_AFTER_RESULT_SECONDS = 2.0
# An engine's worker times the engine itself, so that a fault can show the last lines exchanged.
# The worker is therefore stopped this much later than another.
ENGINE_MARGIN_SECONDS = QUIT_AFTER_RESULT_SECONDS + 1


def load_seconds() -> float:
    """Return the time allowed for an import, and for `setup` and `game_over`."""
    try:
        seconds = float(os.environ.get("HACKENBUSH_LOAD_SECONDS", ""))
    except ValueError:
        seconds = 0
    return seconds if 0 < seconds < inf else 10.0
