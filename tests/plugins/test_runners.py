import asyncio
import multiprocessing
import os
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from textwrap import dedent

import pytest

from hackenbush import Player, parse, random_position
from hackenbush.play import Bot
from hackenbush.play.participants import MoveRequest
from hackenbush.plugins.errors import OptionError, StrategyError
from hackenbush.plugins.names import find_bot
from hackenbush.positions.built_in import BUILT_IN
from hackenbush.processes.rpc import ProcessStartError
from hackenbush.rules import Game
from hackenbush.testing import ask
from tests.support import sample_plugins
from tests.support.command import WINDOWS, windows_only
from tests.support.sample_plugins import write_plugin
from tests.support.workers import is_running, limits_for, roster_in, wait_for


def classic():
    return Game(BUILT_IN["classic"].position, Player.WHITE)


def running_bot(folder, name, *, seconds=30, seed=0, lines=None, **options):
    on_output = [].append if lines is None else lines.append

    def find(group):
        return replace(find_bot(name, roster_in(folder, seconds), group), options=options)

    return closing(Bot(name, find, folder / "data", seed, on_output))


async def until(condition):
    return await asyncio.to_thread(wait_for, condition)


@pytest.mark.parametrize("sample", sample_plugins.FAULTS, ids=str)
async def test_a_fault_names_the_plugin_and_the_cause(sample, tmp_path, monkeypatch):
    sample.write(tmp_path)
    seconds = limits_for(sample, monkeypatch)
    with running_bot(tmp_path, sample.name, seconds=seconds) as bot:
        with pytest.raises(StrategyError) as caught:
            await bot.choose(classic())
        assert caught.value.opponent == sample.name
        assert all(word in str(caught.value) for word in (sample.name, *sample.words))
        assert "src/hackenbush/" not in caught.value.details
        if sample.name.endswith(("raises", "hangs")) and not WINDOWS:
            assert f'{sample.name}.py", line' in caught.value.details

        # It can be mended, whether the fault came at import, in a move, or ended the worker.
        if sample.name in ("typo", "raises", "dies", "hangs"):
            write_plugin(tmp_path, sample.name)
            assert (await bot.choose(classic())).stone.name == "a1"


@pytest.mark.parametrize("sample", sample_plugins.HARMLESS, ids=str)
async def test_noise_is_harmless(sample, tmp_path):
    sample.write(tmp_path)
    lines = []
    with running_bot(tmp_path, sample.name, lines=lines) as bot:
        assert (await bot.choose(classic())).comment == sample.words[0]
    assert len(lines) < 1000
    assert not any("\x1b" in line or "\n" in line for line in lines)


async def test_a_worker_that_cannot_start_is_not_the_bots_fault(tmp_path, monkeypatch):
    monkeypatch.setattr("hackenbush.processes.spawn._COMMAND", [str(tmp_path / "no-python")])
    with running_bot(tmp_path, "greedy") as bot, pytest.raises(ProcessStartError):
        await bot.choose(classic())


async def test_output_arrives_by_lines(tmp_path):
    write_plugin(tmp_path, "talks", "print('一'); os.write(1, b'two\\n'); return turn.moves[0]")
    lines = []
    with running_bot(tmp_path, "talks", lines=lines) as bot:
        await bot.choose(classic())
        await until(lambda: len(lines) == 2)
    assert lines == ["一", "two"]


async def test_a_crash_in_c_shows_the_authors_line(tmp_path):
    write_plugin(tmp_path, "crash", "import faulthandler; faulthandler._sigsegv()")
    with (
        running_bot(tmp_path, "crash") as bot,
        pytest.raises(StrategyError, match="status 3" if WINDOWS else "SIGSEGV") as caught,
    ):
        await bot.choose(classic())
    assert "faulthandler._sigsegv()" in caught.value.details


@windows_only
async def test_an_access_violation_that_is_caught_is_no_crash(tmp_path):
    choose = "import ctypes\ntry: ctypes.string_at(1)\nexcept OSError: return turn.moves[0]"
    write_plugin(tmp_path, "survivor", choose)
    with running_bot(tmp_path, "survivor") as bot:
        assert (await bot.choose(classic())).stone.name == "a1"


async def test_the_worker_follows_moves_undos_and_a_late_start(tmp_path):
    seen = "[turn.position.key, turn.start.key, turn.player, *(s.name for _, s in turn.history)]"
    body = "def setup(self):\n    self.calls = 0"
    choose = f"self.calls += 1\nreturn Choice(turn.moves[-1], f'{{self.calls}} {{{seen}}}')"
    write_plugin(tmp_path, "mirror", choose, body=body)
    game = Game(random_position("graphs", 14, 3), Player.BLACK)
    with running_bot(tmp_path, "mirror") as bot:
        for call, (ply, pick) in enumerate([(0, -1), (1, -1), (2, -1), (1, -2), (0, -2)], 1):
            game.go_to(ply)
            game.play(game.position.moves(game.to_move)[pick])
            names = [move.stone.name for move in game.played]
            expected = [game.position.key, game.start.key, game.to_move, *names]
            assert (await bot.choose(game)).comment == f"{call} {expected}"


async def test_cancelling_kills_the_worker_and_the_next_call_starts_another(tmp_path):
    choose = "print(os.getpid())\nwhile not turn.history: pass\nreturn turn.moves[0]"
    write_plugin(tmp_path, "slow", choose)
    lines, game = [], classic()
    with running_bot(tmp_path, "slow", lines=lines) as bot:
        thinking = asyncio.create_task(bot.choose(game))
        await until(lambda: lines)
        thinking.cancel()
        game.play(game.position.stone("c4"))
        assert (await bot.choose(game)).stone.name == "a2"
        await until(lambda: not is_running(int(lines[0])))


async def test_closing_kills_a_thinking_worker_and_gives_no_reply(tmp_path):
    write_plugin(tmp_path, "slow", "print(os.getpid())\nwhile True: pass")
    lines, replies = [], []
    with running_bot(tmp_path, "slow", lines=lines) as bot:
        bot.request_move(MoveRequest(classic(), lambda *move: replies.append(move), replies.append))
        await until(lambda: lines)
    await until(lambda: not is_running(int(lines[0])))
    assert replies == []


async def test_an_edit_is_seen_whatever_the_files_time_and_size(tmp_path):
    for index, name in ((0, "a1"), (1, "a4")):
        file = write_plugin(tmp_path, "mine", f"return turn.moves[{index}]")
        os.utime(file, (1e9, 1e9))
        with running_bot(tmp_path, "mine") as bot:
            assert (await bot.choose(classic())).stone.name == name
    assert list(tmp_path.iterdir()) == [file]


async def test_a_seed_gives_the_same_dice_in_a_worker_and_out_of_it(tmp_path):
    game = Game(parse("o" * 500 + "/x"), Player.BLACK)
    game.play(game.position.stone("b1"))
    for seed in (1, 2):
        with running_bot(tmp_path, "random", seed=seed) as bot:
            assert (await bot.choose(game)).stone == ask(
                "random", game.position, Player.WHITE, seed=seed
            )


async def test_a_game_neither_imports_nor_waits_for_other_plugins(tmp_path, monkeypatch):
    monkeypatch.setenv("HACKENBUSH_LOAD_SECONDS", "600")
    mark = tmp_path / "imported"
    write_plugin(tmp_path, "aaa", top=f"open({str(mark)!r}, 'w').close()\ntime.sleep(600)")
    write_plugin(tmp_path, "mine").rename(tmp_path / "homework.py")
    for name in ("greedy", "mine"):
        with running_bot(tmp_path, name) as bot:
            await bot.choose(classic())
    assert not mark.exists()

    # A name that is computed cannot be seen from outside, so its plugin has to be asked.
    file = write_plugin(tmp_path, "zzz")
    file.write_text(file.read_text().replace("'zzz'", "'sl' + 'y'"))
    with running_bot(tmp_path, "sly") as bot:
        await asyncio.wait_for(bot.choose(classic()), 60)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
async def test_a_one_file_plugin_can_use_a_process_pool(method, tmp_path):
    top = "import multiprocessing\ndef square(number): return number * number"
    choose = f"""
        with multiprocessing.get_context({method!r}).Pool(1) as pool:
            return Choice(turn.moves[0], str(pool.map(square, [2, 3])))
    """
    write_plugin(tmp_path, "pooled", choose, top=top)
    with running_bot(tmp_path, "pooled") as bot:
        assert (await bot.choose(classic())).comment == "[4, 9]"


async def test_a_large_position_is_sent_once(tmp_path):
    choose = "return Choice(turn.moves[-1], str(id(turn.start)))"
    write_plugin(tmp_path, "tops", choose)
    game, starts = Game(parse("ox" * 5000), Player.WHITE), set()
    with running_bot(tmp_path, "tops") as bot:
        for _ in range(3):
            choice = await bot.choose(game)
            starts.add(choice.comment)
            game.play(choice.stone)
    assert (len(starts), len(game.position.stones)) == (1, 9996)


@pytest.mark.parametrize(
    ("plays", "fine", "refused", "word"),
    [
        ({"rows"}, "ox", "o(o;x)", "branches"),
        ({"trees"}, "ox", ":Aox:A", "cycle"),
        ({"graphs"}, "o(o;x)", "oe", "neutral"),
    ],
)
async def test_it_is_asked_only_what_it_plays(plays, fine, refused, word, tmp_path):
    write_plugin(tmp_path, "picky", body=f"plays = {plays}")
    with running_bot(tmp_path, "picky") as bot:
        await bot.choose(Game(parse(fine), Player.WHITE))
        with pytest.raises(StrategyError, match=word):
            await bot.choose(Game(parse(refused), Player.WHITE))


async def test_game_over_can_write_to_a_folder_of_its_own(tmp_path):
    body = "def game_over(self, won):\n    (self.data_dir / 'result').write_text(str(won))"
    write_plugin(tmp_path, "learner", body=body)
    with running_bot(tmp_path, "learner") as bot:
        await bot.choose(Game(parse("o"), Player.WHITE))
        bot.on_game_over(True)
    result = tmp_path / "data" / "learner" / "result"
    assert await until(lambda: result.exists() and result.read_text()) == "True"


def test_quitting_waits_for_a_learner_to_save(tmp_path):
    # It saves only once the program that played against it has begun to exit.
    body = """\
        def game_over(self, won):
            while not (self.data_dir.parent.parent / "quit").exists():
                time.sleep(0.01)
            (self.data_dir / "result").write_text(str(won))
    """
    write_plugin(tmp_path, "learner", body=dedent(body))
    program = f"""if True:
        import asyncio, pathlib, threading
        from tests.plugins.test_runners import classic, running_bot

        folder = pathlib.Path({str(tmp_path)!r})

        async def play():
            with running_bot(folder, "learner") as bot:
                await bot.choose(classic())
                bot.on_game_over(False)

        asyncio.run(play())
        main = threading.main_thread()
        threading.Thread(target=lambda: (main.join(), (folder / "quit").touch())).start()
    """
    subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2], check=True)
    assert (tmp_path / "data" / "learner" / "result").read_text() == "False"


async def test_bad_names_and_options(tmp_path):
    sample_plugins.BAD_OPTION.write(tmp_path)
    with running_bot(tmp_path, "fussy", depth=3) as bot:
        await bot.choose(classic())
    with (
        running_bot(tmp_path, "fussy", depth="deep") as bot,
        pytest.raises(OptionError, match=r"depth.*int"),
    ):
        await bot.choose(classic())
    with (
        running_bot(tmp_path, "fusy") as bot,
        pytest.raises(OptionError, match="Did you mean fussy"),
    ):
        await bot.choose(classic())


def test_the_apps_imports_leave_pluggy_for_later():
    code = (
        "import sys; import hackenbush.config; assert 'asyncio' not in sys.modules;"
        "import hackenbush.tui.app;"
        "assert 'pluggy' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
