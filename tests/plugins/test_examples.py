import shutil
import subprocess
import sys
from math import inf
from pathlib import Path
from runpy import run_path

import numpy as np
import pytest

from hackenbush import Player, Turn, eigenvalue, parse, random_position
from hackenbush.plugins.engine import load_engine
from hackenbush.rules import KINDS
from hackenbush.testing import ask, check_strategy, play_game
from tests.support.command import run, run_json

EXAMPLES = Path(__file__).parents[2] / "plugins" / "examples"


def example(name):
    (strategy,) = run_path(str(EXAMPLES / f"{name}.py"))["hackenbush_strategies"]()
    return strategy


@pytest.mark.parametrize(
    "name", ["timid", "matchbox", pytest.param("alphabeta", marks=pytest.mark.slow)]
)
def test_it_keeps_the_contract(name):
    assert check_strategy(example(name)).chances > 100


def test_matchbox_learns_to_beat_a_perfect_player_from_a_won_position(tmp_path):
    matchbox, position = example("matchbox"), parse("oxxo/xoox")
    wins = [
        play_game(matchbox, "exact", position, seed=seed, data_dir=tmp_path).winner is Player.WHITE
        for seed in range(60)
    ]
    assert not all(wins[:10])
    assert all(wins[-20:])


def minimax(position, player, depth):
    scores = [-inf]
    for stone in position.moves(player):
        if depth == 0:
            return eigenvalue(position) * (1 if player is Player.WHITE else -1)
        scores.append(-minimax(position.play(stone), player.opponent, depth - 1))
    return max(scores)


@pytest.mark.parametrize("kind", KINDS)
def test_alphabeta_scores_as_a_search_without_shortcuts_does(kind):
    search = run_path(str(EXAMPLES / "alphabeta.py"))["Search"]
    for seed in range(6):
        position, player = random_position(kind, 10, seed), Player.WHITE
        turn = Turn(position, player, position.moves(player), position, (), None, inf)
        score = search(turn, 6).score(position, player, 5, -inf, inf)
        after = position.play(search(turn, 5).best_move())
        assert score == minimax(position, player, 5) == -minimax(after, player.opponent, 4)


def test_alphabeta_moves_when_its_time_is_up():
    position = parse("ox" * 100)
    stone = ask(example("alphabeta"), position, Player.WHITE, seconds=0, options={"depth": 200})
    assert stone.name == "a199"


def train_student(desk, labels):
    shutil.copy(EXAMPLES / "student.py", desk)
    # As Windows PowerShell's `>` saves them.
    (desk / "labels.jsonl").write_text(labels, encoding="utf-16", newline="\r\n")
    command = [sys.executable, "student.py", "labels.jsonl"]
    return subprocess.run(command, capture_output=True, text=True)


def test_student_learns_from_the_solvers_labels_to_win_on_larger_positions(desk):
    flags = ["--kind", "grids", "--jobs", 1]
    labels = run("positions", *flags, "--stones", 12, "--count", 60, "--seed", 1, "--solve")
    assert "Train first" in run("arena", EXAMPLES / "student.py:weights=no.npz", "greedy").output
    trained = train_student(desk, labels.stdout)
    assert trained.returncode == 0, trained.stderr
    contest = run_json("arena", "student.py", "greedy", *flags, "--stones", 16, "--games", 30)
    winner = contest["standings"][0]
    assert (winner["name"], winner["faults"]) == ("student.py", 0)
    assert winner["interval"][0] > 0.5


@pytest.mark.parametrize(
    ("labels", "cause"),
    [("oxx/xo\n", "output of positions --solve"), ('{"move": "a1"}', "output of"), ("", "too few")],
)
def test_student_refuses_a_file_that_it_cannot_learn_from(desk, labels, cause):
    trained = train_student(desk, labels)
    assert trained.returncode == 2
    assert cause in trained.stderr


def test_student_takes_only_proved_labels_and_prefers_a_win_to_a_value_that_is_merely_unbeaten():
    examples_in = run_path(str(EXAMPLES / "student.py"))["examples_in"]
    label = run_json("solve", "ee", "--moves")  # The moves leave 0 and *.
    assert [example.best.tolist() for example in examples_in(label)] == [[True, False]] * 2
    label["moves"]["white"][1]["value"] = None
    assert [example.best.tolist() for example in examples_in(label)] == [[True, False]] * 2
    label["moves"]["white"][1]["wins"] = None
    assert len(examples_in(label)) == 1


def test_students_step_follows_the_gradient_of_its_loss():
    student = run_path(str(EXAMPLES / "student.py"))
    rng = np.random.default_rng(0)
    example = student["Example"](rng.random((5, 4)), np.array([True, False, True, False, False]))
    before = student["Network"](rng.normal(size=(4, 3)), rng.normal(size=3))
    after = student["Network"](*map(np.copy, before))
    after.learn(example)

    def loss():
        return -np.log(student["softmax"](before.scores(example.inputs))[example.best].sum())

    for old, new in zip(before, after, strict=True):
        for index in np.ndindex(old.shape):
            unmoved = loss()
            old[index] += 1e-7
            slope = (loss() - unmoved) / 1e-7
            old[index] -= 1e-7
            step = (old[index] - new[index]) / student["LEARNING_RATE"]
            assert step == pytest.approx(slope, abs=1e-4)


@pytest.mark.external
def test_the_cpp_engine_plays_as_greedy_does(tmp_path):
    folder = shutil.copytree(EXAMPLES / "cpp", tmp_path / "cpp")
    build = "g++ -std=c++17 -O2 -Wall -Wextra -Werror -o counter counter.cpp"
    subprocess.run(build.split(), cwd=folder, check=True)
    assert run("plugins", "check", folder / "counter.engine.toml").exit_code == 0
    counter = load_engine(folder / "counter.engine.toml")

    # Two own stones that are no pair: an arch, a loop on a stone, and two stones side by side.
    starts = [parse(text) for text in ("ooo/x", ":Aooo:A/xxx", "o:Ao:Ao/xx", "o:Aoo:A/x(x;x)")]
    starts += [random_position(kind, 20, seed) for kind in KINDS for seed in range(20)]
    for start in starts:
        for first in Player:
            ours, greedys = (play_game(b, b, start, first=first) for b in (counter, "greedy"))
            assert ours == greedys, start
