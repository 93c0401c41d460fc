"""Making a position, by typing its notation or by building it on the board."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import ClassVar
from zlib import crc32

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.events import Paste
from textual.timer import Timer
from textual.widgets import TextArea

from hackenbush.analysis.background import Analysis
from hackenbush.analysis.words import VERDICTS
from hackenbush.course.bookmarks import EditorBookmark, State
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, Phrase, sanitize, to_ascii
from hackenbush.play import MatchSetup
from hackenbush.positions import editing
from hackenbush.positions.lookup import look_up
from hackenbush.positions.notation import NotationError, Reading, to_text
from hackenbush.positions.notation.writer import ASCII_GLYPHS
from hackenbush.rules import Color, Game, Position, Stone
from hackenbush.tui.screens.board_screen import BoardScreen
from hackenbush.tui.text import BAD, KEY, QUIET, styled
from hackenbush.values import pretty

# A longer text is read when the typing stops.
_READ_AT_ONCE = 3000
_PAUSE_SECONDS = 0.4
# A text field grows sluggish beyond this.
_MAX_STONES_TO_OPEN = 5000

_GROW = {key: f"grow('{color.value}')" for color, key in ASCII_GLYPHS.items()}
_PLANT = {key.upper(): f"plant('{color.value}')" for color, key in ASCII_GLYPHS.items()}
_WHILE_TYPING = ("back", "switch", "save", "play")


class NotationArea(TextArea):
    """The editor's text, in which one character can be marked as wrong."""

    DEFAULT_CSS = "NotationArea { width: 35%; min-width: 20; max-width: 60; padding: 0; }"

    def __init__(self, text: str) -> None:
        super().__init__(text, show_line_numbers=True, highlight_cursor_line=False, classes="panel")
        self.border_title = _("Notation")
        self._error: tuple[int, int] | None = None

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)

    def on_paste(self, event: Paste) -> None:
        event.text = sanitize(event.text.replace("\r\n", "\n").replace("\r", "\n"), lines=True)

    def rewrite(self, text: str) -> None:
        """Replace all the text, as one step to undo."""
        self.history.checkpoint()
        self.replace(text, (0, 0), self.document.end)
        self.history.checkpoint()

    def mark(self, line: int | None, column: int | None) -> None:
        self._error = (line - 1, column - 1) if line and column else None
        self.notify_style_update()
        self.refresh()

    def get_line(self, line_index: int) -> Text:
        text = super().get_line(line_index)
        if self._error and self._error[0] == line_index:
            column = min(self._error[1], len(text) - 1)
            text.stylize("bold underline #ffffff on #c0392b", column, column + 1)
        return text


class EditorScreen(BoardScreen[MatchSetup]):
    """A position's text beside its board. An edit on the board rewrites the text."""

    DEFAULT_CSS = "EditorScreen Status { height: 4; }"
    OWN_KEYS: ClassVar[Mapping[str, str]] = {
        "escape": "back",
        "tab": "switch",
        "ctrl+s": "save",
        "ctrl+g": "play",
        **_GROW,
        **_PLANT,
        "c": "recolor",
        **dict.fromkeys(["d", "delete", "backspace"], "remove"),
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
        self.board.add_class("panel").border_title = _("Board")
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
        self._analysis = Analysis(current.game, self._show_value)
        self._joining: Stone | None = None
        self._pause: Timer | None = None

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self._area, self.board, id="body")

    def on_mount(self) -> None:
        self.banner.show(_("Editor"))
        self.set_focus(self._area)
        self._read()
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
        guide = self._typing_guide() if self.focused is self._area else self._building_guide()
        return [self._value_line(), styled(guide, QUIET)]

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
        self._show_mode()

    def action_switch(self) -> None:
        self._read()
        self.set_focus(None if self.focused else self._area)
        self._show_mode()

    def action_back(self) -> None:
        if self._joining:
            self._mark_for_joining(None)
            return
        self.close()

    def action_play(self) -> None:
        if self._read():
            self._played = True
            self.app.keep_place()
            game = Game(self._reading.position, self._current.game.first)
            self.close(replace(self._current, game=game, title=self._reading.title))

    async def action_take(self) -> None:
        self.action_play()

    async def action_save(self) -> None:
        if self._read():
            text = self._area.text.rstrip() or "empty"
            await self.app.save_position(text, partial(self.show_message, style=""))

    def action_grow(self, color: str) -> None:
        if self._read():
            self._apply(editing.grow(self._reading.position, self.board.cursor, Color(color)))

    def action_plant(self, color: str) -> None:
        if self._read():
            self._apply(editing.grow(self._reading.position, None, Color(color)))

    def action_recolor(self) -> None:
        self._edit(editing.recolor)

    def action_remove(self) -> None:
        self._edit(editing.remove)

    def action_ground(self) -> None:
        self._edit(lambda position, stone: editing.join(position, stone, None))

    def action_join(self) -> None:
        one = self._joining
        if one:
            self._edit(lambda position, stone: editing.join(position, one, stone))
        else:
            self._mark_for_joining(self.board.cursor)

    def action_undo(self) -> None:
        self._area.undo()
        self._read()

    def action_redo(self) -> None:
        self._area.redo()
        self._read()

    def _edit(self, change: Callable[[Position, Stone], editing.Edit]) -> None:
        """Make a change at the stone under the cursor, if there is one."""
        if self._read() and self.board.cursor:
            self._apply(change(self._reading.position, self.board.cursor))

    def _apply(self, edit: editing.Edit) -> None:
        position, stone = edit
        self._area.rewrite(_written(position))
        self._read()
        if stone:
            self.point_at(stone)

    def _mark_for_joining(self, stone: Stone | None) -> None:
        self._joining = stone
        position = self._reading.position
        self.board.show(position, position, position.stones, advised=stone)
        self.update_status()

    def _read(self) -> bool:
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
                self._analysis.switch_to(Game(self._reading.position, self._current.game.first))
                self._mark_for_joining(None)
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
            "{ground}: join to the ground.",
            grow=" ".join(map(self.key_for, _GROW.values())),
            plant=" ".join(map(self.key_for, _PLANT.values())),
            recolor=self.key_for("recolor"),
            remove=self.key_for("remove"),
            join=self.key_for("join"),
            ground=self.key_for("ground"),
        )

    def _value_line(self) -> Content:
        line = _("Stones: {count}", count=len(self._reading.position.stones))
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
        board_keys = {} if typing else {"undo": _("Undo"), "copy": _("Copy")}
        self.set_footer(
            switch=_("Build on the board") if typing else _("Type"),
            play=_("Play"),
            **board_keys,
            save=_("Save"),
            back=_("Back"),
        )


def _checksum(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"


def _written(position: Position) -> str:
    """Return a position as it is typed, with a part on each line."""
    return to_ascii(to_text(position).replace("/", "\n")) if position.stones else ""
