import json
import signal
import subprocess

import pytest

from hackenbush import Player, parse, winning_moves
from hackenbush.play.saved_game import load_game
from tests.support import sample_plugins
from tests.support.command import COMMAND, not_on_windows, posix_only, run, run_json, words_of
from tests.support.sample_plugins import write_plugin
from tests.support.workers import limits_for, wait_for

pytestmark = pytest.mark.usefixtures("desk")


def by_name(report):
    return {standing["name"]: standing for standing in report["standings"]}


def test_the_result_is_the_same_whatever_the_jobs(desk):
    choose = "import random; return random.choice(list(set(turn.moves)))"
    command = "arena", "greedy", "random", "loose", "--plugin", write_plugin(desk, "loose", choose)
    one, three, other = (
        run_json(*command, "--games", 19, "--jobs", jobs, "--seed", seed)
        for jobs, seed in ((1, 4), (3, 4), (1, 5))
    )
    assert one["games"] == 60
    assert one["standings"] == three["standings"] != other["standings"]
    smallest = by_name(one)["greedy"]["smallest_throw"]
    assert (smallest["position"], smallest["player"], smallest["move"]) == ("○/●○", "white", "a1")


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


def test_saving_again_overwrites_nothing(desk):
    for _ in range(2):
        run_json("arena", "greedy", "greedy", "--position", "ox/x", "--games", 1, "--save", "games")
    assert len(list((desk / "games").iterdir())) == 4


@pytest.mark.parametrize("sample", sample_plugins.FAULTS, ids=str)
def test_a_fault_loses_the_game_and_not_the_tournament(sample, desk, monkeypatch):
    flags = "--plugin", sample.write(desk), "--seconds", limits_for(sample, monkeypatch)
    board = "--position", "oxox/xoxo/o/x", "--games", 2, "--jobs", 1
    status = int(sample in sample_plugins.AT_IMPORT)
    standings = by_name(run_json("arena", sample.name, "random", *flags, *board, status=status))
    assert (standings["random"]["wins"], standings["random"]["faults"]) == (2, 0)
    assert standings[sample.name]["faults"] == 2
    assert all(word in standings[sample.name]["first_fault"]["cause"] for word in sample.words)


def test_a_class_contest(desk):
    folder = desk / "class"
    for sample in (
        sample_plugins.NAME_IN_MARKUP,
        sample_plugins.AT_IMPORT[0],
    ):
        sample.write(folder)
    write_plugin(folder, "exact")
    for sample in sample_plugins.HARMLESS[1:]:
        sample.write(folder)
    cheat = "try: evaluate(turn.position)\nexcept Exception: pass\nreturn turn.moves[0]"
    write_plugin(folder, "cheat", cheat, top="from hackenbush import evaluate")
    result = run("arena", "exact", "--plugin", folder, "--no-solver", "--games", 2, "--stones", 10)
    assert result.exit_code == 0
    assert result.stdout.startswith("20 games")
    assert "typo.py is left out" in result.stderr
    assert "exact is already taken" in result.stderr
    assert sample_plugins.MARKUP_AS_TEXT in result.stdout
    assert "\x1b" not in result.output
    faults = result.stdout.partition("First faults\n")[2].splitlines()
    assert [line.split(":")[0] for line in faults if line[0] != " "] == ["cheat"]
    assert "evaluate()" in faults[0]


def test_a_flood_is_no_fault_and_a_clash_is_reported(desk):
    sample_plugins.HARMLESS[0].write(desk)
    write_plugin(desk, "greedy")
    flags = "--plugin", desk, "--position", "ox/x", "--games", 2, "--jobs", 1, "--json"
    result = run("arena", "floods", "greedy", *flags)
    assert [standing["faults"] for standing in json.loads(result.stdout)["standings"]] == [0, 0]
    assert "The app's own greedy is not used" in result.stderr
    assert len(result.stderr.splitlines()) < 20


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("greedy", "two strategies"),
        ("greedy gredy", "Did you mean greedy"),
        ("greedy fussy --config bad.toml", "depth"),
        ("greedy picky --kind graphs", "plays only rows, trees"),
        ("greedy random --position ox --stones 3", "not both"),
        ("greedy random --save bad.toml", "not a folder"),
    ],
)
def test_a_bad_request_is_exit_2(words, message, desk):
    (desk / "bad.toml").write_text('[opponents.fussy]\ndepth = "deep"')
    sample_plugins.BAD_OPTION.write(desk)
    write_plugin(desk, "picky", body="plays = {'trees'}")
    plugins = ("--plugin", desk) if "fussy" in words or "picky" in words else ()
    result = run("arena", *words.split(), *plugins, "--jobs", 1)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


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


def killer_of_jobs(desk, times):
    """A plugin that kills the job that runs it, from its 30th move on and so many times."""
    choose = f"""\
        with open("moves", "a") as moves:
            moves.write(".")
        if 30 <= os.path.getsize("moves") < 30 + {times}:
            os.kill(os.getppid(), 9)
            time.sleep(60)
        return turn.moves[-1]
    """
    file = write_plugin(desk, "killer", choose)
    return "arena", "killer", "random", "--plugin", file, "--games", 40, "--stones", 8, "--jobs", 1


def test_a_killed_job_is_replaced_and_changes_no_result(desk):
    result = run(*killer_of_jobs(desk, times=2), "--json")
    assert (result.exit_code, "a job died" in result.stderr) == (0, True)
    undisturbed = run_json(*killer_of_jobs(desk, times=0))
    assert json.loads(result.stdout)["standings"] == undisturbed["standings"]


def test_a_job_that_always_dies_ends_in_a_report_of_what_was_played(desk):
    result = run(*killer_of_jobs(desk, times=1000), "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["interrupted"]) == (2, True)
    assert 0 < report["games"] == sum(s["wins"] for s in report["standings"]) < 40
    assert "a job died 3 times in a row" in result.stderr


@not_on_windows("it needs ulimit")
def test_no_bot_forfeits_for_our_lack_of_open_files(desk):
    # Six workers at once would not fit in 28 files.
    file = write_plugin(desk, "mine")
    words = "arena", *["mine"] * 6, "--plugin", file, "--games", "2", "--position", "o/x", "--json"
    limited = ["sh", "-c", 'ulimit -n 28 && exec "$@"', "sh", *COMMAND, *words, "--jobs", "1"]
    report = json.loads(subprocess.run(limited, capture_output=True, check=True).stdout)
    assert [standing["faults"] for standing in report["standings"]] == [0] * 6


@posix_only
def test_ctrl_c_prints_the_standings_so_far(desk):
    command = "arena greedy random --games 1000000 --jobs 1 --save games --json"
    with subprocess.Popen(
        [*COMMAND, *command.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as arena:
        try:
            wait_for(lambda: any(desk.glob("games/*.json")))
            arena.send_signal(signal.SIGINT)
            out, err = arena.communicate(timeout=60)
        finally:
            arena.kill()
    report = json.loads(out)
    assert (arena.returncode, err, report["interrupted"]) == (130, b"", True)
    assert 0 < report["games"] == sum(standing["wins"] for standing in report["standings"])
    assert report["games"] == len(list((desk / "games").iterdir()))
