"""What a search of all positions costs, as ratios in one run: python benchmarks/census.py

The command's own process makes the positions, and its children value them. So the ratio of their
processor times is the number of cores that it can keep busy. It needs psutil.
"""

import subprocess
import sys
import time
from contextlib import suppress

import psutil

from hackenbush.positions.census import count_positions

# Each kind, at two sizes of which the second has at least 20 times the positions.
CASES = {"trees": (7, 9), "graphs": (5, 7), "neutral": (4, 6)}
MIN_CORES = 16
MAX_MEMORY_GROWTH = 1.5


def search(kind: str, stones: int) -> tuple[float, float, float, float]:
    """Return the seconds of the command and of its children, and the most MB that each held."""
    flags = f"positions --all --kind {kind} --stones {stones} --value 5/8 --jobs 2"
    command = [sys.executable, "-m", "hackenbush", *flags.split()]
    parent = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    seconds = {}
    megabytes: dict[int, float] = {}
    while parent.poll() is None:
        with suppress(psutil.NoSuchProcess):
            for process in [parent, *parent.children()]:
                seconds[process.pid] = sum(process.cpu_times()[:2])
                held = process.memory_info().rss / 1e6
                megabytes[process.pid] = max(held, megabytes.get(process.pid, 0))
        time.sleep(0.05)
    own_seconds = seconds.pop(parent.pid)
    own_megabytes = megabytes.pop(parent.pid)
    return own_seconds, sum(seconds.values()), own_megabytes, max(megabytes.values())


def main() -> int:
    passed = True
    for kind, (small, large) in CASES.items():
        own_before, children_before, *memory_before = search(kind, small)
        own, children, *memory = search(kind, large)
        # Differences leave out the time that the processes take to start.
        count = count_positions(kind, large) - count_positions(kind, small)
        rate = count / (children - children_before)
        cores = (children - children_before) / (own - own_before)
        growth = max(after / before for after, before in zip(memory, memory_before, strict=True))
        print(
            f"{kind} of {large}: {rate:,.0f} a second on each core, {cores:.0f} cores kept busy, "
            f"{memory[0]:.0f} MB and {memory[1]:.0f} MB a child, {growth:.2f} times that of {small}"
        )
        passed &= cores >= MIN_CORES and growth <= MAX_MEMORY_GROWTH
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
