"""The list of saved games."""

import time
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content

from hackenbush.analysis.words import SIDES
from hackenbush.config import paths
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, excerpt, sanitize
from hackenbush.play import MatchSetup
from hackenbush.play.participants import FRIEND
from hackenbush.play.storage import open_game, read_summary, saved_games
from hackenbush.rules import HUMAN, Player
from hackenbush.tasks import run_in_thread
from hackenbush.tui.dialogs.base import Dialog
from hackenbush.tui.text import BAD, GOOD, QUIET, fitted, glyph, styled
from hackenbush.tui.widgets.inputs import Menu
from hackenbush.tui.widgets.prose import Prose


class SavedGamesDialog(Dialog[MatchSetup]):
    """Lists the saved games, the newest first. Its result is the one to continue."""

    DEFAULT_CSS = """
    SavedGamesDialog {
        & #dialog { width: 90; height: 32; }
        & Menu { height: 1fr; max-height: 100%; margin-bottom: 1; }
        & Prose { height: 4; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.heading = _("Saved games")
        self._menu: Menu[Path] = Menu()
        self._states: dict[Path, Content] = {}
        self._details = Prose(styled(_("Loading…"), QUIET))

    def compose_body(self) -> ComposeResult:
        yield from (self._menu, self._details)

    def on_mount(self) -> None:
        self.set_footer(choose=_("Open"), back=_("Close"))
        self.run_exclusive("list", self._fill)

    def on_option_list_option_highlighted(self) -> None:
        if path := self._menu.chosen:
            self._details.show(self._states[path], styled(sanitize(str(path)), QUIET))

    def action_choose(self) -> None:
        if path := self._menu.chosen:
            try:
                self.close(open_game(path))
            except HackenbushError as error:
                self._details.show(styled(translate(error), BAD))

    async def _fill(self) -> None:
        folder = paths.games_folder()
        games = await run_in_thread(
            lambda: {path: _describe(when, path) for when, path in saved_games(folder)}
        )
        self._states = {path: state for path, (_line, state) in games.items()}
        self._menu.fill((path, line) for path, (line, _state) in games.items())
        if not games:
            self._details.show(_("There are none yet. Every game is saved as you play."))


def _describe(when: float, path: Path) -> tuple[Content, Content]:
    """Return a game's line in the list, and a sentence on how it stands."""
    date = styled(time.strftime("%Y-%m-%d %H:%M  ", time.localtime(when)))
    try:
        record, game = read_summary(path)
    except HackenbushError as error:
        return date + styled("✗ " + translate(error)).stylize("dim"), styled(translate(error), BAD)
    names = {Player.WHITE: record.white, Player.BLACK: record.black}
    if record.live:
        names[record.live.friend] = FRIEND
    result, state = Content(), _("Moves played: {count}", count=len(record.moves))
    if record.resigned:
        result = styled(_("{stone} resigned", stone=glyph(record.resigned)))
        state = f"{_('{side} resigned.', side=SIDES[record.resigned])} {state}"
    elif game and (winner := game.final_winner):
        people = [player for player in Player if names[player] == HUMAN]
        result = styled(_("{stone} has won", stone=glyph(winner)))
        if len(people) == 1:
            result = styled(_("won"), GOOD) if winner in people else styled(_("lost"), BAD)
        state = f"{_('{side} wins.', side=SIDES[winner])} {state}"
    elif game:
        result = styled(_("unfinished"), QUIET)
        state = f"{_('{side} is to move.', side=SIDES[game.to_move])} {state}"
    words = {HUMAN: _("Human"), FRIEND: _("Friend")}
    white, black = (
        fitted(styled(f"{glyph(player)} {words.get(name) or excerpt(name, 10)}"), 13)
        for player, name in names.items()
    )
    title = styled(excerpt(record.title or record.position[:100].replace("\n", " / ")))
    return date + white + black + fitted(result, 12) + title, styled(state)
