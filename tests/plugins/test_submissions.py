"""In a folder of submissions, every file either enters or is named with the reason."""

from dataclasses import replace

import pytest

from hackenbush.config import Settings
from hackenbush.config.file import settings_from
from hackenbush.plugins.discovery import plugins_at
from hackenbush.plugins.names import find_bot
from hackenbush.plugins.submissions import find_submissions, unused_in
from tests.support import sample_plugins
from tests.support.engines import write_engine
from tests.support.sample_plugins import plugin_source, write_plugin


def test_whatever_holds_no_plugin_is_named_with_the_reason(desk):
    expected = {
        "anna.py.txt": "left out: a Python plugin must be a file whose name ends in .py",
        "cy.zip": "left out: it is an archive",
        "dee.engine.toml.txt": "left out: an engine's file must be called",
        "eve.ipynb": "left out: a Python plugin",
        "notes.txt": "passed over: it is no .py file",
        "pat/pat.py": "not imported",
        "quinn/src/quinn.engine.toml": "must be at its top",
        "rae/engine.toml": "NAME.engine.toml",
        "sam.toml": "must be called",
        "test_sam.py": "passed over: it is named as a test",
        "tom/pyproject.toml": "entry-points",
        "una/Bot.java": "it holds no",
    }
    silent = ("_old/a.engine.toml", ".git/config.toml", "games/1.json", "report.html")
    for name in (*expected, *silent):
        (desk / name).parent.mkdir(parents=True, exist_ok=True)
        (desk / name).touch()
    write_engine(desk / "ada", "ada")
    write_engine(desk, "bob")
    assert [plugin.name for plugin in plugins_at(desk)] == ["bob", "ada"]
    found = unused_in(desk, outputs=[desk / "games", desk / "report.html"])
    for unused, (name, words) in zip(found, expected.items(), strict=True):
        assert unused.source.endswith(name.split("/")[0])
        assert words in unused.sentence


def test_an_ending_in_capitals_enters_and_a_readme_is_no_failed_submission(desk):
    write_plugin(desk, "bo").rename("BO.PY")
    write_engine(desk, "cy").rename("CY.Engine.TOML")
    (desk / "README.md").touch()
    found = find_submissions(Settings(plugins=(desk,)).roster)
    assert [bot.name for bot in found.bots] == ["cy", "bo"]
    assert (len(found.unused), found.left_out) == (1, {})


def test_a_submission_may_have_a_bundled_name_but_for_that_of_the_named_opponent(desk):
    impostor = sample_plugins.NAME_TAKEN.write(desk)
    write_plugin(desk, "club")
    found = find_submissions(Settings(plugins=(desk,)).roster, ["greedy"])
    assert [(bot.name, bot.plugin.bundled) for bot in found.bots] == [
        ("greedy", True),
        ("club", False),
    ]
    assert "the name greedy is already taken" in found.left_out[str(impostor)]
    (own,) = find_submissions(Settings(plugins=(impostor,)).roster, ["greedy"]).bots
    assert own.plugin.file == impostor


@pytest.mark.parametrize("name", ["zoe", "Zoe "])
def test_a_copy_of_a_classmates_file_does_not_take_her_name(desk, name):
    copy = desk / "adam.py"
    copy.write_text(plugin_source(name))
    own = write_plugin(desk, "zoe")
    roster = Settings(plugins=(desk,)).roster
    found = find_submissions(roster)
    assert ([bot.plugin.file for bot in found.bots], list(found.left_out)) == ([own], [str(copy)])
    assert find_bot("zoe", roster).plugin.file == own


def test_a_submission_with_the_name_of_a_users_preset_is_left_out(desk):
    file = write_plugin(desk, "sparring")
    settings = settings_from(b'[opponents.sparring]\nstrategy = "exact"')
    found = find_submissions(replace(settings, plugins=(desk,)).roster)
    assert (found.bots, list(found.left_out)) == ([], [str(file)])
