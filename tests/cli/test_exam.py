import json
from itertools import count, islice

import pytest

from hackenbush import Player, parse, winning_moves
from hackenbush.arena import exam
from hackenbush.arena.hard_puzzles import hard_puzzles
from hackenbush.course.puzzles import all_puzzles, performance_rating
from hackenbush.rules import kind_of
from hackenbush.testing import ask
from tests.support.arena import (
    job_in_this_process,  # noqa: F401
    words_heard,
)
from tests.support.command import refusal, run, run_json, words_of
from tests.support.engines import write_engine
from tests.support.sample_plugins import AT_IMPORT, write_plugin

pytestmark = pytest.mark.usefixtures("desk", "job_in_this_process")


@pytest.fixture
def puzzles(monkeypatch):
    """A short exam."""
    some = list(islice(all_puzzles(), 60))
    monkeypatch.setattr("hackenbush.cli.exam.all_puzzles", lambda: some)
    return some


def solves(strategy, puzzle):
    position = puzzle.position
    for ply, stone in enumerate(puzzle.line):
        if ply % 2 == 0 and ask(strategy, position, puzzle.player) != stone:
            return False
        position = position.play(stone)
    return True


def test_a_puzzle_is_solved_only_if_every_move_is_right(puzzles):
    solved = sum(solves("greedy", puzzle) for puzzle in puzzles)
    first_moves = sum(ask("greedy", p.position, p.player) == p.line[0] for p in puzzles)
    assert 0 < solved < first_moves
    rating = performance_rating([puzzle.rating for puzzle in puzzles], solved)
    assert run_json("exam", "greedy", "--jobs", 2) == [
        {"name": "greedy", "solved": solved, "of": 60, "rating": rating}
    ]


def test_the_command_opens_the_easiest_puzzle_missed(puzzles):
    easiest = min((p for p in puzzles if not solves("climber", p)), key=lambda p: p.rating)
    sentence, command = run("exam", "climber", "--jobs", 1).stdout.splitlines()[-2:]
    assert sentence.startswith(f"climber: puzzle {easiest.id}, rated {easiest.rating}: ")
    words = words_of(command)
    position, player = parse(words[2]), Player(words[4])
    (win,), taken = winning_moves(position, player), ask("climber", position, player)
    assert sentence.endswith(f"it takes {taken} and loses; {win} wins.")


@pytest.mark.slow
def test_a_class_with_a_specialist_and_a_broken_file(desk, puzzles):
    choose = "return winning_moves(turn.position, turn.player)[0]"
    top = "from hackenbush import winning_moves"
    write_plugin(desk, "rower", choose, top=top, body="plays = {'rows'}")
    AT_IMPORT[0].write(desk)
    rows = sum(kind_of(puzzle.position) == "rows" for puzzle in puzzles)
    result = run("exam", "--plugin", desk, "--jobs", 1)
    assert "typo.py is left out" in result.stderr
    assert f" {rows} of 60 " in result.stdout
    assert "rower 100% - - -" in " ".join(result.stdout.split())
    assert "rower: none, of the kinds that it plays." in result.stdout

    banned = run("exam", "rower", "typo", "--plugin", desk, "--no-solver", "--json", "--jobs", 1)
    assert [(r["of"], r["rating"]) for r in json.loads(banned.stdout)] == [(60, None), (0, None)]
    assert f"missed {rows} by a fault, such as: it called winning_moves()" in banned.stderr
    assert (banned.exit_code, "typo failed" in banned.stderr) == (1, True)


def test_a_name_is_needed():
    assert "exam greedy" in refusal("exam")


@pytest.mark.slow
def test_one_that_hangs_is_asked_no_more(desk):
    file = write_plugin(desk, "hangs", "time.sleep(60)")
    flags = "--plugin", file, "--seconds", 0.05, "--jobs", 1
    (result,) = run_json("exam", "hangs", *flags, status=1)
    assert (result["of"] < 10, result["rating"]) == (True, None)


@pytest.mark.slow
def test_the_whole_exam_ranks_the_bundled_strategies():
    results = run_json("exam", "random", "greedy", "exact")
    ratings = [result["rating"] for result in results]
    assert ratings == sorted(set(ratings))
    assert results[-1]["solved"] == results[-1]["of"] == len(list(all_puzzles()))


@pytest.fixture
def short_exam(monkeypatch):
    some = list(islice(all_puzzles(), 4))
    monkeypatch.setattr("hackenbush.cli.exam.all_puzzles", lambda: some)


@pytest.mark.slow
@pytest.mark.usefixtures("short_exam")
def test_the_exam_tells_a_slow_crash_from_a_time_out_and_tries_a_dead_engine_once(desk):
    write_engine(desk / "a", "crash", "os._exit(3)", start="time.sleep(1); say('ready')")
    write_engine(desk / "b", "dead", start="os._exit(3)")
    write_engine(desk / "c", "good")
    write_engine(desk / "d", "mute", "print('move', mine[0])")
    result = run("exam", "--plugin", desk, "--seconds", 0.05, "--jobs", 2, "--json")
    assert [row["of"] for row in json.loads(result.stdout)][:3] == [4, 0, 4]
    (stopped,) = (line for line in result.stderr.splitlines() if "asked no more" in line)
    assert (stopped.startswith("Note: mute "), result.exit_code) == (True, 1)
    assert words_heard(desk / "b") == "hackenbush"
    heard = words_heard(desk / "c")
    assert (heard.count("quit"), "result" in heard) == (5, False)


@pytest.mark.slow
@pytest.mark.usefixtures("short_exam")
def test_the_exam_fails_for_a_broken_submission(desk):
    (desk / "bad.engine.toml").touch()
    alone = run("exam", "--plugin", desk)
    assert (alone.exit_code, "bad.engine.toml is left out" in alone.stderr) == (1, True)
    write_plugin(desk, "good")
    good, bad = run_json("exam", "--plugin", desk, "--jobs", 1, status=1)
    assert (good["of"], bad["of"], bad["name"].endswith("bad.engine.toml")) == (4, 0, True)


@pytest.mark.usefixtures("short_exam")
def test_an_interrupted_exam_says_so_beside_its_json(monkeypatch):
    def interrupt(self, pool):
        raise KeyboardInterrupt

    monkeypatch.setattr(exam.Exam, "_ask_all", interrupt)
    result = run("exam", "greedy", "--json", "--jobs", 1)
    assert (result.exit_code, json.loads(result.stdout)[0]["of"]) == (130, 0)
    assert "Interrupted" in result.stderr


def test_a_sample_is_spread_over_the_difficulties():
    bank = list(all_puzzles())
    ratings = sorted(puzzle.rating for puzzle in bank)
    tenths = [ratings[begin : begin + 216] for begin in range(0, 2160, 216)]
    for puzzle, tenth in zip(exam.sample(bank, 10), tenths, strict=True):
        assert tenth[0] <= puzzle.rating <= tenth[-1]
    assert exam.sample(bank[::-1], 10) == exam.sample(bank, 10)
    assert len({puzzle.id for puzzle in exam.sample(bank[:7], 100)}) == 7


def test_every_strategy_gets_the_same_part(puzzles):
    part = exam.sample([p for p in puzzles if kind_of(p.position) == "trees"], 9)
    flags = "--kind", "trees", "--count", 9, "--jobs", 1
    for result in run_json("exam", "climber", "halver", *flags):
        solved = sum(solves(result["name"], puzzle) for puzzle in part)
        rating = performance_rating([puzzle.rating for puzzle in part], solved)
        assert (result["solved"], result["of"], result["rating"]) == (solved, 9, rating)
    assert "for this part alone" in run("exam", "halver", *flags).stdout


def test_the_share_has_wilsons_interval(puzzles):
    table = run("exam", "exact", "--count", 10, "--jobs", 1).stdout
    assert "10 of 10 100.0% 72.2-100.0%" in " ".join(table.split())


@pytest.mark.parametrize("kind", ["graphs", "grids", "neutral", "neutral-grids"])
def test_the_hard_exam_gives_no_rating(kind):
    of_kind = [p for p in hard_puzzles() if (kind_of(p.position) == "neutral") == ("neu" in kind)]
    part = exam.sample(of_kind, 60)
    solved = sum(ask("climber", p.position, p.player) in p.solutions for p in part)
    results = run_json("exam", "climber", "--hard", "--kind", kind, "--count", 60, "--jobs", 1)
    assert results == [{"name": "climber", "solved": solved, "of": len(part), "rating": None}]


def test_any_winning_move_solves_a_hard_puzzle(monkeypatch):
    def takes_another(puzzle):
        return ask("random", puzzle.position, puzzle.player) in puzzle.other_solutions

    lucky = next(filter(takes_another, hard_puzzles()))
    monkeypatch.setattr("hackenbush.cli.exam.hard_puzzles", lambda: [lucky])
    assert run_json("exam", "random", "--hard", "--jobs", 1)[0]["solved"] == 1


@pytest.mark.parametrize(("flags", "seconds"), [((), "0.1"), (("--seconds", 2), "2")])
def test_the_hard_exam_has_its_own_time_and_a_command_repeats_it(flags, seconds):
    lines = run(*flags, "exam", "greedy", "--hard", "--count", 8, "--jobs", 1).stdout.splitlines()
    assert lines[0].endswith(f" hard puzzles, at {seconds} s a move.")
    words = words_of(lines[-1])
    assert words[-2:] == ["--seconds", seconds]
    position, player = parse(words[2]), Player(words[4])
    puzzle = next(p for p in hard_puzzles() if p.position == position)
    taken = ask("greedy", position, player)
    assert lines[-2].endswith(f"it takes {taken} and loses; {puzzle.solution} wins.")


def test_a_part_that_does_not_exist_is_refused():
    assert "The hard exam has no rows" in refusal("exam", "greedy", "--hard", "--kind", "rows")
    assert "--count" in refusal("exam", "greedy", "--count", 0)


def test_a_slow_strategy_gets_one_warning_after_its_first_puzzle(puzzles, monkeypatch):
    assert not run("exam", "greedy", "--jobs", 1).stderr
    monkeypatch.setattr(exam, "monotonic", count(step=5).__next__)
    assert run("exam", "greedy", "--jobs", 1).stderr == (
        "Note: greedy has taken 5.00 s a puzzle so far, so its other 59 will take about 5 minutes. "
        "To shorten that, give --count, --kind or fewer --seconds: "
        "--count 3 would take about 15 seconds.\n"
    )
    assert not run("exam", "greedy", "--count", 3, "--jobs", 1).stderr
