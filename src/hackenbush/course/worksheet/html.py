"""A worksheet as one HTML file, which needs no other and is made to be printed."""

from collections.abc import Iterator
from pathlib import Path

from hackenbush.course.worksheet.pages import Item, Worksheet
from hackenbush.drawing.formulas import html_sentence, html_text
from hackenbush.drawing.svg import figure_svg
from hackenbush.positions.notation.writer import GLYPHS

_STYLESHEET = Path(__file__).with_name("style.css")


def to_html(sheet: Worksheet) -> str:
    return "\n".join(_lines(sheet)) + "\n"


def _lines(sheet: Worksheet) -> Iterator[str]:
    yield f'<!DOCTYPE html>\n<html lang="{sheet.language}">\n<head>\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{html_text(sheet.title)}</title>"
    yield f"<style>\n{_STYLESHEET.read_text(encoding='utf-8')}"
    for color in GLYPHS:
        yield f".{color.value} {{ color: {sheet.style.palette[sheet.style.ink(color)]}; }}"
    yield "</style>\n</head>\n<body>"

    yield f'<section id="exercises">\n<h1>{html_text(sheet.title)}</h1>'
    yield f'<p class="name">{html_text(sheet.name_prompt)}</p>'
    for paragraph in (*sheet.remarks, sheet.rules):
        yield f"<p>{html_text(paragraph)}</p>"
    yield '<ul class="legend">'
    for sample, words in sheet.legend:
        yield f"<li>{figure_svg(sample, 0.85, standalone=False)}{_sentence(words)}</li>"
    yield "</ul>"
    for number, item in enumerate(sheet.exercises, 1):
        yield from _item(number, item)
    yield "</section>"

    yield f'<section id="key">\n<h1>{html_text(sheet.key_title)}</h1>'
    yield f"<p>{'<br>'.join(map(html_text, sheet.key_notes))}</p>"
    for number, item in enumerate(sheet.answers, 1):
        yield from _item(number, item)
    yield "</section>\n</body>\n</html>"


def _item(number: int, item: Item) -> Iterator[str]:
    yield f"<article>\n<h2><b>{number}.</b> {_sentence(item.heading)}</h2>"
    yield '<div class="beside">' if item.beside else "<div>"
    yield figure_svg(item.figure, item.scale, standalone=False)
    if item.blank_lines:
        yield f'<div class="lines">{"<hr>" * item.blank_lines}</div>'
    else:
        yield "<dl>"
        for letter, steps in item.working:
            yield f"<dt>{letter}</dt><dd>{'<br>'.join(map(_sentence, steps))}</dd>"
        yield "</dl>"
    yield "</div>\n</article>"


def _sentence(sentence: str) -> str:
    code = html_sentence(sentence)
    for color, glyph in GLYPHS.items():
        code = code.replace(glyph, f'<span class="{color.value}">{glyph}</span>')
    return code
