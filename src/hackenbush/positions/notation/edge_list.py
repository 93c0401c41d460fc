"""Edge lists: `from to colour`, a stone a line, and `at JOINT X Y` for the picture."""

import math
import re
from collections.abc import Collection, Sequence

from hackenbush.messages import NotationError, Phrase, excerpt
from hackenbush.positions.notation.headings import MAX_HEADINGS, find_header, skip_headings
from hackenbush.positions.notation.lines import (
    DIGITS,
    MAX_STONES,
    NO_STONE,
    Line,
    too_many_stones,
)
from hackenbush.positions.notation.rows import is_rows
from hackenbush.positions.notation.table import (
    MISSING,
    Entry,
    JointName,
    exact_joint_namer,
    hex_color_name,
    is_color,
    joint_namer,
    plain_name,
    split_cells,
    whole_number,
)
from hackenbush.rules import GROUND, Color, FloatingStoneError, Place, Position, assemble
from hackenbush.rules.alphabet import WORDS, colors_of, not_a_color

PARENTS = Phrase(
    "this looks like a tree's list of parents, which sources number in different ways. Write "
    "each stone on a line, with its two joints: parent child colour. If the digits are colours, "
    "write o for {white} and x for {black}."
)

_ALSO_JOINTS = {*"oxewbrlg", "left", "right"}  # Colours that may well be the names of joints.
_BINARY = re.compile(r"[01\s,;/+]*")
_NO_PARENT = MISSING | {"-1"}
_PARENT = rf"(?:[0-9]++|{'|'.join(map(re.escape, _NO_PARENT))})"
# Three parents or more, as in `0 1 1` and `parent = [-1, 0, 0]`.
_LINE_OF_PARENTS = re.compile(
    rf"\s*+(?:\w++\s*+[=:])?[\s\[(]*+{_PARENT}(?:[\s,]++{_PARENT}){{2,}}+[\s,\])]*+"
)


def is_edge_list(entries: list[Entry], grounds: Sequence[str], *, ends_in_rows: bool) -> bool:
    """Whether the entries have a header, or a stone on the ground."""
    if not ends_in_rows and find_header(entries):
        return True
    joint = joint_namer(grounds)
    for entry in entries:
        if touches_the_ground(entry, joint):
            # `Level 0` above rows is their title.
            has_a_word = any(len(cell) > 2 and cell.isalpha() for cell in entry.cells)
            if entry.has_color or not (ends_in_rows and has_a_word):
                return True
    return False


def touches_the_ground(entry: Entry, joint: JointName) -> bool:
    return len(entry.cells) in (2, 3) and any(cell and not joint(cell) for cell in entry.cells[:2])


def is_groundless_edge_list(entries: list[Entry], last_line: Line) -> bool:
    """Whether entries that are neither rows nor a sound edge list end like an edge list."""
    last = entries[-1]
    if _is_lone_header(entries):
        return True
    if is_rows(last_line) or _BINARY.fullmatch(last_line.text):
        return False
    numbers = [cell for cell in last.cells if whole_number(cell) is not None]
    if len(numbers) > 1:
        return True
    if not last.is_place and not (len(last.cells) == 3 and last.has_color):
        return False
    # `○ q ●` is not a stone between two joints, but a padded row with a slip in it.
    has_glyph = any(is_rows(Line(0, cell)) and not cell.isascii() for cell in last.cells[:2])
    return bool(numbers) or not has_glyph


def _is_lone_header(entries: list[Entry]) -> bool:
    return len(entries) == 1 and find_header(entries * 2) is not None


def refuse_list_of_parents(entries: list[Entry]) -> None:
    """Refuse a tree that is given as each joint's parent, down a column or along a line.

    Sources count from 0 or from 1, with the root or without it, so no one reading is safe.
    """
    column = entries if _parent_column(entries[0]) is None else entries[1:]
    if len(column) > 1 and all(_is_parent(entry, len(column)) for entry in column):
        raise column[0].error(PARENTS)

    if len(entries) > MAX_HEADINGS or find_header(entries):
        return
    lists = [entry for entry in entries if _LINE_OF_PARENTS.fullmatch(entry.line.text)]
    others = [entry for entry in entries if entry not in lists[:1]]
    # Among other lines that begin with a number, it is a stone whose colour is a digit.
    if lists and not any(len(entry.cells) > 1 and entry.cells[0].isdigit() for entry in others):
        raise lists[0].error(PARENTS)


def _is_parent(entry: Entry, joints: int) -> bool:
    """Whether the entry is the number of one of so many joints, and perhaps a colour."""
    parent, *rest = entry.cells
    number = whole_number(parent)
    is_joint = parent in _NO_PARENT or (number is not None and number <= joints)
    return is_joint and len(rest) < 2 and all(map(is_color, rest))


def _parent_column(entry: Entry) -> int | None:
    """The column that a header gives to each joint's parent, if it has one."""
    names = [cell.lower() for cell in entry.cells]
    return next((n for n, name in enumerate(names) if name.startswith("parent")), None)


def read_edge_list(entries: list[Entry], grounds: Sequence[str], notes: list[Phrase]) -> Position:
    """Read the stones and places below any headings. What is skipped or odd goes into `notes`."""
    joint = joint_namer(grounds)
    if _is_lone_header(entries) and not touches_the_ground(entries[0], joint):
        raise entries[0].error(NO_STONE)
    _refuse_line_for_the_root(entries, joint)
    entries = skip_headings(entries, joint, notes)
    _refuse_missing_values(entries, joint)
    if all(entry.is_from_networkx for entry in entries):
        joint = exact_joint_namer(grounds, entries)
    return read_stones(entries, grounds, joint, notes)


def _refuse_line_for_the_root(entries: list[Entry], joint: JointName) -> None:
    """Refuse a line like `0,-1` under the header `node,parent`, which would pass for a stone."""
    for count, header in enumerate(entries[:MAX_HEADINGS]):
        column = _parent_column(header)
        if column is None:
            continue
        for entry in entries[count + 1 :]:
            if _has_no_parent(entry, column, joint):
                cause = Phrase(
                    "this joint has no parent, so it is the tree's root and no stone. "
                    "Delete the line, and name the root with --ground unless it is 0."
                )
                raise entry.error(cause)


def _has_no_parent(entry: Entry, column: int, joint: JointName) -> bool:
    cells = entry.cells
    if len(cells) == 1:
        _, delimiter = split_cells(entry.line.text)
        return bool(delimiter)
    if len(cells) == 2 and cells[0] == cells[1]:
        return not joint(cells[0])  # Some make the root its own parent.
    return column < len(cells) and cells[column] in _NO_PARENT and bool(joint(cells[column]))


def _refuse_missing_values(entries: list[Entry], joint: JointName) -> None:
    """Refuse `NA` and its like as a joint, unless it is in quotes or was named as the ground."""
    for entry in entries:
        if MISSING.isdisjoint(entry.cells):
            continue
        for column, cell in enumerate(entry.cells[:2]):
            is_quoted = f'"{cell}"' in entry.line.text
            is_dash = cell == "-" and len(entry.cells) > 2 and not entry.has_color  # 0 - 1 white
            if cell in MISSING and joint(cell) and not (is_quoted or is_dash):
                cause = Phrase(
                    "{cell} is a missing value, and no joint. Fill it in or delete the line. "
                    'If it is a name, write "{cell}".',
                    cell=cell,
                )
                raise entry.error(cause, column)


def read_stones(
    entries: list[Entry], grounds: Sequence[str], joint: JointName, notes: list[Phrase]
) -> Position:
    """Read entries that are all stones or places."""
    places = [entry for entry in entries if entry.is_place]
    stones = [entry for entry in entries if not entry.is_place] if places else entries
    if len(stones) > MAX_STONES:
        raise too_many_stones()
    colors = _colors(stones, notes)

    numbers = {"": GROUND}  # For each joint.
    number_of: dict[str, int] = {}  # For each way in which a joint is written.
    edges = []
    for entry, color in zip(stones, colors, strict=True):
        one = entry.cells[0]
        other = entry.cells[1]
        for cell in (one, other):
            if cell not in number_of:
                number_of[cell] = numbers.setdefault(joint(cell), len(numbers))
        edges.append((number_of[one], number_of[other], color))
    if GROUND not in number_of.values():
        raise NotationError(
            "No stone touches the ground. Call that joint {ground}, or name it with --ground.",
            ground=excerpt(grounds[0] if grounds else "0"),
        )
    if len(grounds) > 1:
        notes += _unused_grounds(grounds, number_of)
        # A picture's ground has one place at most, so the feet stand where they fall.
        places = [entry for entry in places if joint(entry.cells[1])]
    notes += _lone_word(numbers)

    try:
        return assemble(edges, _places(places, numbers, joint))
    except FloatingStoneError as error:
        entry = stones[error.index]
        stone = "-".join(map(excerpt, entry.cells[:2]))
        cause = Phrase("the stone {ends} does not reach the ground.", ends=stone)
        raise entry.error(cause) from None


def _unused_grounds(grounds: Sequence[str], cells: Collection[str]) -> list[Phrase]:
    written = set(map(plain_name, cells))
    unused = [name for name in grounds if plain_name(name) not in written]
    return [Phrase("no stone has the joint {name}.", name=excerpt(name)) for name in unused]


def _lone_word(joints: Collection[str]) -> list[Phrase]:
    """A note on one word among numbered joints, which is legal but more likely `O` for 0."""
    others = [name for name in joints if name and not name.isdigit()]
    words = [name for name in others if whole_number(name) is None]
    if len(words) != 1 or len(joints) <= 3:
        return []
    name = excerpt(words[0])
    return [Phrase("read {name} as a joint, though the others are numbers", name=name)]


def _colors(stones: list[Entry], notes: list[Phrase]) -> list[Color]:
    words: dict[str, str] = {}  # For each way in which a colour is written, its plain form.
    first_seen: dict[str, Entry] = {}
    bare = []
    for entry in stones:
        cells = entry.cells
        if not 2 <= len(cells) <= 3 or not (cells[0] and cells[1]):
            cause = Phrase(
                "write a stone as from to colour (0 1 {white}), a place as at JOINT X Y."
            )
            raise entry.error(cause, min(len(cells), 3))
        if len(cells) == 2:
            bare.append(entry)
        elif cells[2] not in words:
            word = _color_word(entry, notes)
            words[cells[2]] = word
            first_seen.setdefault(word, entry)

    if bare and first_seen:
        raise bare[0].error(Phrase("this stone has no colour, but others have."), 2)
    if bare:
        _refuse_color_as_joint(bare)
        return [Color.NEUTRAL] * len(stones)
    _refuse_two_colors_for_one_side(words, first_seen)
    colors = colors_of(first_seen, lambda entry, cause: entry.error(cause, 2))
    return [colors[words[entry.cells[2]]] for entry in stones]


def _refuse_color_as_joint(stones: list[Entry]) -> None:
    """Refuse `0 white`, which would pass for a neutral stone up to a joint called white."""
    joints = {cell.lower() for entry in stones for cell in entry.cells}
    # Where other joints have names, such as a and hip, b and left are joints too.
    has_names = not all(cell.isdigit() or cell == "ground" or is_color(cell) for cell in joints)
    for entry in stones:
        cell = entry.cells[1].lower()
        if is_color(cell) and not (has_names and cell in _ALSO_JOINTS):
            raise entry.error(Phrase("a stone needs two joints before its colour."), 1)


def _color_word(entry: Entry, notes: list[Phrase]) -> str:
    """The stone's colour as a letter or word in lower case."""
    cell = entry.cells[2]
    if not is_color(cell):
        is_number = whole_number(cell.lstrip("+-")) is not None
        raise entry.error(DIGITS if is_number else not_a_color(cell), 2)
    if not cell.startswith("#"):
        return cell.lower()
    name = hex_color_name(cell)
    if name is None:
        cause = Phrase(
            "{code} is not plainly blue, red, green, white or black. "
            "Write the colour's name, or put a space after # for a comment.",
            code=cell,
        )
        raise entry.error(cause, 2)
    notes.append(Phrase("read {code} as {color}", code=cell, color=name))
    return name


def _refuse_two_colors_for_one_side(words: dict[str, str], seen: dict[str, Entry]) -> None:
    """Refuse #000000 beside red: a drawing's black lines may well be its neutral ones."""
    for code, word in words.items():
        if not code.startswith("#"):
            continue
        for other in seen:
            if other != word and WORDS.get(other) is WORDS[word]:
                cause = Phrase(
                    "{code} and {other} would be one side's colour. Write the colours' names.",
                    code=code,
                    other=other,
                )
                raise seen[word].error(cause, 2)


def _places(entries: list[Entry], numbers: dict[str, int], joint: JointName) -> dict[int, Place]:
    places: dict[int, Place] = {}
    for entry in entries:
        name = excerpt(entry.cells[1])
        number = numbers.get(joint(entry.cells[1]))
        if number is None:
            raise entry.error(Phrase("no stone has the joint {name}.", name=name), 1)
        place = (_coordinate(entry, 2), _coordinate(entry, 3))
        if places.setdefault(number, place) != place:
            raise entry.error(Phrase("{name} has a place already.", name=name), 1)
    return places


def _coordinate(entry: Entry, cell: int) -> float:
    try:
        coordinate = float(entry.cells[cell].replace(",", "."))
    except ValueError:
        coordinate = math.nan
    if not math.isfinite(coordinate):
        cause = Phrase("{word} is not a number.", word=excerpt(entry.cells[cell]))
        raise entry.error(cause, cell)
    return coordinate
