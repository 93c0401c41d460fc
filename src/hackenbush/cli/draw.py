"""`draw`: a position as a figure, in SVG or TikZ."""

from contextlib import suppress
from functools import partial
from time import monotonic

import click

from hackenbush.cli.options import seconds_option, shared_flag
from hackenbush.cli.output_file import is_tex, output_path, write_output
from hackenbush.cli.position_args import PositionArgs, position_options
from hackenbush.drawing.figure import Style, figure_of
from hackenbush.drawing.svg import figure_svg
from hackenbush.drawing.tikz import SLIDE, to_tikz
from hackenbush.rules import Position, has_neutral
from hackenbush.solver import (
    Assessment,
    Outcome,
    OutOfTimeError,
    assess,
    atomic_weight,
    evaluate,
    needs_search,
)
from hackenbush.values import HotWeightError, Value, pretty

_DEFAULT_SECONDS = 30
_UNPROVED = "?"


@click.command("draw", short_help="Write a position's picture as SVG or TikZ.")
@position_options(bare=True)
@click.option(
    "--output",
    "-o",
    required=True,
    metavar="FILE.svg|FILE.tex",
    help="The figure; - is SVG on standard output.",
)
@click.option("--labels", is_flag=True, help="Name every stone.")
@click.option("--values", is_flag=True, help="Give the value of each part and of the whole.")
@click.option("--print", "for_print", is_flag=True, help="Use no colour.")
@seconds_option(f"How long --values may take (default {_DEFAULT_SECONDS}).")
def command(
    position: PositionArgs, output: str, labels: bool, values: bool, for_print: bool
) -> None:
    """Write a position's picture as SVG, or as TikZ for LaTeX.

    White stones are blue, black ones red and neutral ones green. With --print they are hollow,
    solid and striped.
    """
    start = position.read()
    path = output_path(output, (".svg", ".tex"), position.file)
    seconds = shared_flag("--seconds") or _DEFAULT_SECONDS
    style = Style(colored=not for_print, patterned=for_print)
    notes, caption, proved = _values(start, seconds, style) if values else ([], "", True)
    figure = partial(figure_of, start, style, labels=labels, notes=notes, caption=caption)
    if is_tex(path):
        write_output(path, to_tikz(figure(room=SLIDE)).encode())
    else:
        # Character references keep the file the same in every encoding.
        write_output(path, figure_svg(figure()).encode("ascii", "xmlcharrefreplace"))
    if not proved:
        raise OutOfTimeError(
            "The figure is written, with ? for each value that was not proved in {seconds:g} s. "
            "Allow more with --seconds.",
            seconds=seconds,
        )


def _values(position: Position, seconds: float, style: Style) -> tuple[list[str], str, bool]:
    """A note for each of several parts, the caption, and whether all of it was proved."""
    deadline = monotonic() + seconds
    parts = position.parts if len(position.parts) > 1 else ()
    notes = _part_values(parts, deadline - seconds / 2)
    weight = _weight(position, seconds / 10)
    whole = assess(position, max(deadline - monotonic(), seconds / 2))
    proved = whole.value is not None and _UNPROVED not in notes
    return notes, _caption(whole, weight, style), proved


def _part_values(parts: tuple[Position, ...], deadline: float) -> list[str]:
    """Each part's value. The smallest go first, so a hard part cannot use up the others' time."""
    notes = [_UNPROVED] * len(parts)
    for index, part in sorted(enumerate(parts), key=lambda pair: len(pair[1].stones)):
        left = deadline - monotonic() if needs_search(part) else None
        if left is None or left > 0:
            with suppress(OutOfTimeError):
                notes[index] = pretty(evaluate(part, seconds=left), 24)
    return notes


def _weight(position: Position, seconds: float) -> Value | None:
    """The atomic weight, if there are neutral stones and it is quickly found, and not hot."""
    with suppress(OutOfTimeError, HotWeightError):
        return atomic_weight(position, seconds=min(seconds, 1)) if has_neutral(position) else None
    return None


def _caption(whole: Assessment, weight: Value | None, style: Style) -> str:
    if whole.value is not None:
        sentences = [f"Value {pretty(whole.value, 48)}"]
    else:
        least, most = (pretty(bound, 24) for bound in whole.bounds)
        sentences = [f"Value {_UNPROVED} (at least {least}, at most {most})"]
        if weight is not None:
            sentences.insert(0, f"Atomic weight {pretty(weight, 24)}")
    if whole.outcome is not None:
        sentences.append(f"{_winner(whole.outcome, style)} wins")
    return " · ".join(sentences)


def _winner(outcome: Outcome, style: Style) -> str:
    """Name the winner as the figure shows it: by its stones' colour, if they have one."""
    return {
        Outcome.WHITE: "Blue" if style.colored else "White",
        Outcome.BLACK: "Red" if style.colored else "Black",
        Outcome.FIRST: "The first player",
        Outcome.SECOND: "The second player",
    }[outcome]
