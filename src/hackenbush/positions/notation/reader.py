"""Text to position: which notation a text is in, and what may be skipped."""

import gc
import re
from collections.abc import Callable, Hashable, Iterator, Set
from dataclasses import dataclass, replace
from typing import Any
from unicodedata import east_asian_width

from hackenbush.files import MAX_MEGABYTES
from hackenbush.messages import Phrase
from hackenbush.positions.notation.alphabet import ALPHABETS, LETTERS, STONES
from hackenbush.positions.notation.branches import is_branches, read_branches, without_names
from hackenbush.positions.notation.errors import NotationError
from hackenbush.positions.notation.lines import (
    COUNTS,
    MAX_TITLE_LENGTH,
    TITLE,
    Line,
    content_lines,
    without_fences,
)
from hackenbush.rules import Position

_WORD = re.compile(r"[^\s,;/+():.\"'-]+")
_GLYPHS = {glyph for glyph in STONES if not glyph.isalpha()}
# Spaces, and a `;` before a name, are where CGSuite may read a line of l, r and e otherwise.
_MAYBE_CGSUITE = re.compile(r"[lre]\S* +[lre]|; *:")
_MAX_LENGTH_TO_COMPARE = 2000  # The comparison reads the line again, so a long one is spared it.
GROUND_SKIPPED = Phrase("skipped --ground, which is for edge lists")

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
    """As `parse`, with the notes."""
    # Reading makes no garbage, and the collector's search for some grows faster than the text.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return _read_any(text, content_lines(text, megabytes), _joints(ground))
    finally:
        if collecting:
            gc.enable()


def read_line(line: Line, ground: Ground = None) -> Reading:
    """As `read`, for one line of a sheet."""
    return _read_any(line.text + line.hex_comment, [line], _joints(ground))


def read_each(text: str, reader: Callable[[Line], Reading]) -> Iterator[tuple[int, Reading]]:
    """What `reader` makes of each line of a sheet but its titles, with the line's number."""
    lines = content_lines(text, MAX_MEGABYTES)
    titles = _count_titles(lines)
    notes: list[Phrase] = []
    for index, line in enumerate(lines):
        try:
            reading = reader(line)
        except NotationError:
            if index > len(notes) or index >= titles:
                raise
            notes.append(line.skipped(TITLE))
            continue
        above = tuple(notes) if index == len(notes) else ()
        yield line.number, replace(reading, notes=above + reading.notes)


def _joints(ground: Ground) -> list[str]:
    if isinstance(ground, list | Set):
        return sorted(set(map(str, ground)))
    return [] if ground is None else [str(ground)]


def _read_any(text: str, lines: list[Line], grounds: list[str]) -> Reading:
    """Try our own notation first, so that no other format can change what a text means in it."""
    try:
        return _read_lines(lines, grounds)
    except NotationError as error:
        refusal = error

    from hackenbush.positions.notation import cgsuite, graph_formats, prose

    notes: list[Phrase] = []
    if position := cgsuite.read_call(lines):
        return Reading(position, (GROUND_SKIPPED,) if grounds else ())
    if position := graph_formats.read_graph(without_fences(text), grounds, notes):
        return Reading(position, tuple(notes))
    if (plain := prose.as_notation(lines)) != lines:
        return _read_lines(plain, grounds)
    raise refusal


def _read_lines(lines: list[Line], grounds: list[str]) -> Reading:
    if not grounds and all(map(is_branches, lines)):
        return _read_rows(lines, [])

    # Imported late, because the app starts with plain rows and this takes milliseconds to load.
    from hackenbush.positions.notation.edge_list import entries_if_edge_list, read_edge_list

    notes: list[Phrase] = []
    if entries := entries_if_edge_list(lines, grounds):
        return Reading(read_edge_list(entries, grounds, notes), tuple(notes))

    titles = _count_titles(lines)
    notes += [line.skipped(TITLE) for line in lines[:titles]]
    if grounds:
        notes.append(GROUND_SKIPPED)
    first, *rest = lines[titles:]
    if rest and first.text.strip() == str(len(rest)) and is_branches(rest[0]):
        notes.append(first.skipped(COUNTS))
        titles += 1
    return _read_rows(lines[titles:], notes)


def _read_rows(lines: list[Line], notes: list[Phrase]) -> Reading:
    position, text = read_branches(lines), lines[0].text
    if len(lines) == 1 and len(text) <= _MAX_LENGTH_TO_COMPARE and _MAYBE_CGSUITE.search(text):
        from hackenbush.positions.notation.cgsuite import reads_otherwise

        if reads_otherwise(lines[0], position):
            note = Phrase('CGSuite reads this otherwise. For its meaning, write Hackenbush("…")')
            notes.append(note)
    return Reading(position, tuple(notes))


def _count_titles(lines: list[Line]) -> int:
    """How many of the first lines are titles above rows. The last line never is."""
    first_row = next((n for n, line in enumerate(lines) if is_branches(line)), len(lines) - 1)
    if first_row == 0:
        return 0
    used = set("".join(without_names(line).lower() for line in lines[first_row:])) & LETTERS
    # A slip could be any letter of the rows' alphabet. English is too full of e and g to count.
    akin = {letter for alphabet in ALPHABETS if used <= alphabet.keys() for letter in alphabet}
    letters = used | (akin - {"e", "g"})
    return next((n for n in range(first_row) if not _is_title(lines[n], letters)), first_row)


def _is_title(line: Line, letters: set[str]) -> bool:
    """Whether the line is surely a title, and not a mistyped row of these `letters`."""
    if line.is_rule:
        return True
    words = _WORD.findall(line.text[: MAX_TITLE_LENGTH + 1].lower())
    text = "".join(words)
    foreign = [character for character in text if character not in letters]
    wide = any(east_asian_width(character) == "W" for character in foreign)
    might_be_a_row = (
        len(line.text) > MAX_TITLE_LENGTH
        or not any(character.isalpha() for character in foreign)
        or not _GLYPHS.isdisjoint(text)
        or len(foreign) < 2
        or (len(foreign) <= len(text) / 2 and not wide)
        or len(foreign) < len(text) / 2
        or (len(set(text)) <= 2 and not wide)
        or any(letters.issuperset(word) for word in words)
        or (len(words) == 1 and letters.issuperset(text[:2]))
        or any(sum(c in alphabet for c in text) >= len(text) * 3 / 4 for alphabet in ALPHABETS)
    )
    return not might_be_a_row
