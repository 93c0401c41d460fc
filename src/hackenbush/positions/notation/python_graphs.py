"""Positions from and to Python's graphs: lists of edges, and networkx."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from itertools import chain
from typing import Any

from hackenbush.messages import Phrase, excerpt
from hackenbush.positions.notation.alphabet import LETTERS, WORDS, colors_of, not_a_color
from hackenbush.positions.notation.errors import Location, NotationError, cause_of
from hackenbush.positions.notation.table import COLOR
from hackenbush.rules import GROUND, Color, FloatingStoneError, Position, assemble

_Edge = tuple[Any, ...]
_NEVER_JOINTS = WORDS.keys() - {"left", "right"}  # In a pair, these show that a joint is missing.


def from_edges(edges: Iterable[Sequence[Any]], ground: object) -> Position:
    """The work of `Position.from_edges`."""
    if isinstance(edges, str | Mapping) or not isinstance(edges, Iterable):
        raise TypeError(
            f'from_edges() takes edges such as [(0, 1, "white")], not {type(edges).__name__}.'
        )
    given = [_checked(edge) for edge in edges]
    numbers = dict.fromkeys(ground if isinstance(ground, list | Set) else [ground], GROUND)

    ends = {joint for edge in given for joint in edge[:2]}
    if len(numbers) > 1 and (unused := [joint for joint in numbers if joint not in ends]):
        raise NotationError("No stone touches the ground {joint}.", joint=excerpt(repr(unused[0])))

    def number(joint: Hashable) -> int:
        return numbers.setdefault(joint, len(numbers) + 1)

    colors = _colors(given)
    numbered = [(number(e[0]), number(e[1]), color) for e, color in zip(given, colors, strict=True)]
    if numbered and not any(GROUND in edge[:2] for edge in numbered):
        raise NotationError(
            "No stone touches the ground, which is {ground}. Name another with ground=.",
            ground=excerpt(repr(ground)),
        )
    try:
        return assemble(numbered, joints={n: (edge[0], edge[1]) for n, edge in enumerate(given)})
    except FloatingStoneError as error:
        raise _error_in(given[error.index], Phrase("it does not reach the ground.")) from None


def _checked(edge: object) -> _Edge:
    # A set has no order, and the characters of a string would pass for joints.
    unfit = isinstance(edge, str | bytes | Set | Mapping)
    items = tuple(edge) if isinstance(edge, Iterable) and not unfit else ()
    if len(items) not in (2, 3):
        raise TypeError(f"An edge is (joint, joint, color), not {excerpt(repr(edge))}.")
    try:
        hash(items[:2])
    except TypeError:
        raise TypeError(f"The joints of {excerpt(repr(edge))} must be hashable.") from None
    return items


def _colors(edges: list[_Edge]) -> list[Color]:
    """Each edge's colour, by the rules of an edge list."""
    first_seen: dict[str, Location] = {}
    colored = any(len(edge) == 3 for edge in edges)
    for index, edge in enumerate(edges):
        if len(edge) == 2:
            if colored:
                raise _error_in(edge, Phrase("this stone has no colour, but others have."))
            if isinstance(edge[1], Color) or edge[1] in _NEVER_JOINTS:
                raise _error_in(edge, Phrase("a stone needs two joints before its colour."))
        elif _is_color_word(edge[2]):
            first_seen.setdefault(edge[2].lower(), Location(index, 0))
        elif not isinstance(edge[2], Color):
            raise _error_in(edge, not_a_color(str(edge[2])))
    if not colored:
        return [Color.NEUTRAL] * len(edges)
    try:
        colors = colors_of(first_seen)
    except NotationError as error:
        raise _error_in(edges[error.line or 0], cause_of(error)) from None
    return [color if isinstance(color, Color) else colors[color.lower()] for *_, color in edges]


def _is_color_word(item: object) -> bool:
    return isinstance(item, str) and (item.lower() in WORDS or item.lower() in LETTERS)


def _error_in(edge: _Edge, cause: Phrase) -> NotationError:
    return NotationError("The edge {edge}: {cause}", edge=excerpt(repr(edge), 60), cause=cause)


def from_networkx(graph: Any, ground: object) -> Position:
    """The work of `Position.from_networkx`."""
    if not isinstance(graph, _networkx().Graph):
        raise TypeError(f"from_networkx() takes a networkx graph, not {type(graph).__name__}.")
    edges: list[_Edge] = []
    for one, other, attributes in graph.edges(data=True):
        if "color" in attributes:
            edges.append((one, other, attributes["color"]))
            continue
        # Under another name, the colours would be lost and every stone taken for neutral.
        for name, item in attributes.items():
            if isinstance(item, Color) or _is_color_word(item) or str(name).lower() in COLOR:
                cause = Phrase("call its attribute color, not {name}.", name=excerpt(str(name)))
                raise _error_in((one, other), cause)
        edges.append((one, other))
    ground = graph.graph.get("ground", GROUND) if ground is None else ground
    if isinstance(ground, list | Set):
        # A node that bears no stone is a harmless ground, unlike a name that the graph lacks.
        ground = [node for node in ground if node not in graph or graph.degree(node)]
    return from_edges(edges, ground)


def to_networkx(position: Position) -> Any:
    """The work of `Position.to_networkx`."""
    numbered = [stone.ends for stone in position.stones]
    ends = [position.joints(stone) for stone in position.stones]
    numbers = dict(zip(chain(*ends), chain(*numbered), strict=True))
    # The terms of a sum may have one name for two joints, and networkx has no node None.
    if None in numbers or [(numbers[one], numbers[other]) for one, other in ends] != numbered:
        ends, numbers = list(numbered), {}
    grounds = [joint for joint, number in numbers.items() if number == GROUND] or [GROUND]
    graph = _networkx().MultiGraph(ground=grounds[0] if len(grounds) == 1 else grounds)
    graph.add_nodes_from(grounds)
    for stone, (one, other) in zip(position.stones, ends, strict=True):
        graph.add_edge(one, other, key=stone.name, color=stone.color.value)
    return graph


def _networkx() -> Any:
    try:
        import networkx
    except ImportError:
        advice = "This needs networkx, which is optional: pip install networkx"
        raise ModuleNotFoundError(advice, name="networkx") from None
    return networkx
