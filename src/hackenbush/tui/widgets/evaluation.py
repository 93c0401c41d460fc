"""The evaluation panel."""

from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from hackenbush.analysis.background import LONG_SECONDS, PositionReport
from hackenbush.analysis.words import SIDES, VERDICTS, decimal, lean, winner
from hackenbush.i18n import _, translate
from hackenbush.rules import Player, Stone
from hackenbush.solver import Assessment, Outcome
from hackenbush.tui.text import BAD, GOOD, QUIET, fitted, styled, wrapped
from hackenbush.values import pretty

_EIGHTHS = " ▏▎▍▌▋▊▉"
_MAX_PARTS = 26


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
        self._report, self._preview, self._list_parts = report, preview, list_parts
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
            paragraphs.insert(
                0, styled(_("Atomic weight {weight}", weight=pretty(report.weight, 12)))
            )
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
        return styled(translate(VERDICTS[report.proved.outcome]), "bold $primary")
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
    pieces = [
        Content.assemble((letter, QUIET), "\xa0", pretty(value, min(width - 4, 16)))
        for (letter, value), _n in zip(report.parts.items(), range(_MAX_PARTS), strict=False)
    ]
    return Content("  ").join(pieces + [Content("…")] * (len(report.parts) > _MAX_PARTS))


def _difference(report: PositionReport, width: int) -> str:
    if width < 26:
        return _("It only counts stones.")
    value = report.proved.value
    if value is not None and value == report.eigenvalue:
        return _("White's stones minus Black's. Here it is right.")
    if report.proved.outcome is Outcome.FIRST:
        return _("A mere count cannot tell that moving first wins.")
    return _("A mere count: stones that can fall are worth less.")
