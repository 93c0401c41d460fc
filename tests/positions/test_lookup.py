"""Names and expressions, wherever a position is typed."""

import pytest

from hackenbush import NotationError, Player, built_in, parse, to_text
from hackenbush.config.file import settings_from
from hackenbush.play import MatchSetup
from hackenbush.play.saved_game import dump_game, load_game, load_record
from hackenbush.positions.lookup import is_slow_to_read, look_up, with_labels
from hackenbush.positions.notation import Reading, TooManyStonesError
from hackenbush.rules import Game, summands_of
from tests.support.command import refusal, run_json


def labels(position):
    return [summand.label for summand in summands_of(position)]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("oxox - value(5/8)", "oxox/xoxo"),
        ("empty - ox/x", "xo/o"),
        ("o - ox + e - x", "o/xo/e/o"),
        ("value(-1/2)", "xo"),
        ("value(1/2 + *) - value({0|1})", "ox/e/xo"),
        ("o(x + e) - o:{a - b}x", "o(x;e)/xo"),
        ("oo:A - xx:A", "oo/oo"),
        ("brr - b", "oxx/x"),
        ("bg - wb", "xe/xo"),
        ("  'Zero − ○●' # a comment", "oo/xx/xo"),
    ],
)
def test_expressions(text, rows):
    assert look_up(text).position == parse(rows)


@pytest.mark.parametrize("text", ["o:A + x:A", "ox + xo", "house - dog\nox", "- ox\n- xo"])
def test_notation_comes_first(text):
    reading = look_up(text)
    assert (reading.position, reading.title, labels(reading.position)) == (parse(text), "", [])


def test_the_terms_are_the_title_and_the_labels():
    reading = look_up("HOUSE   -  dog + ox")
    assert reading.position == built_in("house") - built_in("dog") + parse("ox")
    assert reading.title == "house - dog + ox"
    assert labels(reading.position) == ["house", "- dog", "+ ox"]
    assert not any(labels(-reading.position) + labels(reading.position + reading.position))


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("house - dgo", 9, "in dgo: .* Did you mean dog"),
        ("ox - xq", 7, "in xq: q is not a stone"),
        ("ox - o - lr", 10, "in lr: l does not go with o x"),
        ("house - o(x", 10, r"in o\(x: this bracket is not closed"),
        ("oxx xo - o", 4, "one row or two"),
        ("ox - 1/2", 6, r"write value\(1/2\)"),
        ("o - value(1 + 1/3)", 15, r"in value\(1 \+ 1/3\): .* power of two"),
        ("o - value({1|-1})", 5, "hot game"),
        ("o - value({0|{^3|*}}+^9)", 5, "No position is known"),
        ("value(300000)", 1, "over 200,000 stones"),
        ("value(5/8", 1, "write a value in brackets"),
        ("house - (dog + cat)", 9, "brackets do not group"),
        ("ox - x+o", 7, "meant for all of it"),
        ("house-dog", 1, "needs a space"),
        ("oxx-xo", 1, "needs a space"),
        ("- house", 1, "needs a space and a term"),
        ("o - - x", 1, "needs a space and a term"),
        ("- oxx", 1, "bullet or a minus"),
        ("1/2", 1, "digits have no agreed colour"),
        ("0 - 1 white", 7, "write a stone as from to colour"),
        ("house - \x1b[2J", 9, r"in \\x1b\[2J: U\+001B"),
    ],
)
def test_an_error_points_into_its_term(text, column, words):
    with pytest.raises(NotationError, match=words) as caught:
        look_up("\n" + text)
    assert (caught.value.line, caught.value.column) == (2, column)


def test_the_limit_on_terms():
    with pytest.raises(NotationError, match="at most 1000 terms"):
        look_up(" - ".join("o" * 1001))


@pytest.mark.parametrize("text", ["house - dog", "value(43)", "o" * 43, "0 0 w\n" * 43])
def test_a_caller_may_allow_fewer_stones(text):
    assert len(look_up(text, max_stones=43).position.stones) == 43
    with pytest.raises(TooManyStonesError, match="at most 42 stones"):
        look_up(text, max_stones=42)


def test_values_that_do_not_fit_together_are_never_built(monkeypatch):
    monkeypatch.delattr("hackenbush.positions.lookup.assemble")
    with pytest.raises(TooManyStonesError, match="at most 200,000 stones"):
        look_up("value(100000) - value(100001)")


@pytest.mark.parametrize("text", ["house", '"House"', "house # with a chimney"])
def test_a_built_in_by_its_name(text):
    assert look_up(text) == Reading(built_in("house"), title="house")


@pytest.mark.parametrize("text", ["0 hot-dog", "house-top 0 white", "white-black", "o:-x"])
def test_a_hyphen_in_notation_is_no_minus(text):
    assert look_up(text) == Reading(parse(text))


def test_an_unknown_built_in():
    with pytest.raises(
        NotationError, match=r"no built-in position called hose. Did you mean house"
    ):
        built_in("hose")


def test_the_command_line_and_the_config(tmp_path):
    text = "oxox - value(1/8)"
    file = tmp_path / "g.txt"
    file.write_text(f"# G - H\n{text}\n")
    for arguments in ([text], ["--position", text], ["--file", file]):
        assert run_json("solve", *arguments)["value"] == "1/2"
    sheet = run_json("solve", "--each", "-", stdin=f"Week 1 - sums\n{text}\nzero\nempty - o")
    assert [(row["line"], row["value"]) for row in sheet] == [(2, "1/2"), (3, "0"), (4, "-1")]
    assert "line 2, column 6: in xq" in refusal("solve", "--each", "-", stdin="o\no - xq")
    assert settings_from(f'game.position = "{text}"'.encode()).game.position == text


def test_a_saved_game_holds_the_position_and_gets_its_labels_back():
    reading = look_up("ox - dog")
    data = dump_game(MatchSetup(Game(reading.position, Player.WHITE), "a", "b", reading.title))
    assert parse(load_record(data.encode()).position) == reading.position
    assert labels(load_game(data.encode()).game.start) == ["ox", "- dog"]


@pytest.mark.parametrize("title", ["o - o - o", "my - game", "o - value({0|})"])
def test_a_title_that_is_wrong_or_may_be_slow_gives_no_labels(title):
    position = parse("o/x")
    assert with_labels(position, title) is position


def test_only_a_value_that_needs_no_search_is_quick_to_read():
    quick = ["5/8", "-1/2↓(3,-1)*", "*2:1:^(2,2)", "*:^[3]"]
    slow = ["^99:^99", "^(2,2):1", "^(2,2)+^(3,1)", "{0|^,*}", "v*:1"]
    assert [text for text in quick + slow if is_slow_to_read(f"ox - value({text})")] == slow


def test_a_stored_title_may_have_a_caret_for_ups():
    position = look_up("o - value(1↑3)").position
    assert labels(with_labels(parse(to_text(position)), "o - value(1^3)")) == ["o", "- value(1↑3)"]


@pytest.mark.parametrize("minus", "−–")
def test_a_typeset_minus_subtracts(minus):
    assert look_up(f"house {minus} dog").position == look_up("house - dog").position
