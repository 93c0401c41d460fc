"""The column beside the game's board."""

from typing import Any, get_args

from textual.containers import Vertical

from hackenbush.analysis.background import Analysis
from hackenbush.config.settings import Reveal
from hackenbush.i18n import _
from hackenbush.play import Match
from hackenbush.rules import Game
from hackenbush.tui.widgets.evaluation import Evaluation, Preview
from hackenbush.tui.widgets.history import History
from hackenbush.tui.widgets.welcome import Welcome
from hackenbush.values import Value


class Sidebar(Vertical):
    """The evaluation and the list of moves, with the analysis that feeds them and the board.

    Until there is a move, the welcome takes the list's room. While a live game runs, no value is
    worked out or shown.
    """

    def __init__(self, screen: Any, game: Game) -> None:
        self.evaluation = Evaluation()
        self.history = History(lambda name: screen.view.display_name(name))
        self.welcome = Welcome(screen)
        super().__init__(self.welcome, self.evaluation, self.history, id="sidebar")
        self.analysis = Analysis(game, self._show_analysis)
        self._screen, self._board = screen, screen.board

    @property
    def _match(self) -> Match:
        match: Match = self._screen.match
        return match

    @property
    def _reveal(self) -> str:
        return "hidden" if self._match.is_live else self._screen.app.reveal

    def on_unmount(self) -> None:
        self.analysis.close()

    def update(self) -> None:
        """Follow a change of the game, or of what may be revealed."""
        match = self._match
        self.history.display = bool(match.game.moves or match.friend) or not match.people
        self.welcome.display = not self.history.display
        if not match.is_live:
            self.analysis.follow(self._board.cursor if self._reveal == "preview" else None)
        self._show_analysis()

    def switch_reveal(self) -> None:
        """Go on to the next of value, preview and no spoilers."""
        app, modes = self._screen.app, get_args(Reveal)
        app.reveal = modes[(modes.index(app.reveal) + 1) % len(modes)]
        app.remember(evaluation=app.reveal)
        self._screen.update_status()
        self.update()

    def reload_welcome(self) -> None:
        if self.welcome.display:
            self.welcome.reload()

    def follow_cursor(self) -> None:
        if self._reveal == "preview":
            self.analysis.follow(self._board.cursor)
            self._show_evaluation()

    def _show_analysis(self) -> None:
        game, hidden = self._match.game, self._reveal == "hidden"
        report = None if hidden else self.analysis.at(game.ply)
        self._board.show_values(report.parts if report else {})
        self.history.show(game, None if hidden else self._value_at)
        self._show_evaluation()

    def _value_at(self, ply: int) -> Value | None:
        report = self.analysis.at(ply)
        return report.proved.value if report else None

    def _show_evaluation(self) -> None:
        if self._match.is_live:
            self.evaluation.show_note(_("Off until the game ends."))
            return
        if self._reveal == "hidden":
            key = self._screen.key_for("evaluation")
            self.evaluation.show_note(_("No spoilers. {key} shows the value.", key=key))
            return
        game, preview = self._match.game, None
        report = self.analysis.at(game.ply)
        if report is None and self.analysis.has_failed(game.ply):
            self.evaluation.show_note(_("The solver failed on this position."))
            return
        if self._reveal == "preview":
            stone = None if self._match.waiting_for else self._board.cursor
            preview = Preview(stone, game.to_move, self.analysis.after(stone) if stone else None)
        self.evaluation.show(report, preview, list_parts=not self._board.as_rows)
