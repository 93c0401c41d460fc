"""The widgets that show text: paragraphs, the banner above a board and the lines under it."""

from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from hackenbush.tui.text import HEADING, TINY_COLUMNS, fitted, spread, strip_of, styled, wrapped


class Prose(Widget):
    """Paragraphs of plain text or `Content`, wrapped to the widget's width in any language."""

    DEFAULT_CSS = "Prose { height: auto; text-wrap: nowrap; }"

    def __init__(
        self, *paragraphs: Content | str, id: str | None = None, classes: str = ""
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._paragraphs: list[Content] = []
        self.show(*paragraphs)

    def show(self, *paragraphs: Content | str) -> None:
        self._paragraphs = []
        for paragraph in paragraphs:
            content = styled(paragraph) if isinstance(paragraph, str) else paragraph
            self._paragraphs += content.split(allow_blank=True)
        self.refresh(layout=self.is_mounted and self.styles.is_auto_height)

    def lines(self, width: int) -> list[Content]:
        return [line for paragraph in self._paragraphs for line in wrapped(paragraph, width)]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines(width))

    def render(self) -> Content:
        return Content("\n").join(self.lines(self.size.width))


class Banner(Widget):
    """The top line of a screen: a title, with a text in the middle and one at the right."""

    DEFAULT_CSS = "Banner { height: 1; padding: 0 1; background: $panel; text-wrap: nowrap; }"

    def __init__(self) -> None:
        super().__init__()
        self._texts = ("", "", "")

    def show(self, title: str, middle: str = "", right: str = "") -> None:
        self._texts = (title, middle, right)
        self.refresh()

    def render(self) -> Content:
        title, middle, right = map(styled, self._texts)
        width = self.size.width
        room = width - middle.cell_length - right.cell_length - 2
        left = _heading(title, room - 2)
        centred = (width - middle.cell_length) // 2
        middle_start = min(room, max(centred, left.cell_length + 2))
        is_cut = left.cell_length > middle_start - 2
        if middle_start <= 4 or (middle and is_cut and self.app.size.width < TINY_COLUMNS):
            return spread(middle, right, width)
        return spread(fitted(left, middle_start - 2) + "  " + middle, right, width)


def _heading(title: Content, room: int) -> Content:
    """Put the app's name before `title`, if there is room for both."""
    name = styled("Hackenbush", HEADING)
    if not title.plain:
        return name
    both = name + " · " + title
    return both if both.cell_length <= room else title.stylize_before(HEADING)


class Status(Widget):
    """The lines under the board. Every cursor key changes some, and only those are painted."""

    DEFAULT_CSS = "Status { height: 3; padding: 0 1; }"

    def __init__(self) -> None:
        super().__init__()
        self._paragraphs: tuple[Content, ...] = ()
        self._lines: list[Content] = []

    def show(self, *paragraphs: Content) -> None:
        self._paragraphs = paragraphs
        width, height = self.size
        lines = [line for paragraph in paragraphs for line in wrapped(paragraph, width)]
        if len(lines) > height > 0 and self.screen.has_class("-short"):
            lines = wrapped(Content(" ").join(filter(None, paragraphs)), width)
        if len(lines) > height > 0:
            lines[height - 1] = fitted(lines[height - 1] + " …", width)
        lines = (lines + [Content()] * height)[:height]
        for y, line in enumerate(lines):
            if y >= len(self._lines) or not line.is_same(self._lines[y]):
                self.refresh(Region(0, y, width, 1))
        self._lines = lines

    def on_resize(self) -> None:
        self.show(*self._paragraphs)

    def render_line(self, y: int) -> Strip:
        return strip_of(self._lines[y] if y < len(self._lines) else Content(), self)
