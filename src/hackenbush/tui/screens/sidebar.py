"""The column beside a game's board: the welcome, the evaluation and the list of moves."""

from typing import Any, get_args

from textual.containers import Vertical
from textual.content import Content

from hackenbush.analysis.background import Analysis
from hackenbush.analysis.estimates import Estimate
from hackenbush.analysis.reports import PositionReport
from hackenbush.analysis.words import SIDES, VERDICTS, decimal, lean, proved_winner
from hackenbush.config.settings import Reveal
from hackenbush.i18n import _, translate
from hackenbush.rules import Game, Player
from hackenbush.solver import Assessment, Outcome
from hackenbush.tui.screens.match_screen import MatchScreen
from hackenbush.tui.screens.welcome import Welcome
from hackenbush.tui.text import (
    BAD,
    GOOD,
    HEADING,
    QUIET,
    fitted,
    spread,
    styled,
    wrapped,
)
from hackenbush.tui.widgets.move_list import History
from hackenbush.tui.widgets.prose import Prose
from hackenbush.values import Value, pretty

_EIGHTHS = " ▏▎▍▌▋▊▉"
_MAX_PARTS = 26


class Sidebar(Vertical):
    """The evaluation and the list of moves, with the analysis that feeds them and the board.

    Until there is a move, the welcome takes the list's room. While the match forbids help, no value
    is worked out or shown.
    """

    def __init__(self, screen: MatchScreen[Any], game: Game) -> None:
        self.analysis = Analysis(game, self._show_analysis, shared=screen.app.shared_solver)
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
        self.set_class(self.welcome.display, "-welcoming")
        if not match.forbids_help:
            self._follow()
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
            self._follow()
            self.evaluation.refresh()

    def _follow(self) -> None:
        reveal = _reveal(self._screen)
        preview = self._screen.board.cursor if reveal == "preview" else None
        self.analysis.follow(preview, None if reveal == "hidden" else self._screen.app.call_solver)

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
    return "hidden" if screen.match.forbids_help else screen.app.reveal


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
        if self._screen.is_cramped and self._screen.match.forbids_help:
            return []  # Without its frame and title, the note would be about nothing.
        note = self._note()
        if note:
            return wrapped(styled(note, QUIET), width)
        game = self._analysis.game
        report = self._analysis.at(game.ply)
        estimate = self._analysis.estimate()
        guess = [styled(_estimate_text(estimate), "bold")] if estimate else []
        if report is None:
            lines = [_bar(None, estimate, width), *guess, styled(_("Solving…"), QUIET)]
            return lines if self._screen.is_cramped else lines + [Content()] * (6 - len(lines))
        paragraphs = [*guess, _value(report, width), self._verdict(report)]
        if report.weight is not None:
            weight = _("Atomic weight {weight}", weight=pretty(report.weight, 12))
            paragraphs.insert(len(guess), styled(weight))
        if _reveal(self._screen) == "preview":
            paragraphs += [fitted(line, width) for line in self._preview(width)]
        eigenvalue = Content.assemble(_("Eigenvalue"), " ", (str(report.eigenvalue), "bold"))
        if self._screen.is_cramped:
            paragraphs = _paired([*paragraphs, eigenvalue], width)
        else:
            paragraphs += [eigenvalue, styled(_difference(report, width), QUIET)]
            if len(report.parts) > 1 and not self._screen.board.as_rows:
                paragraphs.append(_parts(report, width))
        lines = [line for paragraph in paragraphs for line in wrapped(paragraph, width)]
        return [_bar(report.proved, estimate, width), *lines]

    def _verdict(self, report: PositionReport) -> Content:
        if report.proved.outcome:
            return styled(translate(VERDICTS[report.proved.outcome]), HEADING)
        side = proved_winner(report.proved, self._analysis.game.to_move)
        if side:
            return styled(_("{side} wins from here", side=SIDES[side]), HEADING)
        if report.seconds < self._analysis.most_seconds:
            return styled(_("Still solving…"), QUIET)
        return styled(_("The winner is not proved"), QUIET)

    def _note(self) -> str:
        """Say why no value is shown, if none will be."""
        if self._screen.match.forbids_help:
            return _("Off until the game ends.")
        if _reveal(self._screen) == "hidden":
            return _("No spoilers. {key} shows the value.", key=self._screen.key_for("evaluation"))
        ply = self._analysis.game.ply
        is_blank = self._analysis.at(ply) is None and self._analysis.estimate() is None
        if is_blank and self._analysis.has_failed(ply):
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
        player = match.game.to_move
        side = proved_winner(report.proved, player.opponent) if report else None
        estimate = self._analysis.estimate(stone)
        result = Content()
        if side:
            result = styled(
                _("{side} then wins", side=SIDES[side]), GOOD if side is player else BAD
            )
        elif estimate:
            result = styled(_estimate_text(estimate))
        return [label + styled(value, "bold"), result]


def _paired(paragraphs: list[Content], width: int) -> list[Content]:
    """Put the last paragraph at the right of the first line that has room for it, if one has."""
    *others, last = paragraphs
    for index, line in enumerate(others):
        if line.cell_length + last.cell_length < width:
            others[index] = spread(line, last, width)
            return others
    return paragraphs


def _estimate_text(estimate: Estimate) -> str:
    side = estimate.favorite
    return _("Estimate: {side} {percent}%", side=SIDES[side], percent=estimate.percent(side))


def _bar(proved: Assessment | None, estimate: Estimate | None, width: int) -> Content:
    """Draw who leads: solid for a value, shaded for an estimate, and dotted for neither."""
    cells = max(width - 4, 1)
    if estimate:
        share = round(estimate.chance_of(Player.WHITE) * cells)
        share = min(max(share, 1), cells - 1)
        bar = Content.assemble(
            ("▒" * share, "$white-stone on $board"),
            ("▒" * (cells - share), "$black-stone on $board"),
        )
        return styled("○ ") + bar + styled(" ●")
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
