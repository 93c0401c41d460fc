"""A small neural network that learns from the solver which stone to take, with NumPy alone.

Make its labels, train it, and play it:

    hackenbush-tui positions --kind grids --stones 20 --count 500 --seed 1 --solve > labels.jsonl
    python student.py labels.jsonl
    hackenbush-tui arena student.py exact --kind grids --seconds 0.1
"""

import argparse
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hackenbush import Choice, Player, Position, Strategy, Turn, Value, hookimpl, parse
from hackenbush.learning import encode

Array = NDArray[Any]

HIDDEN_UNITS = 32
EPOCHS = 20
LEARNING_RATE = 0.01
HELD_OUT = 0.2


class Example(NamedTuple):
    """One side's moves in one position: a row of inputs for each, and whether it is a best move."""

    inputs: Array
    best: Array


class Network(NamedTuple):
    """The weights of one hidden layer, which gives each move a score."""

    hidden: Array
    output: Array

    def scores(self, inputs: Array) -> Array:
        scores: Array = np.maximum(inputs @ self.hidden, 0) @ self.output
        return scores

    def learn(self, example: Example) -> None:
        """Take a step of gradient descent on -log(the softmax's chance of a best move)."""
        units = np.maximum(example.inputs @ self.hidden, 0)
        scores = units @ self.output
        error = softmax(scores) - softmax(np.where(example.best, scores, -np.inf))
        unit_error = np.outer(error, self.output) * (units > 0)
        self.output[:] -= LEARNING_RATE * error @ units
        self.hidden[:] -= LEARNING_RATE * example.inputs.T @ unit_error


def softmax(scores: Array) -> Array:
    powers: Array = np.exp(scores - scores.max())
    return powers / float(powers.sum())


def inputs_for(position: Position, player: Player) -> Array:
    """Describe each move by its stone's features, and by the mean of those of its neighbours."""
    features, touching = encode(position, player)
    own = np.log1p(features)
    neighbours = touching > 0
    around = neighbours @ own / np.maximum(neighbours.sum(axis=1, keepdims=True), 1)
    moves = position.moves(player)
    return np.hstack([own, around])[[stone in moves for stone in position.stones]]


def best_moves(moves: list[dict[str, Any]], sign: int) -> list[bool]:
    """Tell which of one side's moves are best: by their values, or else by whether they win."""
    if any(move["wins"] is None for move in moves):
        return []
    if any(move["value"] is None for move in moves):
        return [move["wins"] for move in moves]
    left = [sign * Value.parse(move["value"]) for move in moves]
    # With neutral stones values may not compare, so the winning ones are picked out first.
    good = {value for value in left if value >= 0} or set(left)
    best = {value for value in good if not any(other > value for other in good)}
    return [value in best for value in left]


def examples_in(label: dict[str, Any]) -> list[Example]:
    """Return an example for each side of which some moves are proved better than others."""
    position = parse(label["position"])
    examples = []
    for player, sign in ((Player.WHITE, 1), (Player.BLACK, -1)):
        best = best_moves(label["moves"][player.value], sign)
        if any(best) and not all(best):
            examples.append(Example(inputs_for(position, player), np.array(best)))
    return examples


def read_examples(file: Path) -> tuple[list[Example], list[Example]]:
    """Return the examples to train on, and those held out. No position is in both."""
    data = file.read_bytes()
    text = data.decode(json.detect_encoding(data))  # Windows PowerShell's `>` writes UTF-16.
    labels = [json.loads(line) for line in text.splitlines() if line.strip()]
    distinct = list({parse(label["position"]).key: label for label in labels}.values())
    split = round(len(distinct) * HELD_OUT)
    training = [example for label in distinct[split:] for example in examples_in(label)]
    held_out = [example for label in distinct[:split] for example in examples_in(label)]
    return training, held_out


def train(examples: list[Example]) -> Network:
    rng = np.random.default_rng(0)
    width = examples[0].inputs.shape[1]
    network = Network(rng.normal(0, 0.1, (width, HIDDEN_UNITS)), rng.normal(0, 0.1, HIDDEN_UNITS))
    for _ in range(EPOCHS):
        for index in rng.permutation(len(examples)):
            network.learn(examples[index])
    return network


class Student(Strategy):
    """Takes the stone that its network scores highest, without looking ahead."""

    name = "student"

    @dataclass(frozen=True)
    class Options:
        weights: str = field(
            default="student.npz",
            metadata={"description": "The file that training wrote, from this plugin's folder."},
        )

    def setup(self) -> None:
        file = Path(__file__).parent / self.options.weights
        if not file.exists():
            raise FileNotFoundError(f"There is no {file}. Train first: python student.py LABELS")
        with np.load(file) as weights:
            self.network = Network(**weights)

    def choose(self, turn: Turn) -> Choice:
        scores = self.network.scores(inputs_for(turn.position, turn.player))
        return Choice(turn.moves[scores.argmax()], "This is my network's estimate.")


@hookimpl
def hackenbush_strategies() -> list[type[Strategy]]:
    return [Student]


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the network, and save it beside this file.")
    parser.add_argument("labels", type=Path, help="what positions --solve printed")
    labels = parser.parse_args().labels
    try:
        training, held_out = read_examples(labels)
    except (OSError, ValueError, KeyError, TypeError) as error:
        parser.error(f"cannot read {labels} as the output of positions --solve: {error}")
    if not (training and held_out):
        parser.error(f"{labels} has too few solved positions.")

    network = train(training)
    file = Path(__file__).with_name(Student.Options.weights)
    np.savez(file, hidden=network.hidden, output=network.output)
    right = np.mean([best[network.scores(inputs).argmax()] for inputs, best in held_out])
    chance = np.mean([best.mean() for _, best in held_out])
    print(f"Trained on {len(training):,} examples, and wrote {file}.")
    print(f"In {len(held_out):,} others it finds a best move {right:.0%} of the time.")
    print(f"A random move is a best one {chance:.0%} of the time.")


if __name__ == "__main__":
    main()
