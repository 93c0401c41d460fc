"""Follows docs/tutorial.md from an empty folder: saves its files and runs its commands."""

import re
import shlex
from pathlib import Path

from tests.support.authoring import run, run_json

pytest_plugins = ["tests.support.authoring"]

PAGE = Path(__file__).parents[2] / "docs" / "tutorial.md"
BLOCK = re.compile(r'^```(?:console|python title="(.+?)")\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def test_the_tutorial_leads_to_a_win_over_greedy(desk):
    page = PAGE.read_text(encoding="utf-8")
    blocks = BLOCK.findall(page)
    assert 2 * len(blocks) == page.count("```")
    for file, text in blocks:
        if file:
            (desk / file).write_text(text, encoding="utf-8")
            continue
        for session in re.split(r"^\$ hackenbush-tui ", text, flags=re.MULTILINE)[1:]:
            command, _, shown = session.partition("\n")
            result = run(*shlex.split(command))
            assert result.exit_code == 0, result.output
            pattern = ".*".join(map(re.escape, shown.strip().split("...")))
            assert re.fullmatch(pattern, result.stdout.strip(), re.DOTALL), result.stdout

    winner = run_json("arena", "halver", "greedy", "--seed", 1, "--no-solver")["standings"][0]
    assert (winner["name"], winner["thrown"], winner["faults"]) == ("halver", 0, 0)
    assert winner["interval"][0] > 0.75
