import csv

import pytest

from hackenbush.arena.privacy import shorten_paths
from tests.support.arena import (
    QUICK,
    column,
    job_in_this_process,  # noqa: F401
)
from tests.support.browser import chromium
from tests.support.command import (
    run_json,
)
from tests.support.sample_plugins import plugin_source

pytestmark = pytest.mark.usefixtures("desk", "job_in_this_process")


SCRIPT = "<script>document.title = 'x'</script>"
FORMULA = '=hyperlink("a","b")'


def write_class(folder, *names):
    folder.mkdir()
    for number, name in enumerate(names):
        source = plugin_source(name, f"return Choice(turn.moves[0], {SCRIPT!r})")
        (folder / f"student{number}.py").write_text(source, encoding="utf-8")


def test_the_reports_agree_and_keep_names_as_text(desk):
    write_class(desk / "class", SCRIPT, FORMULA, "club")
    (desk / "own.toml").write_text('[opponents.club]\nstrategy = "exact"')
    reports = "--report", "out/page.html", "--report", "out/table.csv", "--config", "own.toml"
    flags = "--plugin", desk / "class", "--games", 4, *QUICK
    report = run_json("arena", "exact", *flags, *reports)
    assert column(report, "rank") == {"exact": 1, SCRIPT: 2, FORMULA: 2}
    (left_out,) = report["left_out"]
    assert left_out["reason"] == "the name club is already taken by a preset."

    rows = list(csv.DictReader((desk / "out/table.csv").read_text(encoding="utf-8").splitlines()))
    assert [row["name"] for row in rows] == ["exact", SCRIPT, f"'{FORMULA}"]
    assert " ".join(rows[0]) == (
        "rank name wins losses score score_low score_high rating rating_low rating_high "
        "moves chances thrown ungraded faults overruns seconds_per_move "
        "pairs_won pairs_split pairs_lost"
    )
    for key in ("rank", "wins", "rating"):
        assert [int(row[key]) for row in rows] == list(column(report, key).values())

    page = (desk / "out/page.html").read_text(encoding="utf-8")
    assert page.count("it takes a1 and loses") == page.count("<svg") == 2
    assert [text for text in ("<script", " id=", str(desk)) if text in page] == []
    assert "--plugin class" in page.replace("&quot;", "")
    assert "<q><bdi>&lt;script&gt;" in page


def test_the_json_has_the_keys_that_the_manual_lists():
    report = run_json("arena", "greedy", "random", "--games", 2, *QUICK)
    assert " ".join(report) == (
        "games interrupted seed kind stones position played_on balanced_by_estimate standings sprt "
        "left_out terms seconds_per_move overruns"
    )
    assert " ".join(report["terms"]) == (
        "command version python games_per_pair seed kind stones positions no_solver strict "
        "no_learning gauntlet entrants"
    )
    entrant = report["terms"]["entrants"][0]
    assert " ".join(entrant) == "name strategy options seconds source version sha256"
    assert " ".join(report["standings"][0]) == (
        "rank name wins losses score pairs interval rating rating_interval against moves chances "
        "thrown ungraded faults first_fault smallest_throw clean_up_to"
    )


@pytest.mark.parametrize(
    ("text", "published"),
    [
        ("it opened '/srv/ann/class/bob/book.txt'.", "it opened '…/bob/book.txt'."),
        (r"C:\Users\ann\bob\bot.exe is gone", r"…\bob\bot.exe is gone"),
        ("--plugin ~/acme/bots/mine.py ../a/b/c.py", "--plugin …/bots/mine.py …/b/c.py"),
        ("in ○/●/○/● or o/x/o/x", "in ○/●/○/● or o/x/o/x"),
    ],
)
def test_the_page_shortens_a_path_from_anywhere(text, published):
    assert shorten_paths(text) == published


@pytest.mark.external
def test_the_page_fetches_nothing_and_fits_a_phone_and_a_sheet_of_paper(desk):
    write_class(desk / "class", SCRIPT, "w" * 100, "张伟", "שלום\u202e")
    names = SCRIPT, "w" * 100, "张伟", "שלום\u202e", *["greedy"] * 22
    run_json("arena", *names, "--plugin", "class", "--games", 2, *QUICK, "--report", "page.html")
    with chromium() as browser:
        page, requests = browser.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((desk / "page.html").as_uri())
        assert (len(requests), page.title()) == (1, "Hackenbush contest")
        assert page.locator(".standings tbody tr").count() == 26
        for media, width in (("screen", 360), ("print", 680)):  # A4 has 680 between its margins.
            page.emulate_media(media=media)
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") == width
