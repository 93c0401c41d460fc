"""`hackenbush-tui exam`: a rating for a strategy, from the rated puzzles."""

from collections.abc import Mapping

import click

from hackenbush.arena.exam import Exam, ExamResult
from hackenbush.arena.terms import Rules, Terms
from hackenbush.cli import entrants, options, output
from hackenbush.cli.termination import clean_up_on_termination


@click.command("exam")
@click.argument("names", nargs=-1, metavar="NAME...")
@entrants.jobs_option("a core each")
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
    roster = options.current_settings().roster
    bots, left_out = entrants.find_entrants(roster, names, min_names=1)
    if left_out and not bots:
        ctx.exit(output.FAILED)
    if not bots:
        raise click.UsageError("Name a strategy, such as: exam greedy")
    terms = Terms(bots, len(names), roster.paths.data, Rules(no_solver=no_solver))

    exam = Exam(terms, entrants.REPORTER, jobs)
    with clean_up_on_termination():
        exam.run()
    if not exam.playable:
        ctx.exit(output.FAILED)
    _print_results(exam, left_out, entrants.flags_by_name(bots), as_json)
    if exam.stopped_by:
        raise exam.stopped_by
    ctx.exit(0 if exam.is_complete and not left_out else output.FAILED)


def _print_results(
    exam: Exam, left_out: Mapping[str, str], flags: Mapping[str, list[str]], as_json: bool
) -> None:
    if exam.stopped_by:
        say = output.note if as_json else output.echo
        say("Interrupted. These figures are for the puzzles asked so far.")
    for remark in exam.remarks(on_faults=as_json):
        output.note(remark)
    if as_json:
        unasked = [ExamResult(path, path) for path in left_out]
        output.echo_json([result.to_json() for result in exam.results + unasked])
        return

    from hackenbush.arena.tables import print_exam  # Rich is slow to import.

    puzzles = len(exam.puzzles)
    output.echo(f"{puzzles:,} rated puzzles. A rating is an estimate, on the players' scale.\n")
    print_exam(exam.results, left_out, flags)
