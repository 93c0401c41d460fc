"""`hackenbush-tui exam`: a rating for a strategy, from the rated puzzles."""

from contextlib import closing

import click

from hackenbush.arena.exam import Exam, ExamResult
from hackenbush.arena.job_pool import JobPool
from hackenbush.arena.spec import TournamentSpec
from hackenbush.cli import entrants, options, output
from hackenbush.cli.progress_bar import progress_bar
from hackenbush.processes.pool import usable_cores


@click.command("exam")
@click.argument("names", nargs=-1, metavar="NAME...")
@entrants.jobs_option
@entrants.no_solver_option
@options.json_option
@options.settings_options
@click.pass_context
def command(
    ctx: click.Context, names: tuple[str, ...], jobs: int | None, no_solver: bool, as_json: bool
) -> None:
    """Rate strategies on the rated puzzles.

    With no name, it rates every strategy in the --plugin files and folders.
    """
    settings = options.current_settings()
    submitted = [] if names else entrants.submissions(settings, names)[0]
    if not (names or submitted):
        raise click.UsageError("Name a strategy, such as: exam greedy")
    bots = tuple(options.bot_named(settings, name) for name in names or submitted)
    spec = TournamentSpec(bots, settings.plugin_paths, no_solver=no_solver)

    with closing(JobPool(spec, jobs or usable_cores(), output.echo_plugin)) as pool:
        pool.load_bots(lenient=[] if names else [bot.name for bot in bots])
        for clash in pool.clashes:
            output.note(clash)
        for _, error in sorted(pool.load_errors.items()):
            output.error(error)
        if not pool.loaded:
            ctx.exit(output.FAILED)
        exam = Exam(spec, pool)
        results, total = exam.results, len(exam.puzzles) * len(pool.loaded)
        try:
            with progress_bar("Asking", total, faults=lambda: _faults(results)) as advance:
                exam.run(advance)
        finally:  # After Ctrl-C too.
            _print_results(results, len(exam.puzzles), as_json)
    ctx.exit(output.FAILED if pool.load_errors or any(r.stopped for r in results) else 0)


def _faults(results: list[ExamResult]) -> int:
    return sum(result.faults for result in results)


def _print_results(results: list[ExamResult], puzzles: int, as_json: bool) -> None:
    for result in results:
        if result.stopped:
            output.note(
                f"{result.name} was asked no more after it hung in {result.hangs} of "
                f"{result.asked.total():,} puzzles. It must watch its time, or have more --seconds."
            )
        elif as_json and result.easiest_fault:
            cause = result.easiest_fault[1].cause
            output.note(f"{result.name} missed {result.faults:,} by a fault, such as: {cause}")
    if as_json:
        output.echo_json(
            [
                {
                    "name": r.name,
                    "solved": r.solved.total(),
                    "of": r.asked.total(),
                    "rating": r.rating,
                }
                for r in results
            ]
        )
        return

    from hackenbush.arena.tables import print_exam  # Rich is slow to import.

    if any(0 < r.asked.total() < puzzles and not r.stopped for r in results):
        output.echo("Interrupted. These figures are for the puzzles asked so far.")
    output.echo(f"{puzzles:,} rated puzzles. A rating is an estimate, on the players' scale.\n")
    print_exam(results, options.settings_flags())
