"""`--kind` and `--stones`, which choose the arena's positions."""

from collections.abc import Callable, Sequence
from functools import partial

import click

from hackenbush.cli.options import Command, with_options
from hackenbush.positions.fair import FAIR_KINDS, default_stones
from hackenbush.positions.grids import GRID_KINDS, MAX_GRID_STONES, MIN_GRID_STONES

DEFAULT_KIND = "rows"


def fair_options(more_kinds: Sequence[str] = ()) -> Callable[[Command], Command]:
    """Add `--kind` and `--stones`. Each is None unless given, until `fair_terms` fills it in."""
    kinds = [*FAIR_KINDS, *more_kinds]
    kind = click.option(
        "--kind",
        type=click.Choice(kinds, case_sensitive=False),
        metavar="KIND",
        help=f"The kind of positions: {', '.join(kinds)}.  [default: {DEFAULT_KIND}]",
    )
    sizes = f"{default_stones(DEFAULT_KIND)}, or {default_stones('grids')} for grids"
    stones = click.option(
        "--stones",
        type=click.IntRange(1, 200_000),
        metavar="N",
        help=f"Their size.  [default: {sizes}]",
    )
    return partial(with_options, [kind, stones])


def fair_terms(kind: str | None, stones: int | None) -> tuple[str, int]:
    """Return the kind and the size, with their defaults. Refuse a size that the kind lacks."""
    kind = kind or DEFAULT_KIND
    stones = stones or default_stones(kind)
    if kind in GRID_KINDS and not MIN_GRID_STONES <= stones <= MAX_GRID_STONES:
        raise click.UsageError(
            f"--kind {kind} takes --stones from {MIN_GRID_STONES} to {MAX_GRID_STONES}, "
            f"not {stones}."
        )
    return kind, stones
