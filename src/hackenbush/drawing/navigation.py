"""Where an arrow key leads."""

from collections.abc import Iterable

from hackenbush.rules import Stone


def nearest(
    origin: tuple[int, int],
    direction: tuple[int, int],
    candidates: Iterable[tuple[Stone, tuple[int, int]]],
) -> Stone | None:
    """The stone whose cell the eye finds first from `origin` that way, if any lies that way.

    Straying from the direction costs more than following it. Of equals, the first is chosen.
    """
    (x, y), (dx, dy) = origin, direction
    best, least = None, float("inf")
    for stone, (other_x, other_y) in candidates:
        across, down = other_x - x, (other_y - y) * 2  # A cell is twice as tall as it is wide.
        ahead = across * dx + down * dy
        if ahead > 0:
            aside = abs(across * dy - down * dx)
            cost = ahead + aside + aside * aside / (ahead + 2)
            if cost < least:
                best, least = stone, cost
    return best
