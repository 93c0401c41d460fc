import pytest

from tests.support.command import refusal, run
from tests.support.lessons import WEEK_ONE, hard_position


def check(desk, source, *flags):
    (desk / "week.toml").write_text(source, encoding="utf-8")
    result = run("lesson", "week.toml", "--check", *flags)
    return result.exit_code, result.stdout.splitlines()


def test_a_true_lesson(desk):
    assert check(desk, WEEK_ONE) == (0, ["Steps: 5. Claims and tasks: 5 proved."])


def test_every_false_claim_is_named_with_its_line(desk):
    source = WEEK_ONE.replace("1/2`", "1/4`").replace("0.25", "0.5").replace("oxo/xo", "xo")
    assert check(desk, source) == (
        1,
        [
            "week.toml:8: wrong: ox = 1/4 is false, since 1/2 ≠ 1/4.",
            "week.toml:14: wrong: the answer is 1/4, not 0.5.",
            "week.toml:25: wrong: White has no winning move.",
            "Steps: 5. Claims and tasks: 2 proved, 3 wrong.",
        ],
    )


@pytest.mark.parametrize(
    ("lines", "remark"),
    [
        ('task = "win"\nposition = "ox/x"', "White cannot win this"),
        ('task = "win"\nposition = "o/x"', "White cannot win this"),
        ('task = "win"\nposition = "o"\nfirst = "black"', "Black starts, and has no move"),
        ('task = "win"\nposition = "xxx/o"\nopening = "a3"', "White cannot win this"),
        ('answer = "a1"\ntask = "move"\nposition = "oo"', "the answer is a1, a2, not a1"),
        ('answer = "white"\ntask = "winner"\nposition = "e"', "the answer is first, not white"),
        ('answer = "1/3"\ntask = "value"\nposition = "ox"', "power of two"),
        ('task = "fair"\nposition = "o/x"', "fair already"),
        ('task = "fair"\nposition = "eo/eo"', "No row is known"),
        ('task = "value"\nposition = "o' + "xo" * 150 + '"', "too long to type"),
        ('text.zh = "`oq = 1`"', "in oq: "),
        ('claims = ["ox"]\ntext = "a"', "does not compare"),
        ('text = "`ox>1`"', "1/2 < 1"),
        ('text = "`ox ＝ 1`"', "1/2 ≠ 1"),
        ('text = "`{1/4 | 1 = 5/8`"', "in {1/4 | 1: "),
    ],
    ids=range(15),
)
def test_what_cannot_be_done(lines, remark, desk):
    status, (finding, _totals) = check(desk, f'title = "T"\n[[step]]\n{lines}')
    assert status == 1
    assert finding.startswith(("week.toml:3: wrong: ", "week.toml:3: unreadable: "))
    assert remark in finding


def test_lines_are_found_among_repeats_and_text_that_looks_like_toml(desk):
    source = """\
title = "`o = 3`"  # it's [not a table
[[step]]
claims = [
  "ox = 1/2",
  'ox = 1',
]
[step.text]
zh = '''
[[step]] "
`o = 2`
`o = 2`'''
en = "`o \\u003d 2`"
[[step]]
text = "`o = 2` and o > 2"
"""
    status, lines = check(desk, source)
    numbers = [int(line.split(":")[1]) for line in lines[:-1]]
    assert (status, numbers) == (1, [1, 10, 11, 12, 5, 14, 14])


def test_what_is_not_proved_is_not_called_so(desk):
    source = f'title = "T"\n[[step]]\ntask = "value"\nposition = "{hard_position()}"\n'
    status, lines = check(desk, source + 'text = "So ox = 7."', "--seconds", "0.01")
    assert status == 3
    assert lines[0] == "week.toml:5: not checked: ox = 7. is not between two backticks."
    assert lines[1].startswith("week.toml:3: not proved in time")
    assert lines[2].endswith("0 proved, 1 not proved in time, 1 not checked.")


def test_claims_count_towards_the_stones_of_the_whole_file(desk, monkeypatch):
    monkeypatch.setattr("hackenbush.course.lessons.lesson.MAX_STONES", 12)
    steps = '[[step]]\nposition = "ox"\ntext = "a"\n' + '[[step]]\ntext = "`value(6) > 0`"\n' * 10
    status, (finding, totals) = check(desk, f'title = "T"\n{steps}')
    assert finding.startswith("week.toml:8: unreadable: a lesson's positions may have 12 stones")
    assert (status, totals) == (1, "Steps: 11. Claims and tasks: 1 proved, 1 unreadable.")


def test_the_whole_check_has_a_time_limit(desk, monkeypatch):
    monkeypatch.setattr("hackenbush.course.lessons.check._PROOFS_IN_ALL", -1)
    status, (finding, totals) = check(desk, WEEK_ONE)
    assert finding.startswith("week.toml:8: not proved in time: a whole lesson gets ")
    assert (status, totals) == (3, "Steps: 5. Claims and tasks: 0 proved, 1 not proved in time.")


def test_a_position_that_can_mean_two_things_opens_as_it_did_and_fails_the_check(desk):
    source = 'title = "T"\n[[step]]\ntask = "value"\nposition = "value(1^3)"\nanswer = "1↑3"'
    status, (finding, totals) = check(desk, source)
    assert finding.startswith("week.toml:4: unreadable: ")
    assert "can mean two things" in finding
    assert (status, totals) == (1, "Steps: 1. Claims and tasks: 1 proved, 1 unreadable.")


def test_a_file_that_is_no_lesson(desk):
    assert "Cannot read none.toml" in refusal("lesson", "none.toml")
    (desk / "week.toml").write_text('title = "T"\nrun = "rm"')
    assert "week.toml: line 2: run: there is no such key" in refusal(
        "lesson", "week.toml", "--check"
    )
