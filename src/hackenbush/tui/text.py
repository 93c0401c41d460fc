"""Text for the screen. It is built from plain strings, so nothing in it is ever markup."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeVar

from rich.cells import cell_len
from rich.segment import Segment
from textual.content import Content, Span
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from hackenbush.positions.notation.writer import GLYPHS
from hackenbush.rules import Color, Player

Tag = TypeVar("Tag")

TINY_COLUMNS = 50
"""A window with fewer columns is tiny, as an upright phone is."""
FINGER_LINES = 3
"""The height of what is to be tapped. At a text size of 14 pixels, that is 50 pixels."""

QUIET = "$quiet"
HEADING = "bold $primary"
KEY = "bold $accent"
GOOD = "bold $success"
BAD = "bold $error"

_CHIPS = {GLYPHS[color]: f"${color.value}-stone on $board" for color in Color}
_STONE = re.compile("[○●◆]")

_WORD = "[^ ]+ *| "
# Chinese may break after any character, but no line should begin with punctuation.
_WIDE = "\u2e80-\u9fff\uff00-\uffef"
_UNBREAKABLE = rf"[（“]*(?:[{_WIDE}]|[^ {_WIDE}]+)[，。、；：！？）”]* *| "


def styled(text: str, style: str = "") -> Content:
    """Style plain text. Stones get the board behind them, so white is white on any theme."""
    spans = [Span(0, len(text), style)] if style and text else []
    spans += [Span(*found.span(), _CHIPS[found[0]]) for found in _STONE.finditer(text)]
    return Content(text, spans)


def tagged(content: Content, **tags: object) -> Content:
    """Mark `content`, so that a mouse event on it has these tags in `event.style.meta`."""
    return content.stylize(Style.from_meta(tags))


def glyph(player: Player) -> str:
    return GLYPHS[Color(player.value)]


def fitted(content: Content, width: int, *, right: bool = False) -> Content:
    """Pad or cut `content` to exactly `width` cells."""
    if width <= 0:
        return Content()
    spare = width - content.cell_length
    if spare < 0:
        return content.truncate(width, ellipsis=True)
    return content.pad_left(spare) if right else content.pad_right(spare)


def spread(left: Content, right: Content, width: int) -> Content:
    """Put `left` and `right` at the two ends of a line."""
    return fitted(fitted(left, width - right.cell_length) + right, width)


def divider(width: int) -> Content:
    """Draw the last line of an item that is a finger high."""
    return styled("▁" * width, "$button")


def buttons(titles: Mapping[Tag, str], width: int, tag: str, chosen: Tag | None = None) -> Content:
    """Draw a row of buttons for a finger. A tap on one has its key in `event.style.meta[tag]`."""
    spare = width + 1 - sum(cell_len(title) + 1 for title in titles.values())
    lines = [Content()] * FINGER_LINES
    for index, (key, title) in enumerate(titles.items()):
        margin = " " * ((spare // 2 + index) // len(titles))
        label = styled(margin + title + margin)
        color, text = ("$primary", "$background") if key == chosen else ("$button", "$foreground")
        face = [
            styled("▆" * label.cell_length, color),
            label.stylize_before(f"bold {text} on {color}"),
            styled("▂" * label.cell_length, f"reverse {color}"),
        ]
        gap = " " if index < len(titles) - 1 else ""
        for y, part in enumerate(face):
            lines[y] += tagged(part + gap, **{tag: key})
    return Content("\n").join(lines)


def wrapped(paragraph: Content, width: int) -> list[Content]:
    """Break a paragraph into lines. Textual breaks only at spaces, which Chinese lacks."""
    width = max(width, 2)
    if paragraph.cell_length <= width:
        return [paragraph]
    breaks = []
    used = 0
    for offset, piece in _pieces(paragraph, width):
        if used and used + cell_len(piece.rstrip()) > width and not piece.isspace():
            breaks.append(offset)
            used = 0
        used += cell_len(piece)
    return [line.rstrip() for line in paragraph.divide(breaks)]


def _pieces(paragraph: Content, width: int) -> Iterator[tuple[int, str]]:
    """Yield each word after its offset, or each of its characters if it is wider than a line."""
    # The long pattern takes 3 ms to compile, which plain English need not pay.
    is_narrow = len(paragraph) == paragraph.cell_length
    for word in re.finditer(_WORD if is_narrow else _UNBREAKABLE, paragraph.plain):
        if cell_len(word[0].rstrip()) > width:
            yield from enumerate(word[0], word.start())
        else:
            yield word.start(), word[0]


def strip_of(line: Content, widget: Widget) -> Strip:
    """Render one line for the Line API, in the widget's colours."""

    def parse(style: str | Style) -> Style:
        return widget.app.stylesheet.parse_style(style)

    pieces = line.render(widget.visual_style, end="", parse_style=parse)
    return Strip([Segment(text, style.rich_style) for text, style in pieces if text])
