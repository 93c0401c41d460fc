"""The line protocol, an engine's faults, and the end of its processes."""

import re
from contextlib import contextmanager

import pytest

from hackenbush import Player, parse
from hackenbush.config import paths
from hackenbush.plugins import BotConfig, engine
from hackenbush.plugins.discovery import plugins_at
from hackenbush.plugins.errors import StrategyError
from hackenbush.plugins.subprocess_runner import SubprocessRunner
from hackenbush.processes.rpc import ProcessGroup
from hackenbush.rules import Game
from hackenbush.testing import ask, play_game
from tests.support.command import not_on_windows, posix_only, spawn, windows_only
from tests.support.engines import write_engine
from tests.support.workers import is_running, pids_in, wait_for

START = parse("ox/e")


@pytest.fixture
def folder():
    return paths.plugin_folder()


@pytest.fixture
def patient(monkeypatch):
    """Give an engine in this process all the time that a busy machine needs for it to end."""
    monkeypatch.setattr(engine, "QUIT_SECONDS", 30)
    monkeypatch.setattr(engine, "QUIT_AFTER_RESULT_SECONDS", 30)


@contextmanager
def in_worker(file, seconds=30, on_output=lambda line: None):
    (plugin,) = plugins_at(file)
    bot = BotConfig(plugin.name, plugin.name, {}, seconds, plugin=plugin)
    with ProcessGroup(on_output) as group:
        yield SubprocessRunner(bot, file.parent / "data", group)


def fault_of(name, position=START, seconds=30):
    with pytest.raises(StrategyError) as caught:
        ask(name, position, Player.WHITE, seconds=seconds)
    return caught.value


def heard(folder):
    return (folder / "heard.txt").read_text()


def test_a_game_is_told_as_the_manual_says(folder, patient):
    write_engine(folder, "bot")
    result = play_game("bot", "greedy", parse("ox/o"), first=Player.WHITE, seconds=4.35)
    assert [stone.name for _, stone in result.history] == ["a1"]
    assert re.fullmatch(
        "hackenbush 1\nposition 3\na1 0 1 white\na2 1 2 black\nb1 0 3 white\n"
        r"go white 4350 \d+\nresult win\nquit\n",
        heard(folder),
    )


def test_the_seed_repeats_and_fits_an_int(folder):
    write_engine(folder, "bot")
    for seed in (1, 2, 1):
        ask("bot", START, Player.BLACK, seed=seed, seconds=float("inf"))
    one, other, again = map(int, re.findall(r"go black 2147483647 (\d+)", heard(folder)))
    assert other != one == again < 2**31


def test_unknown_lines_are_ignored_and_the_rest_stays_text(tmp_path):
    go = r"""
        print("thinking \x1b[2J", file=sys.stderr, flush=True)
        sys.stdout.buffer.write(b"\n\xff\xfe\ninfo move a1\nmoves a1\n")
        say(" move\tb1  好 [b]\x1b[31m\r")
    """
    file, log = write_engine(tmp_path, "bot", go, start=r"say('\ufeffready now')"), []
    with in_worker(file, on_output=log.append) as runner:
        reply = runner.choose_first(START, Player.WHITE, 0)
    assert (reply.stone.name, reply.comment) == ("b1", r"好 [b]\x1b[31m")
    assert log == [r"thinking \x1b[2J"]


@pytest.mark.parametrize(
    ("go", "cause", "last_line"),
    [
        ("say('move a2')", "a2, which is its opponent's stone", "← move a2"),
        (r"say('move \x1b[2J')", r"not in this position: \x1b[2J", r"← move \x1b[2J"),
        ("say('move')", "named no stone", "← move"),
        ("say('last words'); os._exit(3)", "exited with status 3", "← last words"),
        ("while True: os.write(1, b'a' * 999)", "more than 65,536 bytes", "→ go white"),
        pytest.param("os.kill(os.getpid(), 9)", "by SIGKILL", "→ go white", marks=posix_only),
        pytest.param("os._exit(-1073741819)", "status 0xC0000005", "→ go", marks=windows_only),
    ],
)
def test_a_fault_shows_the_last_lines(go, cause, last_line, folder, patient):
    write_engine(folder, "bot", go)
    error = fault_of("bot")
    assert cause in str(error)
    assert error.details.startswith("→ hackenbush 1\n← ready\n→ position 3\n")
    assert error.details.splitlines()[-1].startswith(last_line)


def test_a_crash_shows_the_end_of_standard_error(folder, patient):
    write_engine(folder, "bot", "for n in range(9999): print(n, file=sys.stderr)\n1 / 0")
    details = fault_of("bot").details
    assert "→ go white" in details
    assert details.endswith("! ZeroDivisionError: division by zero")


@not_on_windows("a venv's python.exe holds the output of the real one open")
def test_an_engine_that_closes_its_output(folder):
    write_engine(folder, "bot", "os.close(1); time.sleep(600)")
    assert "closed its standard output" in str(fault_of("bot"))


@pytest.mark.slow
def test_a_hang_in_a_worker_shows_the_last_lines_and_the_next_game_goes_on(tmp_path):
    file = write_engine(tmp_path, "bot", "while words[1] == 'white': say('info')\nsay('move a2')")
    with in_worker(file, seconds=0.05) as runner:
        with pytest.raises(StrategyError, match=r"time limit of 0\.05 s") as caught:
            runner.choose_first(START, Player.WHITE, 0)
        assert caught.value.details.splitlines()[3:] == ["…", *["← info"] * 10]
        assert runner.choose_first(START, Player.BLACK, 0).stone.name == "a2"


def test_an_engine_that_stops_reading_cannot_block_the_app(folder, monkeypatch):
    monkeypatch.setattr(engine, "GRACE_SECONDS", 0)
    write_engine(folder, "bot", start="say('ready'); time.sleep(600)")
    assert "gave no move" in str(fault_of("bot", parse("ox" * 10_000), seconds=0.01))


@pytest.mark.parametrize("answer", ["print('move a1')", "os.write(1, b'move a1')"])
def test_a_forgotten_flush_or_newline_is_named(answer, folder, patient, monkeypatch):
    monkeypatch.setattr(engine, "GRACE_SECONDS", 0)
    write_engine(folder, "bot", answer)
    error = fault_of("bot", seconds=0.05)
    assert "a newline, and then flush its output" in str(error)
    assert error.details.endswith("→ quit\n← move a1")


@pytest.mark.parametrize(
    ("start", "cause"),
    [("print('ready')", "and then flush its output"), ("pass", "did not say ready within 0.05 s")],
)
def test_an_engine_that_is_never_ready(start, cause, folder, patient, monkeypatch):
    monkeypatch.setenv("HACKENBUSH_LOAD_SECONDS", "0.05")
    write_engine(folder, "bot", start=start)
    assert cause in str(fault_of("bot"))


# The child holds the engine's output open, and neither of them ends when its input does.
WITH_A_CHILD = """
    import subprocess
    child = subprocess.Popen([sys.executable, "-I", "-S", "-c", "import time; time.sleep(600)"])
    with open("pids.txt", "w") as file:
        file.write(f"{os.getpid()} {child.pid}")
"""


def all_end(pids):
    return wait_for(lambda: not any(map(is_running, pids)))


@pytest.mark.parametrize("ending", ["next game", "game over", "close"])
def test_an_engine_and_its_child_end_with_the_game(ending, tmp_path):
    stubborn = "    time.sleep(600)" if ending != "game over" else ""
    file = write_engine(tmp_path, "bot", WITH_A_CHILD + "    say('move a1')\n" + stubborn)
    with in_worker(file) as runner:
        runner.choose(Game(START, Player.WHITE))
        pids = pids_in(tmp_path / "pids.txt")
        assert all(map(is_running, pids))
        if ending == "next game":
            runner.new_game(1)
            runner.setup()
        elif ending == "game over":
            runner.game_over(won=False)
        else:
            runner.close()
        assert all_end(pids)


def test_a_crash_is_seen_though_a_child_holds_the_output_open(folder):
    write_engine(folder, "bot", WITH_A_CHILD + "    os._exit(4)")
    assert "exited with status 4" in str(fault_of("bot"))
    assert all_end(pids_in(folder / "pids.txt"))


@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), ("--in-process",)])
def test_an_engine_and_its_child_end_when_the_app_is_killed(flags, folder):
    write_engine(folder, "bot", WITH_A_CHILD + "    time.sleep(600)")
    with spawn("move", "o", "--strategy=bot", "--player=white", "--seconds=99", *flags) as app:
        pids = pids_in(folder / "pids.txt")
        app.kill()
    assert all_end(pids)
