"""The column beside the game's board, and the evaluation panel in it."""

from typing import Any, NamedTuple, get_args

from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from hackenbush.analysis.background import LONG_SECONDS, Analysis, PositionReport
from hackenbush.analysis.words import SIDES, VERDICTS, decimal, lean, winner
from hackenbush.config.settings import Reveal
from hackenbush.i18n import _, translate
from hackenbush.play import Match
from hackenbush.rules import Game, Player, Stone
from hackenbush.solver import Assessment, Outcome
from hackenbush.tui.screens.match_screen import MatchScreen
from hackenbush.tui.text import BAD, GOOD, HEADING, QUIET, fitted, styled, wrapped
from hackenbush.tui.widgets.move_list import History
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
        self.evaluation = Evaluation()
        self.history = History(screen.display_name)
        self.welcome = Welcome(screen)
        super().__init__(self.welcome, self.evaluation, self.history, id="sidebar")
        self.analysis = Analysis(game, self._show_analysis)
        self._screen = screen
        self._board = screen.board

    @property
    def _match(self) -> Match:
        return self._screen.match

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
        if self._reveal == "preview":
            self.analysis.follow(self._board.cursor)
            self._show_evaluation()

    def _show_analysis(self) -> None:
        game = self._match.game
        hidden = self._reveal == "hidden"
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
        game = self._match.game
        report = self.analysis.at(game.ply)
        if report is None and self.analysis.has_failed(game.ply):
            self.evaluation.show_note(_("The solver failed on this position."))
            return
        preview = None
        if self._reveal == "preview":
            stone = None if self._match.waiting_for else self._board.cursor
            after = self.analysis.after(stone) if stone else None
            preview = Preview(stone, game.to_move, after)
        self.evaluation.show(report, preview, list_parts=not self._board.as_rows)


class Preview(NamedTuple):
    """What taking the stone under the cursor would lead to."""

    stone: Stone | None
    player: Player
    report: PositionReport | None


class Evaluation(Widget):
    """A position's value, its winner and its eigenvalue, or a note in their place."""

    DEFAULT_CSS = "Evaluation { height: auto; max-height: 70%; text-wrap: nowrap; }"

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.border_title = _("Evaluation")
        self._report: PositionReport | None = None
        self._preview: Preview | None = None
        self._list_parts = False
        self._note = ""

    def show(
        self, report: PositionReport | None, preview: Preview | None, *, list_parts: bool
    ) -> None:
        same_height = report is self._report and bool(preview) == bool(self._preview)
        same_height = same_height and list_parts == self._list_parts and not self._note
        self._report = report
        self._preview = preview
        self._list_parts = list_parts
        self._note = ""
        self.refresh(layout=not same_height)

    def show_note(self, note: str) -> None:
        self._note = note
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))

    def _lines(self, width: int) -> list[Content]:
        if self._note:
            return wrapped(styled(self._note, QUIET), width)
        report = self._report
        if report is None:
            return [_bar(None, width), styled(_("Solving…"), QUIET), *[Content()] * 4]
        paragraphs = [_value(report, width), _verdict(report)]
        if report.weight is not None:
            weight = _("Atomic weight {weight}", weight=pretty(report.weight, 12))
            paragraphs.insert(0, styled(weight))
        if self._preview:
            paragraphs += [fitted(line, width) for line in _preview(self._preview, width)]
        eigenvalue = Content.assemble(_("Eigenvalue"), " ", (str(report.eigenvalue), "bold"))
        paragraphs += [eigenvalue, styled(_difference(report, width), QUIET)]
        if self._list_parts and len(report.parts) > 1:
            paragraphs.append(_parts(report, width))
        lines = [line for paragraph in paragraphs for line in wrapped(paragraph, width)]
        return [_bar(report.proved, width), *lines]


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


def _preview(preview: Preview, width: int) -> list[Content]:
    """Describe the move in two lines, always, so that moving the cursor moves nothing else."""
    if preview.stone is None:
        return [styled(_("No move to preview"), QUIET), Content()]
    label = Content(_("After {name}:", name=preview.stone.name) + " ")
    proved = preview.report.proved if preview.report else None
    value = "…"
    if proved and proved.value is not None:
        value = pretty(proved.value, width - label.cell_length)
    result = Content()
    if proved and proved.outcome:
        side = winner(proved.outcome, preview.player.opponent)
        style = GOOD if side is preview.player else BAD
        result = styled(_("{side} then wins", side=SIDES[side]), style)
    return [label + styled(value, "bold"), result]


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
