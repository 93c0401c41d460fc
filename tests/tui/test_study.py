"""The command that replays a mistake, and studying the mistake in the app that it opens."""

import pytest

from hackenbush.tui.app import HackenbushApp
from tests.support.app import User
from tests.support.arena import TINY, column, job_in_this_process  # noqa: F401
from tests.support.command import run, run_json, words_of
from tests.support.sample_plugins import write_plugin

pytestmark = pytest.mark.usefixtures("desk", "job_in_this_process")

ENTRANT = "Old one/mine.py:index=0"
OPTIONS = "@dataclass(frozen=True)\nclass Options:\n    index: int = -1"


@pytest.fixture
def app_of(monkeypatch):
    """The app that a command would have run."""
    apps = []

    def keep(settings, setup, *, seed, **_how):
        apps.append(HackenbushApp(settings.with_value("ui.animation", False, ""), setup, seed=seed))

    def open_with(*arguments):
        assert run(*arguments).exit_code == 0
        return apps.pop()

    monkeypatch.setattr("hackenbush.cli.play.run_app", keep)
    return open_with


async def test_a_replayed_mistake_is_undone_studied_and_mended(desk, app_of):
    write_plugin(desk / "Old one", "mine", "return turn.moves[self.options.index]", body=OPTIONS)
    report = run_json("arena", ENTRANT, "exact", *TINY, "--position", "o/xo")
    mistake = column(report, "smallest_throw")[ENTRANT]
    assert (mistake["position"], mistake["move"]) == ("○/●○", "a1")

    async with app_of(*words_of(mistake["command"])[1:]).run_test() as pilot:
        user = User(pilot)
        await user.sees("took a1")
        await user.press("u")
        await user.sees("Looking back", "○ to move", "space Play")
        await user.press("t")
        await user.sees("Hint: b2 wins.")
        await user.press("x")
        await user.sees("If White takes b2, that leaves 0 and wins.")
        await user.press("escape")
        await user.press("a")
        await user.sees("That leaves -1/2 and throws")
        await user.press("escape")
        write_plugin(desk / "Old one", "mine", "return turn.moves[-1]", body=OPTIONS)
        await user.press("f5", "space")
        await user.sees("took b2")


async def test_a_saved_game_loads_an_entrants_file_only_if_it_is_named_again(desk, app_of):
    write_plugin(desk, "Mine", top="open('ran', 'w').close()")
    run_json("arena", "Mine.py", "greedy", *TINY, "--save", "games")
    (desk / "ran").unlink()
    saved = min((desk / "games").iterdir())

    for flags, said in ([], "Mine.py plays only if"), (["--white", "Mine.py"], "Mine.py wins"):
        async with app_of("--load", saved, *flags).run_test() as pilot:
            user = User(pilot)
            await user.press("u", ".")
            await user.sees(said)
        assert (desk / "ran").exists() == bool(flags)
