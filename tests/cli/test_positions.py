import json
import os
import re
import signal

import pytest

from hackenbush import Player, Value, all_positions, evaluate, parse, winning_moves
from hackenbush.play.saved_game import load_game
from hackenbush.positions.fair import FAIR_KINDS
from hackenbush.rules import places_of
from tests.support.command import posix_only, refusal, run, run_json, spawn

pytestmark = pytest.mark.usefixtures("desk")


def lines_of(flags, status=0, jobs=1):
    result = run("positions", "--jobs", jobs, *flags.split())
    assert result.exit_code == status, result.output
    return result.stdout.splitlines()


def starts_played(desk, folder, flags):
    """The start and the first player of each game that the arena plays."""
    run_json("arena", "random", "random", "--games", 6, "--jobs", 1, "--save", folder, *flags)
    games = [load_game(file.read_bytes()).game for file in sorted((desk / folder).glob("0*.json"))]
    return [(game.start, game.first) for game in games]


@pytest.mark.parametrize("kind", ["trees", "neutral-grids"])
def test_the_arena_plays_the_same_games_from_the_seed_and_from_the_lines(desk, kind):
    flags = f"--kind {kind} --stones 10 --seed 7"
    lines = lines_of(f"{flags} --count 3")
    # As Windows PowerShell's `>` saves them.
    (desk / "sheet.txt").write_text("\n".join(lines), encoding="utf-16", newline="\r\n")
    from_seed = starts_played(desk, "seed", flags.split())
    assert [start for start, _ in from_seed[::2]] == [parse(line) for line in lines]
    assert starts_played(desk, "sheet", ["--positions", "sheet.txt"]) == from_seed


@pytest.mark.parametrize("kind", FAIR_KINDS)
def test_a_solved_line_is_what_solve_prints_and_its_moves_fit_its_position(kind):
    flags = f"--kind {kind} --stones 12 --count 3"
    plain = lines_of(flags)
    solved = lines_of(f"{flags} --solve")
    assert "".join(plain + solved).isascii()
    labels = [json.loads(line) for line in solved]
    assert labels == [run_json("solve", line, "--moves") for line in plain]
    for label in labels:
        position = parse(label["position"])
        for player in Player:
            wins = [move["move"] for move in label["moves"][player.value] if move["wins"]]
            assert wins == [stone.name for stone in winning_moves(position, player)]


def test_the_lines_do_not_depend_on_the_jobs_or_the_count():
    many = run("positions", "--jobs", 3).stdout.splitlines()
    assert len(set(many)) == len(many) == 50
    assert lines_of("--count 5") == many[:5] != lines_of("--count 5 --seed 1")


def test_a_grid_has_64_stones_by_default_and_keeps_its_picture():
    (line,) = lines_of("--kind GRIDS --count 1")
    assert len(parse(line).stones) == 64
    assert places_of(parse(line))


def test_what_is_not_solved_in_time_is_null():
    flags = "--kind grids --count 2 --solve --seconds 0.01 --jobs 1"
    result = run("positions", *flags.split())
    labels = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(label["exact"], label["value"]) for label in labels] == [(False, None)] * 2
    moves = [move for label in labels for side in label["moves"].values() for move in side]
    assert [move["value"] for move in moves] == [None] * 128
    assert result.exit_code == 3
    assert result.stderr.splitlines() == [
        "Note: in line 1, not all could be proved and printed in 0.01 s. --seconds sets that.",
        "Note: lines with something left out: 2 of 2.",
    ]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--kind grid", "'grids'"),
        ("--kind grids --stones 7", "from 8 to 200"),
        ("--count 0", "--count"),
        ("--solve --seconds 0", "above 0"),
        ("--value 1", "--value needs --all"),
        ("--kind neutral-trees", "neutral-trees needs --all"),
        ("--all", "--all needs --stones"),
        ("--all --stones 3 --seed 0", "no --count or --seed"),
        ("--all --stones 3 --count 50", "no --count or --seed"),
        ("--all --kind grids", "only made at random"),
        ("--all --kind graphs --stones 12", "rough estimate"),
        ("--all --kind neutral --value 1/1024", "at least 11 stones"),
        ("--all --value 1/3", "power of two"),
        ("--all --kind neutral --value {1|-1}", "no position is worth that"),
    ],
)
def test_bad_flags_are_named(flags, cause):
    assert cause in refusal("positions", *flags.split())


def test_all_are_printed_in_one_order_whatever_the_jobs():
    lines = lines_of("--all --kind trees --stones 6", jobs=2)
    assert list(map(parse, lines)) == list(all_positions("trees", 6))
    assert "".join(lines).isascii()


def test_a_value_keeps_just_the_positions_that_have_it():
    flags = "--all --kind neutral --stones 3 --value *"
    star = Value.parse("*")
    expected = [each for each in all_positions("neutral", 3) if evaluate(each) == star]
    assert list(map(parse, lines_of(flags))) == expected
    labels = [json.loads(line) for line in lines_of(f"{flags} --solve")]
    assert [parse(label["position"]) for label in labels] == expected
    assert {label["value"] for label in labels} == {"*"}


@pytest.mark.parametrize(
    ("flags", "lines"),
    [
        ("--kind neutral-rows --value 5/8*", ["oxoxe", "oxox/e"]),
        ("--kind neutral-trees --value ^^", ["eo/eo"]),
        ("--value -3/4", ["xox"]),
        ("--value 0", ["empty"]),
    ],
)
def test_without_a_size_the_smallest_are_found(flags, lines):
    assert lines_of(f"--all {flags}") == lines


@pytest.mark.parametrize(
    ("flags", "note"),
    [
        ("--stones 2 --value 1/4", "found 0 among the 7 positions"),
        ("--kind trees --value 5/8*", "Try --kind neutral-trees."),
        ("--kind graphs --stones 10 --value *", "Try --kind neutral."),
    ],
)
def test_a_search_that_finds_nothing_says_so(flags, note):
    result = run("positions", "--all", *flags.split())
    assert (result.exit_code, result.stdout) == (0, "")
    assert note in result.stderr


def test_a_search_names_each_position_that_it_could_not_value_and_tries_no_larger():
    flags = "--all --kind neutral --value ^^ --seconds 1e-12"
    result = run("positions", *flags.split())
    assert (result.exit_code, result.stdout) == (3, "")
    named = re.findall(r"not valued in 1e-12 s: (.*)", result.stderr)
    assert "0 1 neutral / 0 1 neutral / 1 2 white" in named
    assert {len(parse(line).stones) for line in named} == {3}
    assert f"may have that value: {len(named)}." in result.stderr


def endless(flags):
    """Start a run that never ends. Its lines must come without help from the environment."""
    environment = {name: text for name, text in os.environ.items() if name != "PYTHONUNBUFFERED"}
    return spawn("positions", "--solve", *flags.split(), "--jobs", 1, env=environment)


def without_progress(errors):
    return [line for line in errors.splitlines() if not line.startswith((b"Solving", b"Search"))]


def test_a_closed_pipe_ends_it_quietly():
    with endless(f"--count {10**15}") as process:
        assert json.loads(process.stdout.readline())["exact"]
        process.stdout.close()
        assert (without_progress(process.stderr.read()), process.wait()) == ([], 141)


@posix_only
@pytest.mark.parametrize("flags", [f"--count {10**15}", "--all --stones 21 --value 21"])
def test_ctrl_c_ends_it_quietly_after_a_whole_line(flags):
    with endless(flags) as process:
        first = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        lines = [first, *process.stdout]
        assert (without_progress(process.stderr.read()), process.wait()) == ([], 130)
    assert all(json.loads(line)["exact"] for line in lines)
