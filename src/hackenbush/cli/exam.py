"""`hackenbush-tui exam`: a rating for a strategy, from the rated puzzles."""

from contextlib import closing

import click

from hackenbush.arena.exam import Exam, ExamResult
from hackenbush.arena.job_pool import JobPool
from hackenbush.arena.spec import TournamentSpec
from hackenbush.cli import entrants, options, output
from hackenbush.cli.progress_bar import progress_bar
from hackenbush.cli.termination import clean_up_on_termination
from hackenbush.plugins.names import find_bot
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
    submitted, left_out = ([], {}) if names else entrants.submissions(settings.roster, names)
    if left_out and not submitted:
        ctx.exit(output.FAILED)
    if not (names or submitted):
        raise click.UsageError("Name a strategy, such as: exam greedy")
    bots = (*(find_bot(name, settings.roster) for name in names), *submitted)
    spec = TournamentSpec(bots, settings.plugin_paths, no_solver=no_solver)

    jobs = jobs or usable_cores()
    with clean_up_on_termination(), closing(JobPool(spec, jobs, output.echo_plugin)) as pool:
        pool.load_bots(lenient=[] if names else [bot.name for bot in bots])
        entrants.note_on_loading(spec, pool)
        for _, error in sorted(pool.load_errors.items()):
            output.error(error)
        if not pool.playable:
            ctx.exit(output.FAILED)
        exam = Exam(spec, pool)
        results, total = exam.results, len(exam.puzzles) * len(pool.playable)
        try:
            with progress_bar("Asking", total, remark=lambda: _faults(results)) as advance:
                exam.run(advance)
        except (KeyboardInterrupt, Exception):
            say = output.note if as_json else output.echo
            say("Interrupted. These figures are for the puzzles asked so far.")
            _print_results(exam, left_out, as_json)
            raise
    _print_results(exam, left_out, as_json)
    failed = left_out or pool.load_errors or any(result.stopped_by for result in results)
    ctx.exit(output.FAILED if failed else 0)


def _faults(results: list[ExamResult]) -> str:
    count = sum(result.faults for result in results)
    return f"faults: {count:,}" if count else ""


def _print_results(exam: Exam, left_out: dict[str, str], as_json: bool) -> None:
    results, puzzles = exam.results, len(exam.puzzles)
    for result in results:
        if result.stopped_by:
            output.note(
                f"{result.name} was asked no more after it timed out in {result.timeouts} of "
                f"{result.asked.total():,} puzzles. In the last, {result.stopped_by.cause}"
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
                for r in (*results, *(ExamResult(path, path) for path in left_out))
            ]
        )
        return

    from hackenbush.arena.tables import print_exam  # Rich is slow to import.

    output.echo(f"{puzzles:,} rated puzzles. A rating is an estimate, on the players' scale.\n")
    print_exam(results, left_out, options.settings_flags())
