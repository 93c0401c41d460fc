"""`draw`: a position as a figure, in SVG or TikZ."""

import click

from hackenbush.cli.options import seconds_option, shared_flag
from hackenbush.cli.output_file import is_tex, output_path, write_output
from hackenbush.cli.position_args import PositionArgs, position_options
from hackenbush.cli.progress_bar import progress_bar
from hackenbush.drawing.export import export_figure
from hackenbush.solver import OutOfTimeError

_DEFAULT_SECONDS = 30


@click.command("draw")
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
    with progress_bar("Drawing"):
        figure = export_figure(
            start,
            tikz=is_tex(path),
            labels=labels,
            values=values,
            for_print=for_print,
            seconds=seconds,
        )
    write_output(path, figure.text)
    if not figure.proved:
        raise OutOfTimeError(
            "The figure is written, with ? for each value that was not proved in {seconds:g} s. "
            "Allow more with --seconds.",
            seconds=seconds,
        )
