import csv
import io

import pytest

from hackenbush.config import paths
from hackenbush.course.lessons import COURSE
from hackenbush.course.progress import Progress
from tests.support.command import refusal, run, run_json
from tests.support.records import miss_every


def record(path):
    progress = Progress(path, pytest.fail)
    progress.finish_lesson("rules")
    progress.finish_lesson("zero", hinted=True)
    progress.finish_lesson("file:week 1", hinted=True)
    progress.win_stage("tip", 2)
    progress.try_rated("7", 1200, solved=True)
    progress.finish_game("1", "exact", won=False)
    return progress


def test_your_own_record():
    assert "· 1. The rules" in run("progress").stdout
    rating = round(record(paths.progress_file()).rating)
    shown = run("progress").stdout
    assert all(text in shown for text in ("✓ 1. The rules", "h 3. Zero", "h week 1", "1/28"))
    assert run_json("progress") == [
        {
            "name": "you",
            "stages": 1,
            "stars": 2,
            "rating": rating,
            "puzzles_solved": 1,
            "puzzles_tried": 1,
            "practice_solved": 0,
            "practice_tried": 0,
            "best_streak": 0,
            "wins": 0,
            "losses": 1,
            "weakest_kind": None,
            "game_rating": None,
            "lessons": {"rules": "done", "zero": "hinted", "file:week 1": "hinted"},
        }
    ]


def test_the_game_rating_counts_an_unfinished_game_as_lost(desk):
    Progress(paths.progress_file(), pytest.fail).begin_rated_game("1", 1000)
    assert "Game rating  920" in run("progress").stdout
    assert run_json("progress")[0]["game_rating"] == 920
    sheet = run("progress", paths.progress_file(), "--csv").stdout
    assert next(csv.DictReader(io.StringIO(sheet)))["game_rating"] == "920"


def test_a_weakness_is_named_with_its_lesson(desk):
    miss_every("trees")
    number = COURSE.index("trees") + 1
    assert f"trees (see lesson {number})" in run("progress").stdout
    assert run_json("progress")[0]["weakest_kind"] == "trees"
    assert "trees" in run("progress", paths.progress_file()).stdout


def test_doing_a_lesson_again_without_hints_clears_its_mark_for_good(desk):
    progress = record(desk / "a.jsonl")
    progress.finish_lesson("zero")
    progress.finish_lesson("zero", hinted=True)
    progress.finish_lesson("rules", hinted=True)
    lessons = run_json("progress", "a.jsonl")[0]["lessons"]
    assert (lessons["zero"], lessons["rules"]) == ("done", "done")


def test_an_export_replaces_only_an_earlier_one(desk):
    assert "no record to export" in refusal("progress", "--export", "李")
    progress = record(paths.progress_file())
    run("progress", "--export", "李")
    progress.finish_lesson("half")
    assert run("progress", "--export", "李.jsonl").exit_code == 0
    assert run_json("progress", "李.jsonl") == [run_json("progress")[0] | {"name": "李"}]
    (desk / "other.jsonl").write_text("precious")
    assert "holds something else" in refusal("progress", "--export", "other")
    assert "Cannot write" in refusal("progress", "--export", "no/folder")


def test_a_class_as_a_table_and_a_sheet(desk):
    record(desk / "=1+1.jsonl")
    text = '{"version": 1, "lesson": "counting"}\r\n{"version": 1, "les'
    (desk / "[b]utf16.jsonl").write_text(text, encoding="utf-16")
    files = ["=1+1.jsonl", "[b]utf16.jsonl"]
    result = run("progress", *files)
    assert "lines that could not be read: 1" in result.stderr
    rows = [line.split() for line in result.stdout.splitlines() if "/28" in line]
    assert [(row[0], row[8], row[-1]) for row in rows] == [
        ("=1+1", "✓·h··", "h"),
        ("[b]utf16", "·✓···", "·"),
    ]
    one, other = csv.DictReader(io.StringIO(run("progress", *files, "--csv").stdout))
    assert (one["name"], one["zero"], one["file:week 1"]) == ("'=1+1", "hinted", "hinted")
    assert (other["counting"], other["rules"], other["rating"]) == ("done", "", "")


def test_a_bad_file_is_named_and_holds_up_no_other(desk):
    record(desk / "a" / "progress.jsonl")
    record(desk / "b" / "progress.jsonl")
    (desk / "essay.docx").write_bytes(b"PK\x03\x04\0\xff")
    files = [desk / name for name in ("a/progress.jsonl", "essay.docx", "gone", "b/progress.jsonl")]
    result = run("progress", *files, "--csv")
    assert result.exit_code == 2
    names = [row["name"] for row in csv.DictReader(io.StringIO(result.stdout))]
    assert names == [str(files[0]), str(files[3])]
    assert "essay.docx: This is no record" in result.stderr
    assert "Cannot read" in result.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf\r\n \r\n", "is empty"),
        (b'{"format": "hackenbush-game", "version": 1, "moves": []}', "no record"),
        (b'{"version": 2, "lesson": "half"}', "no record"),
    ],
)
def test_a_file_without_an_entry_is_not_printed_as_zeros(desk, content, cause):
    (desk / "bo.jsonl").write_bytes(content)
    result = run("progress", "bo.jsonl")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "bo.jsonl" in result.stderr
    assert cause in result.stderr


def test_nor_is_ones_own_if_it_is_unreadable():
    paths.progress_file().parent.mkdir(parents=True)
    paths.progress_file().write_text('{"version": 2, "lesson": "half"}')
    assert "no record that this release can read" in refusal("progress")


@pytest.mark.parametrize("tear", [b"\0" * 4096, b"\0" * 7, b"\xff\xfe"])
def test_a_record_that_a_crash_tore_is_handed_in_with_all_its_entries(desk, tear):
    progress = record(paths.progress_file())
    with paths.progress_file().open("ab") as log:
        log.write(b"\n" + tear)
    progress.finish_lesson("half")
    run("progress", "--export", "bo")
    assert run_json("progress", "bo.jsonl") == [run_json("progress")[0] | {"name": "bo"}]
