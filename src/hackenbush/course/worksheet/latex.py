"""A worksheet as a LaTeX document, which needs only TikZ and geometry."""

import re
from collections.abc import Iterator
from pathlib import Path

from hackenbush.course.worksheet.pages import Item, Worksheet
from hackenbush.drawing.formulas import latex_sentence, latex_text
from hackenbush.drawing.tikz import color_definitions, figure_tikz
from hackenbush.rules import Color

_PREAMBLE = Path(__file__).with_name("preamble.tex")
_NEW_LINE = "\\newline\n  "
_CHINESE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
_BEYOND_LATIN = re.compile("[^\0-\u017f‘’“”„€]")


def to_latex(sheet: Worksheet) -> str:
    body = "\n".join(_body(sheet))
    lines = [_PREAMBLE.read_text(encoding="utf-8"), *color_definitions(sheet.style)]
    lines += [rf"\colorlet{{{c.value}stone}}{{hb{sheet.style.ink(c)}}}" for c in Color]
    if _CHINESE.search(body):
        lines.insert(0, "% !TeX program = xelatex")
        lines.append(r"\iftutex\usepackage[scheme=plain]{ctex}\fi")
    return "\n".join([*lines, "", r"\begin{document}", body, r"\end{document}", ""])


def needs_unicode_engine(document: str) -> bool:
    """Whether the document has letters that pdfLaTeX may have no font for."""
    return _BEYOND_LATIN.search(document) is not None


def _body(sheet: Worksheet) -> Iterator[str]:
    yield rf"\sheettitle{{{latex_text(sheet.title)}}}"
    yield rf"\nameline{{{latex_text(sheet.name_prompt)}}}" + "\n"
    for paragraph in (*sheet.remarks, sheet.rules):
        yield latex_text(paragraph) + "\n"
    for sample, words in sheet.legend:
        yield rf"\mbox{{{figure_tikz(sample, 0.85)} {latex_sentence(words)}}}\qquad"
    for number, item in enumerate(sheet.exercises, 1):
        yield _item("exercise", number, item, rf"\answerlines{{{item.blank_lines}}}")

    yield "\n" + r"\clearpage"
    yield rf"\sheettitle{{{latex_text(sheet.key_title)}}}"
    yield r"{\small " + _NEW_LINE.join(map(latex_text, sheet.key_notes)) + r"\par}"
    for number, item in enumerate(sheet.answers, 1):
        groups = (
            rf"\working{{{letter}}}{{{_NEW_LINE.join(map(latex_sentence, steps))}}}"
            for letter, steps in item.working
        )
        yield _item("answer", number, item, "\n".join(groups))


def _item(environment: str, number: int, item: Item, text: str) -> str:
    lines = [
        "",
        rf"\begin{{{environment}}}{{{number}}}{{{latex_sentence(item.heading)}}}",
        r"\beside{%" if item.beside else r"\below{%",
        figure_tikz(item.figure, item.scale) + "}{%",
        text + "}",
        rf"\end{{{environment}}}",
    ]
    return "\n".join(lines)
