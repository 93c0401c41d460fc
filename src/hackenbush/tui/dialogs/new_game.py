"""Choosing what to play: any position with its sides, or a picture from the gallery."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from random import Random
from typing import NamedTuple

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.events import Click, Key, MouseMove, Paste
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import OptionList

from hackenbush.analysis.words import SIDES
from hackenbush.drawing.cells import Cell
from hackenbush.drawing.picture import thumbnail
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, excerpt
from hackenbush.play import MatchSetup
from hackenbush.positions.built_in import BUILT_IN
from hackenbush.positions.fair import default_stones, fair_position
from hackenbush.positions.grids import MAX_GRID_STONES, MIN_GRID_STONES
from hackenbush.positions.lookup import look_up
from hackenbush.positions.notation import NotationError, to_line
from hackenbush.positions.titles import KIND_TITLES, is_built_in, random_title
from hackenbush.positions.winnable import winnable_position
from hackenbush.rules import HUMAN, Game, Player, Position
from hackenbush.tui.base_app import BaseApp
from hackenbush.tui.board.painter import paint_plain
from hackenbush.tui.dialogs.base import Dialog, PreviewDialog
from hackenbush.tui.text import QUIET, fitted, glyph, strip_of, styled
from hackenbush.tui.widgets.inputs import Field, Selector

# No built-in's name has a space, so these cannot clash with one.
_SAME = "this position"
_TYPED = "typed position"
# Each kind of random position, with its usual number of stones.
_RANDOM = {
    "rows": 24,
    "trees": 20,
    "graphs": 18,
    "neutral": 14,
    "grids": default_stones("grids"),
    "neutral-grids": default_stones("neutral-grids"),
}
_GRIDS = ("grids", "neutral-grids")
_GRID_OPPONENT = "neural"
# The preview is drawn at every key press.
_MAX_RANDOM_STONES = 500
_MAX_SEED = 10**9
_PICTURES = [name for name, built_in in BUILT_IN.items() if not built_in.notation]
# A picture with its name is hard to make out in fewer cells than these.
_MIN_THUMBNAIL_WIDTH = 18
_MIN_THUMBNAIL_HEIGHT = 8
_MAX_COLUMNS = 4


class _Offer(NamedTuple):
    """The position that an item of the list stands for, with its title and a line about it."""

    position: Position
    title: str
    about: str


class _Recipe(NamedTuple):
    """What a random position is made from."""

    kind: str
    stones: int
    seed: int


class NewGameDialog(PreviewDialog[str, MatchSetup]):
    """Offers built-in, random and typed positions, and the choice of colour and first move."""

    DEFAULT_CSS = """
    NewGameDialog {
        & Menu { width: 17; }
        & #details { height: 2; }
        & #random, & #sides { height: auto; }
        & #random Field { width: 24; max-width: 47%; margin-right: 2; }
        &.-tiny #random Prose { width: 7; }
        &.-short.-touch #sides { layout: horizontal; }
        &.-short.-touch #sides Selector { width: 1fr; margin-right: 1; }
        &.-tiny #sides { layout: vertical !important; }
    }
    """

    def __init__(self, current: MatchSetup) -> None:
        super().__init__(_("New game"), next_field=_("Next field"))
        self._current = current
        self._names = {Player.WHITE: current.white, Player.BLACK: current.black}
        sides = {player: f"{glyph(player)} {translate(SIDES[player])}" for player in Player}
        choices: dict[tuple[Player, ...], str] = {(player,): sides[player] for player in Player}
        choices |= {tuple(Player): _("Both"), (): _("Neither")}
        people = tuple(player for player in Player if self._names[player] == HUMAN)
        self._people = Selector(_("You play"), choices, people, self.update_details)
        self._first = Selector(_("First move"), sides, current.game.first, self.update_details)
        names = (_GRID_OPPONENT, self._nearest_ai(current.white))
        opponents = {name: excerpt(name, 24) for name in names}
        self._opponent = Selector(_("Opponent"), opponents, _GRID_OPPONENT, self.update_details)
        self._typed = Field(_("Position"), placeholder="oxx/xo")
        self._stones = Field(_("Stones"))
        self._seed = Field(_("Seed"), str(Random(self.app.seed).randrange(1, 10_000)))
        self._random_fields = Horizontal(self._stones, self._seed, id="random")
        self._showing: str | None = None
        self._refused: NotationError | None = None
        """Why the last paste left the field empty."""
        self._grids: dict[_Recipe, Position | HackenbushError] = {}
        self._making: _Recipe | None = None
        self._awaited: _Recipe | None = None
        """The grid that was chosen before it was made."""

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        # Those that come and go stand first, as they do for Tab until Textual has laid them out.
        yield from (self._typed, self._opponent, self._random_fields)
        yield Vertical(self._people, self._first, id="sides")

    def lines(self) -> Iterator[tuple[str, Content]]:
        first, *others = BUILT_IN
        titles = {_SAME: _("this position")} if self.first_item() == _SAME else {}
        titles[first] = translate(BUILT_IN[first].title)
        titles |= {kind: translate(KIND_TITLES[kind]) for kind in _RANDOM}
        titles[_TYPED] = _("type your own")
        titles |= {name: translate(BUILT_IN[name].title) for name in others}
        for item, text in titles.items():
            yield item, Content(f" {text}")

    def first_item(self) -> str:
        title = self._current.title
        return title if is_built_in(title, self._current.game.start) else _SAME

    def describe(self, item: str) -> list[Content]:
        self._show_fields_of(item)
        offer = self._offer(item)
        self.preview.show(offer.position, offer.position)
        return [styled(offer.about, QUIET)]

    def show_error(self, error: HackenbushError) -> None:
        super().show_error(error)
        self.preview.show(Position(), Position())

    def choose(self, item: str) -> None:
        self._show_fields_of(item)
        if item == _TYPED:
            self._start_typing()
            if not self._typed.text:
                return
        offer = self._offer(item)
        if item in _GRIDS and not offer.position.stones:
            self._awaited = self._recipe(item)
            return
        game = Game(offer.position, self._first.chosen)
        white, black = map(self._name_for, Player)
        self.close(MatchSetup(game, white, black, offer.title))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Run no action for a letter such as `l` on "type your own", where it is notation."""
        return not (self._awaits_typing and action in ("left", "right", "take", "theme"))

    def on_key(self, event: Key) -> None:
        if self._awaits_typing and event.is_printable:
            self._start_typing()
            self._typed.input.post_message(Key(event.key, event.character))

    def on_paste(self, event: Paste) -> None:
        """Read a pasted position as its file would be read, and show it on one line."""
        self.menu.highlight(_TYPED)
        self._start_typing()
        try:
            reading = look_up(event.text)
            is_whole = reading.title and "…" not in reading.title
            self._typed.input.value = reading.title if is_whole else to_line(reading.position)
        except NotationError as error:
            self._typed.input.value = ""
            self._refused = error
        self.update_details()

    def on_input_changed(self) -> None:
        self.update_details()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        # A click only looks. Otherwise the mouse could never see a preview.
        event.prevent_default()

    @property
    def _awaits_typing(self) -> bool:
        return self.focused is self.menu and self.menu.chosen == _TYPED

    def _start_typing(self) -> None:
        self._show_fields_of(_TYPED)
        self.set_focus(self._typed.input)

    def _show_fields_of(self, item: str) -> None:
        if item != self._showing and item in _RANDOM:
            self._stones.input.value = str(_RANDOM[item])
        self._showing = item
        self._typed.display = item == _TYPED
        self._random_fields.display = item in _RANDOM
        self._opponent.display = item in _GRIDS and len(self._people.chosen) == 1

    def _name_for(self, player: Player) -> str:
        """Return who is to play a side. One that a person gives up goes to the nearest AI."""
        if player in self._people.chosen:
            return HUMAN
        if self._opponent.display:
            return self._opponent.chosen
        return self._nearest_ai(self._names[player])

    def _nearest_ai(self, wanted: str) -> str:
        game = self.app.settings.game
        names = (wanted, *self._names.values(), game.white, game.black, "greedy")
        return next(name for name in names if name != HUMAN)

    def _offer(self, item: str) -> _Offer:
        if item in BUILT_IN:
            about = "" if self.app.reveal == "hidden" else translate(BUILT_IN[item].description)
            return _Offer(BUILT_IN[item].position, item, about)
        if item == _SAME:
            about = _("The same position again.")
            return _Offer(self._current.game.start, self._current.title, about)
        if item in _GRIDS:
            return self._grid_offer(item)
        return self._typed_offer() if item == _TYPED else self._random_offer(item)

    def _typed_offer(self) -> _Offer:
        if self._typed.text:
            self._refused = None
        if self._refused:
            raise self._refused
        reading = look_up(self._typed.input.value if self._typed.text else "empty")
        about = _("Write o for {white}, x for {black}, e for {neutral}, and / between rows.")
        return _Offer(reading.position, reading.title, about)

    def _recipe(self, item: str) -> _Recipe:
        if item in _GRIDS:
            stones = _number(self._stones, MIN_GRID_STONES, MAX_GRID_STONES)
        else:
            stones = _number(self._stones, 1, _MAX_RANDOM_STONES)
        return _Recipe(item, stones, _number(self._seed, 0, _MAX_SEED))

    def _random_offer(self, item: str) -> _Offer:
        recipe = self._recipe(item)
        first = self._first.chosen
        people = self._people.chosen
        winner = people[0] if len(people) == 1 else first
        position = winnable_position(*recipe, winner, first)
        about = _(
            "A close game that {side} can win. The same seed and choices give the same position.",
            side=SIDES[winner],
        )
        return _Offer(position, random_title(*recipe), about)

    def _grid_offer(self, item: str) -> _Offer:
        """Offer a grid, or an empty position while another process is making it."""
        recipe = self._recipe(item)
        grid = self._grids.get(recipe)
        if isinstance(grid, HackenbushError):
            raise grid
        if grid is None:
            if recipe != self._making:
                self._making = recipe
                self._awaited = None
                self.run_exclusive("grid", self._make_grid, item, recipe)
            return _Offer(Position(), "", _("Making the grid…"))
        about = _("Balanced only by estimate. The same size and seed give the same position.")
        return _Offer(grid, random_title(*recipe), about)

    async def _make_grid(self, item: str, recipe: _Recipe) -> None:
        try:
            self._grids[recipe] = await self.app.solver.call(fair_position, *recipe)
        except HackenbushError as error:
            self._grids[recipe] = error
        self.update_details()
        if self._awaited == recipe and self.menu.chosen == item:
            self.action_choose()


def _number(field: Field, least: int, most: int) -> int:
    text = field.text
    if not (text.isdecimal() and len(text) < 12 and least <= int(text) <= most):
        raise NotationError("Give a whole number from {least} to {most}.", least=least, most=most)
    return int(text)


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
            lines = _thumbnail_lines(name, width, height - 1, self.app.ascii)
            return paint_plain(lines[y], colors)
        title = translate(BUILT_IN[name].title)
        if self.has_class("-chosen"):
            title = f"[ {title} ]"
            style = f"bold #000000 on {colors.cursor}"
        else:
            style = f"#ffffff on {colors.ground}"
        margin = " " * ((width - cell_len(title)) // 2)
        return strip_of(fitted(styled(margin + title), width).stylize(style), self)


@lru_cache(maxsize=len(_PICTURES))
def _thumbnail_lines(name: str, width: int, height: int, ascii_only: bool) -> list[list[Cell]]:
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
        self._columns = max(1, min(width // (_MIN_THUMBNAIL_WIDTH + 1), _MAX_COLUMNS))
        rows = max(1, min(height // _MIN_THUMBNAIL_HEIGHT, ceil(len(_PICTURES) / self._columns)))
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
