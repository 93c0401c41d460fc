"""Position to text. The stones keep their order, so a fresh position keeps its names."""

from collections import Counter

from hackenbush.rules import GROUND, Color, Position, places_of, renamed, walk_of

GLYPHS = {Color.WHITE: "○", Color.BLACK: "●", Color.NEUTRAL: "◆"}
ASCII_GLYPHS = {Color.WHITE: "o", Color.BLACK: "x", Color.NEUTRAL: "e"}


def to_text(position: Position) -> str:
    """Text that `parse` reads back as `position`, with fresh names."""
    if not isinstance(position, Position):
        given = type(position).__name__
        raise TypeError(f"to_text expects a Position, not {given}. parse makes one from text.")
    return "\n".join(_lines(position))


def to_line(position: Position) -> str:
    """The position's text on one line, for a shell command or a sheet."""
    return " / ".join(_lines(position))


def _lines(position: Position) -> list[str]:
    """Rows and branches if they can keep the stones' order and places, or else an edge list."""
    if not position.stones:
        return ["empty"]
    walk = walk_of(position)
    if all(walk.bridge) and not places_of(position):
        parts = walk.parts()
        if all(part == sorted(part, key=walk.first.__getitem__) for part in parts):
            forks = Counter(walk.foot)
            return ["/".join(_branches(position, part, forks) for part in parts)]

    fresh = renamed(position)
    stones = [f"{stone.ends[0]} {stone.ends[1]} {stone.color._value_}" for stone in fresh.stones]
    places = sorted(places_of(fresh).items())
    return stones + [f"at {joint} {_number(x)} {_number(y)}" for joint, (x, y) in places]


def _branches(position: Position, part: list[int], forks: Counter[int]) -> str:
    """Write a tree with brackets. `forks` has the number of stones that stand on each joint."""
    walk = walk_of(position)
    stones = position.stones
    text: list[str] = []
    opened: list[int] = []
    joint = GROUND
    for index in part:
        foot = walk.foot[index]
        if foot != joint:
            while opened[-1] != foot:
                opened.pop()
                text.append(")")
            text.append(";")
        elif foot != GROUND and forks[foot] > 1:
            opened.append(foot)
            text.append("(")
        text.append(GLYPHS[stones[index].color])
        joint = walk.top[index]
    return "".join(text) + ")" * len(opened)


def _number(coordinate: float) -> str:
    return repr(coordinate).removesuffix(".0")
