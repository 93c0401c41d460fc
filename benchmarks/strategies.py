"""The order of the bundled opponents, over all four kinds: python benchmarks/strategies.py

It prints the two tables of docs/benchmarks.md, and fails if the ladder is out of order.
"""

import json
import subprocess
import sys
from itertools import combinations

from hackenbush.rules import KINDS

LADDER = ("random", "climber", "halver", "forester", "planner", "exact")
NAMES = (*LADDER, "greedy", "casual", "club")
GAMES = 50  # For each pair, on each kind.


def arena(kind: str) -> dict[str, dict]:
    flags = f"--kind {kind} --stones 18 --games {GAMES} --seed 1 --jobs 1 --json".split()
    command = [sys.executable, "-m", "hackenbush", "arena", *NAMES, *flags]
    standings = json.loads(subprocess.check_output(command))["standings"]
    return {row["name"]: row for row in standings}


def print_table(header: list[str], rows: dict[str, list[object]]) -> None:
    print("\n| |", " | ".join(header), "|\n" + "|---" * (len(header) + 1) + "|")
    for name, cells in rows.items():
        print(f"| `{name}` |", " | ".join(map(str, cells)), "|")


def main() -> None:
    results = [arena(kind) for kind in KINDS]

    def wins(name: str, other: str) -> int:
        return sum(result[name]["against"].get(other, 0) for result in results)

    def thrown(name: str) -> list[object]:
        return [f"{result[name]['thrown'] / result[name]['chances']:.0%}" for result in results]

    totals = {name: sum(wins(name, other) for other in NAMES) for name in NAMES}
    names = sorted(NAMES, key=lambda name: -totals[name])
    games = GAMES * len(KINDS) * (len(NAMES) - 1)
    print_table(
        ["Won", *(f"`{name}`" for name in names)],
        {
            name: [
                f"{totals[name] / games:.0%}",
                *(wins(name, o) if o != name else "" for o in names),
            ]
            for name in names
        },
    )
    print_table(list(KINDS), {name: thrown(name) for name in names})
    for weaker, stronger in combinations(LADDER, 2):
        if totals[weaker] >= totals[stronger] or wins(weaker, stronger) >= wins(stronger, weaker):
            sys.exit(f"{stronger} is not ahead of {weaker}.")


if __name__ == "__main__":
    main()
