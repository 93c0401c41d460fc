"""A strategy that learns between games, after Donald Michie's machine made of matchboxes.

Watch it learn: hackenbush-tui arena matchbox greedy --plugin matchbox.py --position oxxo/xoox
"""

from collections import Counter

from hackenbush import Choice, Stone, Strategy, Turn, hookimpl


class Matchbox(Strategy):
    """Knows only which positions it has won from before, and heads for those."""

    name = "matchbox"

    def setup(self) -> None:
        self.diary = self.data_dir / "diary.txt"
        self.scores: Counter[str] = Counter()
        self.keys_left: dict[int, str] = {}
        if self.diary.exists():
            for line in self.diary.read_text(errors="replace").splitlines():
                self.scores[line[1:]] += 1 if line.startswith("+") else -1

    def choose(self, turn: Turn) -> Choice:
        # A key is the same for the same game, whatever the stones are called.
        def key_after(stone: Stone) -> str:
            return f"{turn.player.value} {turn.position.play(stone).key}"

        tried = turn.rng.sample(turn.moves, min(len(turn.moves), 40))
        best = max(tried, key=lambda stone: self.scores[key_after(stone)])
        # Moves may have been undone, and those should get neither credit nor blame.
        ply = len(turn.history)
        self.keys_left = {before: key for before, key in self.keys_left.items() if before < ply}
        self.keys_left[ply] = key_after(best)
        return Choice(best, f"My wins less my losses from here: {self.scores[key_after(best)]}.")

    def game_over(self, won: bool) -> None:
        # Appending is safe when the arena plays several games at once.
        sign = "+" if won else "-"
        with self.diary.open("a") as diary:
            diary.write("".join(f"{sign}{key}\n" for key in self.keys_left.values()))


@hookimpl
def hackenbush_strategies() -> list[type[Strategy]]:
    return [Matchbox]
