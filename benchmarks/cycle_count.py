"""How often the count for cycles is enough to win by: python benchmarks/cycle_count.py

It takes the two-colour positions that have a cycle of two stones or more, with the side that can
win them to move. It fails if the count claims anything that the solver does not confirm.
"""

import sys
from collections.abc import Iterable, Iterator
from random import Random

from hackenbush import Player, Position, evaluate, fair_position, winning_moves
from hackenbush.analysis.cycle_count import can_count, count, move_by_count, sign_of
from hackenbush.course.campaign import STAGES
from hackenbush.course.puzzles import all_puzzles
from hackenbush.positions.built_in import BUILT_IN

Case = tuple[Position, Player]


def along_games(positions: Iterable[Position]) -> Iterator[Case]:
    """Yield the winner's turns in a game of best moves. The winner starts, unless it is worth 0."""
    rng = Random(1)
    for position in positions:
        value = evaluate(position)
        winner = Player.WHITE if value >= 0 else Player.BLACK
        player = winner if value else winner.opponent
        while can_count(position) and position.moves(player):
            if player is winner:
                yield position, player
            left = [position.play(move) for move in position.moves(player)]
            best = max(sign_of(player) * evaluate(option) for option in left)
            position = rng.choice([o for o in left if sign_of(player) * evaluate(o) == best])
            player = player.opponent


def first_turns(positions: Iterable[Position]) -> Iterator[Case]:
    return (next(along_games([position])) for position in positions)


def print_row(label: str, cases: Iterable[Case]) -> None:
    total = settled = found = 0
    for position, player in cases:
        side = sign_of(player)
        lead = side * count(position, player)
        move = move_by_count(position, player)
        is_wrong_move = move and move not in winning_moves(position, player)
        if is_wrong_move or lead > side * evaluate(position):
            sys.exit(f"The count is wrong about {position!r}.")
        total += 1
        settled += lead > 0
        found += move is not None
    print(f"| {label} | {total} | {settled} | {found} |", flush=True)


def main() -> None:
    print("| Positions | Number | The count names the winner | It finds a winning move |")
    print("|---" * 4 + "|")
    puzzles = [puzzle for puzzle in all_puzzles() if can_count(puzzle.position)]
    print_row("Rated puzzles", ((puzzle.position, puzzle.player) for puzzle in puzzles))
    fair = [fair_position("graphs", 18, seed) for seed in range(100)]
    print_row("The arena's graphs of 18 stones, every turn", along_games(fair))
    for label, entries in (("Stages", STAGES), ("Pictures", BUILT_IN.values())):
        positions = [entry.position for entry in entries if can_count(entry.position)]
        print_row(f"{label}, first turn", first_turns(positions))
        print_row(f"{label}, every turn", along_games(positions))


if __name__ == "__main__":
    main()
