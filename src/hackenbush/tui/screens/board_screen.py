"""The base of the screens that show a board with a cursor."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content

from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, Phrase, to_ascii
from hackenbush.positions.notation import to_text
from hackenbush.rules import Player, Stone
from hackenbush.tui.base_screen import BaseScreen, Result
from hackenbush.tui.board.board import Board
from hackenbush.tui.board.cursor import index_of
from hackenbush.tui.text import BAD, KEY, QUIET, styled
from hackenbush.tui.widgets.prose import Banner, Status

if TYPE_CHECKING:
    from hackenbush.course.bookmarks import Bookmark
    from hackenbush.tui.widgets.inputs import MovePrompt

_FALL_SECONDS = 0.7
_AFTER_THE_MENU = ("help", "back", "quit")
# A screen that lacks one of these leaves it out of the menu, since it would act on the game below.
_ABOUT_THE_GAME = ("explain", "review", "evaluation", "opponent", "resign")
# The menu's other actions go back to the game screen first.
_STAY_ON_SCREEN = (*_ABOUT_THE_GAME, "help", "theme", "colors", "record", "share")


class BoardScreen(BaseScreen[Result]):
    """A banner, a board and status lines. The cursor follows keys, the mouse and typed names."""

    AUTO_FOCUS = ""
    OWN_KEYS: ClassVar[Mapping[str, str]] = {"escape": "back", "pagedown": "more", "pageup": "less"}
    BORROWED_KEYS: ClassVar[Mapping[str, str]] = {}
    """The ids of `[keys]` that run an action of another name here, each with that action."""
    TITLES: ClassVar[Mapping[str, Phrase]] = {}
    """What the help calls the actions that this screen adds, or gives another meaning."""

    def __init__(self, *, labelled: bool = False) -> None:
        super().__init__()
        self.banner = Banner()
        self.board = Board(labelled=labelled)
        self.status = Status()
        self.side_text = ""
        """A panel's text. The board names the stones that it or the status lines mention."""
        self._prompt: MovePrompt | None = None
        self._message: Content | None = None

    def compose(self) -> ComposeResult:
        yield self.banner
        yield from self.compose_body()
        yield self.status
        yield self.footer

    def compose_body(self) -> ComposeResult:
        """Yield the board, and whatever else stands between the banner and the status lines."""
        raise NotImplementedError

    def on_resize(self) -> None:
        # What a panel has room for, and how a sentence names a button, depend on the width.
        self.update_panels()
        self.update_status()

    def configurable_actions(self) -> dict[str, str]:
        return super().configurable_actions() | dict(self.BORROWED_KEYS)

    def bookmark(self) -> "Bookmark | None":
        """Return what it takes to open this screen again as it is now, if it is to be kept."""
        return None

    def side_to_move(self) -> Player | None:
        """Return who is to move in the position on the board, if that is known."""
        return None

    def choose(self, stone: Stone) -> None:
        """Act on a stone that was entered, clicked or named. By default the cursor goes there."""
        self.point_at(stone)

    def can_take(self) -> bool:
        """Tell whether choosing a stone would take it just now."""
        return False

    def move_cursor(self, dx: int, dy: int) -> None:
        self.board.move_cursor(dx, dy)
        self.cursor_moved()

    def point_at(self, stone: Stone, *, scroll: bool = True) -> None:
        """Put the cursor on `stone`, if it is one that the cursor may visit."""
        if index_of(stone, self.board.choices) is not None:
            self.board.point_at(stone, scroll=scroll)
            self.cursor_moved()

    def cursor_moved(self) -> None:
        self.update_status()

    def status_lines(self) -> list[Content]:
        """Return the lines under the board. A message takes the place of the first."""
        return []

    def update_status(self) -> None:
        lines = self.status_lines()
        if self.board.tapped and self.can_take():
            lines[1:] = [styled(_("Tap it again to take it."), KEY)]
        if self._message:
            lines[:1] = [self._message]
        self.status.show(*lines)
        self.board.mention(" ".join([self.side_text, *(line.plain for line in lines)]))

    def update_panels(self) -> None:
        """Bring the banner, the footer and what stands beside the board up to date."""

    def update_screen(self) -> None:
        """Follow a change, on the screen and in its bookmark."""
        self.app.keep_place()
        self.update_panels()
        self.update_status()

    def update_words(self) -> None:
        """Make the screen's sentences anew, after the names of the colours have changed."""
        self.board.redraw()
        self.update_screen()

    def show_message(self, text: str, style: str = BAD) -> None:
        """Show `text` in the status lines, until a key is pressed or the mouse moves the cursor."""
        self._message = styled(text, style)
        self.update_status()

    def clear_message(self) -> None:
        if self._message:
            self._message = None
            self.update_status()

    def set_footer(self, **titles: str) -> None:
        """Show these actions in the footer, and the menu before the last ones."""
        first = {action: titles[action] for action in titles if action not in _AFTER_THE_MENU}
        last = {action: titles[action] for action in _AFTER_THE_MENU if action in titles}
        super().set_footer(**first, menu=_("Menu"), **last)
        if self.app.touch:  # The status lines may name a button.
            self.update_status()

    async def copy_text(self, text: str, *, is_position: bool = False) -> None:
        if self.app.ascii:
            text = to_ascii(text)
        await self.app.copy_text(text, is_position=is_position)

    def after_last_fall(self, callback: Callable[[], object]) -> None:
        """Call `callback` when there has been time to see the last move's stones fall."""
        if self.app.settings.ui.animation:
            self.set_timer(_FALL_SECONDS, callback)
        else:
            self.call_later(callback)

    def close_prompt(self) -> None:
        prompt = self._prompt
        if prompt:
            self._prompt = None
            self.set_focus(None)
            prompt.remove()
            self.board.name_all(False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Leave every key to the prompt while a name is being typed."""
        return self._prompt is None

    def on_screen_resume(self) -> None:
        self.app.keep_place()

    def on_screen_suspend(self) -> None:
        self.close_prompt()

    def on_board_pointed(self, message: Board.Pointed) -> None:
        # The board may have changed while the message was on its way.
        if index_of(message.stone, self.board.position.stones) is None:
            return
        if message.clicked or index_of(message.stone, self.board.choices) is not None:
            self.clear_message()
        self.point_at(message.stone, scroll=False)
        if message.clicked:
            self.close_prompt()
            self.choose(message.stone)

    def on_move_prompt_edited(self, message: "MovePrompt.Edited") -> None:
        if message.done:
            self.close_prompt()
        try:
            stone = self.board.position.stone(message.name)
        except HackenbushError as error:
            if message.done and message.name:
                self.show_message(translate(error))
            return
        self.board.bring_into_view(stone)
        if message.done:
            self.choose(stone)
        else:
            self.point_at(stone)

    def action_left(self) -> None:
        self.move_cursor(-1, 0)

    def action_right(self) -> None:
        self.move_cursor(1, 0)

    def action_up(self) -> None:
        self.move_cursor(0, -1)

    def action_down(self) -> None:
        self.move_cursor(0, 1)

    def action_next_stone(self) -> None:
        self.board.cycle_cursor(1)
        self.cursor_moved()

    def action_previous_stone(self) -> None:
        self.board.cycle_cursor(-1)
        self.cursor_moved()

    async def action_take(self) -> None:
        if self.board.cursor:
            self.choose(self.board.cursor)

    async def action_type_move(self) -> None:
        from hackenbush.tui.widgets.inputs import MovePrompt

        self._prompt = MovePrompt()
        self.board.name_all(True)
        await self.mount(self._prompt, before=self.status)
        self.set_focus(self._prompt, scroll_visible=False)

    def action_more(self) -> None:
        for text in self.query(VerticalScroll):
            text.scroll_page_down(animate=False)

    def action_less(self) -> None:
        for text in self.query(VerticalScroll):
            text.scroll_page_up(animate=False)

    def action_view(self) -> None:
        if self.board.switch_view():
            self.update_screen()
        else:
            self.show_message(_("Only rows have a second view."), QUIET)

    def action_ascii(self) -> None:
        self.app.ascii = not self.app.ascii
        self.board.redraw()
        self.refresh()

    async def action_copy(self) -> None:
        await self.copy_text(to_text(self.board.position), is_position=True)

    async def action_share(self) -> None:
        """A visitor's way to copy has the link too."""
        await self.action_copy()

    async def action_menu(self) -> None:
        from hackenbush.tui.dialogs.menu import MenuDialog

        async def chosen(action: str) -> None:
            if not (action in _STAY_ON_SCREEN and await self.app.run_on(self, action)):
                self.app.go(action)

        lacking = [action for action in _ABOUT_THE_GAME if not hasattr(self, f"action_{action}")]
        await self.app.open(MenuDialog(without=lacking), chosen)

    async def action_help(self) -> None:
        """Show the rules, and the keys that do something on this screen."""
        from hackenbush.tui.dialogs.menu import HelpDialog

        await self.app.open(HelpDialog(self.keys, self.TITLES))
