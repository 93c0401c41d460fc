"""Positions from and to Python's graphs: lists of edges, and networkx."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from itertools import chain
from math import isnan
from typing import Any

from hackenbush.messages import NotationError, Phrase, excerpt
from hackenbush.rules.alphabet import COLOR_FIELDS, WORDS, colors_of, names_a_color, not_a_color
from hackenbush.rules.assembly import Contents, OwnJoints, name_edges
from hackenbush.rules.graph import FloatingStoneError
from hackenbush.rules.stone import GROUND, Color, Stone

_GivenEdge = tuple[Any, ...]
_NEVER_JOINTS = WORDS.keys() - {"left", "right"}  # In a pair, these show that a joint is missing.


def from_edges(edges: Iterable[Sequence[Any]], ground: object) -> Contents:
    """Make a stone of each `(joint, joint, color)`, and remember the joints' own names."""
    if isinstance(edges, str | Mapping) or not isinstance(edges, Iterable):
        raise TypeError(
            f'from_edges() takes edges such as [(0, 1, "white")], not {type(edges).__name__}.'
        )
    given = [_checked(edge) for edge in edges]
    own_joints = [(edge[0], edge[1]) for edge in given]
    numbers = _number_joints(own_joints, ground)
    numbered = []
    for (one, other), color in zip(own_joints, _colors(given), strict=True):
        numbered.append((numbers[one], numbers[other], color))
    if numbered and not any(GROUND in edge[:2] for edge in numbered):
        raise NotationError(
            "No stone touches the ground, which is {ground}. Name another with ground=.",
            ground=excerpt(repr(ground)),
        )
    try:
        return name_edges(numbered, joints=dict(enumerate(own_joints)))
    except FloatingStoneError as error:
        raise _error_in(given[error.index], Phrase("it does not reach the ground.")) from None


def _checked(edge: object) -> _GivenEdge:
    # A set has no order, and the characters of a string would pass for joints.
    unfit = isinstance(edge, str | bytes | Set | Mapping)
    items = tuple(edge) if isinstance(edge, Iterable) and not unfit else ()
    if len(items) not in (2, 3):
        raise TypeError(f"An edge is (joint, joint, color), not {excerpt(repr(edge))}.")
    try:
        hash(items[:2])
    except TypeError:
        raise TypeError(f"The joints of {excerpt(repr(edge))} must be hashable.") from None
    for joint in items[:2]:
        if isinstance(joint, float) and isnan(joint):
            raise _error_in(items, Phrase("NaN is a missing value, and no joint."))
    return items


def _number_joints(ends: list[OwnJoints], ground: object) -> dict[Hashable, int]:
    """A number for each joint, which is 0 for those on the ground."""
    joints = dict.fromkeys(chain.from_iterable(ends))
    grounds = dict.fromkeys(ground if isinstance(ground, list | Set) else [ground], GROUND)
    unused = [joint for joint in grounds if joint not in joints]
    if unused and len(grounds) > 1:
        raise NotationError("No stone touches the ground {joint}.", joint=excerpt(repr(unused[0])))
    return {joint: number for number, joint in enumerate(joints, 1)} | grounds


def _colors(edges: list[_GivenEdge]) -> list[Color]:
    """Each edge's colour, by the rules of an edge list."""
    first_seen: dict[str, _GivenEdge] = {}
    colored = any(len(edge) == 3 for edge in edges)
    for edge in edges:
        if len(edge) == 2:
            if colored:
                raise _error_in(edge, Phrase("this stone has no colour, but others have."))
            if isinstance(edge[1], Color) or edge[1] in _NEVER_JOINTS:
                raise _error_in(edge, Phrase("a stone needs two joints before its colour."))
        elif _is_color_word(edge[2]):
            first_seen.setdefault(edge[2].lower(), edge)
        elif not isinstance(edge[2], Color):
            raise _error_in(edge, not_a_color(str(edge[2])))
    if not colored:
        return [Color.NEUTRAL] * len(edges)
    colors = colors_of(first_seen, _error_in)
    return [color if isinstance(color, Color) else colors[color.lower()] for _, _, color in edges]


def _is_color_word(item: object) -> bool:
    return isinstance(item, str) and names_a_color(item)


def _error_in(edge: _GivenEdge, cause: Phrase) -> NotationError:
    return NotationError("The edge {edge}: {cause}", edge=excerpt(repr(edge), 60), cause=cause)


def from_networkx(graph: Any, ground: object) -> Contents:
    """Make a stone of each edge of a networkx graph."""
    if not isinstance(graph, _networkx().Graph):
        raise TypeError(f"from_networkx() takes a networkx graph, not {type(graph).__name__}.")
    edges: list[_GivenEdge] = []
    for one, other, attributes in graph.edges(data=True):
        if "color" in attributes:
            edges.append((one, other, attributes["color"]))
            continue
        # Under another name, the colours would be lost and every stone taken for neutral.
        for name, item in attributes.items():
            if isinstance(item, Color) or _is_color_word(item) or str(name).lower() in COLOR_FIELDS:
                cause = Phrase("call its attribute color, not {name}.", name=excerpt(str(name)))
                raise _error_in((one, other), cause)
        edges.append((one, other))
    if ground is None:
        ground = graph.graph.get("ground", GROUND)
    if isinstance(ground, list | Set):
        # A node that bears no stone is a harmless ground, unlike a name that the graph lacks.
        ground = [node for node in ground if node not in graph or graph.degree(node)]
    return from_edges(edges, ground)


def to_networkx(stones: Sequence[Stone], own_joints: Sequence[OwnJoints]) -> Any:
    """A multigraph of the stones, whose nodes are `own_joints` if those tell the joints apart."""
    numbered = [stone.ends for stone in stones]
    numbers = dict(zip(chain(*own_joints), chain(*numbered), strict=True))
    read_back = [(numbers[one], numbers[other]) for one, other in own_joints]
    # The terms of a sum may have one name for two joints, and networkx has no node None.
    if read_back != numbered or None in numbers:
        own_joints = numbered
        numbers = {}
    grounds = [joint for joint, number in numbers.items() if number == GROUND] or [GROUND]
    graph = _networkx().MultiGraph(ground=grounds[0] if len(grounds) == 1 else grounds)
    graph.add_nodes_from(grounds)
    for stone, (one, other) in zip(stones, own_joints, strict=True):
        graph.add_edge(one, other, key=stone.name, color=stone.color.value)
    return graph


def _networkx() -> Any:
    try:
        import networkx
    except ImportError:
        advice = "This needs networkx, which is optional: pip install networkx"
        raise ModuleNotFoundError(advice, name="networkx") from None
    return networkx
