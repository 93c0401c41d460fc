"""The result of a tournament or an exam, for a terminal."""

from collections.abc import Mapping, Sequence
from textwrap import indent

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from hackenbush.arena.exam import SEED, ExamResult
from hackenbush.arena.grading import Mistake
from hackenbush.arena.report import (
    ContestReport,
    describe_mistake,
    describe_no_mistake,
    describe_overruns,
    describe_ungraded,
    format_duration,
    open_command,
)
from hackenbush.arena.standings import FaultRecord, Standing, Standings
from hackenbush.rules import KINDS

_MIN_NAME_WIDTH = 12


def print_standings(report: ContestReport) -> None:
    console, ranked = Console(), report.standings.ranked()
    _print_line(console, f"{report.summary}\n")
    _print_table(console, _ranking_table(report.standings))
    if any(standing.overruns for standing in ranked):
        cost = "were faults" if report.terms.strict else "--strict would make faults"
        _print_line(console, f"\nOverruns, which {cost}", "bold")
    for standing in ranked:
        if standing.overruns:
            _print_entry(console, standing.name, describe_overruns(standing))
    _print_left_out(console, report.left_out)

    _print_line(console, "\nWins against each", "bold")
    _print_table(console, _cross_table(ranked, console.width))

    _print_line(console, "\nSmallest mistakes", "bold")
    for standing in ranked:
        if mistake := standing.smallest_mistake:
            lines = describe_mistake(mistake, standing.bot_name, report.flags)
            _print_entry(console, standing.name, *lines)
        else:
            _print_entry(console, standing.name, describe_no_mistake(standing))
    if ungraded := describe_ungraded(ranked):
        _print_line(console, ungraded)

    if report.standings.faults:
        _print_line(console, "\nFirst faults", "bold")
    for standing in ranked:
        if standing.first_fault:
            number, fault = standing.first_fault
            _print_fault(console, standing.name, f"Game {number + 1}", fault)


def print_exam(
    results: Sequence[ExamResult], left_out: Mapping[str, str], flags: Sequence[str]
) -> None:
    console = Console()
    _print_table(console, _exam_table(results))
    _print_left_out(console, left_out)
    _print_line(console, "\nEasiest puzzle missed", "bold")
    for result in results:
        _print_entry(console, result.name, *_describe_easiest_missed(result, flags))
    if any(result.faults for result in results):
        _print_line(console, "\nFaults", "bold")
    for result in results:
        if result.easiest_fault:
            puzzle, fault = result.easiest_fault
            _print_fault(console, result.name, f"Puzzle {puzzle.id}", fault)


def _ranking_table(standings: Standings) -> Table:
    table = _new_table("Won", "Lost", "Score", "95% range", "A move", "Thrown", "Faults")
    for standing in standings.ranked():
        low, high = standing.interval
        table.add_row(
            str(standings.rank_of(standing)),
            Text(standing.name, "bold"),
            f"{standing.wins:,}",
            f"{standing.losses:,}",
            Text(f"{standing.score:.1%}" if standing.wins + standing.losses else "-", "bold"),
            f"{low * 100:.0f}-{high:.0%}",
            format_duration(standing.seconds / standing.moves) if standing.moves else "-",
            f"{standing.thrown:,} of {standing.chances:,}",
            Text(f"{standing.faults:,}", "red" if standing.faults else ""),
        )
    return table


def _cross_table(ranked: list[Standing], width: int) -> Table:
    """Tabulate each pair's wins. Columns are headed by name if that fits, and else by number."""
    names = [standing.name for standing in ranked]
    needed = max(map(cell_len, names)) + 4 + sum(max(4, cell_len(name)) + 3 for name in names)
    headings = names if needed <= width else map(str, range(1, len(ranked) + 1))
    table = _new_table(*headings)
    for number, standing in enumerate(ranked, 1):
        cells = []
        for other in ranked:
            won, lost = standing.wins_against[other.name], other.wins_against[standing.name]
            style = "green" if won > lost else "red" if won < lost else ""
            cells.append(Text("-", "dim") if other is standing else Text(f"{won:,}", style))
        table.add_row(str(number), Text(standing.name, "bold"), *cells)
    return table


def _exam_table(results: Sequence[ExamResult]) -> Table:
    def share(result: ExamResult, kind: str) -> str:
        if result.not_played[kind] == result.asked[kind]:
            return "-"
        # Rounded down, so that 100% means every puzzle.
        return f"{100 * result.solved[kind] // result.asked[kind]}%"

    table = _new_table("Rating", "Solved", *map(str.title, KINDS), "Faults", numbered=False)
    for result in results:
        table.add_row(
            Text(result.name, "bold"),
            Text("-" if (rating := result.rating) is None else str(rating), "bold"),
            f"{result.solved.total():,} of {result.asked.total():,}",
            *(share(result, kind) for kind in KINDS),
            Text(f"{result.faults:,}", "red" if result.faults else ""),
        )
    return table


def _describe_easiest_missed(result: ExamResult, flags: Sequence[str]) -> list[str]:
    """Return a sentence, and if a puzzle was missed, a command that opens it at that move."""
    if not (missed := result.easiest_missed):
        if not result.asked:
            return ["it was asked none."]
        return ["none, of the kinds that it plays." if result.not_played else "none."]
    puzzle, how = missed
    title = f"puzzle {puzzle.id}, rated {puzzle.rating}:"
    if isinstance(how, Mistake):
        sentence, *command = describe_mistake(how, result.bot_name, flags)
        return [f"{title} {sentence}", *command]
    command = [open_command(puzzle.position, puzzle.player, SEED, result.bot_name, flags)]
    return [f"{title} {how.cause}", *command]


def _print_left_out(console: Console, left_out: Mapping[str, str]) -> None:
    if left_out:
        _print_line(console, "\nLeft out", "bold")
    for name, reason in left_out.items():
        _print_entry(console, name, reason)


def _print_entry(console: Console, name: str, sentence: str, *commands: str) -> None:
    console.print(Text.assemble((name, "bold"), ": ", sentence), soft_wrap=True)
    for command in commands:
        _print_line(console, f"    {command}", "cyan")


def _print_fault(console: Console, name: str, occasion: str, fault: FaultRecord) -> None:
    _print_entry(console, name, fault.cause)
    if fault.player:
        where = f" in {fault.position}" if fault.position else ""
        _print_line(console, f"    {occasion}, as {fault.player.value.title()}{where}")
    if fault.details:
        _print_line(console, indent(fault.details, "    "), "dim")


def _new_table(*headings: str, numbered: bool = True) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    if numbered:
        table.add_column("#", justify="right", style="dim")
    table.add_column("Name")
    for heading in headings:
        table.add_column(Text(heading), justify="right")
    return table


def _print_table(console: Console, table: Table) -> None:
    """Fit the table by shortening names. If that is not enough, wrap: never cut a figure."""
    unbounded = console.options.update_width(10_000)
    column = next(column for column in table.columns if column.header == "Name")
    names = [cell for cell in column.cells if isinstance(cell, Text)]
    excess = console.measure(table, options=unbounded).maximum - console.width
    room = max(_MIN_NAME_WIDTH, max(name.cell_len for name in names) - excess)
    for name in names:
        name.truncate(room, overflow="ellipsis")
    table.width = console.measure(table, options=unbounded).maximum
    console.print(table, crop=False)


def _print_line(console: Console, text: str, style: str = "") -> None:
    console.print(Text(text, style), soft_wrap=True)
