"""Reading a lesson file, showing its words, and judging answers."""

import pytest

from hackenbush import HackenbushError
from hackenbush.course.lessons import COURSE, lesson_files, read_lesson
from hackenbush.course.lessons.answers import judge, solution
from hackenbush.course.lessons.check import disproof, is_claim
from hackenbush.course.lessons.lesson import PositionReader, parse_lesson, shown
from hackenbush.i18n import set_colors, set_language
from hackenbush.toml_files import TomlError
from tests.support.lessons import WEEK_ONE

START = 'title = "T"\n\n[[step]]\ntext = """\n[[step]]\ntask = "x"\n"""\n\n[[step]]\n'


def step(task, position, more=""):
    source = f'title = "T"\n[[step]]\ntask = "{task}"\nposition = "{position}"\n{more}'
    return parse_lesson("t", source).steps[0]


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        ('text = "a"\ntxet = "b"', 11, "Did you mean text?"),
        ('text = "a"\ntask = "valu"', 11, "Did you mean value?"),
        ('text = "a"\nanswer = "1"', 11, "answer: it goes only with task = move, value"),
        ('text = "a"\nposition = """\noq\n"""', 11, "position: line 1, column 2"),
        ('task = "win"', 10, "a task and a position"),
        ("", 9, "a step needs a text"),
        ("text = 3", 10, "text: expected a string in quotes"),
        ('text.en = "a"\ntext.zh = 3', 11, "text.zh: expected a string in quotes"),
        ('[step.text]\nen = "a"\nposition = "ox"', 12, "position is not a language"),
        ('text = "a"\nclaims = [\n"o = 1",\n2]', 11, "claims: expected a string in quotes"),
        ('text = "' + "a" * 4001 + '"', 10, "may have 4000 characters"),
        ('position = "e"\ntask = "winner"\nanswer = "frist"', 12, "Did you mean first?"),
        ('text = "a"\nclaims = "o = 1"', 11, 'Write it like ["ox > 0"]'),
        ('position = "o"\ntask = "value"\nanswer = 0x' + "f" * 5000, 12, "too long to type"),
        ('text = "a"\nvalues = "no"', 11, "true or false"),
        ('position = "ox"\ntask = "win"\nopponent = "evil.py"', 12, "Choose from: greedy"),
        ('position = "ox"\ntask = "win"\nopening = "a1"', 12, "cannot begin by taking a1"),
        ('position = "ox"\ntask = "move"\nplayer = "green"', 12, "Choose from: white, black"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_names_its_line(lines, line, cause):
    with pytest.raises(TomlError) as caught:
        parse_lesson("t", START + lines)
    assert str(caught.value).startswith(f"line {line}: ")
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "line 1: a lesson needs a title"),
        ('title = "T"\n[step]\ntext = "a"', "headings in [[double brackets]]"),
        ('title = "T"\n[[steps]]', "line 2: steps: there is no such key. Did you mean step?"),
        ('title = "T"\nstep = [1]', "line 2: step: expected a table"),
        ('title = "T"\n\ntext = "a', "not TOML"),
        ("title = “T”", "line 1: “ is a curly quote"),
    ],
    ids=range(6),
)
def test_what_is_no_lesson(source, cause):
    with pytest.raises(TomlError) as caught:
        parse_lesson("t", source)
    assert cause in str(caught.value)


def test_the_limits_hold_for_the_file_as_a_whole(monkeypatch):
    source = 'title = "T"\n' + '[[step]]\ntask = "value"\nposition = "value(6)"\n' * 10
    monkeypatch.setattr("hackenbush.course.lessons.lesson.MAX_STONES", 12)
    with pytest.raises(TomlError, match=r"line 10: .* 12 stones in all"):
        parse_lesson("t", source)
    monkeypatch.setattr("hackenbush.course.lessons.lesson._MAX_SECONDS_TO_READ", -1)
    with pytest.raises(TomlError, match="s to read"):
        parse_lesson("t", source)


def test_a_blank_choice_leaves_the_default():
    blank = step("win", "o", 'player = ""\nfirst = " "\nopponent = ""\nopening = ""')
    assert blank == step("win", "o")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_teachers_file_never_takes_a_bundled_id(encoding, tmp_path):
    path = tmp_path / "half.TOML"
    path.write_bytes(WEEK_ONE.replace("\n", "\r\n").encode(encoding))
    (tmp_path / "._half.toml").touch()
    (lesson,) = map(read_lesson, lesson_files(tmp_path))
    assert (lesson.id, len(lesson.steps)) == ("file:half", 5)
    assert lesson.steps[2].position == lesson.steps[1].position
    assert not any(":" in lesson_id for lesson_id in COURSE)


def test_words_are_joined_and_their_stones_drawn():
    text = "One box,\ntwo `ox`.\n`o = 1`\n`weight(eo) = 1`\nA list:\n- a\n- b\n\n第一，\n第二\x1b"
    assert shown({"en": text}).splitlines() == [
        "One box, two ○●.",
        "○ = 1",
        "weight(◆○) = 1",
        "A list:",
        "- a",
        "- b",
        "",
        "第一，第二\\x1b",
    ]


def test_words_follow_the_language_and_the_colours():
    set_language("zh")
    set_colors("textbook")
    assert shown({"en": "White", "zh": "白方"}) == "蓝方"
    assert shown({"de": "Weiß", "en": "White {L | R}"}) == "Blue {L | R}"
    assert shown({"en": "White is Blue"}) == "White is Blue"
    assert shown({"de": "Weiß"}) == "Weiß"


@pytest.mark.parametrize(
    "claim",
    [
        "ox=1/2",
        "0 < ox <= 1/2 ≤ o",
        "oxxo = 1 − 1/2 − 1/4 + 1/8",
        "e || 0 != e",
        "e ‖ 0",
        "{0 || 0 | *} = ↑↑*",
        "ox + ox - o = 0",
        "house - house = 0",
        "weight(eo/eo) = 2",
        "value(5/8) > ox",
        "ox<1",
        "eoo/ex = ↑²",
        "ox\xa0=\u3000½",
        "ｏｘ ＞ 0",
        "ox ＝ 1/2 == ox",
        "e||0",
        "v<3> < 0",
        "-ox = xo",
        "ox + 1/2 = 1",
        "{ox | o(x;o)} = 3/4",
        "weight(eo) + weight(eo) = weight(eo + eo)",
    ],
)
def test_a_true_claim(claim):
    assert is_claim(claim)
    assert disproof(claim, 60, PositionReader()) is None


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("ox = 1/2 = 1/4", "1/2 ≠ 1/4"),
        ("e >= 0", "* ‖ 0"),
        ("eo/eo = ↑²", "↑↑ ≠ ↑<2>"),
        ("o || 0", "1 > 0"),
        ("o != 1", "1 = 1"),
        ("weight(ex) = 1", "-1 ≠ 1"),
    ],
)
def test_a_false_claim_says_why(claim, reason):
    assert str(disproof(claim, 60, PositionReader())).endswith(f"since {reason}.")


@pytest.mark.parametrize(
    ("task", "position", "answer", "remark"),
    [
        ("value", "oxx", "0.25", "Right!"),
        ("value", "oxx", "1/2", "less than 1/2"),
        ("value", "oxx", "0", "more than 0"),
        ("value", "eo", "0", "confused with 0"),
        ("value", "eo", "^*", "Right!"),
        ("value", "oxx", "{1|-1}", "confused with {1|-1}"),
        ("value", "oxx", "{2|1}", "less than {2|1}"),
        ("weight", "ex/ex", "-2", "Right!"),
        ("winner", "e", "first", "Right!"),
        ("winner", "e", "white", "Not quite"),
        ("fair", "oxx", "xoo", "Right!"),
        ("fair", "eo", "ex", "Right!"),
        ("fair", "oxx", "xo", "That makes -1/4. Black wins"),
        ("move", "oxo/xo", "a3", "Right! a3 leaves 0"),
        ("move", "oxo/xo", "a1", "a1 leaves -1/2, and Black wins"),
    ],
)
def test_the_solver_judges(task, position, answer, remark):
    judgement = judge(step(task, position), answer, 60)
    assert remark in str(judgement.remark)
    assert judgement.right == remark.startswith("Right!")


def test_the_authors_wrong_answer_is_never_given_or_accepted():
    wrong = step("value", "oxx", 'answer = "1/2"')
    assert (solution(wrong, 60), judge(wrong, "1/2", 60).right) == ("1/4", False)
    assert solution(step("fair", "oxx", 'answer = "x"'), 60) == "●○○"


def test_a_textbooks_names_for_the_sides():
    assert step("winner", "o", 'answer = "Blue"').answer == "white"
    assert step("win", "x", 'player = "red"').player.value == "black"


def test_two_rows_are_not_one():
    with pytest.raises(HackenbushError, match="not a single row"):
        judge(step("fair", "oo"), "x/x", 60)
