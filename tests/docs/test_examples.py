"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

from hackenbush.config.file import settings_from
from hackenbush.config.settings import DEFAULT_KEYS
from hackenbush.play.saved_game import load_game
from tests.support.command import follow

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, kind):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```{kind}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def pages_with(kind):
    # The tutorial's commands need its files, and have a test of their own.
    pages = [page for page in PAGES if blocks(page, kind) and page.stem != "tutorial"]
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
    for block in blocks(page, "toml"):
        if named := re.match(r"# (\S+\.toml)\n", block):
            (desk / named[1]).write_text(block, encoding="utf-8")
    for block in blocks(page, "console"):
        follow(block)


def test_the_samples_of_files():
    configs = [settings_from(text.encode()) for text in blocks(ROOT / "docs/config.md", "toml")]
    assert (configs[0].keys["quit"], configs[1].presets["sparring"].seconds) == ((), 2)
    (game,) = blocks(ROOT / "docs/saved-games.md", "json")
    assert load_game(game.encode()).game.ply == 2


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
