"""Graphs in other programs' formats. Plain DOT and JSON are read, and the rest is explained.

Plain means that the text has nothing which could change a colour or the ground unseen, such as a
default for all edges or an attribute on a node.
"""

import ast
import json
import math
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from hackenbush.files import MEGABYTE
from hackenbush.messages import NotationError, Phrase, excerpt
from hackenbush.positions.notation.edge_list import PARENTS, read_stones
from hackenbush.positions.notation.lines import Line, cause_of, without_fences
from hackenbush.positions.notation.table import FROM_FIELDS, TO_FIELDS, Entry, exact_joint_namer
from hackenbush.rules import Position
from hackenbush.rules.alphabet import COLOR_FIELDS


class GraphFormat(NamedTuple):
    """A format, the pattern that gives it away, and how it writes the stone `0 1 blue`."""

    name: str
    sign: str
    example: str


_DOT = GraphFormat(
    "DOT", r"(?im)^[ \t]*(?:strict )?(?:di)?graph\b[^{\n]*\n? *\{", "0 -- 1 [color=blue]"
)
_JSON = GraphFormat(
    "JSON", r"""\A\s*(?:\{\s*["']|\[\s*[\[{(]|\[ *\n)""", '{"from": 0, "to": 1, "color": "blue"}'
)
_FORMATS = (
    GraphFormat(
        "TikZ", r"\\(?:begin\{tikzpicture\}|(?:draw|path|tikz)\b)", r"\draw[blue] (0) -- (1);"
    ),
    GraphFormat("GraphML", r"<graphml\b", '<edge source="0" target="1">'),
    GraphFormat("GML", r"\A\s*graph\s*\[", "edge [ source 0 target 1 ]"),
    _DOT,
    _JSON,
)

_MAX_LINES_TO_TELL = 1000  # A format shows itself near the top, so a long list is not searched.
_LEADING_COMMENTS = re.compile(r"\A\ufeff?(?:\s*(?:#|//).*\n)*")
_ID = r'(?:-?[\w.]+|"[^"\\]*")'
_DOT_GRAPH = re.compile(
    rf"(?is)(?P<strict>strict\s+)?(?:di)?graph(?:\s+{_ID})?\s*\{{(?P<body>.*)\}}"
)
_DOT_STATEMENT = re.compile(rf"({_ID})(?:\s*-[->]\s*({_ID})(?:\s*\[([^\]]*)\])?)?[\s;]*")
_DOT_ATTRIBUTE = re.compile(rf"(?<![\w.])({_ID})\s*=\s*({_ID})(?![^\s,;])")
_DOT_COMMENT = re.compile(r'("[^"]*")|//.*')
# Python prints the same data with single quotes and tuples, and they come before any double quote.
_PYTHON = re.compile(r"""[^"'(]*+['(]""")
_MAX_PYTHON_LENGTH = MEGABYTE  # Python's parser needs some hundred times the text's size.


class _Graph(NamedTuple):
    """The cells of each edge, and the ground if the text names it."""

    edges: list[list[str]]
    grounds: Sequence[str] = ()


class _NotPlainError(ValueError):
    """The text is not in its format, or says more than can be read safely."""


def format_of(lines: list[Line]) -> GraphFormat | None:
    """The other program's format that the lines are in, if any."""
    text = _without_leading_comments("\n".join(line.text for line in lines[:_MAX_LINES_TO_TELL]))
    return next((known for known in _FORMATS if re.search(known.sign, text)), None)


def read_graph(
    graph_format: GraphFormat, text: str, grounds: Sequence[str], notes: list[Phrase]
) -> Position:
    """Read plain DOT or JSON. For anything else, the error shows how to write its edges."""
    name = graph_format.name
    text = _without_leading_comments(without_fences(text))
    try:
        graph = _graph_in(graph_format, text)
    except NotationError:
        raise
    except (ValueError, RecursionError):
        raise NotationError(
            "This looks like {format}, in a form that cannot be read. Write each edge on a line of "
            "its own, so that {example} becomes 0 1 blue, and leave out the rest.",
            format=name,
            example=graph_format.example,
        ) from None
    if graph.grounds and not graph.edges:
        return Position()

    grounds = grounds or graph.grounds
    # An entry's line number is that of its edge.
    entries = [Entry(Line(number, ""), cells) for number, cells in enumerate(graph.edges, 1)]
    try:
        return read_stones(entries, grounds, exact_joint_namer(grounds, entries), notes)
    except NotationError as error:
        if error.line is None:
            raise
        raise NotationError(
            "{format}, edge {number}: {cause}",
            format=name,
            number=error.line,
            cause=cause_of(error),
        ) from None


def _without_leading_comments(text: str) -> str:
    return _LEADING_COMMENTS.sub("", text, count=1)


def _graph_in(graph_format: GraphFormat, text: str) -> _Graph:
    if graph_format is _DOT:
        return _dot_graph(text)
    if graph_format is _JSON:
        return _json_graph(_load(text))
    raise _NotPlainError


def _dot_graph(text: str) -> _Graph:
    """Read a graph that has only edges and bare nodes."""
    graph = _DOT_GRAPH.fullmatch(_DOT_COMMENT.sub(r"\1", text).strip())
    if not graph:
        raise _NotPlainError
    body = graph["body"].strip()
    edges = []
    offset = 0
    while offset < len(body):
        statement = _DOT_STATEMENT.match(body, offset)
        if not statement:
            raise _NotPlainError
        one, other, attributes = statement.groups("")
        if other:
            edges.append([one.strip('"'), other.strip('"'), *_dot_color(attributes)])
        offset = statement.end()
    # A strict graph merges parallel edges.
    if graph["strict"] and len({frozenset(edge[:2]) for edge in edges}) < len(edges):
        raise _NotPlainError
    return _Graph(edges)


def _dot_color(attributes: str) -> list[str]:
    if _DOT_ATTRIBUTE.sub("", attributes).strip(" \t\n,;"):
        raise _NotPlainError
    pairs = _DOT_ATTRIBUTE.findall(attributes)
    return _color({key.strip('"'): value.strip('"') for key, value in pairs})


def _load(text: str) -> object:
    """The data in JSON, or in what Python prints for the same lists and dicts."""
    if not _PYTHON.match(text):
        try:
            return json.loads(text)
        except json.JSONDecodeError as error:
            before = " ".join(text[: error.pos].split())
            raise NotationError(
                "This JSON has a mistake after “{text}”.", text=excerpt(before[-30:])
            ) from None
    # An unknown escape would make Python print a warning.
    if len(text) > _MAX_PYTHON_LENGTH or "\\" in text:
        raise _NotPlainError
    try:
        return ast.literal_eval(text.strip())
    except (TypeError, SyntaxError, MemoryError):
        raise _NotPlainError from None


def _json_graph(document: object) -> _Graph:
    """Read a list of edges, alone or as networkx's `node_link_data` wraps it."""
    if _is_list_of_parents(document):
        raise NotationError("{format}: {cause}", format=_JSON.name, cause=PARENTS)
    if isinstance(document, dict):
        return _node_link_graph(document)
    if not isinstance(document, list):
        raise _NotPlainError
    # Bare pairs may as well be coordinates, or lists of neighbours.
    if any(isinstance(edge, list | tuple) and len(edge) == 2 for edge in document):
        raise _NotPlainError
    return _Graph([_json_edge(edge) for edge in document])


def _is_list_of_parents(document: object) -> bool:
    """Whether it is like `[null, 0]`, `{"parents": [null, 0]}` or `[{"id": 1, "parent": 0}]`."""
    match document:
        case dict():
            names = {str(key).lower() for key in document}
            return "parent" in names or "parents" in names
        case [dict(first), *_]:
            names = {str(key).lower() for key in first}
            return "parent" in names and TO_FIELDS.isdisjoint(names)
        case [*items]:
            return bool(items) and all(isinstance(item, int | None) for item in items)
    return False


def _node_link_graph(document: dict[Any, Any]) -> _Graph:
    edges_field = "edges" if "edges" in document else "links"
    listed = document.get(edges_field)
    unknown = document.keys() - {edges_field, "nodes", "graph", "directed", "multigraph"}
    if unknown or not isinstance(listed, list):
        raise _NotPlainError
    edges = [_json_edge(edge) for edge in listed]
    joints = {joint for edge in edges for joint in edge[:2]}

    # The nodes must be the edges' own joints, and say nothing more.
    nodes = document.get("nodes")
    if nodes is not None:
        if not isinstance(nodes, list):
            raise _NotPlainError
        names = set(map(_json_joint, nodes))
        is_merged = len(names) < len(set(map(repr, nodes)))  # As 1 and "1" would be.
        if is_merged or not names.issuperset(joints):
            raise _NotPlainError
    return _Graph(edges, _json_grounds(document.get("graph") or {}, joints))


def _json_grounds(attributes: object, joints: set[str]) -> list[str]:
    """The ground in a networkx graph's own attributes, where `Position.to_networkx` puts it."""
    if not isinstance(attributes, dict) or attributes.keys() - {"ground", "name"}:
        raise _NotPlainError
    if "ground" not in attributes:
        return []
    ground = attributes["ground"]
    # JSON has one spelling for several joints, and for one joint that is a tuple.
    if isinstance(ground, list) and _json_joint(ground) not in joints:
        return [_json_joint(joint) for joint in ground]
    return [_json_joint(ground)]


def _json_edge(edge: object) -> list[str]:
    match edge:
        case [one, other]:
            color = []
        case [one, other, str(word)]:
            color = [word]
        case [one, other, dict(attributes)]:
            color = _color(attributes)
        case dict():
            attributes = dict(edge)
            one = _pop_field(attributes, FROM_FIELDS)
            other = _pop_field(attributes, TO_FIELDS)
            color = _color(attributes)
        case _:
            raise _NotPlainError
    return [_json_joint(one), _json_joint(other), *color]


def _pop_field(attributes: dict[Any, Any], fields: frozenset[str]) -> object:
    keys = [key for key in attributes if str(key).lower() in fields]
    if len(keys) != 1:
        raise _NotPlainError
    return attributes.pop(keys[0])


def _json_joint(node: object) -> str:
    """A node's name, as `str` would spell it in the graph that was written."""
    if isinstance(node, dict) and list(node) == ["id"]:
        node = node["id"]
    if isinstance(node, float) and node.is_integer():
        node = int(node)
    return str(_as_node(node))


def _as_node(item: object) -> object:
    """The node that JSON wrote as `item`. A grid's `(0, 1)` has become a list there."""
    if isinstance(item, list | tuple):
        return tuple(map(_as_node, item))
    if not isinstance(item, str | int | float) or (isinstance(item, float) and math.isnan(item)):
        raise _NotPlainError
    return item


def _color(attributes: Mapping[Any, object]) -> list[str]:
    """An edge's colour, or nothing. It is refused if it could be under another name."""
    colors = [str(value) for key, value in attributes.items() if str(key).lower() in COLOR_FIELDS]
    if len(colors) > 1 or (not colors and attributes.keys() - {"key"}):
        raise _NotPlainError
    return colors
