"""Keeping things: the saved games, a position's file, a guest's record, and text to copy."""

import re
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from hackenbush.analysis.words import SIDES
from hackenbush.config import paths
from hackenbush.files import write_atomically
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, excerpt, sanitize
from hackenbush.play import MatchSetup
from hackenbush.play.participants import FRIEND
from hackenbush.play.storage import delete_game, open_game, read_summary, restore_game, saved_games
from hackenbush.positions.titles import shown_title
from hackenbush.rules import HUMAN, Game, Player
from hackenbush.tasks import run_in_thread
from hackenbush.tui.dialogs.base import Dialog, ListDialog, PromptDialog
from hackenbush.tui.keymap import takes_input
from hackenbush.tui.match_text import early_loss, early_loss_label, shown_name
from hackenbush.tui.text import BAD, GOOD, QUIET, fitted, glyph, styled
from hackenbush.tui.widgets.inputs import Field
from hackenbush.tui.widgets.prose import Prose

if TYPE_CHECKING:
    from hackenbush.play.saved_game import GameRecord

_MAX_NAME_LENGTH = 60
# Some system or other refuses each of these in a file's name.
_NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|]')
_MOUSE_OFF = "\x1b[?1000l\x1b[?1003l"
_MOUSE_ON = "\x1b[?1000h\x1b[?1003h"


class _Summary(NamedTuple):
    """A saved game's sides, the rest of its line, and a sentence on how it stands."""

    sides: list[Content]
    rest: Content
    state: Content


class SavedGamesDialog(ListDialog[Path, MatchSetup]):
    """Lists the saved games, the newest first. Its result is the one to continue."""

    DEFAULT_CSS = """
    SavedGamesDialog {
        & #dialog { width: 90; height: 32; }
        & Menu { margin-bottom: 1; }
        & #details { height: 4; }
    }
    """
    OWN_KEYS: ClassVar[Mapping[str, str]] = {
        **ListDialog.OWN_KEYS,
        "d": "delete",
        "delete": "delete",
    }

    def __init__(self) -> None:
        super().__init__(
            _("Saved games"), choose=_("Open"), delete=_("Delete"), undo=_("Bring back")
        )
        self.menu.first_tap_looks = True
        self._folder = paths.games_folder()
        self._games = saved_games(self._folder)
        self._summaries: dict[Path, _Summary] = {}

    def on_mount(self) -> None:
        self.run_exclusive("read", self._read_games)

    def lines(self) -> Iterator[tuple[Path, Content]]:
        sides = [summary.sides for summary in self._summaries.values() if summary.sides]
        widths = [
            max(side.cell_length for side in column) + 2 for column in zip(*sides, strict=True)
        ]
        for when, path in self._games:
            line = _date(when)
            summary = self._summaries.get(path)
            if summary:
                line += Content().join(map(fitted, summary.sides, widths)) + summary.rest
            yield path, line

    def describe(self, item: Path) -> list[Content]:
        summary = self._summaries.get(item)
        state = summary.state if summary else styled(_("Loading…"), QUIET)
        return [state, styled(sanitize(str(item)), QUIET)]

    def update_details(self) -> None:
        if self._games:
            super().update_details()
        else:
            self.details.show(_("There are none yet. Every game is saved as you play."))

    def choose(self, item: Path) -> None:
        self.close(open_game(item))

    def action_delete(self) -> None:
        index = self.menu.highlighted
        if index is None:
            return
        _when, path = self._games[index]
        try:
            delete_game(path)
        except OSError as error:
            self.app.warn(_("Cannot delete the game: {reason}.", reason=_reason(error)))
            return
        self.app.made_room()
        del self._games[index]
        self._summaries.pop(path, None)
        self.fill(at=None)
        if self._games:
            self.menu.highlighted = min(index, len(self._games) - 1)

    def action_undo(self) -> None:
        try:
            path = restore_game(self._folder)
        except OSError as error:
            self.app.warn(_("Cannot bring the game back: {reason}.", reason=_reason(error)))
            return
        if path is None:
            self.app.warn(_("No deleted game is left to bring back."))
            return
        self._games = saved_games(self._folder)
        self.fill(at=path)
        self.run_exclusive("read", self._read_games)

    async def _read_games(self) -> None:
        unread = [path for _when, path in self._games if path not in self._summaries]
        self._summaries |= await run_in_thread(lambda: {path: _summarize(path) for path in unread})
        self.fill(at=self.menu.chosen)


def _date(when: float) -> Content:
    return styled(time.strftime("%Y-%m-%d %H:%M  ", time.localtime(when)))


def _reason(error: Exception) -> str:
    return sanitize(getattr(error, "strerror", None) or str(error))


def _summarize(path: Path) -> _Summary:
    try:
        record, game = read_summary(path)
    except HackenbushError as error:
        cause = translate(error)
        return _Summary([], styled(f"✗ {cause}").stylize("dim"), styled(cause, BAD))
    names = {Player.WHITE: record.white, Player.BLACK: record.black}
    if record.live:
        names[record.live.friend] = FRIEND
    sides = [styled(f"{glyph(player)} {shown_name(name)}") for player, name in names.items()]
    people = [player for player in Player if names[player] == HUMAN]
    result, sentence = _result(record, game, people)
    title = shown_title(record.title, game.start) if game else record.title
    title = excerpt(title or record.position[:100].replace("\n", " / "))
    moves = _("Moves played: {count}", count=len(record.moves))
    state = f"{sentence} {moves}".strip()
    return _Summary(sides, fitted(result, 12) + styled(title), styled(state))


def _result(record: "GameRecord", game: Game | None, people: list[Player]) -> tuple[Content, str]:
    """Say how a game stands, in a word and in a sentence. A long game has not been replayed."""
    if record.resigned:
        timed_out = bool(record.timed_out)
        word = styled(early_loss_label(record.resigned, timed_out=timed_out))
        return word, early_loss(record.resigned, timed_out=timed_out)
    if game is None:
        return Content(), ""
    winner = game.final_winner
    if winner is None:
        return styled(_("unfinished"), QUIET), _("{side} is to move.", side=SIDES[game.to_move])
    if people == [winner]:
        word = styled(_("won"), GOOD)
    elif people == [winner.opponent]:
        word = styled(_("lost"), BAD)
    else:
        word = styled(_("{stone} has won", stone=glyph(winner)))
    return word, _("{side} wins.", side=SIDES[winner])


class SavePositionDialog(PromptDialog[str]):
    """Writes a position's text to a file. Its result is the file's name."""

    def __init__(self, text: str) -> None:
        self._file = Field(_("File"), "position.txt")
        super().__init__(_("Save the position"), self._file, confirm=_("Save"))
        self._text = text
        self._may_replace: Path | None = None

    def submit(self) -> None:
        name = self._file.text
        try:
            path = Path(name).expanduser()
            self._check(path)
            write_atomically(path, self._text + "\n")
        except (OSError, ValueError, RuntimeError) as error:
            raise HackenbushError("Cannot save there: {reason}.", reason=_reason(error)) from None
        self.close(sanitize(name))

    def _check(self, path: Path) -> None:
        if path.is_file() and path != self._may_replace:
            self._may_replace = path
            self.app.ignore_repeats()
            raise HackenbushError("That file exists. Press enter to replace it.")
        if path.exists() and not path.is_file():
            raise HackenbushError("Give the name of a file.")


class DownloadDialog(PromptDialog[str]):
    """Asks a guest for the name of their record. Its result is that name, made fit for a file."""

    def __init__(self) -> None:
        self._field = Field(_("Your name"))
        self._field.input.max_length = _MAX_NAME_LENGTH
        super().__init__(_("Download your record"), self._field, confirm=_("Download"))
        note = _("The file is named after you, so that a teacher can tell whose it is.")
        self.details.show(styled(note, QUIET))

    def submit(self) -> None:
        name = _NOT_IN_A_FILE_NAME.sub("-", self._field.text).strip(" .")
        if not name:
            raise HackenbushError("Type your name first.")
        self.close(name)


class CopyDialog(Dialog[None]):
    """Asks the terminal to copy a text, and shows the text, since no terminal says if it did.

    The mouse belongs to the terminal meanwhile, and no border gets into what it selects.
    A position may be too large to select, so it can be saved too.
    """

    DEFAULT_CSS = """
    CopyDialog {
        & #dialog { width: 100%; height: 100%; padding: 0; border-left: none; border-right: none; }
        & VerticalScroll { height: 1fr; margin-top: 1; scrollbar-size: 0 0; }
        & .position { text-wrap: nowrap; text-overflow: ellipsis; }
    }
    """
    OWN_KEYS: ClassVar[Mapping[str, str]] = {**Dialog.OWN_KEYS, "ctrl+s": "save"}

    def __init__(self, text: str, *, is_position: bool) -> None:
        super().__init__(_("Copy"), save=_("Save"))
        self._text = text
        self._is_position = is_position
        self._shown = Static(classes="position" if is_position else "")
        self._view = VerticalScroll(self._shown)

    def compose_body(self) -> ComposeResult:
        yield self.details
        key = self.key_for("back")
        yield Prose(_("Press {key} to close. Here the mouse only selects.", key=key))
        yield self._view

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._is_position or action != "save"

    def on_mount(self) -> None:
        self.action_copy()

    def on_resize(self) -> None:
        self.call_after_refresh(self._arrange)

    def on_screen_resume(self) -> None:
        self._tell_terminal(_MOUSE_OFF)

    def on_screen_suspend(self) -> None:
        self._tell_terminal(_MOUSE_ON)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._text)

    async def action_save(self) -> None:
        await self.app.save_position(self._text, self.details.show)

    def _arrange(self) -> None:
        lines = self._text.split("\n")
        width, height = self._view.size
        if len(lines) > height:
            lines = _packed(lines, width)
        self._shown.update(styled("\n".join(lines)))
        asked = _("The terminal has been asked to copy this.")
        fits = len(lines) <= height and max(map(cell_len, lines)) <= width
        if fits or not self._is_position:
            advice = _("If it has not, select the text with the mouse.")
        else:
            advice = _("If it has not, save the text, which is too large to select here.")
        self.details.show(styled(asked, QUIET), styled(advice, QUIET))

    def _tell_terminal(self, sequence: str) -> None:
        # An app that is closing has given the terminal back already.
        if self.app._driver and takes_input(self.app):
            self.app._driver.write(sequence)


def _packed(lines: list[str], width: int) -> list[str]:
    """Put several lines of a position on one. In its notation, a slash ends a line too."""
    packed = lines[:1]
    for line in lines[1:]:
        joined = f"{packed[-1]} / {line}"
        if cell_len(joined) <= width:
            packed[-1] = joined
        else:
            packed.append(line)
    return packed
