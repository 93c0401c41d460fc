"""Graphs in other programs' formats. Plain DOT and JSON are read, and the rest is explained.

Plain means that the text has nothing which could change a colour or the ground unseen, such as a
default for all edges or an attribute on a node.
"""

import json
import re
from collections.abc import Mapping, Sequence

from hackenbush.messages import Phrase, phrase_of
from hackenbush.positions.notation.edge_list import read_stones
from hackenbush.positions.notation.errors import NotationError
from hackenbush.positions.notation.lines import Line
from hackenbush.positions.notation.table import COLOR, FROM, TO, Entry
from hackenbush.rules import Position

# For each format: what gives it away, and how it writes the stone `0 1 blue`.
_FORMATS = {
    "TikZ": (r"\\begin\{tikzpicture\}|\\(?:draw|path|tikz)\b", r"\draw[blue] (0) -- (1);"),
    "GraphML": (r"<graphml\b", '<edge source="0" target="1">'),
    "GML": (r"\A\s*graph\s*\[", "edge [ source 0 target 1 ]"),
    "DOT": (r"(?im)^[ \t]*(?:strict )?(?:di)?graph\b[^{\n]*\n? *\{", "0 -- 1 [color=blue]"),
    "JSON": (r"""\A\s*(?:\{\s*["']|\[\s*[\[{(])""", '{"from": 0, "to": 1, "color": "blue"}'),
}

_LEADING_COMMENTS = re.compile(r"\A(?:\s*(?:#|//).*\n)+")
_ID = r'(?:-?[\w.]+|"[^"\\]*")'
_DOT_GRAPH = re.compile(rf"(?is)(strict\s+)?(?:di)?graph(?:\s+{_ID})?\s*\{{(.*)\}}")
_DOT_STATEMENT = re.compile(rf"({_ID})(?:\s*-[->]\s*({_ID})(?:\s*\[([^\]]*)\])?)?[\s;]*")
_DOT_ATTRIBUTE = re.compile(rf"(?<![\w.])({_ID})\s*=\s*({_ID})(?![^\s,;])")
_DOT_COMMENT = re.compile(r'("[^"]*")|//.*')


def read_graph(text: str, grounds: Sequence[str], notes: list[Phrase]) -> Position | None:
    """The position, if `text` is in one of these formats at all."""
    text = _LEADING_COMMENTS.sub("", text)
    name = next((name for name, (sign, _) in _FORMATS.items() if re.search(sign, text)), None)
    if name is None:
        return None
    try:
        stones = _dot_stones(text) if name == "DOT" else _json_stones(text)
    except (ValueError, RecursionError):
        raise NotationError(
            "This looks like {format}, in a form that cannot be read. Write each edge on a line of "
            "its own, so that {example} becomes 0 1 blue, and leave out the rest.",
            format=name,
            example=_FORMATS[name][1],
        ) from None
    # An entry's line number is that of its edge.
    entries = [Entry(Line(number, ""), cells) for number, cells in enumerate(stones, 1)]
    try:
        return read_stones(entries, grounds, notes)
    except NotationError as error:
        if error.line is None:
            raise
        cause = phrase_of(error).facts["cause"]
        raise NotationError(
            "{format}, edge {number}: {cause}", format=name, number=error.line, cause=cause
        ) from None


def _dot_stones(text: str) -> list[list[str]]:
    """The cells of each edge, or `ValueError` if the graph has more than edges and bare nodes."""
    graph = _DOT_GRAPH.fullmatch(_DOT_COMMENT.sub(r"\1", text).strip())
    if not graph:
        raise ValueError
    stones, body, offset = [], graph[2].strip(), 0
    while offset < len(body):
        if not (statement := _DOT_STATEMENT.match(body, offset)):
            raise ValueError
        one, other, attributes = statement.groups("")
        pairs = _DOT_ATTRIBUTE.findall(attributes)
        if _DOT_ATTRIBUTE.sub("", attributes).strip(" \t\n,;"):
            raise ValueError
        if other:
            color = _color({key.strip('"'): value.strip('"') for key, value in pairs})
            stones.append([one.strip('"'), other.strip('"'), *color])
        offset = statement.end()
    # A strict graph merges parallel edges.
    if graph[1] and len({frozenset(stone[:2]) for stone in stones}) < len(stones):
        raise ValueError
    return stones


def _json_stones(text: str) -> list[list[str]]:
    """The cells of each edge, or `ValueError` if the text is more than a list of edges."""
    document = edges = json.loads(text)
    if isinstance(document, dict):
        edges = document.pop("edges" if "edges" in document else "links", None)
    if not isinstance(edges, list):
        raise ValueError
    stones = list(map(_json_stone, edges))
    if isinstance(document, dict):
        # networkx adds these. Nodes must be the edges' own joints, and say nothing more.
        nodes = document.pop("nodes", None)
        if document.pop("graph", None) or document.keys() - {"directed", "multigraph"}:
            raise ValueError
        if nodes is not None:
            names = {_json_joint(node) for node in nodes} if isinstance(nodes, list) else set()
            if not all(names.issuperset(stone[:2]) for stone in stones):
                raise ValueError
    elif any(isinstance(edge, list) and len(edge) == 2 for edge in edges):
        raise ValueError  # Bare pairs may as well be coordinates, or lists of neighbours.
    return stones


def _json_stone(edge: object) -> list[str]:
    match edge:
        case [one, other]:
            return [_json_joint(one), _json_joint(other)]
        case [one, other, str(color)]:
            return [_json_joint(one), _json_joint(other), color]
        case [one, other, dict(attributes)]:
            return [_json_joint(one), _json_joint(other), *_color(attributes)]
        case dict():
            ends = [key for names in (FROM, TO) for key in edge if key.lower() in names]
            one, other = (edge.pop(key) for key in ends)
            return [_json_joint(one), _json_joint(other), *_color(edge)]
    raise ValueError


def _json_joint(node: object) -> str:
    name = node["id"] if isinstance(node, dict) and list(node) == ["id"] else node
    if not isinstance(name, str | int | float):
        raise ValueError
    return str(name)


def _color(attributes: Mapping[str, object]) -> list[str]:
    """An edge's colour, or nothing. `ValueError` if it could be under another name."""
    colors = [str(value) for key, value in attributes.items() if key.lower() in COLOR]
    if len(colors) > 1 or (not colors and attributes.keys() - {"key"}):
        raise ValueError
    return colors
