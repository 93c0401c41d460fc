"""Rows as people write them in prose: in a bulleted list, or with the colours spelled out."""

import re

from hackenbush.messages import Phrase
from hackenbush.positions.notation.alphabet import WORDS, not_a_color
from hackenbush.positions.notation.branches import is_branches
from hackenbush.positions.notation.errors import error_at
from hackenbush.positions.notation.lines import Line
from hackenbush.positions.notation.writer import GLYPHS

_BULLET = re.compile(r"\s*[-*•] ")
_WORD = re.compile(r"([A-Za-z]+)(?:-(?=[A-Za-z]))?")
# Keeping to one pair tells a row from `left right blue`, which is a stone between named joints.
_PAIRS = ({"white", "black"}, {"blue", "red"}, {"left", "right"})


def as_notation(lines: list[Line]) -> list[Line]:
    """The lines with blanks for bullets and glyphs for colours' names, in the same columns."""
    return _with_glyphs(_without_bullets(lines))


def _without_bullets(lines: list[Line]) -> list[Line]:
    first = next((n for n, line in enumerate(lines) if _BULLET.match(line.text)), len(lines))
    above, items = lines[:first], lines[first:]
    bullets = [_BULLET.match(line.text) for line in items]
    blanked = [
        line._replace(text=" " * bullet.end() + line.text[bullet.end() :])
        for line, bullet in zip(items, bullets, strict=True)
        if bullet
    ]
    if len(blanked) == len(items) > 1 and not any(map(is_branches, above)):
        return above + blanked
    if items and items[0].text.lstrip().startswith("-") and is_branches(blanked[0]):
        cause = Phrase("this - could be a bullet or a minus sign. Delete it, or swap the colours.")
        raise error_at(items[0].location(), cause)
    return lines


def _with_glyphs(lines: list[Line]) -> list[Line]:
    if not _is_spelled_out(lines[-1]):
        return lines
    # A line above that names a colour may be a mistyped row, so it is no title.
    first = next(n for n, line in enumerate(lines) if WORDS.keys() & _words(line))
    words = {word for line in lines[first:] for word in _words(line)}
    if sum(not words.isdisjoint(pair) for pair in _PAIRS) > 1:
        return lines
    return lines[:first] + [_line_with_glyphs(line) for line in lines[first:]]


def _words(line: Line) -> list[str]:
    return _WORD.findall(line.text.lower())


def _is_spelled_out(line: Line) -> bool:
    """Whether most of the line's words are colours, and it has no numbers, as an edge would."""
    words = _words(line)
    mostly = 2 * sum(word in WORDS for word in words) > len(words)
    return mostly and "ground" not in words and not any(map(str.isdigit, line.text))


def _line_with_glyphs(line: Line) -> Line:
    def glyph(word: re.Match[str]) -> str:
        if word[1].lower() not in WORDS:
            raise error_at(line.location(word.start()), not_a_color(word[1]))
        return GLYPHS[WORDS[word[1].lower()]].ljust(len(word[0]))

    return line._replace(text=_WORD.sub(glyph, line.text))
