import errno
import html
import re
import sys
from itertools import islice
from time import monotonic, sleep

import pytest

from hackenbush import OutOfTimeError, Player, parse, winning_moves
from hackenbush.analysis.explain import UNSOLVED
from hackenbush.course.worksheet import exercises
from hackenbush.course.worksheet.exercises import Exercise, answer, near_rating, of_level
from hackenbush.solver import TimedSolver
from tests.support.browser import chromium
from tests.support.command import refusal, run, run_json
from tests.support.paper import grey_rows, page_texts, pdflatex

TITLE = r"Week <b>2</b> & \input{secret} $5 ~^_ 100% --- sheet #3"
# Short, tall, wide, with long working, with curves, and with nothing.
MIXED = ["oxx/xo", "ox" * 18, "/".join(["oxe"] * 12), "flowers", "eeoo/exx/exx", "house", "empty"]


def sheet(*arguments, stdin=None):
    result = run("worksheet", *arguments, "-o", "-", stdin=stdin)
    assert result.exit_code == 0, result.output
    return result.stdout_bytes.decode()


def own(text, *arguments):
    return sheet("--file", "-", *arguments, stdin=text)


def texts(document, tag):
    """The text of each such element, with fractions as 1/2."""
    found = re.findall(rf"(?s)<{tag}\b[^>]*>(.*?)</{tag}>", document)
    bare = (re.sub("<.*?>", "", code.replace("</span><span>", "/")) for code in found)
    return [html.unescape(text).replace("\xa0", " ") for text in bare]


@pytest.mark.parametrize("source", [("--level", 2), ("--rating", 900)])
def test_a_seed_repeats_a_sheet(source):
    one, again, other = (sheet(*source, "--count", 3, "--seed", seed) for seed in (7, 7, 8))
    assert one == again
    assert texts(one, "section")[0] != texts(other, "section")[0]
    assert len(texts(one, "article")) == 6


def test_a_random_seed_is_told_to_the_teacher_and_not_to_the_student():
    result = run("worksheet", "--count", 2, "-o", "-")
    seed = re.search(r"--seed (\d+)", result.stderr)[1]
    assert sheet("--count", 2, "--seed", seed) == result.stdout_bytes.decode()
    assert [f"--seed {seed}" in part for part in texts(result.stdout, "section")] == [False, True]


@pytest.mark.parametrize(("source", "argument"), [(of_level, 1), (near_rating, 4000)])
def test_puzzles_differ_and_the_key_has_their_only_winning_move(source, argument):
    chosen = list(islice(source(argument, 3), 12))
    assert len({exercise.position.key for exercise in chosen}) == 12
    for exercise in chosen[:4]:
        (stone,) = winning_moves(exercise.position, exercise.player)
        found = answer(exercise, 60)
        assert found.winning == [stone]
        assert f"takes {stone.name}," in str(found.result)
        losing = re.findall(r"([a-z]\d+)\xa0", str(found.conclusion[-1]))
        assert losing == [s.name for s in exercise.position.moves(exercise.player) if s != stone]


@pytest.mark.slow
def test_the_smallest_level_has_enough_puzzles_for_the_longest_sheet():
    keys = {exercise.position.key for exercise in of_level(1, 1)}
    assert len(keys) == exercises.MAX_EXERCISES


def test_the_key_works_out_a_teachers_position():
    document = own("oxx/xo\n")
    assert texts(document, "h2") == [
        "1. Find the value. Who wins, and with which first move?",
        "1. The value is −1/4. Black wins, whoever starts.",
    ]
    first, second, conclusion = texts(document, "dd")
    assert first.startswith("○●● = 1 − 1/2 − 1/4 = 1/4")
    assert second.startswith("●○ = −1 + 1/2 = −1/2")
    assert "1/4 − 1/2 = −1/4" in conclusion
    assert conclusion.endswith("no first move that wins.Black's first moves that win: a3 (0).")
    assert texts(document, "text") == ["a1", "a2", "a3", "b1", "b2"] * 2


def test_only_the_key_marks_moves_and_no_label_gives_a_value_away():
    questions, key = own("value(5/8) - ox\nzero").split('id="key"')
    assert not re.search("5/8|zero", questions)
    boxes = [part.count('stroke-width="1.5"') for part in (questions, key)]
    assert boxes == [0, len(winning_moves(parse("oxox/xo"), Player.WHITE))]


def test_the_key_goes_to_a_file_of_its_own_or_nowhere(desk):
    flags = "--level", 2, "--count", 2, "--seed", 7
    questions, key = texts(sheet(*flags), "section")
    handout = sheet(*flags, "--key", "key.html")
    assert handout == sheet(*flags, "--no-key")
    assert texts(handout, "section") == [questions]
    assert not re.search('--seed|takes|stroke-width="1.5"', handout)
    key_file = (desk / "key.html").read_text("utf-8")
    assert texts(key_file, "section") == [key]
    assert texts(key_file, "title") == ["Answer key: Hackenbush exercises"]


def test_each_file_has_the_format_of_its_own_name(desk):
    assert run("worksheet", "--count", 1, "-o", "a.tex", "--key", "key.html").exit_code == 0
    handout = (desk / "a.tex").read_text("utf-8")
    assert (r"\begin{exercise}" in handout, r"\begin{answer}" in handout) == (True, False)
    assert (desk / "key.html").read_text("utf-8").startswith("<!DOCTYPE html>")


def test_without_a_key_nothing_needs_solving(monkeypatch):
    monkeypatch.delattr(TimedSolver, "value")
    assert len(texts(own("house", "--no-key"), "article")) == 1


def test_a_full_disk_leaves_the_old_files(desk, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    for name in ("old.html", "key.html"):
        (desk / name).write_text("last week's")
    monkeypatch.setattr("os.fsync", full)
    for flags in ([], ["--key", "key.html"]):
        assert "No space left" in refusal("worksheet", "--count", 1, "-o", "old.html", *flags)
        assert [path.read_text() for path in desk.iterdir()] == ["last week's"] * 2


@pytest.mark.parametrize(
    ("refused", "kept"), [("old.html", ["key.html", "old.html"]), ("key.html", ["key.html"])]
)
def test_a_new_key_never_stands_beside_an_old_sheet(desk, monkeypatch, refused, kept):
    def write(path, text):
        if path.name == refused:
            raise OSError(errno.EBUSY, "It is in use")
        path.write_text(text, encoding="utf-8")

    for name in ("old.html", "key.html"):
        (desk / name).write_text("last week's")
    monkeypatch.setattr("hackenbush.cli.output_file.write_atomically", write)
    result = run("worksheet", "--count", 1, "-o", "old.html", "--key", "key.html")
    assert (result.exit_code, f"Cannot write {refused}" in result.stderr) == (2, True)
    old = [path.name for path in desk.iterdir() if path.read_bytes() == b"last week's"]
    assert sorted(old) == kept
    assert ("written without its key" in result.stderr) == ("old.html" not in kept)


def test_a_read_only_key_is_refused_before_the_sheet_is_written(desk, monkeypatch):
    (desk / "key.html").touch()
    # Permissions would not stop root.
    monkeypatch.setattr("os.access", lambda path, _mode: "key.html" not in str(path))
    assert "read-only" in refusal("worksheet", "--count", 1, "-o", "a.html", "--key", "key.html")
    assert not (desk / "a.html").exists()


def test_a_log_shows_how_far_a_long_sheet_has_got(monkeypatch):
    def until_logged(exercise, seconds):
        deadline = monotonic() + 30
        while b"Exercises" not in sys.stderr.buffer.getvalue() and monotonic() < deadline:
            sleep(0.01)
        return answer(exercise, seconds)

    monkeypatch.setattr("hackenbush.cli.progress_bar._SECONDS_BEFORE_LINE", 0.01)
    monkeypatch.setattr("hackenbush.course.worksheet.pages.answer", until_logged)
    assert "Exercises: 0 of 2" in run("worksheet", "--count", 2, "-o", "-").stderr


def test_an_estimate_is_called_one():
    assert ["estimate" in own(text) for text in ("eeoo/exx/exx/exx", "ox")] == [True, False]


def test_a_file_is_read_as_solve_each_reads_it():
    text = "My sheet\n=====\n\n# a remark\nhalves\noxox - value(1/2)\nfloor 1 white / 1 1 black\n"
    rows = run_json("solve", "--each", "--ground", "floor", "-", stdin=text)
    headings = texts(own(text, "--ground", "floor"), "h2")[3:]
    assert [h.split()[4] for h in headings] == [row["value"] + "." for row in rows]
    bad = "ox\no?x\n"
    error = refusal("solve", "--each", "-", stdin=bad)
    assert refusal("worksheet", "--file", "-", "-o", "-", stdin=bad) == error


def test_count_takes_the_first_lines_and_a_seed_shuffles_them():
    def values(*arguments):
        headings = texts(own("\n".join("o" * n for n in range(1, 7)), *arguments), "h2")
        return [int(h.split()[4][0]) for h in headings[len(headings) // 2 :]]

    assert values("--count", 2) == [1, 2]
    assert sorted(values("--seed", 1)) == values() != values("--seed", 1)
    assert values("--seed", 1, "--count", 3) == values("--seed", 1)[:3]


def test_titles_stay_text_and_comments_stay_private():
    text = f"{TITLE} # private\n第二周：请在周五前交。\nox # private\n"
    result = run("worksheet", "--file", "-", "-o", "-", stdin=text.encode())
    document = result.stdout_bytes.decode()
    assert texts(document, "h1") == [TITLE, f"Answer key: {TITLE}"]
    assert "第二周：请在周五前交。" in texts(document, "p")
    assert "private" not in document
    assert [note.split(": ")[1] for note in result.stderr.splitlines()] == [
        "read as words, and not as a position"
    ] * 2
    assert texts(own(text.encode(), "--title", "Quiz {0}"), "h1")[1] == "Answer key: Quiz {0}"


def test_the_language_and_the_colours_come_from_flags_or_the_config(tmp_path):
    plain, coloured = own("oxe"), own("oxe", "--colors", "textbook")
    assert set(re.findall(r'stroke="(#\w+)"', plain)) == {"#000000", "#ffffff"}
    assert len(set(re.findall(r'stroke="(#\w+)"', coloured))) == 5
    assert not re.search("(?i)blue|red|green", "".join(texts(plain, "section")))
    assert not re.search("(?i)white|black|neutral", "".join(texts(coloured, "section")))

    config = tmp_path / "config.toml"
    config.write_text('[ui]\nlanguage = "zh"\ncolors = "textbook"')
    chinese = own("ox", "--config", config)
    assert chinese == own("ox", "--lang", "zh", "--colors", "textbook")
    assert texts(chinese, "h2")[1] == "1. 值是 1/2。无论谁先走，蓝胜。"
    assert '<html lang="zh">' in chinese


def test_latex_asks_for_xelatex_only_if_it_needs_it(desk):
    def written(*arguments):
        result = run("worksheet", "--file", "-", *arguments, "-o", "a.tex", stdin="oxe/eo")
        return "xelatex" in result.stderr, "{ctex}" in (desk / "a.tex").read_text("utf-8")

    assert written("--title", "Erdős’s “Übung”") == (False, False)
    assert written("--title", "Задачи") == (True, False)
    assert written("--lang", "zh") == (True, True)


def test_an_unsolved_position_stops_the_sheet(desk, monkeypatch):
    def only_rows(solver, position):
        if len(position.stones) > 2:
            raise OutOfTimeError("Out of time.")
        return value(solver, position)

    value = TimedSolver.value
    monkeypatch.setattr(TimedSolver, "value", only_rows)
    (desk / "a.html").write_text("last week's")
    result = run("worksheet", "--file", "-", "--seconds", 2, "-o", "a.html", stdin="ox\n\nhouse")
    assert result.exit_code == 3
    assert "line 3 could not be solved in 2 s" in result.stderr
    assert (desk / "a.html").read_text() == "last week's"


def test_the_key_admits_to_missing_working(monkeypatch):
    assert answer(Exercise(parse("ox")), 60).is_complete
    monkeypatch.setattr(exercises, "explain", lambda *_: [UNSOLVED])
    result = run("worksheet", "--file", "-", "-o", "-", stdin="ox")
    assert (result.exit_code, "the working of line 1" in result.stderr) == (3, True)
    assert texts(result.stdout, "dd")[0] == str(UNSOLVED)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--level 1 --rating 900 -o a.html", "only one of"),
        ("--ground x -o a.html", "--ground is for"),
        ("--key k.html --no-key -o a.html", "only one of"),
        ("--key ./A.html -o a.html", "need different files"),
        ("--key - -o -", "need different files"),
        ("--key missing/k.html -o a.html", "its folder does not exist"),
        ("--file week --key week -o a.html", "Choose another --key"),
        ("-o a.pdf", "should end in .html or .tex"),
        ("--file missing -o a.html", "Cannot read missing"),
        ("--file week -o week", "is the file to read"),
        ("--file week --count 3 -o a.html", "has only 2"),
        ("--file week -o a.html", "line 2 is too large for a page"),
    ],
)
def test_a_mistake_is_explained_and_nothing_is_written(desk, arguments, cause):
    (desk / "week").write_text("ox\n" + "ox" * 40)
    assert cause in refusal("worksheet", *arguments.split())
    assert [path.name for path in desk.iterdir()] == ["week"]


def assert_fit_to_hand_out(pdf):
    pages = [page.removeprefix(f"{n} ") for n, page in enumerate(page_texts(pdf), 1)]
    key = next(n for n, page in enumerate(pages) if "Answer key" in page)
    assert pages[key].startswith("Answer key")
    assert "value is 0" not in " ".join(pages[:key])
    numbers = []
    for number, page in enumerate(pages[:key], 1):
        above, *rest = re.split(r"(\d+)\. Find the value", page)
        assert number == 1 or not above
        numbers += map(int, rest[::2])
        # Each figure is on its question's page, with room to write.
        drawn = [n for n in rest[::2] if MIXED[int(n) - 1] != "empty"]
        assert len(re.findall(r"a1(?!\d)", page)) == len(drawn)
        rows = grey_rows(pdf, number, 100)
        ruled = "".join("-" if re.search(rb"[\x60-\xf0]{200}", row) else " " for row in rows)
        assert len(ruled.split()) >= 6 * len(rest[::2])
    assert numbers == list(range(1, len(MIXED) + 1))
    assert len(re.findall(r"\d\. The value is", " ".join(pages[key:]))) == len(MIXED)
    return pages


@pytest.mark.external
def test_the_html_prints(desk):
    text = "\n".join([TITLE + " <script>document.title = 1</script>", *MIXED])
    assert run("worksheet", "--file", "-", "-o", "a.html", stdin=text).exit_code == 0
    with chromium() as browser:
        page, requests = browser.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((desk / "a.html").as_uri())
        assert requests == [(desk / "a.html").as_uri()]
        assert page.title() == page.inner_text("h1") == text.split("\n")[0]
        for paper in ("A4", "Letter"):
            page.pdf(path=desk / "a.pdf", format=paper)
            assert_fit_to_hand_out(desk / "a.pdf")


@pytest.mark.external
def test_the_latex_compiles(desk):
    text = "\n".join([TITLE, *MIXED])
    run("worksheet", "--file", "-", "--colors", "textbook", "-o", "a.tex", stdin=text)
    pages = assert_fit_to_hand_out(pdflatex(desk / "a.tex"))
    assert pages[0].startswith(r"Week <b>2</b> & \input{secret} $5 ~^_ 100% --- sheet #3")


@pytest.mark.external
def test_the_exercises_and_the_key_compile_apart(desk):
    run("worksheet", "--file", "-", "-o", "a.tex", "--key", "key.tex", stdin="oxx/xo")
    (questions,) = page_texts(pdflatex(desk / "a.tex"))
    (key,) = page_texts(pdflatex(desk / "key.tex"))
    assert ("Find the value" in questions, "The value is" in questions) == (True, False)
    assert key.startswith("Answer key")


@pytest.mark.external
def test_pdflatex_compiles_whatever_the_text_holds(desk):
    codes = [*range(1, 0x250), *range(0x2000, 0x2300), *range(0x25A0, 0x2610), 0xFFFF, 0x1F600]
    title = " ".join(map(chr, codes)) + " ^^M \ud800 e\u0301 \u0301"
    flags = "--level", 5, "--count", 2, "--seed", 1, "--lang", "zh", "--title", title
    assert run("worksheet", *flags, "-o", "a.tex").exit_code == 0
    assert "--level 5 --count 2 --seed 1" in " ".join(page_texts(pdflatex(desk / "a.tex")))


def test_a_missing_file_is_not_blamed_on_the_output(desk):
    (desk / "old.html").touch()
    assert "Cannot read" in refusal("worksheet", "--file", "gone.txt", "-o", "old.html")
