"""Edge lists: `from to colour`, a stone a line, and `at JOINT X Y` for the picture."""

import math
from collections.abc import Collection
from functools import partial

from hackenbush.messages import Phrase, did_you_mean, excerpt
from hackenbush.notation.alphabet import DIGITS, WORDS, colors_of
from hackenbush.notation.errors import MAX_STONES, NotationError, Spot, error_at, too_many_stones
from hackenbush.notation.preamble import JointName, without_preamble
from hackenbush.notation.table import Entry, is_color, whole_number
from hackenbush.rules import GROUND, Color, FloatingStoneError, Place, Position, assemble

_ALSO_JOINTS = {*"oxewbrlg", "left", "right"}


def joint_name(ground: str | None, cell: str) -> str:
    """A joint's one spelling, which is "" for the ground."""
    if cell[:1] == "0" or not cell.isdigit():
        number = whole_number(cell)
        cell = cell if number is None else str(number)
    if ground is None:
        return "" if cell == "0" or cell.lower() == "ground" else cell
    return "" if cell == ground or cell == str(whole_number(ground)) else cell


def read_edge_list(entries: list[Entry], ground: str | None, notes: list[Phrase]) -> Position:
    joint = partial(joint_name, ground)
    entries = without_preamble(entries, joint, notes)
    stones = [entry for entry in entries if not entry.is_place]
    places = [entry for entry in entries if entry.is_place] if len(stones) < len(entries) else []
    if len(stones) > MAX_STONES:
        raise too_many_stones()

    numbers = {"": GROUND}
    colors = _colors(stones)
    cells = [cell for entry in stones for cell in entry.cells[:2]]
    number_of = {
        cell: numbers.setdefault(joint(cell), len(numbers)) for cell in dict.fromkeys(cells)
    }
    ends = list(map(number_of.__getitem__, cells))
    edges = list(zip(ends[::2], ends[1::2], colors, strict=True))
    if GROUND not in ends:
        raise NotationError(
            "No stone touches the ground. Call that joint {ground}, or name it with --ground.",
            ground=excerpt(ground or "0"),
        )
    notes += _odd_joint(numbers)
    try:
        return assemble(edges, _places(places, numbers, joint))
    except FloatingStoneError as error:
        entry = stones[error.index]
        written = "-".join(map(excerpt, entry.cells[:2]))
        cause = Phrase("the stone {ends} does not reach the ground.", ends=written)
        raise error_at(entry.spot(), cause) from None


def _odd_joint(names: Collection[str]) -> list[Phrase]:
    """One word among numbered joints is legal, but more likely `NaN`, or `O` for 0."""
    words = [excerpt(name) for name in names if name and not name.isdigit()]
    if len(words) == 1 and len(names) > 3:
        return [Phrase("read {name} as a joint, though the others are numbers", name=words[0])]
    return []


def _colors(stones: list[Entry]) -> list[Color]:
    first_seen: dict[str, Spot] = {}
    for entry in stones:
        cells = entry.cells
        if not 2 <= len(cells) <= 3 or not (cells[0] and cells[1]):
            raise error_at(
                entry.spot(min(len(cells), 3)),
                Phrase("write a stone as from to colour (0 1 white), a place as at JOINT X Y."),
            )
        if len(cells) == 3 and cells[2].lower() not in first_seen:
            if not is_color(cells[2]):
                raise error_at(entry.spot(2), _not_a_color(cells[2]))
            first_seen[cells[2].lower()] = entry.spot(2)

    if bare := [entry for entry in stones if len(entry.cells) == 2]:
        if first_seen:
            raise error_at(bare[0].spot(2), Phrase("this stone has no colour, but others have."))
        _refuse_missing_joint(bare)
        return [Color.NEUTRAL] * len(stones)
    colors = colors_of(first_seen)
    return [colors[entry.cells[2].lower()] for entry in stones]


def _refuse_missing_joint(stones: list[Entry]) -> None:
    """`0 white` would otherwise be a neutral stone up to a joint called white."""
    joints = {cell.lower() for entry in stones for cell in entry.cells}
    # Beside joints called a and hip, b and left are joints too.
    worded = any(not (cell.isdigit() or cell == "ground" or is_color(cell)) for cell in joints)
    for entry in stones:
        cell = entry.cells[1].lower()
        if is_color(cell) and not (worded and cell in _ALSO_JOINTS):
            raise error_at(entry.spot(1), Phrase("a stone needs two joints before its colour."))


def _not_a_color(cell: str) -> Phrase:
    if whole_number(cell.lstrip("+-")) is not None:
        return DIGITS
    advice = did_you_mean(cell, WORDS)
    return Phrase("{word} is not a colour. {advice}", word=excerpt(cell), advice=advice)


def _places(entries: list[Entry], numbers: dict[str, int], joint: JointName) -> dict[int, Place]:
    places: dict[int, Place] = {}
    for entry in entries:
        name = excerpt(entry.cells[1])
        number = numbers.get(joint(entry.cells[1]))
        if number is None:
            raise error_at(entry.spot(1), Phrase("no stone has the joint {name}.", name=name))
        place = (_coordinate(entry, 2), _coordinate(entry, 3))
        if places.setdefault(number, place) != place:
            raise error_at(entry.spot(1), Phrase("{name} has a place already.", name=name))
    return places


def _coordinate(entry: Entry, cell: int) -> float:
    try:
        coordinate = float(entry.cells[cell].replace(",", "."))
    except ValueError:
        coordinate = math.nan
    if not math.isfinite(coordinate):
        cause = Phrase("{word} is not a number.", word=excerpt(entry.cells[cell]))
        raise error_at(entry.spot(cell), cause)
    return coordinate
