"""Real plugins in the running app, good and bad."""

import pytest

from hackenbush.config import paths
from hackenbush.config.file import settings_from
from hackenbush.config.settings import LADDER
from tests.support import sample_plugins
from tests.support.app import playing
from tests.support.engines import write_engine
from tests.support.sample_plugins import write_plugin

WIDE = (160, 40)


def flat(user):
    """The screen's words without its frames and line ends."""
    return " ".join(user.text.replace("│", " ").split())


@pytest.mark.slow
@pytest.mark.parametrize("sample", sample_plugins.FAULTS, ids=str)
async def test_a_fault_is_named_and_the_game_goes_on_with_another_opponent(sample, monkeypatch):
    hangs = "hangs" in sample.name
    if sample.name == "import_hangs":
        monkeypatch.setenv("HACKENBUSH_LOAD_SECONDS", "3")
    sample.write(paths.plugin_folder())
    async with playing(white=sample.name, seconds=0.5 if hangs else 30, size=WIDE) as user:
        await user.take("a9")
        await user.sees("Retry", "Choose another opponent")
        assert all(word in flat(user) for word in (sample.name, *sample.words))
        await user.press("o")
        await user.sees("Who plays?", "Counts stones")
        await user.press("home", *["down"] * (LADDER.index("greedy") + 1), "enter")
        await user.sees("greedy took")
        assert user.moves[0] == "a9"


async def test_noise_and_markup_stay_text():
    sample = sample_plugins.NOISY
    sample.write(paths.plugin_folder())
    async with playing(white=sample.name, first="white", size=WIDE) as user:
        await user.sees(*sample.words)
        await user.press("L")
        await user.sees("Plugin log")
        assert all(line.isprintable() for line in user.text.split("\n"))


async def test_the_picker_lists_a_clash_and_a_gaudy_name():
    own = write_plugin(paths.plugin_folder(), "greedy", "return Choice(turn.moves[0], 'my own')")
    own.with_name("impostor.py").write_bytes(own.read_bytes())
    sample_plugins.NAME_IN_MARKUP.write(paths.plugin_folder())
    async with playing(first="white", size=WIDE) as user:
        await user.sees("greedy took a1", "my own", "The plugin “impostor” is broken")
        await user.press("o")
        await user.press("end")  # They come after the bundled opponents, which fill the list.
        await user.sees("✗ impostor", "[bold]loud[/x]")


async def test_a_bad_option_is_a_message_and_can_be_mended_in_the_picker():
    sample_plugins.BAD_OPTION.write(paths.plugin_folder())
    settings = settings_from(b'[opponents.fussy]\ndepth = "deep"')
    async with playing(white="fussy", first="white", settings=settings, size=WIDE) as user:
        await user.sees('cannot take depth = "deep"')
        await user.press("o")
        await user.sees('depth = "deep", seconds')
        await user.press("e", "x", "enter")
        await user.sees('cannot take depth = "x"')
        await user.press("backspace", "3", "enter")
        await user.sees("fussy took a1")
        assert user.app.opponents.config("fussy").options == {"depth": 3}


async def test_an_option_called_seconds_is_not_taken_for_the_time_of_a_move():
    file = sample_plugins.BAD_OPTION.write(paths.plugin_folder())
    file.write_text(file.read_text("utf-8").replace("depth", "seconds"), "utf-8")
    async with playing(white="fussy", size=WIDE) as user:
        await user.until(lambda: user.app.opponents.catalog and not user.app.opponents.scanning)
        await user.press("o", "e", "7", "tab", "5", "enter")
        await user.until(lambda: user.app.opponents.adjusted)
        bot = user.app.opponents.config("fussy")
        assert (bot.options, bot.seconds) == ({"seconds": 7}, 5)


async def test_reloading_plays_on_against_the_new_code_and_the_log_has_the_old():
    write_plugin(paths.plugin_folder(), "mine", "print('thinking aloud')\nreturn 1 / 0")
    async with playing(white="mine", size=WIDE) as user:
        await user.take("a9")
        await user.sees("Retry")
        write_plugin(paths.plugin_folder(), "mine", "return Choice(turn.moves[-1], 'mended')")
        await user.press("f5")
        await user.sees("mended")
        write_plugin(paths.plugin_folder(), "mine", "return Choice(turn.moves[-1], 'bettered')")
        await user.press("f5")
        await user.take("a8")
        await user.sees("bettered")
        await user.press("L")
        await user.sees("mine: thinking aloud", "return 1 / 0")


async def test_keys_work_while_an_ai_thinks_and_it_can_be_replaced():
    write_plugin(paths.plugin_folder(), "slow", "print('busy', flush=True)\nwhile True: pass")
    async with playing(white="slow", seconds=1000) as user:
        await user.take("a9")
        await user.until(lambda: "slow: busy" in user.app.app_log.lines)
        await user.press("j")
        assert user.app.screen.board.cursor.name.startswith("b")
        await user.press("enter")
        await user.sees("It is slow's turn.")
        await user.press("o", "home", *["down"] * (LADDER.index("greedy") + 1), "enter")
        await user.sees("greedy took")


@pytest.mark.slow
async def test_an_engines_fault_shows_its_last_line_and_reloading_plays_on():
    write_engine(paths.plugin_folder(), "bot", "print('hmm', file=sys.stderr); say('move z9')")
    async with playing(white="bot", first="white", size=WIDE) as user:
        await user.sees("Retry", "← move z9")
        await user.until(lambda: "bot: hmm" in user.app.app_log.lines)
        write_engine(paths.plugin_folder(), "bot", "say('move', mine[0], 'mended')")
        await user.press("f5")
        await user.sees("mended")


@pytest.mark.slow
async def test_the_picker_and_its_fields_describe_the_options():
    async with playing(white="greedy") as user:
        await user.press("o")
        await user.sees("pair_rule: Counts a row of just two own stones")
        await user.press("e")
        await user.sees("Options of greedy", "Counts a row of just two own stones")
        await user.press("tab")
        await user.sees("How long it may think")
