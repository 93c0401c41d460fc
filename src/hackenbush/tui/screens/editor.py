"""Making a position, by typing its notation or by building it on the board."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import ClassVar
from zlib import crc32

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.timer import Timer

from hackenbush.analysis.background import Analysis
from hackenbush.analysis.words import VERDICTS
from hackenbush.course.bookmarks import EditorBookmark, State
from hackenbush.drawing.sketch import Sketch
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, Phrase, sanitize, to_ascii
from hackenbush.play import MatchSetup
from hackenbush.positions import editing
from hackenbush.positions.lookup import look_up
from hackenbush.positions.notation import NotationError, Reading, to_text
from hackenbush.positions.notation.writer import ASCII_GLYPHS
from hackenbush.rules import GROUND, Color, Game, Position, Stone, places_of
from hackenbush.tui.board.canvas import Canvas
from hackenbush.tui.board.tools import Tools, grow_in
from hackenbush.tui.screens.board_screen import BoardScreen
from hackenbush.tui.text import BAD, KEY, QUIET, styled
from hackenbush.tui.widgets.notation import NotationArea
from hackenbush.tui.widgets.toolbar import Toolbar
from hackenbush.values import pretty

# A longer text is read when the typing stops.
_READ_AT_ONCE = 3000
_PAUSE_SECONDS = 0.4
# A text field grows sluggish beyond this.
_MAX_STONES_TO_OPEN = 5000

_GROW = {key: f"grow('{color.value}')" for color, key in ASCII_GLYPHS.items()}
_PLANT = {key.upper(): f"plant('{color.value}')" for color, key in ASCII_GLYPHS.items()}
_WHILE_TYPING = ("back", "switch", "select_all", "save", "play")


class EditorScreen(BoardScreen[MatchSetup]):
    """A position's text beside its board. An edit on the board rewrites the text."""

    board: Canvas

    DEFAULT_CSS = """
    EditorScreen {
        & Status { height: 4; }
        &.-tiny NotationArea { width: 100%; max-width: 100%; height: 4; }
    }
    """
    OWN_KEYS: ClassVar[Mapping[str, str]] = {
        "escape": "back",
        "tab": "switch",
        "ctrl+a": "select_all",
        "ctrl+s": "save",
        "ctrl+g": "play",
        **_GROW,
        **_PLANT,
        "c": "recolor",
        **dict.fromkeys(["d", "delete", "backspace"], "remove"),
        "D": "clear",
        "f": "join",
        "g": "ground",
        "n": "next_stone",
        "q": "back",
    }
    TITLES: ClassVar[Mapping[str, Phrase]] = {"take": Phrase("Play")}

    def __init__(
        self, position: Position, current: MatchSetup, bookmark: EditorBookmark | None = None
    ) -> None:
        """Without a `bookmark`, it opens on the drawing that was begun from `position`, if any."""
        super().__init__()
        self.board = Canvas()
        self.board.add_class("panel").border_title = _("Board")
        self._tools = Tools(self.board)
        self._toolbar = Toolbar()
        self._current = current
        self._too_large = bookmark is None and len(position.stones) > _MAX_STONES_TO_OPEN
        if bookmark is None:
            text = "" if self._too_large else _written(position)
            bookmark = self.app.bookmarks.find(EditorBookmark(_checksum(text), text))
        self._opened_with = bookmark.opened_with
        self._played = False
        self._area = NotationArea(sanitize(bookmark.text, lines=True))
        self._read_text: str | None = None
        self._reading = Reading(Position())
        self._error: HackenbushError | None = None
        self._analysis = Analysis(current.game, self._show_value, shared=self.app.shared_solver)
        self._joining: Stone | None = None
        self._pause: Timer | None = None

    def compose_body(self) -> ComposeResult:
        yield self._toolbar
        yield Horizontal(self._area, self.board, id="body")

    def on_mount(self) -> None:
        self.banner.show(_("Editor"))
        # With touch, the focus would bring up a keyboard over the board.
        self.set_focus(None if self.app.touch else self._area)
        self._read()
        self.update_panels()
        self._show_mode()
        if self._too_large:
            self.show_message(_("The game's position is too large to edit, so this is a new one."))

    def on_unmount(self) -> None:
        self._analysis.close()

    def bookmark(self) -> EditorBookmark:
        text = self._area.text
        state: State = "new" if _checksum(text) == self._opened_with else "begun"
        return EditorBookmark(self._opened_with, text, state="over" if self._played else state)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.focused is self._area:
            return action in _WHILE_TYPING
        return super().check_action(action, parameters)

    def status_lines(self) -> list[Content]:
        if self._error:
            return [styled(translate(self._error), BAD)]
        if self._joining:
            text = _("Go to the other stone, and press {key} again.", key=self.key_for("join"))
            return [self._value_line(), styled(text, KEY)]
        if self.board.shows_cursor:
            return [self._value_line(), styled(self._building_guide(), QUIET)]
        guides = [styled(self._tools.guide(), KEY if self.board.picked else "")]
        if self.focused is self._area:
            typing = styled(self._typing_guide(), QUIET)
            # The editor opens on the text, except with touch, so the mouse needs its guide too.
            guides = [typing] if self.app.touch else [*guides, typing]
        return [self._value_line(), *guides]

    def update_panels(self) -> None:
        groups = self._tools.titles()
        if not self.app.touch:  # There the footer has these as buttons.
            groups.append(_commands())
        self._toolbar.show_buttons(*groups, chosen=self._tools.chosen)

    def cursor_moved(self) -> None:
        self.board.show_cursor(True)
        self.board.pick(None)
        super().cursor_moved()

    def choose(self, stone: Stone) -> None:
        self.set_focus(None)
        self._show_mode()
        super().choose(stone)

    def on_text_area_changed(self) -> None:
        self.app.keep_place()
        if self._pause:
            self._pause.stop()
        if len(self._area.text) <= _READ_AT_ONCE:
            self._read()
        else:
            self._pause = self.set_timer(_PAUSE_SECONDS, self._read)

    def on_descendant_focus(self) -> None:
        self.board.show_cursor(False)
        self._show_mode()

    # The mouse

    async def on_toolbar_pressed(self, message: Toolbar.Pressed) -> None:
        self._turn_to_the_mouse()
        self._mark_for_joining(None)
        if message.name in _commands():
            await self.run_action(message.name)
        else:
            self._tools.choose(message.name)
            self._stand_upright()
            self.update_screen()

    def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        self._turn_to_the_mouse()
        if self._joining:
            self._mark_for_joining(None)
        edit = self._tools.use(message.cell) if self._read() else None
        self._stand_upright()
        if edit:
            self._apply(edit)
        self.update_status()

    def _stand_upright(self) -> None:
        were_rows = self.board.as_rows
        self.board.stand_upright()
        if were_rows and not self.board.as_rows:
            text = _("These are the same rows, upright. The dots are their joints.")
            self.show_message(text, KEY)

    def _turn_to_the_mouse(self) -> None:
        self.close_prompt()
        self.clear_message()
        self.set_focus(None)
        self.board.show_cursor(False)
        self._show_mode()

    # The keys

    def action_switch(self) -> None:
        self._read()
        self.set_focus(None if self.focused else self._area)
        self.board.show_cursor(not (self.focused or self.app.touch))
        self._show_mode()

    def action_select_all(self) -> None:
        self.set_focus(self._area)
        self._area.select_all()

    def action_back(self) -> None:
        if self._joining or self.board.picked:
            self._mark_for_joining(None)
            return
        self.close()

    def action_play(self) -> None:
        if self._read():
            self._played = True
            self.app.keep_place()
            game = Game(editing.unpin_rows(self._position), self._current.game.first)
            self.close(replace(self._current, game=game, title=self._reading.title))

    async def action_take(self) -> None:
        if self._joining:
            self.action_join()
        elif not self.board.picked:
            self.action_play()

    async def action_save(self) -> None:
        if self._read():
            text = self._area.text.rstrip() or "empty"
            await self.app.save_position(text, partial(self.show_message, style=""))

    def action_grow(self, color: str) -> None:
        if self._read():
            self._grow(editing.top_of(self._position, self.board.cursor), Color(color))

    def action_plant(self, color: str) -> None:
        if self._read():
            self._grow(GROUND, Color(color))

    def action_recolor(self) -> None:
        self._edit(editing.recolor)

    def action_remove(self) -> None:
        self._edit(editing.remove)

    def action_ground(self) -> None:
        self._edit(lambda position, stone: editing.join_tops(position, stone, None))

    def action_join(self) -> None:
        one = self._joining
        if one:
            self._edit(lambda position, stone: editing.join_tops(position, one, stone))
        else:
            self.board.show_cursor(True)
            self._mark_for_joining(self.board.cursor)

    def action_clear(self) -> None:
        if self._area.text:
            self._apply((Position(), None))

    def action_undo(self) -> None:
        if self._area.history.undo_stack:
            self._area.undo()
            self._read(hold_still=True)
        else:
            self.show_message(_("There is nothing to undo."), QUIET)

    def action_redo(self) -> None:
        self._area.redo()
        self._read(hold_still=True)

    def _grow(self, foot: int, color: Color) -> None:
        self.board.show_cursor(True)
        sketch = self._placed_sketch
        if sketch:
            self._apply(grow_in(sketch, self._position, sketch.anchor_at(foot), color))
        else:
            self._apply(editing.grow(self._position, foot, color))

    def _edit(self, change: Callable[[Position, Stone], editing.Edit]) -> None:
        """Make a change at the stone under the cursor, if there is one."""
        if self._read() and self.board.cursor:
            self.board.show_cursor(True)
            sketch = self._placed_sketch
            position = editing.pin(self._position, sketch.places) if sketch else self._position
            self._apply(change(position, self.board.cursor))

    def _apply(self, edit: editing.Edit) -> None:
        position, stone = edit
        self._area.rewrite(_written(position))
        self._read(hold_still=True)
        if stone and stone in self._position.stones:
            self.board.point_at(stone)

    def _mark_for_joining(self, stone: Stone | None) -> None:
        self._joining = stone
        self.board.pick(None)
        position = self._position
        self.board.show(position, position, position.stones, advised=stone)
        self.update_status()

    # Reading and showing

    @property
    def _position(self) -> Position:
        return self._reading.position

    @property
    def _placed_sketch(self) -> Sketch | None:
        """The sketch, if the text has places. Keys add none, so that rows stay plain text."""
        return self.board.sketch if places_of(self._position) else None

    def _read(self, *, hold_still: bool = False) -> bool:
        """Bring the board up to date with the text. False if the text is no position."""
        text = self._area.text
        if text != self._read_text:
            self._read_text = text
            self._error = None
            try:
                self._reading = look_up(text if text.strip() else "empty")
            except NotationError as error:
                self._error = error
                self._area.mark(error.line, error.column)
            else:
                self._area.mark(None, None)
                self._analysis.switch_to(Game(self._position, self._current.game.first))
                self._joining = None
                self.board.show_draft(self._position, hold_still=hold_still)
            self._show_value()
        return self._error is None

    def _show_value(self) -> None:
        report = None if self.app.reveal == "hidden" else self._analysis.at(0)
        self.board.show_values(report.parts if report else {})
        self.update_status()

    def _typing_guide(self) -> str:
        if self._reading.notes:
            return "; ".join(map(translate, self._reading.notes))
        return _(
            "o {white}, x {black}, e {neutral}. / starts a row. Branches: o(x;xo). Edges: 0 1 w."
        )

    def _building_guide(self) -> str:
        return _(
            "{grow}: grow {white}, {black}, {neutral}. {plant}: on the ground. "
            "{recolor}: recolour. {remove}: remove. {join}: join two stones. "
            "{ground}: join to the ground. {clear}: clear.",
            grow=" ".join(map(self.key_for, _GROW.values())),
            plant=" ".join(map(self.key_for, _PLANT.values())),
            recolor=self.key_for("recolor"),
            remove=self.key_for("remove"),
            join=self.key_for("join"),
            ground=self.key_for("ground"),
            clear=self.key_for("clear"),
        )

    def _value_line(self) -> Content:
        line = _("Stones: {count}", count=len(self._position.stones))
        if self.app.reveal != "hidden":
            report = self._analysis.at(0)
            if report and report.proved.value is not None:
                line += f" · {_('Value')} {pretty(report.proved.value, 30)}"
            if report and report.proved.outcome:
                line += f" · {translate(VERDICTS[report.proved.outcome])}"
            elif self._analysis.busy:
                line += f" · {_('Solving…')}"
        return styled(line, "bold")

    def _show_mode(self) -> None:
        typing = self.focused is self._area
        self.board.set_class(not typing, "-active")
        self.update_status()
        switch = {"switch": _("Build on the board") if typing else _("Type")}
        if self.app.touch:
            self.set_footer(**_commands(), **switch, back=_("Back"))
        else:
            keys = {"play": _("Play"), "undo": _("Undo edit"), "copy": _("Copy"), "save": _("Save")}
            self.set_footer(**switch, **keys, back=_("Back"))


def _commands() -> dict[str, str]:
    """Return the title of each action that has a button."""
    return {"play": _("Play"), "undo": _("Undo edit"), "clear": _("Clear"), "save": _("Save")}


def _checksum(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"


def _written(position: Position) -> str:
    """Return a position as it is typed, with a part on each line."""
    return to_ascii(to_text(position).replace("/", "\n")) if position.stones else ""
