"""Choosing a picture by its looks."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.events import Click, MouseMove
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from hackenbush.drawing.cells import Cell
from hackenbush.drawing.picture import thumbnail
from hackenbush.i18n import _, translate
from hackenbush.messages import Phrase
from hackenbush.play import MatchSetup
from hackenbush.positions import BUILT_IN
from hackenbush.rules import Game
from hackenbush.tui.base_app import BaseApp
from hackenbush.tui.board.painter import paint_plain
from hackenbush.tui.dialogs.base import Dialog
from hackenbush.tui.text import fitted, strip_of, styled
from hackenbush.tui.widgets.prose import Prose

_PICTURES = [name for name, built_in in BUILT_IN.items() if not built_in.notation]
# A picture with its name is hard to make out in fewer cells than these.
_MIN_WIDTH = 18
_MIN_HEIGHT = 8
_MAX_COLUMNS = 4


class Thumbnail(Widget):
    """A small picture, which stands on its name."""

    app: BaseApp

    @dataclass
    class Hovered(Message):
        """The mouse is on a picture."""

        index: int
        clicked: bool

    def __init__(self, index: int) -> None:
        super().__init__()
        self._index = index

    def render_line(self, y: int) -> Strip:
        name = _PICTURES[self._index]
        colors = self.app.board_colors
        width, height = self.size
        if y < height - 1:
            return paint_plain(_lines(name, width, height - 1, self.app.ascii)[y], colors)
        if self.has_class("-chosen"):
            name = f"[ {name} ]"
            style = f"bold #000000 on {colors.cursor}"
        else:
            style = f"#ffffff on {colors.ground}"
        return strip_of(fitted(styled(name.center(width), style), width), self)

    def on_mouse_move(self, event: MouseMove) -> None:
        self.post_message(self.Hovered(self._index, clicked=False))

    def on_click(self, event: Click) -> None:
        self.post_message(self.Hovered(self._index, clicked=True))


@lru_cache(maxsize=len(_PICTURES))
def _lines(name: str, width: int, height: int, ascii_only: bool) -> list[list[Cell]]:
    return thumbnail(BUILT_IN[name].position, width, height, ascii_only=ascii_only)


class GalleryDialog(Dialog[MatchSetup]):
    """A grid of the built-in pictures. Its result is a game on one, between the same players."""

    DEFAULT_CSS = """
    GalleryDialog {
        & #dialog { width: 100%; height: 100%; max-width: 200; max-height: 64; padding: 0; }
        & VerticalScroll { layout: grid; grid-gutter: 0 1; height: 1fr; }
        & Prose { height: 1; padding: 0 1; }
    }
    """
    FOOTER: ClassVar[Mapping[str, Phrase]] = {"choose": Phrase("Play"), "back": Phrase("Close")}

    def __init__(self, current: MatchSetup) -> None:
        super().__init__(_("Gallery"))
        self._current = current
        self._index = _PICTURES.index(current.title) if current.title in _PICTURES else 0
        self._columns = _MAX_COLUMNS
        self._thumbnails = [Thumbnail(index) for index in range(len(_PICTURES))]
        self._grid = VerticalScroll(*self._thumbnails, can_focus=False)
        self._about = Prose()

    def compose_body(self) -> ComposeResult:
        yield self._grid
        yield self._about

    def on_mount(self) -> None:
        self._go_to(self._index)

    def on_resize(self) -> None:
        self.call_after_refresh(self._arrange)

    def on_thumbnail_hovered(self, message: Thumbnail.Hovered) -> None:
        self._go_to(message.index, scroll=False)
        if message.clicked:
            self.action_choose()

    def action_choose(self) -> None:
        name = _PICTURES[self._index]
        current = self._current
        game = Game(BUILT_IN[name].position, current.game.first)
        self.close(MatchSetup(game, current.white, current.black, name))

    async def action_left(self) -> None:
        self._go_to(self._index - 1)

    async def action_right(self) -> None:
        self._go_to(self._index + 1)

    async def action_up(self) -> None:
        self._go_to(self._index - self._columns)

    async def action_down(self) -> None:
        self._go_to(self._index + self._columns)

    def action_next_field(self) -> None:
        self._go_to((self._index + 1) % len(_PICTURES))

    def action_previous_field(self) -> None:
        self._go_to((self._index - 1) % len(_PICTURES))

    def _arrange(self) -> None:
        """Show as many whole rows as can be made out. The others scroll."""
        width, height = self._grid.size
        self._columns = max(1, min(width // (_MIN_WIDTH + 1), _MAX_COLUMNS))
        rows = max(1, min(height // _MIN_HEIGHT, ceil(len(_PICTURES) / self._columns)))
        self._grid.styles.grid_size_columns = self._columns
        self._grid.styles.grid_rows = str(max(height // rows, 2))
        self.call_after_refresh(lambda: self._go_to(self._index))

    def _go_to(self, index: int, *, scroll: bool = True) -> None:
        if not 0 <= index < len(_PICTURES):
            return
        self._thumbnails[self._index].remove_class("-chosen").refresh()
        self._thumbnails[index].add_class("-chosen").refresh()
        self._index = index
        self._about.show(translate(BUILT_IN[_PICTURES[index]].description))
        self.box.border_subtitle = f"{index + 1}/{len(_PICTURES)}"
        if scroll:
            self._thumbnails[index].scroll_visible(animate=False)
