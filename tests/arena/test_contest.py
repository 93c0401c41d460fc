import json

import pytest

from hackenbush import Player, parse, winning_moves
from hackenbush.config import Settings
from hackenbush.play.saved_game import load_game
from hackenbush.plugins import BotConfig
from hackenbush.plugins.discovery import plugins_at
from hackenbush.plugins.runner import data_folder, play_to_end
from hackenbush.plugins.subprocess_runner import SubprocessRunner
from hackenbush.processes.rpc import ProcessGroup
from hackenbush.rules import Game
from tests.support import sample_plugins
from tests.support.arena import (
    TINY,
    by_name,
    column,
    job_in_this_process,  # noqa: F401
    words_heard,
)
from tests.support.command import (
    run,
    run_json,
    words_of,
)
from tests.support.engines import write_engine
from tests.support.sample_plugins import write_plugin
from tests.support.workers import is_running, limits_for

pytestmark = pytest.mark.usefixtures("desk", "job_in_this_process")


def test_a_seed_keeps_the_result_of_the_first_release():
    flags = "--games", 6, "--seed", 3, "--kind", "trees", "--stones", 9, "--jobs", 1
    standings = run_json("arena", "greedy", "random", "climber", *flags)["standings"]
    assert [(s["name"], s["wins"], s["moves"], s["thrown"]) for s in standings] == [
        ("climber", 11, 39, 1),
        ("greedy", 5, 30, 4),
        ("random", 2, 33, 7),
    ]


@pytest.mark.parametrize("kind", ["rows", "trees", "graphs", "neutral"])
def test_the_figures_agree_with_the_saved_games(kind, desk):
    flags = "--kind", kind, "--stones", 10, "--games", 12, "--save", "games", "--jobs", 1
    standings = by_name(run_json("arena", "greedy", "random", *flags))
    recount = {name: dict.fromkeys(("wins", "chances", "thrown"), 0) for name in standings}
    sides = {}
    for file in (desk / "games").iterdir():
        saved = load_game(file.read_bytes())
        game = saved.game
        sides.setdefault((game.start, game.first), set()).add(saved.white)
        recount[getattr(saved, game.winner.value)]["wins"] += 1
        for ply, move in enumerate(game.moves):
            wins = winning_moves(game.position_at(ply), move.player)
            recount[move.by]["chances"] += bool(wins)
            recount[move.by]["thrown"] += bool(wins) and move.stone not in wins
    assert all(whites == {"greedy", "random"} for whites in sides.values())
    for name, standing in standings.items():
        assert recount[name].items() <= standing.items()
        mistake = standing["smallest_throw"]
        position = parse(mistake["position"])
        wins = winning_moves(position, Player(mistake["player"]))
        assert wins
        assert position.stone(mistake["move"]) not in wins


# One for each way that a fault reaches the arena. The runners' tests have every cause.
FAULTS = [s for s in sample_plugins.FAULTS if s.name in ("typo", "raises", "dies", "hangs")]


@pytest.mark.parametrize("sample", FAULTS, ids=str)
def test_a_fault_loses_the_game_and_not_the_tournament(sample, desk, monkeypatch):
    flags = "--plugin", sample.write(desk), "--seconds", limits_for(sample, monkeypatch)
    board = "--position", "oxox/xoxo/o/x", "--games", 2, "--jobs", 1
    status = int(sample in sample_plugins.AT_IMPORT)
    standings = by_name(run_json("arena", sample.name, "random", *flags, *board, status=status))
    assert (standings["random"]["wins"], standings["random"]["faults"]) == (2, 0)
    assert standings[sample.name]["faults"] == 2
    assert all(word in standings[sample.name]["first_fault"]["cause"] for word in sample.words)


def test_a_flood_is_no_fault_and_a_clash_is_reported(desk):
    sample_plugins.HARMLESS[0].write(desk)
    write_plugin(desk, "greedy")
    flags = "--plugin", desk, "--position", "ox/x", "--games", 2, "--jobs", 1, "--json"
    result = run("arena", "floods", "greedy", *flags)
    assert [standing["faults"] for standing in json.loads(result.stdout)["standings"]] == [0, 0]
    assert "greedy.py is not used: greedy is the app's own" in result.stderr
    assert len(result.stderr.splitlines()) < 20


def test_a_mistake_past_the_small_positions_is_shrunk_and_can_be_seen_again(desk):
    choose = """\
        wins = winning_moves(turn.position, turn.player)
        losses = [stone for stone in turn.moves if stone not in wins]
        return ((len(turn.position.stones) >= 8 and losses) or wins or losses)[0]
    """
    file = write_plugin(desk, "shy", choose, top="from hackenbush import winning_moves")
    report = run_json("arena", "shy", "random", "--plugin", file, "--games", 2, "--stones", 24)
    mistake = by_name(report)["shy"]["smallest_throw"]
    assert mistake["stones"] == 8
    words = words_of(mistake["command"])
    assert words[:5] == [
        "hackenbush-tui",
        "--position",
        mistake["position"],
        "--first",
        mistake["player"],
    ]
    again = "move", words[2], "--strategy", "shy", "--player", words[4], *words[-4:]
    assert run_json(*again)["move"] == mistake["move"]


def test_an_overrun_is_counted_and_with_strict_it_loses(desk):
    file = write_plugin(desk, "slow", "time.sleep(0.07); return turn.moves[0]")
    (desk / "times.toml").write_text("[opponents.slow]\nseconds = 0.01")
    command = "arena", "slow", "random", "--plugin", file, "--config", "times.toml", "--games", 2
    lenient = run(*command, "--position", "o/x", "--jobs", 1).stdout
    assert "slow: over its time in 2 of 2 moves." in lenient
    assert "First faults" not in lenient
    strict = run_json(*command, "--position", "o/x", "--jobs", 1, "--strict")
    assert column(strict, "faults") == column(strict, "losses") == {"random": 0, "slow": 2}


@pytest.mark.slow
def test_a_late_move_counts_as_an_overrun_under_strict(desk):
    file = write_engine(desk, "slow", "time.sleep(0.07); say('move', mine[0])")
    flags = "--plugin", file, "--seconds", 0.0123456789, "--strict"
    report = run_json("arena", "slow", "random", *flags, *TINY)
    assert (report["overruns"]["slow"], report["standings"][1]["faults"]) == (2, 2)
    assert report["seconds_per_move"]["slow"] >= 0.06
    assert report["terms"]["command"].endswith("--seconds 0.0123456789")


def learner(desk):
    """A plugin that says how much is in its diary, and adds to it at every chance."""
    body = """\
        results = []

        def write(self, text):
            with open(self.data_dir / "diary", "a") as diary:
                diary.write(text)

        def game_over(self, won):
            self.results.append(won)
            self.write("result ")
    """
    choose = """\
        known = (self.data_dir / "diary").read_text() + str(self.results)
        self.write("move ")
        return Choice(turn.moves[0], known)
    """
    diary = data_folder(Settings().plugin_paths.data, "learner") / "diary"
    diary.parent.mkdir(parents=True)
    diary.write_text("before ")
    return write_plugin(desk, "learner", choose, body=body), diary


def what_the_learner_knew(folder):
    games = (load_game(file.read_bytes()).game for file in sorted(folder.iterdir()))
    return [move.comment for game in games for move in game.moves if move.by == "learner"]


def test_with_no_learning_every_game_starts_from_what_was_known_before(desk):
    file, diary = learner(desk)
    flags = "--plugin", file, "--position", "o/x", "--games", 2, "--jobs", 1, "--save", "games"
    run_json("arena", "learner", "random", *flags, "--no-learning")
    assert what_the_learner_knew(desk / "games") == ["before []"] * 2
    assert diary.read_text() == "before "


def test_a_learner_learns_from_its_games_but_not_from_the_trial(desk):
    file, _ = learner(desk)
    flags = "--plugin", file, "--position", "o/x", "--games", 2, "--jobs", 1, "--save", "games"
    run_json("arena", "learner", "random", "greedy", *flags)
    assert what_the_learner_knew(desk / "games")[:2] == ["before []", "before move result [True]"]


@pytest.mark.slow
def test_only_one_that_hangs_in_every_game_of_the_trial_is_left_out(desk):
    write_plugin(desk, "hangs", "time.sleep(60)")
    # It hangs in its first game, and then only raises.
    once = "if not os.path.exists('hung'): open('hung', 'w').close(); time.sleep(60)\nreturn 1 / 0"
    write_plugin(desk, "once", once)
    flags = "--plugin", desk, "--position", "o/x", "--games", 2, "--seconds", 0.05, "--jobs", 2
    report = run_json("arena", "hangs", "once", "random", *flags, "--save", "games")
    reason = "in all 4 games of a trial, it gave no move within its time limit of 0.05 s."
    assert report["left_out"] == [{"name": "hangs", "reason": reason}]
    assert report["standings"] == run_json("arena", "once", "random", *flags)["standings"]

    write_plugin(desk, "hangs")  # A contest that is resumed holds no second trial.
    resumed = run_json("arena", "hangs", "once", "random", *flags, "--save", "games", "--resume")
    assert (resumed["left_out"], resumed["games"]) == (report["left_out"], 2)


@pytest.mark.slow
def test_the_trial_passes_over_a_position_with_no_move_for_the_bot(desk):
    file = write_engine(desk, "mute", "print('move', mine[0])")
    (desk / "set.txt").write_text("o\nox\noo/x\n")
    flags = "--plugin", file, "--positions", "set.txt", "--seconds", 0.05, "--jobs", 1
    (left_out,) = run_json("arena", "mute", "greedy", "random", *flags)["left_out"]
    assert left_out["reason"].startswith("in all 4 games of a trial, ")


def test_an_engine_ends_when_its_opponent_forfeits(desk):
    start = "open('pid.txt', 'w').write(str(os.getpid())); say('ready')"
    files = write_engine(desk / "a", "a", start=start), write_engine(desk / "b", "b", "say('move')")
    with ProcessGroup() as group:
        runners = {
            player: SubprocessRunner(
                BotConfig(p.name, p.name, {}, 30, plugin=p), desk / "data", group
            )
            for player, (p,) in zip(Player, map(plugins_at, files), strict=True)
        }
        assert play_to_end(Game(parse("oo/xx"), Player.WHITE), runners, seed=0)
        assert not is_running(int((desk / "a/pid.txt").read_text()))


@pytest.mark.slow
def test_an_engine_in_a_contest_under_all_the_rules(desk):
    write_engine(desk / "class/ada", "ada")
    write_engine(desk / "class/bob", "bob", keys='plays = ["rows"]')
    write_engine(desk / "class/cyd", "cyd", start="os._exit(3)")
    (desk / "class/dan.engine.toml").write_text('command = ["./unbuilt"]')
    (desk / "class/eve").mkdir()
    rules = "--strict", "--no-learning", "--no-solver", "--position", "o/x(x;x)", "--games", 2
    flags = "--plugin", "class", "--jobs", 1, "--report", "page.html", "--json"
    result = run("arena", "greedy", *rules, *flags)
    report, html = json.loads(result.stdout), (desk / "page.html").read_text(encoding="utf-8")

    heard = words_heard(desk / "class/ada")
    assert "result" not in heard
    assert heard.count("quit hackenbush") == heard.count("hackenbush") - 1 >= 3
    assert "Not covered: ada." in result.stderr
    assert "Not covered: ada, bob." in html

    left_out = {entry["name"][-3:]: entry["reason"] for entry in report["left_out"]}
    assert list(left_out) == ["oml", "eve", "cyd"]
    assert (left_out["cyd"], result.exit_code) == ("its process exited with status 3.", 1)
    assert ("unbuilt is missing" in html, desk.parent.name in html) == (True, False)
    bob = report["terms"]["entrants"][-1]
    assert (bob["source"], len(bob["sha256"])) == ("bob.engine.toml", 64)
