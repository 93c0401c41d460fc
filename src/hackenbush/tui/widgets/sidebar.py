"""The column beside the game's board, and the evaluation panel in it."""

from typing import Any, get_args

from textual.containers import Vertical
from textual.content import Content

from hackenbush.analysis.background import LONG_SECONDS, Analysis, PositionReport
from hackenbush.analysis.words import SIDES, VERDICTS, decimal, lean, winner
from hackenbush.config.settings import Reveal
from hackenbush.i18n import _, translate
from hackenbush.rules import Game
from hackenbush.solver import Assessment, Outcome
from hackenbush.tui.screens.match_screen import MatchScreen
from hackenbush.tui.text import BAD, GOOD, HEADING, QUIET, fitted, styled, wrapped
from hackenbush.tui.widgets.move_list import History
from hackenbush.tui.widgets.prose import Prose
from hackenbush.tui.widgets.welcome import Welcome
from hackenbush.values import Value, pretty

_EIGHTHS = " ▏▎▍▌▋▊▉"
_MAX_PARTS = 26


class Sidebar(Vertical):
    """The evaluation and the list of moves, with the analysis that feeds them and the board.

    Until there is a move, the welcome takes the list's room. While a live game runs, no value is
    worked out or shown.
    """

    def __init__(self, screen: MatchScreen[Any], game: Game) -> None:
        self.analysis = Analysis(game, self._show_analysis)
        self.evaluation = Evaluation(screen, self.analysis)
        self.history = History(screen.display_name)
        self.welcome = Welcome(screen)
        super().__init__(self.welcome, self.evaluation, self.history, id="sidebar")
        self._screen = screen

    def on_unmount(self) -> None:
        self.analysis.close()

    def update(self) -> None:
        """Follow a change of the game, or of what may be revealed."""
        match = self._screen.match
        self.history.display = bool(match.game.moves or match.friend) or not match.people
        self.welcome.display = not self.history.display
        if not match.is_live:
            previews = _reveal(self._screen) == "preview"
            self.analysis.follow(self._screen.board.cursor if previews else None)
        self._show_analysis()

    def switch_reveal(self) -> None:
        """Go on to the next of value, preview and no spoilers."""
        app = self._screen.app
        modes = get_args(Reveal)
        app.reveal = modes[(modes.index(app.reveal) + 1) % len(modes)]
        app.remember(evaluation=app.reveal)
        self._screen.update_status()
        self.update()

    def reload_welcome(self) -> None:
        if self.welcome.display:
            self.welcome.reload()

    def follow_cursor(self) -> None:
        if _reveal(self._screen) == "preview":
            self.analysis.follow(self._screen.board.cursor)
            self.evaluation.refresh()

    def _show_analysis(self) -> None:
        game = self._screen.match.game
        hidden = _reveal(self._screen) == "hidden"
        report = None if hidden else self.analysis.at(game.ply)
        self._screen.board.show_values(report.parts if report else {})
        self.history.show(game, None if hidden else self._value_at)
        self.evaluation.update()

    def _value_at(self, ply: int) -> Value | None:
        report = self.analysis.at(ply)
        return report.proved.value if report else None


def _reveal(screen: MatchScreen[Any]) -> str:
    return "hidden" if screen.match.is_live else screen.app.reveal


class Evaluation(Prose):
    """The value of a screen's position, its winner and its eigenvalue, or a note in their place."""

    DEFAULT_CSS = "Evaluation { max-height: 70%; }"

    def __init__(self, screen: MatchScreen[Any], analysis: Analysis) -> None:
        super().__init__(classes="panel")
        self.border_title = _("Evaluation")
        self._screen = screen
        self._analysis = analysis

    def update(self) -> None:
        width, height = self.size
        self.refresh(layout=not width or len(self.lines(width)) != height)

    def lines(self, width: int) -> list[Content]:
        note = self._note()
        if note:
            return wrapped(styled(note, QUIET), width)
        report = self._analysis.at(self._analysis.game.ply)
        if report is None:
            return [_bar(None, width), styled(_("Solving…"), QUIET), *[Content()] * 4]
        paragraphs = [_value(report, width), _verdict(report)]
        if report.weight is not None:
            weight = _("Atomic weight {weight}", weight=pretty(report.weight, 12))
            paragraphs.insert(0, styled(weight))
        if _reveal(self._screen) == "preview":
            paragraphs += [fitted(line, width) for line in self._preview(width)]
        eigenvalue = Content.assemble(_("Eigenvalue"), " ", (str(report.eigenvalue), "bold"))
        paragraphs += [eigenvalue, styled(_difference(report, width), QUIET)]
        if len(report.parts) > 1 and not self._screen.board.as_rows:
            paragraphs.append(_parts(report, width))
        lines = [line for paragraph in paragraphs for line in wrapped(paragraph, width)]
        return [_bar(report.proved, width), *lines]

    def _note(self) -> str:
        """Say why no value is shown, if none will be."""
        if self._screen.match.is_live:
            return _("Off until the game ends.")
        if _reveal(self._screen) == "hidden":
            return _("No spoilers. {key} shows the value.", key=self._screen.key_for("evaluation"))
        ply = self._analysis.game.ply
        if self._analysis.at(ply) is None and self._analysis.has_failed(ply):
            return _("The solver failed on this position.")
        return ""

    def _preview(self, width: int) -> list[Content]:
        """Describe the cursor's move in two lines, always, so that the cursor moves no others."""
        match = self._screen.match
        stone = self._screen.board.cursor
        if stone is None or match.waiting_for:
            return [styled(_("No move to preview"), QUIET), Content()]
        label = Content(_("After {name}:", name=stone.name) + " ")
        report = self._analysis.after(stone)
        value = "…"
        if report and report.proved.value is not None:
            value = pretty(report.proved.value, width - label.cell_length)
        result = Content()
        if report and report.proved.outcome:
            side = winner(report.proved.outcome, match.game.to_move.opponent)
            style = GOOD if side is match.game.to_move else BAD
            result = styled(_("{side} then wins", side=SIDES[side]), style)
        return [label + styled(value, "bold"), result]


def _bar(proved: Assessment | None, width: int) -> Content:
    cells = max(width - 4, 1)
    if proved is None or proved.value is None:
        return styled("○ ") + styled("·" * cells, QUIET) + styled(" ●")
    eighths = round((1 + lean(proved.value)) * cells * 4)
    whole, rest = divmod(eighths, 8)
    white = "█" * whole + _EIGHTHS[rest].strip()
    bar = Content.assemble(
        (white, "$white-stone on $black-stone"),
        ("░" * (cells - len(white)), "$black-stone on $black-stone"),
    )
    return styled("○ ") + bar + styled(" ●")


def _value(report: PositionReport, width: int) -> Content:
    label = Content(_("Value") + " ")
    room = width - label.cell_length
    value = report.proved.value
    if value is None:
        low, high = (pretty(bound, max(room // 2 - 2, 6)) for bound in report.proved.bounds)
        return label + styled(_("between {low} and {high}", low=low, high=high))
    exact = pretty(value, room)
    near = "" if "…" in exact else decimal(value).replace(" ", "\xa0")
    return Content.assemble(label, (exact, "bold"), " ", (near, QUIET))


def _verdict(report: PositionReport) -> Content:
    if report.proved.outcome:
        return styled(translate(VERDICTS[report.proved.outcome]), HEADING)
    if report.seconds < LONG_SECONDS:
        return styled(_("Still solving…"), QUIET)
    return styled(_("The winner is not proved"), QUIET)


def _parts(report: PositionReport, width: int) -> Content:
    pieces = []
    for letter, value in list(report.parts.items())[:_MAX_PARTS]:
        pieces.append(Content.assemble((letter, QUIET), "\xa0", pretty(value, min(width - 4, 16))))
    if len(report.parts) > _MAX_PARTS:
        pieces.append(Content("…"))
    return Content("  ").join(pieces)


def _difference(report: PositionReport, width: int) -> str:
    if width < 26:
        return _("It only counts stones.")
    value = report.proved.value
    if value is not None and value == report.eigenvalue:
        return _("{White}'s stones minus {Black}'s. Here it is right.")
    if report.proved.outcome is Outcome.FIRST:
        return _("A mere count cannot tell that moving first wins.")
    return _("A mere count: stones that can fall are worth less.")
