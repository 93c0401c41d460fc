import subprocess
import sys

import pytest

from hackenbush.config import paths
from tests.support import sample_plugins
from tests.support.command import run, run_json
from tests.support.engines import write_engine
from tests.support.sample_plugins import write_plugin

pytestmark = pytest.mark.usefixtures("desk")


def test_list_shows_strategies_and_broken_plugins(desk):
    for sample in (
        sample_plugins.AT_IMPORT[0],
        sample_plugins.BAD_OPTION,
        sample_plugins.NAME_IN_MARKUP,
    ):
        sample.write(paths.plugin_folder())
    entries = {entry["name"]: entry for entry in run_json("plugins", "list")}
    assert (entries["greedy"]["source"], entries["greedy"]["error"]) == ("hackenbush-tui", None)
    assert "SyntaxError" in entries["typo"]["error"]
    assert entries["typo"].keys() == entries["greedy"].keys()
    assert entries["fussy"]["options"] == [
        {"name": "depth", "type": "int", "default": 2, "description": ""}
    ]
    assert entries["exact"]["options"][0]["description"].startswith("The chance, from 0 to 1")
    shown = run("plugins", "list").stdout
    assert "option slip: float = 0.0\n        The chance, from 0 to 1" in shown
    for words in ("depth: int = 2", "preset club", "Broken: ", sample_plugins.MARKUP_AS_TEXT):
        assert words in shown


def test_a_new_package_passes_its_own_tests_and_the_check(desk):
    assert run("plugins", "new", "my-bot").exit_code == 0
    plain_pytest = [sys.executable, "-m", "pytest", "--disable-plugin-autoload"]
    done = subprocess.run(plain_pytest, cwd="my-bot", capture_output=True, text=True)
    assert "3 passed" in done.stdout
    result = run("plugins", "check", "./my-bot")
    assert (result.exit_code, "Remark" in result.stdout) == (0, False)
    assert all(f"ok  {kind}" in result.stdout for kind in ("rows", "trees", "graphs", "neutral"))


@pytest.mark.parametrize("name", ["../up", "9lives", "a b", "", "greedy", "tui", "Human"])
def test_new_refuses_a_bad_name(name, desk):
    assert run("plugins", "new", name).exit_code == 2
    assert not list(desk.iterdir())


def test_new_overwrites_nothing(desk):
    (desk / "mine").mkdir()
    (desk / "mine.py").write_text("precious")
    assert run("plugins", "new", "mine").exit_code == 2
    assert run("plugins", "new", "mine", "--single-file").exit_code == 2
    assert ((desk / "mine.py").read_text(), list((desk / "mine").iterdir())) == ("precious", [])


def test_check_takes_a_preset(desk):
    (desk / "config.toml").write_text('[opponents.sloppy]\nstrategy = "exact"\nslip = 1.0')
    result = run("plugins", "check", "sloppy", "--config", "config.toml")
    assert result.exit_code == 0
    assert "Its smallest mistake" in result.stdout


def test_check_shows_the_position_and_the_authors_traceback(desk):
    choose = "assert turn.position.moves(turn.player.opponent), 'alone'\nreturn turn.moves[0]"
    result = run("plugins", "check", write_plugin(desk, "lonely", choose))
    assert result.exit_code == 1
    assert 'lonely.py", line 16, in choose' in result.stdout
    position, side = (result.stdout.split("hackenbush-tui move ")[1].split()[n] for n in (0, 4))
    assert {"white": "●", "black": "○"}[side] not in position


def test_check_only_remarks_on_a_hook_that_does_not_exist(desk):
    top = """
        @hookimpl
        def hackenbush_stratgies(): pass

        @hookimpl(optionalhook=True)
        def hackenbush_of_the_future(): pass
    """
    result = run("plugins", "check", write_plugin(desk, "extra", top=top, body="plays = {'rows'}"))
    assert (result.exit_code, result.stdout.count("Remark")) == (0, 1)
    assert "hackenbush_stratgies, but there is no such hook" in result.stdout
    assert "Did you mean hackenbush_strategies?" in " ".join(result.stdout.split())


@pytest.mark.parametrize(
    "rng",
    # Like a memory address, the second is constant within a process, but it is sure to change.
    ["random", "random.Random(f'{os.getpid()} {turn.position.key}')"],
)
def test_check_only_remarks_on_a_strategy_that_does_not_repeat(rng, desk):
    choose = f"import random; return {rng}.choice(turn.moves)"
    result = run("plugins", "check", write_plugin(desk, "loose", choose, body="plays = {'rows'}"))
    assert result.exit_code == 0
    assert "does not repeat" in result.stdout
    assert "trees" not in result.stdout


@pytest.mark.parametrize("command", ["check", "install"])
def test_a_broken_file_neither_passes_nor_installs(command, desk):
    sample = sample_plugins.AT_IMPORT[0]
    result = run("plugins", command, sample.write(desk))
    assert result.exit_code == 1
    assert all(word in result.output for word in sample.words)
    assert not paths.plugin_folder().exists()


def test_a_file_is_installed_replaced_and_removed_without_loss(desk):
    versions = []
    for index in (0, 1):
        file = write_plugin(desk, "mine", f"return turn.moves[{index}]").rename("homework.py")
        versions.append(file.read_text())
        assert run("plugins", "install", file).exit_code == 0
        file.unlink()
    assert run_json("move", "oo", "--strategy", "mine", "--player", "white")["move"] == "a2"
    assert run("plugins", "uninstall", "mine").exit_code == 0
    assert not list(paths.plugin_folder().iterdir())
    assert sorted(file.read_text() for file in paths.data_folder().rglob("*.py")) == versions
    for name in ("mine", "greedy"):
        assert run("plugins", "uninstall", name).exit_code == 2


def test_a_plugin_that_waits_for_an_option_is_added_but_not_called_installed(desk):
    write_plugin(desk, "mine", body="@dataclass\nclass Options:\n    book: str")
    result = run("plugins", "install", "mine.py")
    assert (result.exit_code, result.stdout.split()[0]) == (0, "Added")
    assert "mine cannot play yet" in result.stderr
    assert (paths.plugin_folder() / "mine.py").exists()


def test_an_engine_is_installed_without_its_program_and_plays_from_anywhere(desk):
    keys = 'description = "Takes the first."\nplays = ["rows"]'
    file = write_engine(desk / "work", "bot", "say('move', mine[-1], 'From afar.')", keys=keys)
    assert "Installed" in run("plugins", "install", file).stdout
    assert [copy.name for copy in paths.plugin_folder().iterdir()] == ["bot.engine.toml"]
    entry = {entry["name"]: entry for entry in run_json("plugins", "list")}["bot"]
    assert (entry["description"], entry["plays"]) == ("Takes the first.", ["rows"])
    reply = run_json("move", "oo", "--strategy", "bot", "--player", "white")
    assert reply == {"move": "a2", "comment": "From afar."}
    assert run("plugins", "uninstall", "work/bot.engine.toml").exit_code == 0
    assert (list(paths.plugin_folder().iterdir()), file.exists()) == ([], True)


@pytest.mark.slow
def test_an_engine_passes_the_check_and_enters_the_arena(desk):
    write_engine(desk, "bot", keys='plays = ["rows"]')
    result = run("plugins", "check", "bot.engine.toml")
    assert (result.exit_code, "Remark" in result.stdout) == (0, False)
    standings = run_json("arena", "greedy", "--plugin", desk, "--games", 4)["standings"]
    assert {row["name"]: row["faults"] for row in standings} == {"bot": 0, "greedy": 0}


def test_an_engine_that_cannot_move_is_not_installed(desk):
    result = run("plugins", "install", write_engine(desk, "bot", "say('move z9')"))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "← move z9" in result.stderr
    assert not list(paths.plugin_folder().iterdir())


def test_a_file_whose_copy_cannot_move_leaves_the_installed_one_in_place(desk):
    installed = write_plugin(paths.plugin_folder(), "mine")
    before = installed.read_bytes()
    (desk / "weights.txt").touch()
    choose = "open(os.path.dirname(__file__) + '/weights.txt')\nreturn turn.moves[0]"
    result = run("plugins", "install", write_plugin(desk, "mine", choose))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "FileNotFoundError" in result.stderr
    assert installed.read_bytes() == before
