"""The result of a contest or an exam, for a terminal."""

from collections.abc import Mapping, Sequence
from textwrap import indent

from rich import box
from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.table import Table
from rich.text import Text

from hackenbush.arena.exam import ExamResult
from hackenbush.arena.report import ContestReport, Row, format_range
from hackenbush.arena.standings import FaultRecord
from hackenbush.rules import KINDS

_MIN_NAME_WIDTH = 12
_UNBOUNDED_WIDTH = 10_000


def print_contest(report: ContestReport) -> None:
    printer = _Printer()
    printer.line(f"{report.summary}\n")
    printer.table(_ranking_table(report.rows))
    printer.heading("Pairs of games on one position, and ratings")
    printer.table(_pairs_table(report.rows))
    repeats = report.describe_repeats()
    if repeats:
        printer.line(repeats)

    late = [row for row in report.rows if row.standing.overruns]
    if late:
        cost = "were faults" if report.terms.rules.strict else "--strict would make faults"
        printer.heading(f"Overruns, which {cost}")
    for row in late:
        printer.entry(row.name, row.describe_overruns())
    printer.left_out(report.left_out)

    printer.heading("Wins against each")
    printer.table(_cross_table(report.rows, printer.width))

    printer.heading("Smallest mistakes")
    for row in report.rows:
        mistake = row.standing.smallest_mistake
        if mistake:
            bot_name = row.standing.bot_name
            printer.entry(row.name, *mistake.describe(bot_name, report.flags[bot_name]))
        else:
            printer.entry(row.name, row.describe_no_mistake())
    ungraded = report.describe_ungraded()
    if ungraded:
        printer.line(ungraded)

    if report.standings.faults:
        printer.heading("First faults")
    for row in report.rows:
        if row.standing.first_fault:
            number, fault = row.standing.first_fault
            printer.fault(row.name, f"Game {number + 1}", fault)

    if report.terms.sprt:
        verdict, *meaning = report.describe_verdict()
        printer.heading(verdict)
        printer.line("\n".join(meaning))


def print_exam(
    results: Sequence[ExamResult],
    left_out: Mapping[str, str],
    flags: Mapping[str, Sequence[str]],
    *,
    is_rated: bool,
) -> None:
    printer = _Printer()
    printer.table(_exam_table(results, is_rated))
    kinds = [kind for kind in KINDS if any(result.asked[kind] for result in results)]
    if len(kinds) > 1:
        printer.heading("Solved in each kind")
        printer.table(_kinds_table(results, kinds))
    printer.left_out(left_out)

    printer.heading("Easiest puzzle missed")
    for result in results:
        printer.entry(result.name, *result.describe_easiest_missed(flags[result.bot_name]))

    if any(result.faults for result in results):
        printer.heading("Faults")
    for result in results:
        if result.easiest_fault:
            puzzle, fault = result.easiest_fault
            printer.fault(result.name, f"Puzzle {puzzle.id}", fault)


def _ranking_table(rows: Sequence[Row]) -> Table:
    table = _new_table("Won", "Lost", "Score", "95% range", "A move", "Thrown", "Faults")
    for row in rows:
        standing = row.standing
        table.add_row(
            str(row.rank),
            Text(row.name, "bold"),
            f"{standing.wins:,}",
            f"{standing.losses:,}",
            Text(row.score, "bold"),
            row.score_range,
            row.time_a_move,
            f"{standing.thrown:,} of {standing.chances:,}",
            _faults_cell(standing.faults),
        )
    return table


def _pairs_table(rows: Sequence[Row]) -> Table:
    table = _new_table("Won", "Split", "Lost", "Rating", "95% range")
    for row in rows:
        table.add_row(
            str(row.rank),
            Text(row.name, "bold"),
            *(f"{count:,}" for count in row.standing.pairs),
            Text(f"{row.rating.points:+}", "bold"),
            row.rating.range,
        )
    return table


def _cross_table(rows: Sequence[Row], width: int) -> Table:
    """Tabulate each matchup's wins. Columns are headed by name if that fits, and else by number."""
    headings = [row.name for row in rows]
    width_of_names = max(map(cell_len, headings)) + 4
    width_of_wins = sum(max(4, cell_len(name)) + 3 for name in headings)
    if width_of_names + width_of_wins > width:
        headings = [str(number) for number in range(1, len(rows) + 1)]
    table = _new_table(*headings)
    for number, row in enumerate(rows, 1):
        cells = [_wins_cell(row, other) for other in rows]
        table.add_row(str(number), Text(row.name, "bold"), *cells)
    return table


def _wins_cell(row: Row, other: Row) -> Text:
    if other.name not in row.standing.wins_against:
        return Text("-", "dim")
    won, lost = row.result_against(other)
    if won == lost:
        return Text(f"{won:,}")
    return Text(f"{won:,}", "green" if won > lost else "red")


def _exam_table(results: Sequence[ExamResult], is_rated: bool) -> Table:
    headings = ["Rating"] if is_rated else []
    table = _new_table(*headings, "Solved", "Share", "95% range", "Faults", numbered=False)
    for result in results:
        solved = result.solved.total()
        asked = result.asked.total()
        rating = Text("-" if result.rating is None else str(result.rating), "bold")
        table.add_row(
            Text(result.name, "bold"),
            *([rating] if is_rated else []),
            f"{solved:,} of {asked:,}",
            # Rounded down, so that 100% means every puzzle.
            Text(f"{1000 * solved // asked / 1000:.1%}" if asked else "-", "bold"),
            format_range(result.interval) if asked else "-",
            _faults_cell(result.faults),
        )
    return table


def _kinds_table(results: Sequence[ExamResult], kinds: Sequence[str]) -> Table:
    table = _new_table(*map(str.title, kinds), numbered=False)
    for result in results:
        table.add_row(Text(result.name, "bold"), *(_share_solved(result, kind) for kind in kinds))
    return table


def _share_solved(result: ExamResult, kind: str) -> str:
    if result.not_played[kind] == result.asked[kind]:
        return "-"
    return f"{100 * result.solved[kind] // result.asked[kind]}%"


def _faults_cell(faults: int) -> Text:
    return Text(f"{faults:,}", "red" if faults else "")


def _new_table(*headings: str, numbered: bool = True) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    if numbered:
        table.add_column("#", justify="right", style="dim")
    table.add_column("Name")
    for heading in headings:
        table.add_column(Text(heading), justify="right")
    return table


def _shorten(name: str, width: int) -> str:
    """Cut the middle out of a long name, since paths and options differ at either end."""
    if cell_len(name) <= width:
        return name
    head = set_cell_size(name, (width - 1) // 2)
    tail = set_cell_size(name[::-1], width // 2)[::-1]
    return f"{head}…{tail}"


class _Printer:
    """Prints the pieces of a result. All text is passed as `Text`, so that none is markup."""

    def __init__(self) -> None:
        self._console = Console()
        self.width = self._console.width

    def line(self, text: str, style: str = "") -> None:
        self._console.print(Text(text, style), soft_wrap=True)

    def heading(self, text: str) -> None:
        self.line(f"\n{text}", "bold")

    def entry(self, name: str, sentence: str, *commands: str) -> None:
        self._console.print(Text.assemble((name, "bold"), ": ", sentence), soft_wrap=True)
        for command in commands:
            self.line(f"    {command}", "cyan")

    def left_out(self, reasons: Mapping[str, str]) -> None:
        if reasons:
            self.heading("Left out")
        for name, reason in reasons.items():
            self.entry(name, reason)

    def fault(self, name: str, occasion: str, fault: FaultRecord) -> None:
        self.entry(name, fault.cause)
        if fault.player:
            where = f" in {fault.position}" if fault.position else ""
            self.line(f"    {occasion}, as {fault.player.value.title()}{where}")
        if fault.details:
            self.line(indent(fault.details, "    "), "dim")

    def table(self, table: Table) -> None:
        """Print a table, shortening names to fit. If that is not enough it wraps: none is cut."""
        column = next(column for column in table.columns if column.header == "Name")
        names = [cell for cell in column.cells if isinstance(cell, Text)]
        excess = self._full_width(table) - self.width
        longest = max(name.cell_len for name in names)
        for name in names:
            name.plain = _shorten(name.plain, max(_MIN_NAME_WIDTH, longest - excess))
        table.width = self._full_width(table)
        self._console.print(table, crop=False)

    def _full_width(self, table: Table) -> int:
        unbounded = self._console.options.update_width(_UNBOUNDED_WIDTH)
        return self._console.measure(table, options=unbounded).maximum
