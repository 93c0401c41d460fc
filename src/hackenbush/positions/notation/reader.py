"""From text to a position: tell the format by its look, and call the reader of that format."""

import gc
from collections.abc import Hashable, Iterator, Set
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from hackenbush.files import MAX_MEGABYTES
from hackenbush.messages import Phrase
from hackenbush.positions.notation import cgsuite
from hackenbush.positions.notation.lines import GROUND_SKIPPED, Line, content_lines
from hackenbush.positions.notation.rows import is_rows, read_rows
from hackenbush.rules import Position

Ground = Hashable | list[Any] | Set[Any]  # One joint, several, or None for the usual ones.


@dataclass(frozen=True)
class Reading:
    """A position that was read, with notes for the user on what was skipped."""

    position: Position
    notes: tuple[Phrase, ...] = ()
    title: str = ""
    """The built-in's name or the expression, if that is how it was given."""


def parse(text: str, *, ground: Ground = None) -> Position:
    """The position that `text` describes, or `NotationError`.

    `ground` names the ground of an edge list, in place of `0` and `ground`. A list or a set names
    several joints, which are all on the ground.
    """
    if not isinstance(text, str):
        raise TypeError(f'parse expects a str, such as "oxx/xo", not {type(text).__name__}.')
    return read(text, ground).position


def read(text: str, ground: Ground = None, megabytes: int = MAX_MEGABYTES) -> Reading:
    """Read the position in `text`, and note what was skipped."""
    with collector_paused():
        return read_lines(text, content_lines(text, megabytes), ground_names(ground))


def ground_names(ground: Ground) -> list[str]:
    """The joints that were given as the ground, as a text would spell them."""
    if isinstance(ground, list | Set):
        return sorted(set(map(str, ground)))
    return [] if ground is None else [str(ground)]


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector. Reading makes no garbage, and the search for some is slow."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def read_lines(text: str, lines: list[Line], grounds: list[str]) -> Reading:
    """Read the position in `text`, whose `content_lines` the caller has made."""
    notes: list[Phrase] = []
    if not grounds and all(map(is_rows, lines)):
        position = _read_rows(lines, notes)
    else:
        position = _read_any_format(text, lines, grounds, notes)
    return Reading(position, tuple(notes))


def _read_any_format(
    text: str, lines: list[Line], grounds: list[str], notes: list[Phrase]
) -> Position:
    """Call the one reader that the text looks meant for. Its error is the text's error."""
    # Imported late, because the app starts with plain rows and these take milliseconds to load.
    from hackenbush.positions.notation import edge_list, graph_formats, prose, table

    if cgsuite.has_call(lines):
        if grounds:
            notes.append(GROUND_SKIPPED)
        return cgsuite.read_call(lines)

    lines = prose.without_bullets(lines)
    if not grounds:
        lines = prose.without_list_brackets(lines)
    graph_format = graph_formats.format_of(lines)
    if graph_format:
        return graph_formats.read_graph(graph_format, text, grounds, notes)

    entries = table.entries_of(lines)
    edge_list.refuse_list_of_parents(entries)
    if edge_list.is_edge_list(entries, grounds, ends_in_rows=prose.ends_in_rows(lines)):
        return edge_list.read_edge_list(entries, grounds, notes)
    if prose.spells_out_colors(lines):
        lines = prose.with_glyphs(lines)
    elif edge_list.is_groundless_edge_list(entries, lines[-1]):
        return edge_list.read_edge_list(entries, grounds, notes)

    lines = prose.without_headings(lines, notes)
    if grounds:
        notes.append(GROUND_SKIPPED)
    return _read_rows(lines, notes)


def _read_rows(lines: list[Line], notes: list[Phrase]) -> Position:
    position = read_rows(lines)
    if len(lines) == 1 and cgsuite.reads_otherwise(lines[0], position):
        notes.append(Phrase('CGSuite reads this otherwise. For its meaning, write Hackenbush("…")'))
    return position
