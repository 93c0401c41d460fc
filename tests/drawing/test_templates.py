import re
from pathlib import Path

import pytest
from jinja2 import UndefinedError
from markupsafe import Markup

from hackenbush import Value, analysis
from hackenbush.drawing.templates import (
    html_sentence,
    html_text,
    latex_sentence,
    latex_text,
    render,
)
from hackenbush.i18n import catalogue
from hackenbush.positions.notation.writer import GLYPHS
from hackenbush.values import pretty


def filled(path, template, **values):
    path.write_text(template, encoding="utf-8")
    return render(path, **values)


def test_html_escapes_every_value_but_markup(tmp_path):
    template = "<p>{{ name }} {{ count }}</p>{{ rule }}\n"
    page = filled(tmp_path / "a.html", template, name='<b a="&">', count=3, rule=Markup("<hr>"))
    assert page == "<p>&lt;b a=&quot;&amp;&quot;&gt; 3</p><hr>\n"


def test_latex_escapes_every_value_but_markup(tmp_path):
    template = r"{%" + "\n" + r"\title{<< name >>}<< rule >>}"
    page = filled(tmp_path / "a.tex", template, name=r"\input{a} & 5%", rule=Markup(r"\hrule"))
    assert page == "{%\n" + r"\title{\textbackslash{}input\{a\} \& 5\%}\hrule}"


def test_a_macro_escapes_once(tmp_path):
    template = r"<% macro bold(text) %>\textbf{<< text >>}<% endmacro %><< bold(name) >>"
    assert filled(tmp_path / "a.tex", template, name="a & b") == r"\textbf{a \& b}"


@pytest.mark.parametrize(("name", "template"), [("a.html", "{{ x }}"), ("a.tex", "<< x >>")])
def test_control_characters_are_not_written(tmp_path, name, template):
    assert "\x1b" not in filled(tmp_path / name, template, x="a\x1b[2Jb")


def test_a_missing_value_is_an_error(tmp_path):
    with pytest.raises(UndefinedError):
        filled(tmp_path / "a.html", "{{ name }}")


@pytest.mark.parametrize(
    ("sentence", "latex"),
    [
        ("It is 1 − 1/2 = 1/2.", r"It is $1 - \frac{1}{2} = \frac{1}{2}$."),
        ("a10 (-3/4↓[2]*), b2 (0)", r"a10 (${-}\frac{3}{4}{\downarrow}^{[2]}{\ast}$), b2 ($0$)"),
        ("{ | 0} = -1", r"$\{ \mid 0\} = {-}1$"),
        ("*2 ⊕ *3", r"${\ast}2 \oplus {\ast}3$"),
        ("a1–a3 ○●◆…", r"a1--a3 \whitestone{}\blackstone{}\neutralstone{}${\ldots}$"),
        ("A nim-sum of ≈2·↑<3>", r"A nim-sum of ${\approx}2{\cdot}{\uparrow}^{3}$"),
        ("值1/2。", r"值$\frac{1}{2}$。"),
    ],
)
def test_values_in_a_sentence_become_mathematics(sentence, latex):
    assert latex_sentence(sentence) == latex


@pytest.mark.parametrize("text", ["-3/4v[3]*", "^3", "^<3>*2", "1/2+^4+*", "5/1024", "-7", "vv*"])
def test_a_sentence_and_a_notebook_typeset_a_value_alike(text):
    value = Value.parse(text)
    assert latex_sentence(pretty(value, 48)) == value._repr_latex_()


def test_an_uptimal_is_one_formula():
    latex = r"It is $\frac{1}{2}{\uparrow}(3,\allowbreak {-}1)$."
    assert latex_sentence("It is 1/2↑(3,-1).") == latex


def test_html_stacks_fractions_and_keeps_their_signs_with_them():
    fraction = '<span class="fraction"><span>3</span><span>4</span></span>'
    assert html_sentence("a1 < b2 (-3/4↑<3>*)") == (
        f'a1 &lt; b2 <span class="unbroken">(−{fraction}↑<sup>3</sup>∗)</span>'
    )


def test_other_peoples_text_is_only_escaped():
    assert latex_text(r"1/2 \x{$%}") == r"1/2 \textbackslash{}x\{\$\%\}"
    assert latex_text("--\n\x1b") == r"-\kern0pt{}- \textbackslash{}x1b"
    assert html_text("1/2 <b>&\x1b") == "1/2 &lt;b&gt;&amp;\\x1b"


def test_latex_knows_every_sign_in_a_sentence_about_values():
    texts = [text for text in catalogue("zh")["phrases"] if re.search("worth|value", text)]
    texts += [
        path.read_text("utf-8") for path in Path(analysis.__file__).parent.glob("explain*.py")
    ]
    signs = {sign for text in [*texts, *GLYPHS.values()] for sign in text if not sign.isascii()}
    assert signs >= set("○●◆≈−↑")
    assert [sign for sign in signs - set("“”") if not latex_sentence(sign).isascii()] == []
