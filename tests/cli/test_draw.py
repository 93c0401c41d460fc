import errno
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from hackenbush import OutOfTimeError, parse, solver
from hackenbush.values import number
from tests.support.command import run
from tests.support.paper import grey_rows, page_texts, pdflatex

PROJECT = Path(__file__).parents[2]


def draw(*args, **how):
    return run("draw", *args, **how)


def words(figure):
    return [text.text for text in ElementTree.fromstring(figure).findall(".//{*}text")]


def test_a_figure_goes_to_a_file_or_to_standard_output(tmp_path):
    path = tmp_path / "row.svg"
    assert draw("ox", "--labels", "--output", path).exit_code == 0
    assert words(path.read_bytes()) == ["a1", "a2"]
    assert draw("-", "--labels", "--output", "-", stdin="ox").stdout_bytes == path.read_bytes()


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        ("classic", ["147/512", "-91/256", "4", "-47/16", "-1", "Value -3/512 · Red wins"]),
        ("ox", ["Value 1/2 · Blue wins"]),
        ("e/ee", ["*", "*2", "Value *3 · The first player wins"]),
        ("eo/oex", ["↑*", "1↓*", "Value 1 · Blue wins"]),
        ("eo", ["Value ↑* · The first player wins"]),
        ("empty", ["Value 0 · The second player wins"]),
    ],
)
def test_values_of_the_parts_and_the_whole(position, expected):
    result = draw(position, "--values", "--output", "-")
    assert (result.exit_code, words(result.stdout)) == (0, expected)


def test_a_figure_gives_names_and_weights(monkeypatch):
    def shown(text):
        return words(draw(text, "--values", "--output", "-").stdout)

    assert shown("eeoo/exx/exx/exx")[:2] == ["*2:2", "↓[2]*"]
    assert shown("eeoo/exx/exx/exx")[-1] == "Value ≈2·↓ {{{*2:2|{*2:2|0}}|0}|0} · Red wins"
    unproved = solver.Assessment(None, None, (number(-1), number(1)))
    monkeypatch.setattr(solver.TimedSolver, "assess", lambda *_: unproved)
    assert shown("eoo/eoo")[-1] == "Atomic weight 2 · Value ? (at least -1, at most 1)"


def test_what_is_not_proved_is_a_question_mark(monkeypatch):
    value = solver.TimedSolver.value

    def only_formulas(self, position):
        if solver.needs_search(position):
            raise OutOfTimeError("Out of time.")
        return value(self, position)

    proved = solver.Assessment(None, None, (number(-1), number(3)))
    monkeypatch.setattr(solver.TimedSolver, "value", only_formulas)
    monkeypatch.setattr(solver.TimedSolver, "assess", lambda *_: proved)
    text = "0 1 white\n1 2 black\n2 3 white\n0 2 white\n1 3 black\n0 4 black"
    assert len(parse(text).parts) == 2
    result = draw(text, "--values", "--seconds", 2, "--output", "-")
    assert words(result.stdout) == ["?", "-1", "Value ? (at least -1, at most 3)"]
    assert result.exit_code == 3
    assert "not proved in 2 s" in result.stderr


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing/a.svg", "its folder does not exist"),
        (".", "is a folder"),
        ("a.png", "should end in .svg or .tex"),
        ("x" * 300 + ".svg", "Cannot write"),
    ],
)
def test_an_unwritable_path_is_explained(tmp_path, name, cause):
    result = draw("ox", "--output", tmp_path / name)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert not list(tmp_path.iterdir())


def test_nothing_is_overwritten_by_mistake(tmp_path):
    path = tmp_path / "position"
    path.write_text("ox")
    assert draw("--file", path, "--output", path).exit_code == 2
    assert draw("o?x", "--output", path).exit_code == 2
    assert path.read_text() == "ox"


def test_a_full_disk_leaves_the_old_figure(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "old.svg"
    path.write_text("last week's")
    monkeypatch.setattr("os.fsync", full)
    result = draw("ox", "--output", path)
    assert (result.exit_code, "No space left" in result.stderr) == (2, True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["last week's"]


def test_the_manual_shows_what_draw_writes():
    result = draw("house", "--labels", "--values", "--output", "-")
    assert result.stdout == (PROJECT / "docs/images/house.svg").read_text()


def test_a_figure_for_print_has_no_colour_and_says_white_and_black():
    figure = draw("oxe/o", "--print", "--labels", "--values", "--output", "-").stdout
    assert set(re.findall(r'"(#\w+)"', figure)) == {"#000000", "#ffffff", "#fff"}
    assert words(figure)[-1].endswith("· White wins")
    assert "Black wins" in draw("x", "--print", "--values", "--output", "-").stdout


def test_tikz_has_the_values_as_mathematics(tmp_path):
    assert draw("ox/x", "--values", "--output", tmp_path / "a.TEX").exit_code == 0
    nodes = re.findall(r"\\node.*? \{(.*)\};", (tmp_path / "a.TEX").read_text("utf-8"))
    assert nodes == [r"$\frac{1}{2}$", "${-}1$", r"Value ${-}\frac{1}{2}$ ${\cdot}$ Red wins"]


@pytest.mark.external
@pytest.mark.parametrize(
    ("kind", "page"),
    [("article", r"\input{%s}\newpage"), ("beamer", r"\frame{\frametitle{T}\input{%s}}")],
)
def test_tikz_fits_an_article_and_a_slide(tmp_path, kind, page):
    figures = {
        "house": ["house", "--labels", "--values"],
        "tall": ["classic", "--labels", "--values", "--print"],
        "wide": ["flowers - eeoo/exx/exx + castle", "--labels", "--print"],
        "huge": ["ox" * 300, "--values"],
        "typed": [r"○:{树_%\bye$~^&}● - ●"],
        "empty": ["empty", "--values"],
    }
    for name, arguments in figures.items():
        assert draw(*arguments, "--output", tmp_path / f"{name}.tex").exit_code == 0
    pages = "".join(page % name for name in figures)
    source = tmp_path / "paper.tex"
    preamble = rf"\documentclass{{{kind}}}\usepackage{{tikz}}"
    source.write_text(rf"{preamble}\begin{{document}}{pages}\end{{document}}")
    house, tall, _wide, _huge, typed, _empty = page_texts(pdflatex(source))
    assert ("a16" in house, "Red wins" in house, "Black wins" in tall) == (True, True, True)
    assert "%\\bye$" in typed


@pytest.mark.external
def test_in_grey_the_stones_are_hollow_solid_and_striped(tmp_path):
    draw("o/x/e", "--print", "--output", tmp_path / "three.tex")
    source = tmp_path / "paper.tex"
    source.write_text(
        r"\documentclass{article}\usepackage{tikz}\pagestyle{empty}"
        r"\begin{document}\input{three}\end{document}"
    )
    rows = [row for row in grey_rows(pdflatex(source), 1, 300) if min(row) < 128]
    upright = rows[len(rows) // 3 : len(rows) * 2 // 3]
    # A stone is its dark dots, and any gap of a few dots between them.
    stones = [re.findall(rb"(?s)[\0-\x7f](?:.{0,20}[\0-\x7f])+", row) for row in upright]
    middles = [{cut[len(cut) // 2] < 128 for cut in cuts} for cuts in zip(*stones, strict=True)]
    assert middles == [{False}, {True}, {False, True}]
