"""Names, and how values are shown on a screen and in a notebook."""

import random
import re
from itertools import product

import pytest

from hackenbush import Value, evaluate, parse
from hackenbush.values import pretty
from tests.support import oracle
from tests.support.forms import nimber


def worth(text):
    return evaluate(parse(text))


@pytest.mark.parametrize(
    ("position", "name"),
    [
        ("o/x", "0"),
        ("xox", "-3/4"),
        ("eo/eo", "^^"),
        ("eo/eo/eo/e", "^3"),
        ("ooox/eo/eo/eo", "5/2+^3*"),
        ("xxxo/eo/eo/eo", "-5/2+^3*"),
        ("ooox/ex/ex/ex", "5/2v3*"),
        ("e(o;eo;eo;eo;e)", "*:(1+^3)"),
        ("oxoexxx", "3/4v[3]*"),
        ("eooo/ee", "^[3]*3"),
        ("eooo/exx", "^<3>"),
        ("eeeeoooo", "*4:4"),
        ("ox/eex", "1/2+*2:-1"),
        ("eox", "*:1/2"),
        ("eoeexe", "*:1:*2:-1*"),
        ("0 1 e/1 1 o/1 1 o/1 2 e/2 2 x/1 3 e/3 3 x", "*:2vv"),
        ("eoo/eoo", "^(2,2)"),
        ("eoo/eoo/eooo", "^(3,3,1)*"),
        ("ox/eoo/eoo/eooo", "1/2+^(3,3,1)*"),
        ("xo/exx/exx/ee", "-1/2v(2,2)*2"),
        ("eo/eo/exx", "^(1,-1)*"),
        ("exxx/eo", "v(0,1,1)"),
        ("e(eoo;eoo)", "*:^(2,2)"),
        ("eox/eox", None),
        ("eox" * 25, None),
    ],
)
def test_names(position, name):
    assert worth(position).name == name
    assert name is None or Value.parse(name) == worth(position)


@pytest.mark.parametrize(("count", "star"), list(product([2, 3, 5], [0, 1, 2, 3, 6])))
def test_powers_of_up_are_what_the_literature_defines(count, star):
    def power(n):
        earlier = sum(map(power, range(1, n)), Value())
        return Value.parse(f"{{0|{nimber(1) - earlier}}}")

    ending = ["", "*"][star] if star < 2 else f"*{star}"
    values = {f"<{count}>": power(count), f"[{count}]": sum(map(power, range(1, count + 1)))}
    for (index, value), (arrow, sign) in product(values.items(), [("^", 1), ("v", -1)]):
        name, named = arrow + index + ending, sign * value + nimber(star)
        assert (named.name, Value.parse(name)) == (name, named)


def test_every_short_row_has_a_name_that_is_read_back():
    for row in map("".join, product("oxe", repeat=6)):
        value = worth(row)
        assert Value.parse(value.name) == Value.parse(pretty(value, 80)) == value


def test_what_is_shown_of_any_position_is_exact_or_says_that_it_is_not():
    rng = random.Random(1)
    named = 0
    for _ in range(300):
        value = evaluate(oracle.grown(rng, 7, oracle.THREE_COLORS, trunks=rng.randrange(3)))
        if value.name:
            named += 1
            assert Value.parse(value.name) == value
        for width in (0, 1, 5, 9, 16, 60):
            text = pretty(value, width)
            assert len(text) <= width
            assert not text or "…" in text or text[0] == "≈" or Value.parse(text) == value
    assert 100 < named < 300


def test_a_form_has_no_name_that_the_parser_would_refuse(monkeypatch):
    for module in ("names", "parser"):
        monkeypatch.setattr(f"hackenbush.values.{module}.MAX_FORM_SIZE", 1000)
    values = [worth("e" * 41 + "o" * petals) for petals in range(1, 15)]
    assert all(Value.parse(value.name) == value for value in values if value.name)
    assert (values[0].name, values[-1].name) == ("*41:1", None)


@pytest.mark.parametrize(
    ("text", "width", "shown"),
    [
        ("1v*", 7, "1↓*"),
        ("^3", 7, "3·↑"),
        ("1v4*", 7, "1+4·↓+*"),
        ("^[2]*", 7, "↑[2]*"),
        ("1/2+^(3,-12,1)*", 20, "1/2↑(3,-12,1)*"),
        ("^(3,3,1)*", 7, "≈3·↑"),
        ("*:1↑3", 20, "*:(1+3·↑)"),
        ("*2:-1/2:*2", 7, "≈1·↓"),
        ("1023/1024^[2]", 11, "0.9990…↑[2]"),
        ("{0|{^3|*}}", 20, "≈3·↑ {0|{3·↑|*}}"),
        ("1/2+{0|{^3|*}}", 20, "≈1/2+3·↑ {…}"),
        ("{0|{^3|*}}", 5, "≈3·↑"),
        ("{^^|vv}", 6, "≈(*)·↑"),
        ("{^3|vv}", 20, "{3·↑|↓↓}"),
    ],
)
def test_on_a_screen(text, width, shown):
    assert pretty(Value.parse(text), width) == shown


def test_a_weight_that_is_slow_to_find_is_left_out(monkeypatch):
    monkeypatch.setattr("hackenbush.values.text._WEIGHT_SECONDS", -1)
    assert pretty(Value.parse("{^7|^4}"), 30) == "{7·↑|4·↑}"


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("0", "0"),
        ("-3/4v[3]*", r"{-}\frac{3}{4}{\downarrow}^{[3]}{\ast}"),
        ("^3", r"3{\cdot}{\uparrow}"),
        ("^<3>", r"{\uparrow}^{3}"),
        ("v(3,-1)*", r"{\downarrow}(3,-1){\ast}"),
        ("*4:4", r"{\ast}4:4"),
        ("{0|*,^}", r"\approx 1{\cdot}{\uparrow}\quad \{0\mid {\ast},{\uparrow}\}"),
        ("1:-99", r"\frac{1}{2^{99}}"),
        ("1" + "0" * 50, r"(1.000000000000{\ldots}\times 10^{50})"),
    ],
)
def test_in_a_notebook(text, latex):
    assert Value.parse(text)._repr_latex_() == f"${latex}$"


@pytest.mark.parametrize(
    "position", ["eox" * 25, "ox" * 5000 + "eoo", "eoeeox/exoexx/eooe"], ids=len
)
def test_a_huge_value_is_short_in_a_notebook(position):
    latex = worth(position)._repr_latex_()
    groups = re.sub(r"\\[{}]", "", latex)
    assert (len(latex) < 200, r"\ldots" in latex) == (True, True)
    assert groups.count("{") == groups.count("}")


def test_repr_gives_the_name():
    assert (repr(worth("eeoo")), repr(Value.parse("{0|^,*}"))) == (
        "<Value *2:2>",
        "<Value {0|*,^}>",
    )
