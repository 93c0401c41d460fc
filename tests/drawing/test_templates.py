import pytest
from jinja2 import UndefinedError
from markupsafe import Markup

from hackenbush.drawing.templates import render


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
