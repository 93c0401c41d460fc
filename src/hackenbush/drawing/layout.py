"""The layout of a whole position: its parts, side by side."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from math import ceil, isfinite
from typing import NamedTuple

from hackenbush.drawing.automatic import renumbered, route_part
from hackenbush.drawing.manual import route_placed
from hackenbush.drawing.routes import Ends, Point, Route, outline
from hackenbush.rules import GROUND, Position, Summand, part_letter, places_of, summands_of, walk_of

_BETWEEN_LABELLED = 0.5  # The extra gap between labelled terms, so that each is seen as one.

_Drawing = tuple[list[Route], float, float, float]  # Routes, and their left, right and top.


class Caption(NamedTuple):
    """The label of one term of a sum, and the stretch of ground that the term covers."""

    label: str
    left: float
    right: float


@dataclass(frozen=True)
class Layout:
    """A route for each stone, in name order, between x = 0 and `width` and above y = 0."""

    routes: Sequence[Route]
    width: float
    height: float
    placed: bool  # Whether the text placed any joint, so that the proportions must be kept.
    captions: Sequence[Caption] = ()


def lay_out(position: Position) -> Layout:
    """Lay out the parts side by side. The terms of a sum keep their order and their pictures."""
    ends = [stone.ends for stone in position.stones]
    # A larger position gets fewer tries at removing crossings, so that time stays linear.
    tries = min(12, 600 // max(1, len(ends))) or int(len(ends) <= 3000)
    draw = cache(lambda shape: _measured(route_part(shape, tries)))  # Many parts are alike.

    routes: list[Route] = [()] * len(ends)
    captions, any_placed = [], False
    start = width = height = 0.0
    for summand, parts in _parts_by_summand(position):
        drawings, placed = _draw_parts(parts, ends, summand.places, draw)
        first, any_placed = start, any_placed or placed
        for part, (part_routes, left, right, top) in drawings:
            shift = start - left
            for stone, route in zip(part, part_routes, strict=True):
                routes[stone] = tuple([(x + shift, y) for x, y in route]) if shift else route
            width, height = right + shift, max(height, top)
            start = ceil(width * 2 - 0.1) / 2 + 1
        if summand.label:
            captions.append(Caption(summand.label, first, width))
            start += _BETWEEN_LABELLED
    return Layout(routes, width, height, any_placed, captions)


def _parts_by_summand(position: Position) -> list[tuple[Summand, list[list[int]]]]:
    """Each summand that still has a part, with its parts. A position that is no sum is one."""
    parts, summands = walk_of(position).parts(), summands_of(position)
    if not summands:
        return [(Summand("", frozenset(), places_of(position)), parts)]
    index_of = {letter: n for n, summand in enumerate(summands) for letter in summand.letters}
    groups = groupby(parts, lambda part: index_of[part_letter(position.stones[part[0]])])
    return [(summands[index], list(group)) for index, group in groups]


def _draw_parts(
    parts: list[list[int]],
    ends: Sequence[Ends],
    places: Mapping[int, Point],
    draw: Callable[[tuple[Ends, ...]], _Drawing],
) -> tuple[list[tuple[list[int], _Drawing]], bool]:
    """The parts with placed joints as one drawing, then each other, and whether any is placed."""
    places = {joint: at for joint, at in places.items() if all(map(isfinite, at))}
    placed, free = [], []
    for part in parts:
        if places and any(j != GROUND and j in places for stone in part for j in ends[stone]):
            placed.append(part)
        else:
            free.append(part)

    drawings = []
    if placed:
        drawing = _measured(route_placed([[ends[s] for s in part] for part in placed], places))
        drawings.append(([stone for part in placed for stone in part], drawing))
    drawings += [(part, draw(renumbered([ends[stone] for stone in part])[0])) for part in free]
    return drawings, bool(placed)


def _measured(routes: list[Route]) -> _Drawing:
    """The routes, and how far they reach: left, right and up."""
    points = [point for route in routes for point in outline(route)]
    xs = [x for x, _ in points]
    return routes, min(xs), max(xs), max([y for _, y in points])
