"""`hackenbush-tui exam`: how many puzzles a strategy solves, and its rating."""

import click

from hackenbush.arena.exam import Exam, ExamResult, sample
from hackenbush.arena.hard_puzzles import HARD_SECONDS, hard_puzzles
from hackenbush.arena.terms import KIND_OF_GRIDS, Rules, Terms
from hackenbush.cli import entrants, options, output
from hackenbush.cli.termination import clean_up_on_termination
from hackenbush.course.puzzles import Puzzle, all_puzzles
from hackenbush.positions.fair import FAIR_KINDS
from hackenbush.rules import kind_of


@click.command("exam")
@click.argument("names", nargs=-1, metavar="NAME...")
@click.option(
    "--hard", is_flag=True, help=f"Ask the hard puzzles. --seconds defaults to {HARD_SECONDS}."
)
@click.option(
    "--kind",
    type=click.Choice(FAIR_KINDS, case_sensitive=False),
    metavar="KIND",
    help=f"Ask only this kind: {', '.join(FAIR_KINDS)}.",
)
@click.option(
    "--count", type=click.IntRange(1), metavar="N", help="Ask only so many, and always the same."
)
@entrants.jobs_option("a core each")
@entrants.no_solver_option
@entrants.mistakes_option
@options.json_option
@options.settings_options
@click.pass_context
def command(
    ctx: click.Context,
    names: tuple[str, ...],
    hard: bool,
    kind: str | None,
    count: int | None,
    jobs: int | None,
    no_solver: bool,
    mistakes: str | None,
    as_json: bool,
) -> None:
    """Rate strategies on the rated puzzles, or score them on the hard ones.

    A NAME may be a plugin's path, and may have options, as in old/mine.py:depth=3,seconds=1.
    With no name, it asks every strategy in the --plugin files and folders.
    """
    if hard:
        options.set_default_seconds(HARD_SECONDS)
    roster = options.current_settings().roster
    puzzles, title = _choose_puzzles(hard, kind, count)
    mistakes_file = entrants.mistakes_path(mistakes)
    outputs = [mistakes_file] if mistakes_file else []
    bots, left_out = entrants.find_entrants(roster, names, min_names=1, outputs=outputs)
    if left_out and not bots:
        ctx.exit(output.FAILED)
    if not bots:
        raise click.UsageError("Name a strategy, such as: exam greedy")
    rules = Rules(no_solver=no_solver)
    terms = Terms(bots, len(names), roster.paths.data, rules, mistakes_file=mistakes_file)

    exam = Exam(terms, puzzles, entrants.REPORTER, jobs)
    with clean_up_on_termination():
        exam.run()
    if not exam.playable:
        ctx.exit(output.FAILED)
    _print_remarks(exam, as_json)
    if as_json:
        unasked = [ExamResult(path, path) for path in left_out]
        output.echo_json([result.to_json() for result in exam.results + unasked])
    else:
        from hackenbush.arena.tables import print_exam  # Rich is slow to import.

        output.echo(_describe_exam(title, terms, hard, is_part=bool(kind or count)) + "\n")
        print_exam(exam.results, left_out, entrants.flags_by_name(bots), is_rated=not hard)
    entrants.report_mistakes(exam.mistake_log)
    if exam.stopped_by:
        raise exam.stopped_by
    ctx.exit(0 if exam.is_complete and not left_out else output.FAILED)


def _choose_puzzles(hard: bool, kind: str | None, count: int | None) -> tuple[list[Puzzle], str]:
    """Return the puzzles to ask, and what to call them."""
    puzzles = list(hard_puzzles() if hard else all_puzzles())
    title = "hard puzzles" if hard else "rated puzzles"
    if kind:
        counts_as = KIND_OF_GRIDS.get(kind, kind)
        if counts_as != kind and not hard:
            output.note(
                f"Only --hard has {kind}. These are the rated puzzles of --kind {counts_as}."
            )
        puzzles = [puzzle for puzzle in puzzles if kind_of(puzzle.position) == counts_as]
        title += f" ({kind if hard else counts_as})"
    if not puzzles:
        raise click.UsageError(f"The hard exam has no {kind}. Give --kind grids or neutral-grids.")
    title = f"{len(puzzles):,} {title}"
    if count and count < len(puzzles):
        return sample(puzzles, count), f"{count:,} of the {title}"
    return puzzles, title


def _describe_exam(title: str, terms: Terms, hard: bool, *, is_part: bool) -> str:
    if hard:
        times = dict.fromkeys(f"{bot.seconds:g} s" for bot in terms.bots)
        return f"{title}, at {' or '.join(times)} a move."
    text = f"{title}. A rating is an estimate, on the players' scale."
    if is_part:
        text += "\nThese ratings are for this part alone. Compare them only with others for it."
    return text


def _print_remarks(exam: Exam, as_json: bool) -> None:
    if exam.stopped_by:
        say = output.note if as_json else output.echo
        say("Interrupted. These figures are for the puzzles asked so far.")
    for remark in exam.remarks(on_faults=as_json):
        output.note(remark)
