"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

from hackenbush.config import paths
from hackenbush.config.file import settings_from
from hackenbush.config.settings import DEFAULT_KEYS
from hackenbush.course.bookmark_store import BookmarkStore
from hackenbush.learning import FEATURES
from hackenbush.play.saved_game import load_game
from tests.support.command import follow, run_json

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FILE_OR_COMMANDS = re.compile(r'(?ms)^```(?:console|\w+ title="([^"]+)")\n(.*?)^```$')


def blocks(page, kind):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```{kind}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def pages_with(kind):
    pages = [page for page in PAGES if blocks(page, kind)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.stem)


@pages_with("pycon")
def test_python_sessions(page):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, "", 0
    )
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert tried > failed == 0


@pages_with("console")
def test_commands(page, desk):
    """Follow a page from an empty folder: save the files that it shows, and run its commands."""
    for file, text in FILE_OR_COMMANDS.findall(page.read_text(encoding="utf-8")):
        if file:
            (desk / file).write_text(text, encoding="utf-8")
        else:
            follow(text)


def test_the_tutorials_rule_is_perfect_on_rows(desk):
    *_earlier, code = blocks(ROOT / "docs/ai.md", 'python title="mine.py"')
    (desk / "mine.py").write_text(code, encoding="utf-8")
    contest = run_json("arena", "mine", "greedy", "--plugin", "mine.py", "--seed", 1, "--no-solver")
    winner = contest["standings"][0]
    assert (winner["name"], winner["thrown"], winner["faults"]) == ("mine", 0, 0)
    assert winner["interval"][0] > 0.75


def test_the_tutorials_search_is_perfect_on_small_graphs_and_its_better_guess_is_better(desk):
    page = ROOT / "docs/ai.md"
    (search,) = blocks(page, 'python title="search.py"')
    (guess,) = [code for code in blocks(page, "python") if code.startswith("def guess")]
    (desk / "search.py").write_text(search, encoding="utf-8")
    (desk / "better.py").write_text(search + guess, encoding="utf-8")
    small = ["--kind", "neutral", "--stones", 8, "--games", 10, "--no-solver"]
    for standing in run_json("arena", "search.py", "exact", *small)["standings"]:
        assert (standing["wins"], standing["thrown"], standing["faults"]) == (5, 0, 0)
    # In so little time both only guess, so the games do not depend on the machine.
    quick = ["--kind", "grids", "--stones", 24, "--seconds", 0.005, "--sprt", "0,100"]
    assert run_json("arena", "better.py", "search.py", *quick)["sprt"]["verdict"] == "better"


def test_every_feature_is_described():
    text = (ROOT / "docs/learning.md").read_text(encoding="utf-8")
    names = {name.removeprefix("lower_").removeprefix("upper_") for name in FEATURES}
    described = set()
    for name in re.findall(r"`([\w*]+)`", text):
        described |= {name.replace("*", "mine"), name.replace("*", "theirs")}
    assert names - described == set()


def test_the_samples_of_files():
    (config,) = blocks(ROOT / "docs/reference.md", "toml")
    settings = settings_from(config.encode())
    assert (settings.keys["quit"], settings.roster.preset("sparring").seconds) == ((), 2)
    game, bookmark = blocks(ROOT / "docs/reference.md", "json")
    assert load_game(game.encode()).game.ply == 2
    paths.bookmarks_folder().mkdir(parents=True)
    (paths.bookmarks_folder() / "last.json").write_text(bookmark)
    (stage,) = BookmarkStore().last_screens(pytest.fail)
    assert (stage.index, stage.state) == (0, "begun")


def test_every_binding_is_described():
    text = (ROOT / "docs/playing.md").read_text(encoding="utf-8")
    assert [binding for binding in DEFAULT_KEYS if f"`{binding}`" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
