"""Sheets: texts with a position on each line, and perhaps some titles above them."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from hackenbush.messages import NotationError, Phrase
from hackenbush.positions.built_in import BUILT_IN
from hackenbush.positions.lookup import Term, look_up_lines, terms_of
from hackenbush.positions.notation import cgsuite, graph_formats, prose
from hackenbush.positions.notation.edge_list import touches_the_ground
from hackenbush.positions.notation.lines import (
    LINE_ENDS,
    MAX_STONES,
    TITLE,
    Line,
    TooManyStonesError,
    cause_of,
    content_lines,
)
from hackenbush.positions.notation.reader import Reading, ground_names
from hackenbush.positions.notation.table import entries_of, joint_namer, whole_number
from hackenbush.rules import Position
from hackenbush.rules.alphabet import LETTERS, WORDS

# A sheet may have this many stones for each of its characters, beyond those of one position. Only
# terms such as `value(199999)` can make more, and a few of those would fill the memory.
_MAX_STONES_PER_CHARACTER = 10
_NAMES = (*BUILT_IN, "empty")


class Sheet(NamedTuple):
    """The titles as they were typed, and the positions by the number of their line."""

    titles: list[str]
    positions: dict[int, Position]


def read_sheet(
    text: str, ground: list[str] | None, notes: list[Phrase], *, mention_titles: bool = True
) -> Sheet:
    """Read a position from each line below the titles. What is skipped goes into `notes`."""
    lines = content_lines(text)
    grounds = ground_names(ground)
    titles = []
    for line in lines[: prose.count_titles(lines)]:
        if _resembles_expression(line) or _resembles_notation(line, grounds):
            break
        titles.append(line)
    if mention_titles:
        notes += [title.skipped(TITLE) for title in titles]

    positions = {}
    room = MAX_STONES + _MAX_STONES_PER_CHARACTER * len(text)
    for line in lines[len(titles) :]:
        reading = _read_line(line, grounds, min(room, MAX_STONES))
        positions[line.number] = reading.position
        notes += reading.notes
        room -= len(reading.position.stones)
    return Sheet(_as_typed(titles, text), positions)


def _read_line(line: Line, grounds: list[str], max_stones: int) -> Reading:
    """Read one position, with an error that always gives the line."""
    try:
        return look_up_lines(line.text + line.hex_comment, [line], grounds, max_stones)
    except NotationError as error:
        if error.line is not None:
            raise
        cause = cause_of(error)
        if isinstance(error, TooManyStonesError) and max_stones < MAX_STONES:
            cause = Phrase("the positions up to here have too many stones for one file.")
        raise line.error(cause) from None


def _as_typed(titles: list[Line], text: str) -> list[str]:
    """The titles' own words. A `Line` loses Chinese punctuation, and the end of `Sheet #3`."""
    if not titles:
        return []
    typed = re.split(f"\r\n|[{LINE_ENDS}]", text, maxsplit=titles[-1].number)
    words = [typed[title.number - 1] for title in titles if not title.is_rule]
    return [re.sub(r"#(?!\d).*", "", line).strip() for line in words]


def _resembles_expression(line: Line) -> bool:
    """Whether the line is a name or an expression, perhaps mistyped: `hose`, `house-dog`."""
    words = set(re.findall(r"\w+", line.text))
    if words and words.issubset(_NAMES):
        return True  # Whatever joins them, as in `house/dog`.
    if re.match(r"\W*[a-z]+\(", line.text):
        return True  # No title begins like a call, such as `val(5/8)`.
    terms = [term for term in terms_of(line) if term.text]
    for term in terms:
        # Names are typed in lower case, and titles such as `Homework - nim` are not.
        if term.is_value or (term.text in BUILT_IN and not terms[0].text[0].isupper()):
            return True
    if len(terms) < 2:
        return any(map(_resembles_name, terms))
    return all(_resembles_name(term) or _resembles_row(term) for term in terms)


def _resembles_name(term: Term) -> bool:
    """Whether the term is like `house`, `hose`, `valeu(5/8)` or `value 5/8`."""
    if term.is_named or _is_slip_for(term.text, _NAMES):
        return True
    call = re.fullmatch(r"([a-z]+)\W*\d.*", term.text)
    return call is not None and _is_slip_for(call[1], ["value"])


def _resembles_row(term: Term) -> bool:
    """Whether the term is like `oxx`, `oxq` or `1/2`."""
    has_one_slip = term.text.islower() and len(set(term.text) - LETTERS) == 1
    return term.is_rows or has_one_slip or re.fullmatch(r"\d+/\d+", term.text) is not None


def _resembles_notation(line: Line, grounds: list[str]) -> bool:
    """Whether the line is in a format other than rows, perhaps mistyped: `0 1 whte / 1 2 black`."""
    if cgsuite.has_call([line]) or graph_formats.format_of([line]) or prose.is_list_of_stones(line):
        return True
    words = prose.words_of(line)
    colors = [word for word in words if word.lower() in WORDS]
    if colors and all(word in colors or _is_slip_for(word, WORDS) for word in words):
        return True

    entries = entries_of([line])
    first_cell = entries[0].cells[0]
    begins_like_title = first_cell.isalpha() and not first_cell.islower()
    if begins_like_title and len(entries) == 1 and not entries[0].has_color:
        return False  # `Week 0` has the shape of a stone, but the capital of a title.
    joint = joint_namer(grounds)
    for entry in entries:
        numbers = [cell for cell in entry.cells[:2] if whole_number(cell) is not None]
        if touches_the_ground(entry, joint) or (len(numbers) == 2 and entry.has_color):
            return True
    return len(entries) > 1 and all(entry.has_color for entry in entries)


def _is_slip_for(word: str, choices: Collection[str]) -> bool:
    """Whether `word` is in lower case, and one of the choices but for a slip such as `dgo`."""
    if not word.islower():
        return False
    is_shuffled = any(sorted(word) == sorted(choice) for choice in choices)
    return is_shuffled or bool(get_close_matches(word, choices, cutoff=0.8))
