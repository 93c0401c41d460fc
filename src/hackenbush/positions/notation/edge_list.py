"""Edge lists: `from to colour`, a stone a line, and `at JOINT X Y` for the picture."""

import math
import re
from collections.abc import Container, Sequence
from functools import partial

from hackenbush.messages import Phrase, excerpt
from hackenbush.positions.notation.alphabet import DIGITS, WORDS, colors_of, not_a_color
from hackenbush.positions.notation.branches import is_branches
from hackenbush.positions.notation.errors import (
    MAX_STONES,
    Location,
    NotationError,
    error_at,
    too_many_stones,
)
from hackenbush.positions.notation.headings import JointName, find_header, skip_headings
from hackenbush.positions.notation.lines import Line
from hackenbush.positions.notation.table import (
    Entry,
    entries_of,
    hex_color_name,
    is_color,
    whole_number,
)
from hackenbush.rules import GROUND, Color, FloatingStoneError, Place, Position, assemble

_ALSO_JOINTS = {*"oxewbrlg", "left", "right"}  # Colours that may well be the names of joints.
_BINARY = re.compile(r"[01\s,;/+]*")


def _joint_name(grounds: Container[str], cell: str) -> str:
    """One name for all the spellings of a joint (7, 07, 7.0), and "" for the ground."""
    if cell[:1] == "0" or not cell.isdigit():
        number = whole_number(cell)
        cell = cell if number is None else str(number)
    if grounds:
        return "" if cell in grounds else cell
    return "" if cell == "0" or cell.lower() == "ground" else cell


def _joint_namer(grounds: Sequence[str]) -> JointName:
    numbers = [str(number) for number in map(whole_number, grounds) if number is not None]
    return partial(_joint_name, {*grounds, *numbers})


def entries_if_edge_list(lines: list[Line], grounds: Sequence[str]) -> list[Entry]:
    """The lines as entries if they are meant as an edge list, even a faulty one. Else none."""
    entries, joint = entries_of(lines), _joint_namer(grounds)
    ends_in_a_row = is_branches(lines[-1])
    if not ends_in_a_row and find_header(entries):
        return entries
    for entry in entries:
        if 2 <= len(entry.cells) <= 3 and any(c and not joint(c) for c in entry.cells[:2]):
            # It mentions the ground. But `Level 0` above rows is their title.
            worded = any(len(cell) > 2 and cell.isalpha() for cell in entry.cells)
            if entry.has_color or not (ends_in_a_row and worded):
                return entries

    # With no ground it will be refused either way. Choose the reader whose message will help.
    last = entries[-1]
    if len(entries) == 1 and find_header([last, last]):  # A header with nothing below it.
        cause = Phrase("there is no stone here. Write empty for the empty board.")
        raise error_at(last.location(), cause)
    numbers = sum(whole_number(cell) is not None for cell in last.cells)
    shaped = numbers > 1 or last.is_place or (len(last.cells) == 3 and last.has_color)
    if ends_in_a_row or _BINARY.fullmatch(lines[-1].text):
        return []
    # `○ q ●` is not a stone between two joints, but a padded row with a slip in it.
    padded_row = any(is_branches(Line(0, cell)) and not cell.isascii() for cell in last.cells[:2])
    return entries if shaped and (numbers or not padded_row) else []


def read_edge_list(entries: list[Entry], grounds: Sequence[str], notes: list[Phrase]) -> Position:
    """The position that the entries describe. What was skipped or is odd goes into `notes`."""
    return read_stones(skip_headings(entries, _joint_namer(grounds), notes), grounds, notes)


def read_stones(entries: list[Entry], grounds: Sequence[str], notes: list[Phrase]) -> Position:
    """As `read_edge_list`, for entries that are all stones or places."""
    joint = _joint_namer(grounds)
    stones = [entry for entry in entries if not entry.is_place]
    places = [entry for entry in entries if entry.is_place] if len(stones) < len(entries) else []
    if len(stones) > MAX_STONES:
        raise too_many_stones()

    numbers = {"": GROUND}
    colors = _colors(stones, notes)
    cells = [cell for entry in stones for cell in entry.cells[:2]]
    number_of = {
        cell: numbers.setdefault(joint(cell), len(numbers)) for cell in dict.fromkeys(cells)
    }
    ends = list(map(number_of.__getitem__, cells))
    edges = list(zip(ends[::2], ends[1::2], colors, strict=True))
    if GROUND not in ends:
        raise NotationError(
            "No stone touches the ground. Call that joint {ground}, or name it with --ground.",
            ground=excerpt(grounds[0] if grounds else "0"),
        )
    if len(grounds) > 1:
        written = {_joint_name((), cell) for cell in number_of}
        unused = [excerpt(name) for name in grounds if _joint_name((), name) not in written]
        notes += [Phrase("no stone has the joint {name}.", name=name) for name in unused]
        # A picture's ground has one place at most, so the feet stand where they fall.
        places = [entry for entry in places if joint(entry.cells[1])]
    # One word among numbered joints is legal, but is more likely `NaN`, or `O` for 0.
    words = [excerpt(name) for name in numbers if name and not name.isdigit()]
    if len(words) == 1 and len(numbers) > 3:
        notes.append(Phrase("read {name} as a joint, though the others are numbers", name=words[0]))
    try:
        return assemble(edges, _places(places, numbers, joint))
    except FloatingStoneError as error:
        entry = stones[error.index]
        stone = "-".join(map(excerpt, entry.cells[:2]))
        cause = Phrase("the stone {ends} does not reach the ground.", ends=stone)
        raise error_at(entry.location(), cause) from None


def _colors(stones: list[Entry], notes: list[Phrase]) -> list[Color]:
    words: dict[str, str] = {}  # For each way in which a colour is written, its plain form.
    first_seen: dict[str, Location] = {}
    for entry in stones:
        cells = entry.cells
        if not 2 <= len(cells) <= 3 or not (cells[0] and cells[1]):
            cause = Phrase("write a stone as from to colour (0 1 white), a place as at JOINT X Y.")
            raise error_at(entry.location(min(len(cells), 3)), cause)
        if len(cells) == 3 and cells[2] not in words:
            words[cells[2]] = word = _color_word(entry, notes)
            first_seen.setdefault(word, entry.location(2))

    if bare := [entry for entry in stones if len(entry.cells) == 2]:
        if first_seen:
            raise error_at(
                bare[0].location(2), Phrase("this stone has no colour, but others have.")
            )
        _refuse_missing_joint(bare)
        return [Color.NEUTRAL] * len(stones)
    _refuse_two_colors_for_one_side(words, first_seen)
    colors = colors_of(first_seen)
    return [colors[words[entry.cells[2]]] for entry in stones]


def _refuse_missing_joint(stones: list[Entry]) -> None:
    """Refuse `0 white`, which would pass for a neutral stone up to a joint called white."""
    joints = {cell.lower() for entry in stones for cell in entry.cells}
    # Where other joints have names, such as a and hip, b and left are joints too.
    worded = any(not (cell.isdigit() or cell == "ground" or is_color(cell)) for cell in joints)
    for entry in stones:
        cell = entry.cells[1].lower()
        if is_color(cell) and not (worded and cell in _ALSO_JOINTS):
            raise error_at(entry.location(1), Phrase("a stone needs two joints before its colour."))


def _color_word(entry: Entry, notes: list[Phrase]) -> str:
    """The stone's colour as a letter or word in lower case."""
    cell = entry.cells[2]
    if not is_color(cell):
        is_number = whole_number(cell.lstrip("+-")) is not None
        raise error_at(entry.location(2), DIGITS if is_number else not_a_color(cell))
    if not cell.startswith("#"):
        return cell.lower()
    if name := hex_color_name(cell):
        notes.append(Phrase("read {code} as {color}", code=cell, color=name))
        return name
    cause = Phrase(
        "{code} is not plainly blue, red, green, white or black. "
        "Write the colour's name, or put a space after # for a comment.",
        code=cell,
    )
    raise error_at(entry.location(2), cause)


def _refuse_two_colors_for_one_side(words: dict[str, str], seen: dict[str, Location]) -> None:
    """Refuse #000000 beside red: a drawing's black lines may well be its neutral ones."""
    for code, word in words.items():
        others = [other for other in seen if other != word and WORDS.get(other) is WORDS.get(word)]
        if code.startswith("#") and others:
            cause = Phrase(
                "{code} and {other} would be one side's colour. Write the colours' names.",
                code=code,
                other=others[0],
            )
            raise error_at(seen[word], cause)


def _places(entries: list[Entry], numbers: dict[str, int], joint: JointName) -> dict[int, Place]:
    places: dict[int, Place] = {}
    for entry in entries:
        name = excerpt(entry.cells[1])
        number = numbers.get(joint(entry.cells[1]))
        if number is None:
            raise error_at(entry.location(1), Phrase("no stone has the joint {name}.", name=name))
        place = (_coordinate(entry, 2), _coordinate(entry, 3))
        if places.setdefault(number, place) != place:
            raise error_at(entry.location(1), Phrase("{name} has a place already.", name=name))
    return places


def _coordinate(entry: Entry, cell: int) -> float:
    try:
        coordinate = float(entry.cells[cell].replace(",", "."))
    except ValueError:
        coordinate = math.nan
    if not math.isfinite(coordinate):
        cause = Phrase("{word} is not a number.", word=excerpt(entry.cells[cell]))
        raise error_at(entry.location(cell), cause)
    return coordinate
