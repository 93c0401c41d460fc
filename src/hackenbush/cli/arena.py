"""`hackenbush-tui arena`: a contest between strategies."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile

import click

from hackenbush.arena.contest import Contest
from hackenbush.arena.report import ContestReport, to_csv, to_html, to_json
from hackenbush.arena.sprt import MAX_ELO, Sprt
from hackenbush.arena.terms import Rules, Terms
from hackenbush.cli import entrants, options, output
from hackenbush.cli.fair_options import fair_options, fair_terms
from hackenbush.cli.output_file import explain_write_error, is_source
from hackenbush.cli.position_args import PositionArgs, position_options
from hackenbush.cli.termination import clean_up_on_termination
from hackenbush.files import write_atomically
from hackenbush.messages import sanitize
from hackenbush.quoting import shell_command
from hackenbush.rules import Position

_WRITERS = {".html": to_html, ".htm": to_html, ".csv": to_csv}
_PATH = click.Path(path_type=Path)
_GAMES = 100
# From both sides, with each colour to move first.
_GAMES_A_POSITION = 4
_SPRT_GAMES = 100_000


def _parse_sprt(text: str) -> Sprt:
    try:
        elo0, elo1 = map(float, text.split(","))
    except ValueError:
        raise ValueError("give two leads in Elo points, such as 0,20 or -5,0.") from None
    if not -MAX_ELO <= elo0 < elo1 <= MAX_ELO:
        raise ValueError(f"give the lower lead first, and both from {-MAX_ELO} to {MAX_ELO}.")
    return Sprt(elo0, elo1)


@click.command("arena")
@click.argument("names", nargs=-1, metavar="NAME NAME...")
@position_options(bare=False)
@click.option("--positions", "sheet", metavar="FILE", help="Play these positions, one to a line.")
@fair_options()
@click.option(
    "--games",
    type=click.IntRange(1),
    metavar="N",
    help=f"For each two that meet.  [default: {_GAMES}, or {_GAMES_A_POSITION} for each of "
    f"--positions, or at most {_SPRT_GAMES} with --sprt]",
)
@click.option("--gauntlet", is_flag=True, help="Only the first entrant meets each of the others.")
@click.option(
    "--sprt",
    type=_parse_sprt,
    metavar="ELO0,ELO1",
    help="Stop when the games tell if the first of two entrants leads by ELO0 or by ELO1.",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Other positions and other luck.")
@entrants.jobs_option("a core each, less one with --strict")
@entrants.no_solver_option
@click.option("--strict", is_flag=True, help="A move that takes over its time is a fault.")
@click.option("--no-learning", is_flag=True, help="Tell no results, and undo changes to data_dir.")
@click.option("--save", type=_PATH, metavar="DIR", help="Keep every game here.")
@click.option("--resume", is_flag=True, help="Go on with the contest in the --save folder.")
@click.option(
    "--report",
    "reports",
    type=_PATH,
    multiple=True,
    metavar="FILE.html|.csv",
    help="Write a page, or the standings.",
)
@entrants.mistakes_option
@options.json_option
@options.settings_options
@click.pass_context
def command(
    ctx: click.Context,
    names: tuple[str, ...],
    position: PositionArgs,
    sheet: str | None,
    kind: str | None,
    stones: int | None,
    games: int | None,
    gauntlet: bool,
    sprt: Sprt | None,
    seed: int,
    jobs: int | None,
    no_solver: bool,
    strict: bool,
    no_learning: bool,
    save: Path | None,
    resume: bool,
    reports: tuple[Path, ...],
    mistakes: str | None,
    as_json: bool,
) -> None:
    """Rank strategies by a round robin, and find their mistakes.

    A NAME may be a plugin's path, and may have options, as in old/mine.py:depth=3,seconds=1.
    With fewer than two names, every strategy in the --plugin files and folders enters too.
    """
    if (position.given or sheet is not None) and (kind or stones):
        raise click.UsageError("Give a position, or --kind and --stones, but not both.")
    if sprt and len(names) != 2:
        raise click.UsageError("--sprt takes just two entrants, as in: arena NEW OLD --sprt 0,20")
    if gauntlet and not names:
        raise click.UsageError("--gauntlet needs the name of the entrant who meets the others.")
    kind, stones = fair_terms(kind, stones)
    if resume:
        _check_resumable(save)
    for file in reports:
        _check_report_file(file, sheet or position.file)
    if save and mistakes and Path(mistakes).parent == save:
        with explain_write_error(save):
            save.mkdir(parents=True, exist_ok=True)
    mistakes_file = entrants.mistakes_path(mistakes, sheet or position.file)
    roster = options.current_settings().roster
    positions = _read_positions(position, sheet)
    outputs = list(filter(None, [save, *reports, mistakes_file]))
    bots, unusable = entrants.find_entrants(roster, names, min_names=2, outputs=outputs)
    if len(bots) < 2:
        raise click.UsageError("Name two strategies or more, such as: arena greedy exact random")
    if not games and sheet is not None:
        games = _GAMES_A_POSITION * len(positions)
    if not games:
        games = _SPRT_GAMES if sprt else _GAMES
    terms = Terms(
        bots,
        len(names),
        roster.paths.data,
        Rules(no_solver, strict, no_learning),
        rounds=(games + 1) // 2,
        seed=seed,
        kind=kind,
        stones=stones,
        gauntlet=gauntlet,
        sprt=sprt,
        games_folder=save,
        reports=reports,
        mistakes_file=mistakes_file,
    ).with_positions(positions)
    if len(terms.positions) < len(positions):
        output.note(f"--games {games} plays only the first {terms.rounds:,} of the positions.")

    contest = Contest(terms, entrants.REPORTER, jobs)
    with clean_up_on_termination():
        contest.run(resume=resume)
    report = ContestReport(
        contest.terms,
        contest.entrants,
        contest.standings,
        interrupted=contest.stopped_by is not None,
        unusable=unusable,
        command=_repeat_command(terms, names, position, sheet),
        flags=entrants.flags_by_name(bots),
    )
    _publish(contest, report, as_json)
    ctx.exit(0 if contest.all_loaded else output.FAILED)


def _check_resumable(save: Path | None) -> None:
    if not save:
        raise click.UsageError("--resume needs the --save folder of the games.")
    if not save.exists():
        raise click.UsageError(f"There is no folder {sanitize(str(save))} to resume from.")


def _check_report_file(file: Path, source: str | None) -> None:
    """Refuse now a file that could not be written after hours of games, or is the `source`."""
    name = sanitize(str(file))
    if file.suffix.lower() not in _WRITERS or file.is_dir():
        raise click.UsageError(f"--report takes a .html or .csv file, not {name}.")
    with explain_write_error(file):
        if is_source(file, source):
            raise click.UsageError(f"{name} is the file to read. Choose another --report.")
        file.parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=file.parent).close()


def _read_positions(position: PositionArgs, sheet: str | None) -> list[Position]:
    if sheet is None:
        return [position.read()] if position.given else []
    if position.given:
        raise click.UsageError("Give one position, or --positions, but not both.")
    return list(PositionArgs(None, sheet, position.ground).read_sheet().positions.values())


def _repeat_command(
    terms: Terms, names: Sequence[str], position: PositionArgs, sheet: str | None
) -> str:
    """Return a command for the same games, with the defaults spelled out."""
    words = _position_flags(terms, position, sheet)
    words += ["--games", str(terms.games_per_pair), "--seed", str(terms.seed)]
    if terms.gauntlet:
        words.append("--gauntlet")
    if terms.sprt:
        words += ["--sprt", str(terms.sprt)]
    words += [flag for flag, is_set in terms.rules.by_flag().items() if is_set]
    words += options.settings_flags()
    times = {bot.seconds for bot in terms.bots}
    if len(times) == 1 and not options.shared_flag("--seconds"):
        words += ["--seconds", f"{times.pop():.15g}"]
    if any(name.startswith("-") for name in names):
        return shell_command("arena", *words, "--", *names)
    return shell_command("arena", *names, *words)


def _position_flags(terms: Terms, position: PositionArgs, sheet: str | None) -> list[str]:
    if not terms.positions:
        return ["--kind", terms.kind, "--stones", str(terms.stones)]
    if sheet is not None:
        words = ["--positions", sheet]
    elif position.file is not None:
        words = ["--file", position.file]
    elif position.text and position.text.isprintable():
        words = ["--position", position.text]
    else:  # It was typed on several lines.
        return ["--position", terms.written_positions[0]]
    for joint in position.ground or ():
        words += ["--ground", joint]
    return words


def _publish(contest: Contest, report: ContestReport, as_json: bool) -> None:
    """Print the result and write its files. Only then raise what went wrong during the games."""
    try:
        if as_json:
            output.echo_json(to_json(report))
        else:
            _print_result(contest, report)
    finally:  # Even if the output is a pipe that has closed.
        for file in contest.terms.reports:
            write = _WRITERS[file.suffix.lower()]
            with explain_write_error(file):
                write_atomically(file, write(report))
            output.note(f"The report is in {file}.")
    entrants.report_mistakes(contest.mistake_log)
    if contest.stopped_by:
        raise contest.stopped_by
    if contest.archive and contest.archive.failure:
        raise contest.archive.failure


def _print_result(contest: Contest, report: ContestReport) -> None:
    from hackenbush.arena.tables import print_contest  # Rich is slow to import.

    print_contest(report)
    archive = contest.archive
    if archive and archive.earliest:
        output.echo(f"\n{archive.saved:,} games are in {archive.folder}. To replay one:")
        output.echo(f"    {shell_command('--load', str(archive.earliest))}")
        if report.interrupted:
            output.echo("To go on with the contest, give the same command with --resume.")
