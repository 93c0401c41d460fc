"""Follows docs/tutorial.md from an empty folder: saves its files and runs its commands."""

import re
from pathlib import Path

from tests.support.command import follow, run_json

PAGE = Path(__file__).parents[2] / "docs" / "tutorial.md"
BLOCK = re.compile(r'^```(?:console|python title="(.+?)")\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def test_the_tutorial_leads_to_a_win_over_greedy(desk):
    page = PAGE.read_text(encoding="utf-8")
    blocks = BLOCK.findall(page)
    assert 2 * (len(blocks) + page.count("```sh")) == page.count("```")
    for file, text in blocks:
        if file:
            (desk / file).write_text(text, encoding="utf-8")
        else:
            follow(text)

    winner = run_json("arena", "halver", "greedy", "--seed", 1, "--no-solver")["standings"][0]
    assert (winner["name"], winner["thrown"], winner["faults"]) == ("halver", 0, 0)
    assert winner["interval"][0] > 0.75
