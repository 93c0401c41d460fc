"""Every sentence that the app can show is in every catalogue, with the same fields."""

import ast
import inspect
import re
from pathlib import Path
from string import Formatter

import pytest

import hackenbush
from hackenbush import NotationError, parse
from hackenbush.config.settings import DEFAULT_PRESETS
from hackenbush.i18n import (
    LANGUAGES,
    _,
    catalogue,
    comment_key,
    in_language,
    locale_language,
    set_colors,
    set_language,
    translate,
    translate_comment,
)
from hackenbush.messages import Phrase
from hackenbush_strategies import climber, exact, forester, greedy, halver, neural, planner, uniform

SOURCE = Path(hackenbush.__file__).parent
TRANSLATED = [language for language in LANGUAGES if language != "en"]
BUNDLED = (greedy, exact, uniform, climber, halver, forester, planner, neural)

# These speak only on the command line, which is English.
ENGLISH_ONLY = {
    "arena",
    "cli",
    "config",
    "testing.py",
    "census.py",
    "entrants.py",
    "environment.py",
    "install.py",
    "packages.py",
    "gradebook.py",
    "scaffold.py",
}


def our_errors(nodes):
    names = {"HackenbushError"}
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    for _round in range(3):
        names |= {c.name for c in classes if any(ast.unparse(base) in names for base in c.bases)}
    return names


def templates():
    files = [
        f for f in SOURCE.rglob("*.py") if ENGLISH_ONLY.isdisjoint(f.relative_to(SOURCE).parts)
    ]
    trees = [ast.parse(file.read_text(encoding="utf-8")) for file in sorted(files)]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    makers = {"_", "Phrase"} | our_errors(nodes)
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    firsts = [c.args[0] for c in calls if getattr(c.func, "id", "") in makers and c.args]
    assert [ast.unparse(f) for f in firsts if not isinstance(f, ast.Constant)] == ["template"] * 2
    return [first.value for first in firsts if isinstance(first, ast.Constant) and first.value]


def remarks():
    strategies = [strategy for module in BUNDLED for strategy in module.hackenbush_strategies()]
    comments = [
        text
        for module in BUNDLED
        for name, text in vars(module).items()
        if name.isupper() and isinstance(text, str)
    ]
    descriptions = [" ".join(inspect.getdoc(s).split("\n\n")[0].split()) for s in strategies]
    presets = [preset.description for preset in DEFAULT_PRESETS.values() if preset.description]
    return comments + descriptions + presets


def fields(template):
    """The names of a template's facts. Its other fields are colours."""
    names = {name for _text, name, *_rest in Formatter().parse(template) if name}
    return names.difference(*(catalogue(language)["textbook"] for language in LANGUAGES))


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_phrase_is_missing_or_left_over(language):
    translations = catalogue(language)["phrases"]
    assert set(translations) == set(templates())
    assert [key for key, text in translations.items() if fields(key) != fields(text)] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_comment_is_translated_with_all_its_figures(language):
    set_language(language)
    figures = {"count": 12, "height": 7, "score": -0.5, "cost": "3/8", "reply": "b2"}
    figures |= {"good": 3, "replies": 14, "percent": 61}
    comments = {remark: remark.format(**figures) for remark in remarks()}
    assert set(catalogue(language)["comments"]) == set(map(comment_key, comments.values()))
    for remark, comment in comments.items():
        assert all(str(figures[name]) in translate_comment(comment) for name in fields(remark))


def test_errors_and_comments_are_translated_with_their_facts():
    set_language("zh")
    with pytest.raises(NotationError) as caught:
        parse("o(x")
    assert translate(caught.value) == "第 1 行第 2 列：这个括号在本行没有闭合。"
    assert translate_comment(uniform.AT_RANDOM.format(count=12)) == "我从 12 步里随机选了一步。"
    assert "14 种应法里只有 3 种" in translate_comment(exact.TRAP.format(good=3, replies=14))
    assert _("Undo") == "悔棋"
    for strangers in ("A stranger's {words}", "Undo", uniform.AT_RANDOM.format(count="{}")):
        assert translate_comment(strangers) == strangers


@pytest.mark.parametrize("language", LANGUAGES)
def test_in_textbook_colours_no_sentence_says_white_or_black(language):
    set_language(language)
    set_colors("textbook")
    # Those that say "blue" are about the notation's words for colours.
    ours = [template for template in catalogue("zh")["phrases"] if "blue" not in template]
    shown = [translate(Phrase(t, **dict.fromkeys(fields(t), 1))) for t in ours]
    shown += map(translate_comment, remarks())
    left = re.compile(r"(?i)\b(white|black|neutral)\b|(?<![明空])白(?!杨)|黑|中立")
    assert [text for text in shown if left.search(text)] == [], "Write a field, such as {White}."
    assert [template for template in ours if re.search(r"(?i)\b(red|green)\b", template)] == []


def test_textbook_colours_leave_other_peoples_text_and_the_configs_words():
    phrase = Phrase("{White}'s {name} is {black}: --black", name="Snow {White}")
    set_colors("textbook")
    assert translate(phrase) == "Blue's Snow {White} is red: --black"
    assert str(phrase) == "White's Snow {White} is black: --black"
    prose = 'White is black: --black, game.white, white = "neutral"'
    assert in_language({"en": prose}) == 'Blue is red: --black, game.white, white = "neutral"'
    assert translate_comment("Black is lost.") == "Black is lost."


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANGUAGE": "de:zh_CN"}, "zh"),
        ({"LANGUAGE": "de:en_GB:zh", "LANG": "zh_CN.UTF-8"}, "en"),
    ],
)
def test_the_locale_chooses(variables, language, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert locale_language() == language
