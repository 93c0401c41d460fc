"""`hackenbush-tui arena`: a round robin."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click

from hackenbush.arena import start
from hackenbush.arena.archive import Archive
from hackenbush.arena.job_pool import JobPool
from hackenbush.arena.report import ContestReport
from hackenbush.arena.spec import TournamentSpec, kind_of
from hackenbush.arena.standings import PairingResult
from hackenbush.arena.terms import Terms, terms_of
from hackenbush.arena.tournament import Tournament
from hackenbush.cli import entrants, options, output
from hackenbush.cli.arena_report import check_report_file, print_report, write_report
from hackenbush.cli.position_args import PositionArgs, position_options
from hackenbush.cli.progress_bar import progress_bar
from hackenbush.cli.termination import clean_up_on_termination
from hackenbush.messages import sanitize
from hackenbush.plugins.names import find_bot
from hackenbush.positions.notation import to_line
from hackenbush.processes.pool import usable_cores
from hackenbush.quoting import shell_command
from hackenbush.rules import KINDS, Position

_KIND = click.Choice(KINDS, case_sensitive=False)
_PATH = click.Path(path_type=Path)
_GAMES = 100
# From both sides, with each colour to move first.
_GAMES_A_POSITION = 4


@click.command("arena")
@click.argument("names", nargs=-1, metavar="NAME NAME...")
@position_options(bare=False)
@click.option("--positions", "sheet", metavar="FILE", help="Play these positions, one to a line.")
@click.option("--kind", type=_KIND, help="The kind of fair positions.  [default: rows]")
@click.option(
    "--stones", type=click.IntRange(1, 200_000), metavar="N", help="Their size.  [default: 20]"
)
@click.option(
    "--games",
    type=click.IntRange(1),
    metavar="N",
    help=f"For each pair.  [default: {_GAMES}, or {_GAMES_A_POSITION} for each of --positions]",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Other positions and other luck.")
@entrants.jobs_option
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
    seed: int,
    jobs: int | None,
    no_solver: bool,
    strict: bool,
    no_learning: bool,
    save: Path | None,
    resume: bool,
    reports: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Rank strategies by a round robin, and find their mistakes.

    With fewer than two names, every strategy in the --plugin files and folders enters too.
    """
    if (position.given or sheet is not None) and (kind or stones):
        raise click.UsageError("Give a position, or --kind and --stones, but not both.")
    if resume:
        _check_resumable(save)
    for file in reports:
        check_report_file(file, sheet or position.file)
    settings = options.current_settings()
    positions = _read_positions(position, sheet)
    outputs = [*filter(None, [save]), *reports]
    if len(names) < 2:
        bots, broken = entrants.submissions(settings.roster, names, outputs)
    else:
        bots = [find_bot(name, settings.roster) for name in names]
        broken = {}
    if len(bots) < 2:
        raise click.UsageError("Name two strategies or more, such as: arena greedy exact random")
    games = games or (_GAMES if sheet is None else _GAMES_A_POSITION * len(positions))
    rounds = (games + 1) // 2
    if rounds < len(positions):
        output.note(f"--games {games} plays only the first {rounds:,} of the positions.")
        positions = positions[:rounds]
    spec = TournamentSpec(
        tuple(bots),
        settings.plugin_paths,
        rounds=rounds,
        seed=seed,
        kind=max(map(kind_of, positions), key=KINDS.index, default=kind or TournamentSpec.kind),
        stones=max((len(p.stones) for p in positions), default=stones or TournamentSpec.stones),
        positions=positions,
        no_solver=no_solver,
        strict=strict,
        no_learning=no_learning,
        keep_games=save is not None,
    )

    jobs = min(jobs or usable_cores(), spec.games // 2)
    with clean_up_on_termination(), closing(JobPool(spec, jobs, output.echo_plugin)) as pool:
        pool.load_bots(lenient=[bot.name for bot in spec.bots[len(names) :]])
        entrants.note_on_loading(spec, pool)
        terms = terms_of(spec, pool.loaded, _repeat_command(spec, names, position, sheet))
        tournament, archive = _start(spec, pool, terms, save, resume)
        stopped_by: BaseException | None = None
        try:
            _run(tournament, archive)
        except (KeyboardInterrupt, Exception) as error:
            stopped_by = error  # What has been played is reported first.

    report = ContestReport(
        terms.without(tournament.left_out),
        tournament.standings,
        left_out=broken | tournament.left_out,
        flags=options.settings_flags(),
        interrupted=stopped_by is not None,
    )
    try:
        print_report(report, archive, as_json)
    finally:  # Even if the output is a pipe that has closed.
        for file in reports:
            write_report(report, file)
    if stopped_by:
        raise stopped_by
    if archive and archive.failure:
        raise archive.failure
    ctx.exit(output.FAILED if pool.load_errors else 0)


def _check_resumable(save: Path | None) -> None:
    if not save:
        raise click.UsageError("--resume needs the --save folder of the games.")
    if not save.exists():
        raise click.UsageError(f"There is no folder {sanitize(str(save))} to resume from.")


def _read_positions(position: PositionArgs, sheet: str | None) -> tuple[Position, ...]:
    if sheet is None:
        return (position.read(),) if position.given else ()
    if position.given:
        raise click.UsageError("Give one position, or --positions, but not both.")
    return tuple(PositionArgs(None, sheet, position.ground).read_sheet().positions.values())


def _repeat_command(
    spec: TournamentSpec, names: Sequence[str], position: PositionArgs, sheet: str | None
) -> str:
    """Return a command for the same games, with the defaults spelled out."""
    if position.text and not position.text.isprintable():  # It has several lines.
        position = PositionArgs(to_line(spec.positions[0]), None, None)
    given = {"--position": position.text, "--file": position.file, "--positions": sheet}
    words = [word for flag, text in given.items() if text is not None for word in (flag, text)]
    words += [word for joint in position.ground or () for word in ("--ground", joint)]
    if not spec.positions:
        words = ["--kind", spec.kind, "--stones", str(spec.stones)]
    words += ["--games", str(2 * spec.rounds), "--seed", str(spec.seed)]
    rules = {
        "--no-solver": spec.no_solver,
        "--strict": spec.strict,
        "--no-learning": spec.no_learning,
    }
    words += [flag for flag, is_set in rules.items() if is_set] + options.settings_flags()
    if not options.shared_flag("--seconds") and len({bot.seconds for bot in spec.bots}) == 1:
        words += ["--seconds", f"{spec.bots[0].seconds:.15g}"]
    like_a_flag = any(name.startswith("-") for name in names)
    return shell_command("arena", *([*words, "--", *names] if like_a_flag else [*names, *words]))


def _start(
    spec: TournamentSpec, pool: JobPool, terms: Terms, save: Path | None, resume: bool
) -> tuple[Tournament, Archive | None]:
    with progress_bar("Resuming" if resume else "Trying the entrants", None):
        if save and resume:
            tournament, archive, notes = start.resume(spec, pool, terms, save)
        else:
            tournament, archive, notes = start.begin(spec, pool, terms, save)
    for note in notes:
        output.note(note)
    for bot in tournament.spec.entrants:
        if fault := pool.load_errors.get(bot):
            output.note(f"{fault.opponent} forfeits its games: {fault.cause}")
    return tournament, archive


def _run(tournament: Tournament, archive: Archive | None) -> None:
    standings, total = tournament.standings, tournament.spec.games
    bar = progress_bar(
        "Playing", total, done=standings.games, remark=lambda: _faults(standings.faults)
    )
    with bar as advance:

        def on_result(result: PairingResult) -> None:
            if archive:
                archive.save(result)
            advance()

        tournament.play(on_result)
    with progress_bar("Looking for the smallest mistakes", len(standings.rows)) as advance:
        tournament.find_counterexamples(advance)


def _faults(count: int) -> str:
    return f"faults: {count:,}" if count else ""
