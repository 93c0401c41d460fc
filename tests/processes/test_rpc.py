import asyncio
import os
import subprocess
import sys
import time
from contextlib import closing

import pytest

from hackenbush import HackenbushError, NotationError, evaluate, parse
from hackenbush.processes.background import BackgroundProcess
from hackenbush.processes.rpc import Throttle
from tests.support.command import COMMAND, WINDOWS
from tests.support.sample_plugins import write_plugin
from tests.support.workers import is_running, pids_in, wait_for


async def test_background_keeps_its_child_and_passes_errors_on():
    with closing(BackgroundProcess()) as background:
        pid = await background.call(os.getpid)
        assert str(await background.call(evaluate, parse("ox"))) == "1/2"
        with pytest.raises(NotationError):
            await background.call(parse, "o(")
        assert await background.call(os.getpid) == pid != os.getpid()


async def test_background_with_only_one_child_lets_calls_wait():
    with closing(BackgroundProcess(only_one=True)) as background:
        first, second = await asyncio.gather(*(background.call(os.getpid) for _ in range(2)))
        assert first == second


async def test_background_starts_again_after_a_cancel_or_a_death():
    with closing(BackgroundProcess()) as background:
        first = await background.call(os.getpid)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(background.call(time.sleep, 600), 0.05)
        second = await background.call(os.getpid)
        with pytest.raises(HackenbushError, match="status 3"):
            await background.call(os._exit, 3)
        assert len({first, second, await background.call(os.getpid)}) == 3


async def test_a_call_to_a_child_that_has_died_is_our_own_error():
    with closing(BackgroundProcess()) as background:
        pid = await background.call(os.getpid)
        os.kill(pid, 9)
        wait_for(lambda: not is_running(pid))
        with pytest.raises(HackenbushError, match="ended with status"):
            await background.call(len, "a" * 100_000)


async def test_the_child_has_our_environment_and_no_launcher_before_it():
    with closing(BackgroundProcess()) as background:
        assert await background.call(os.getppid) == os.getpid()
        assert await background.call(eval, "__import__('sys').prefix") == sys.prefix


def test_a_flood_is_cut_short_and_accounted_for():
    lines = []
    throttle = Throttle(lines.append)
    for _ in range(100):
        throttle.feed(b"123456789\n" * 1000)
    throttle.finish()
    shown = lines.count("123456789")
    left_out = sum(int(line[1:].split()[0].replace(",", "")) for line in lines if line[0] == "[")
    assert 200 <= shown < 1000
    assert shown * 10 + left_out == 1_000_000


def test_lines_are_joined_split_and_made_plain():
    lines = []
    throttle = Throttle(lines.append)
    for data in (b"a", b"b\r\n\x1b[2J\n\n", b"c" * 600):
        throttle.feed(data)
    throttle.finish()
    assert lines == ["ab", r"\x1b[2J", "", "c" * 500, "c" * 100]


@pytest.mark.parametrize(
    "command",
    [
        ["move", "classic", "--strategy", "stuck", "--player", "white"],
        ["arena", "stuck", "greedy", "--jobs", "1"],
    ],
    ids=["move", "arena"],
)
def test_nothing_outlives_a_killed_parent(command, desk):
    choose = """\
        import re, subprocess
        helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
        with open("pids", "w") as file:
            file.write(f"{os.getppid()} {os.getpid()} {helper.pid}")
        if sys.platform != "win32":
            signal.alarm(120)
        re.match("(a+)+b", "a" * 99)  # C code that never lets another thread run
    """
    file = write_plugin(desk, "stuck", choose)
    with subprocess.Popen([*COMMAND, *command, "--plugin", file, "--seconds", "100"]) as parent:
        try:
            pids = pids_in(desk / "pids")
            assert all(map(is_running, pids))
            assert WINDOWS or os.getsid(pids[1]) != os.getsid(parent.pid)
        finally:
            parent.kill()
    wait_for(lambda: not any(map(is_running, pids)))
