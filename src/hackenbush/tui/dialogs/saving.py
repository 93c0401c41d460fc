"""Keeping things: the saved games, a position's file, a guest's record, and text to copy."""

import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from textual.content import Content

from hackenbush.analysis.words import SIDES
from hackenbush.config import paths
from hackenbush.files import write_atomically
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, Phrase, excerpt, sanitize
from hackenbush.play import MatchSetup
from hackenbush.play.participants import FRIEND
from hackenbush.play.storage import open_game, read_summary, saved_games
from hackenbush.rules import HUMAN, Game, Player
from hackenbush.tasks import run_in_thread
from hackenbush.tui.dialogs.base import ListDialog, PromptDialog
from hackenbush.tui.text import BAD, GOOD, QUIET, fitted, glyph, styled
from hackenbush.tui.widgets.inputs import Field

if TYPE_CHECKING:
    from hackenbush.play.saved_game import GameRecord

_MAX_NAME_LENGTH = 60
# Some system or other refuses each of these in a file's name.
_NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|]')


class _Summary(NamedTuple):
    """A saved game's line in the list, and a sentence on how it stands."""

    line: Content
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

    def __init__(self) -> None:
        super().__init__(_("Saved games"))
        self._summaries: dict[Path, _Summary] = {}
        self.details.show(styled(_("Loading…"), QUIET))

    def on_mount(self) -> None:
        self.run_exclusive("read", self._read_games)

    def lines(self) -> Iterator[tuple[Path, Content]]:
        for path, summary in self._summaries.items():
            yield path, summary.line

    def describe(self, item: Path) -> list[Content]:
        return [self._summaries[item].state, styled(sanitize(str(item)), QUIET)]

    def choose(self, item: Path) -> None:
        self.close(open_game(item))

    async def _read_games(self) -> None:
        folder = paths.games_folder()
        self._summaries = await run_in_thread(
            lambda: {path: _summarize(when, path) for when, path in saved_games(folder)}
        )
        self.fill(at=None)
        if not self._summaries:
            self.details.show(_("There are none yet. Every game is saved as you play."))


def _summarize(when: float, path: Path) -> _Summary:
    date = styled(time.strftime("%Y-%m-%d %H:%M  ", time.localtime(when)))
    try:
        record, game = read_summary(path)
    except HackenbushError as error:
        cause = translate(error)
        return _Summary(date + styled(f"✗ {cause}").stylize("dim"), styled(cause, BAD))
    names = {Player.WHITE: record.white, Player.BLACK: record.black}
    if record.live:
        names[record.live.friend] = FRIEND
    line = date
    for player, name in names.items():
        shown = {HUMAN: _("Human"), FRIEND: _("Friend")}.get(name) or excerpt(name, 10)
        line += fitted(styled(f"{glyph(player)} {shown}"), 13)
    people = [player for player in Player if names[player] == HUMAN]
    result, sentence = _result(record, game, people)
    title = excerpt(record.title or record.position[:100].replace("\n", " / "))
    moves = _("Moves played: {count}", count=len(record.moves))
    state = f"{sentence} {moves}".strip()
    return _Summary(line + fitted(result, 12) + styled(title), styled(state))


def _result(record: "GameRecord", game: Game | None, people: list[Player]) -> tuple[Content, str]:
    """Say how a game stands, in a word and in a sentence. A long game has not been replayed."""
    if record.resigned:
        word = styled(_("{stone} resigned", stone=glyph(record.resigned)))
        return word, _("{side} resigned.", side=SIDES[record.resigned])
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

    CONFIRM = Phrase("Save")

    def __init__(self, text: str) -> None:
        self._file = Field(_("File"), "position.txt")
        super().__init__(_("Save the position"), self._file)
        self._text = text
        self._may_replace: Path | None = None

    def submit(self) -> None:
        name = self._file.text
        try:
            path = Path(name).expanduser()
            self._check(path)
            write_atomically(path, self._text + "\n")
        except (OSError, ValueError, RuntimeError) as error:
            reason = sanitize(getattr(error, "strerror", None) or str(error))
            raise HackenbushError("Cannot save there: {reason}.", reason=reason) from None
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

    CONFIRM = Phrase("Download")

    def __init__(self) -> None:
        self._field = Field(_("Your name"))
        self._field.input.max_length = _MAX_NAME_LENGTH
        note = _("The file is named after you, so that a teacher can tell whose it is.")
        super().__init__(_("Download your record"), self._field, message=styled(note, QUIET))

    def submit(self) -> None:
        name = _NOT_IN_A_FILE_NAME.sub("-", self._field.text).strip(" .")
        if not name:
            raise HackenbushError("Type your name first.")
        self.close(name)
