"""The bank of the hard exam, which scripts/make_hard_puzzles.py writes.

A line is the milliseconds that the proof took, the player, the stones and all the winning moves:
`340 white 0o15,15x25,… a3,a7`. The quickest proofs come first. The stones lie on a square lattice,
and a joint's number is its row and then its column.
"""

from collections.abc import Iterator
from pathlib import Path

from hackenbush.course.puzzles import Puzzle, read_edges
from hackenbush.rules import GROUND, Player, assemble

HARD_BANK = Path(__file__).with_name("hard.txt")
HARD_SECONDS = 0.1
ROW = 10
"""What a joint's number gains from one row to the next."""


def hard_puzzles() -> Iterator[Puzzle]:
    """Yield the whole bank. The puzzles have no ratings, but their ids are in order of effort."""
    lines = HARD_BANK.read_text(encoding="ascii").splitlines()
    for number, line in enumerate(lines, 1):
        _, player, stones, moves = line.split()
        edges = read_edges(stones)
        joints = {joint for one, other, _ in edges for joint in (one, other)} - {GROUND}
        places = {joint: (float(joint % ROW), float(joint // ROW)) for joint in joints}
        position = assemble(edges, places)
        first, *others = map(position.stone, moves.split(","))
        yield Puzzle(position, Player(player), (first,), f"h{number:03}", 0, tuple(others))
