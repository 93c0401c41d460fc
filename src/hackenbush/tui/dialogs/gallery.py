"""Choosing a picture by its looks."""

from functools import lru_cache
from math import ceil

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.events import Click, MouseMove
from textual.strip import Strip
from textual.widget import Widget

from hackenbush.drawing.cells import Cell
from hackenbush.drawing.picture import thumbnail
from hackenbush.i18n import _, translate
from hackenbush.play import MatchSetup
from hackenbush.positions import BUILT_IN
from hackenbush.rules import Game
from hackenbush.tui.base_app import BaseApp
from hackenbush.tui.board.painter import paint_plain
from hackenbush.tui.dialogs.base import Dialog
from hackenbush.tui.text import fitted, strip_of, styled

_PICTURES = [name for name, built_in in BUILT_IN.items() if not built_in.notation]
# A picture with its name is hard to make out in fewer cells than these.
_MIN_WIDTH = 18
_MIN_HEIGHT = 8
_MAX_COLUMNS = 4


class Thumbnail(Widget):
    """A small picture, which stands on its name."""

    app: BaseApp

    def __init__(self, index: int) -> None:
        super().__init__()
        self.index = index

    def render_line(self, y: int) -> Strip:
        name = _PICTURES[self.index]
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

    def __init__(self, current: MatchSetup) -> None:
        super().__init__(_("Gallery"), choose=_("Play"))
        self._current = current
        self._index = _PICTURES.index(current.title) if current.title in _PICTURES else 0
        self._columns = _MAX_COLUMNS
        self._thumbnails = [Thumbnail(index) for index in range(len(_PICTURES))]
        self._grid = VerticalScroll(*self._thumbnails, can_focus=False)

    def compose_body(self) -> ComposeResult:
        yield self._grid
        yield self.details

    def on_mount(self) -> None:
        self._go_to(self._index)

    def on_resize(self) -> None:
        self.call_after_refresh(self._arrange)

    def on_mouse_move(self, event: MouseMove) -> None:
        if isinstance(event.widget, Thumbnail):
            self._go_to(event.widget.index, scroll=False)

    def on_click(self, event: Click) -> None:
        if isinstance(event.widget, Thumbnail):
            self._go_to(event.widget.index, scroll=False)
            self.submit()

    def submit(self) -> None:
        name = _PICTURES[self._index]
        current = self._current
        game = Game(BUILT_IN[name].position, current.game.first)
        self.close(MatchSetup(game, current.white, current.black, name))

    async def move(self, way: str) -> None:
        steps = {"left": -1, "right": 1, "up": -self._columns, "down": self._columns}
        self._go_to(self._index + steps[way])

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
        self.details.show(translate(BUILT_IN[_PICTURES[index]].description))
        self.box.border_subtitle = f"{index + 1}/{len(_PICTURES)}"
        if scroll:
            self._thumbnails[index].scroll_visible(animate=False)
