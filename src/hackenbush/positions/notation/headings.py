"""What may stand above the stones of an edge list: titles, a header row, and lines of counts."""

from collections.abc import Container, Sequence
from itertools import pairwise

from hackenbush.messages import Phrase, excerpt
from hackenbush.positions.notation.lines import COUNTS, TITLE
from hackenbush.positions.notation.table import (
    FROM_FIELDS,
    MISSING,
    TO_FIELDS,
    Entry,
    JointName,
    is_color,
    split_cells,
    whole_number,
)
from hackenbush.rules.alphabet import COLOR_FIELDS

MAX_HEADINGS = 10  # Few, since judging each one takes a pass over the whole list.

_INDEX_FIELDS = {"id", "index", "unnamed: 0"}  # Columns that number the lines, and hold no colour.


def skip_headings(entries: list[Entry], joint: JointName, notes: list[Phrase]) -> list[Entry]:
    """The entries below any titles, header and counts, with cells in the order from, to, colour."""
    header = find_header(entries)
    columns: list[int] = []
    if header:
        below = entries.index(header) + 1
        columns = _columns(header.cells, entries[below].cells)
        entries = entries[:below] + _reordered(header, columns, entries[below:], notes)

    most = min(MAX_HEADINGS, len(entries) - 1)
    for count, entry in enumerate(entries[:most]):
        rest = entries[count + 1 :]
        if entry is header and not _shares_a_joint(entry, rest, joint):
            notes += _notes_on_header(header, columns, rest)
        elif _is_contest_file(entries[count:]):
            notes += [entry.line.skipped(COUNTS), rest[0].line.skipped(COUNTS)]
            return rest[1:]
        elif _is_counts(entry, rest, joint):
            notes.append(entry.line.skipped(COUNTS))
        elif _is_title(entry, rest, joint):
            notes.append(entry.line.skipped(TITLE))
        else:
            return entries[count:]
    return entries[most:]


def find_header(entries: list[Entry]) -> Entry | None:
    """The line near the top that names the columns, if there is one."""
    for entry, below in pairwise(entries[: MAX_HEADINGS + 1]):
        if _columns(entry.cells, below.cells):
            return entry
    return None


def _columns(header: list[str], below: Sequence[str]) -> list[int]:
    """Where a header has from, to and perhaps colour. Empty if it is no header.

    Where the names leave doubt, the cells `below` show which column holds colours.
    """
    names = [cell.lower() for cell in header]
    one = _column_of(FROM_FIELDS, names)
    other = _column_of(TO_FIELDS, names)
    color = _column_of(COLOR_FIELDS, names)
    named = (one, other, color)
    unknown = [n for n, name in enumerate(names) if n not in named and name not in _INDEX_FIELDS]
    # An unnamed index column makes the line below one cell longer.
    cells = below[1:] if len(below) > len(names) else below
    with_colors = [n for n, cell in enumerate(cells) if is_color(cell)]

    if one is not None and other is not None:
        if color is not None:
            return [one, other, color]
        # Any other column will do for the colour, rather than lose it and read neutral stones.
        candidates = [n for n in unknown if n in with_colors] or unknown
        return [one, other, *candidates[-1:]]
    # Beside a column of colours, any two others are the joints: `colour,node1,node2`.
    if color is None or color not in with_colors or any(map(is_color, names[2:])):
        return []
    # Where only one joint's column is named, nothing tells which is the other's.
    return [*unknown, color] if len(unknown) == 2 and one is None and other is None else []


def _column_of(fields: Container[str], names: list[str]) -> int | None:
    return next((n for n, name in enumerate(names) if name in fields), None)


def _notes_on_header(header: Entry, columns: list[int], below: list[Entry]) -> list[Phrase]:
    notes = [header.line.skipped(Phrase("a header"))]
    for column, name in enumerate(header.cells):
        if column not in columns:
            notes.append(Phrase("skipped the column {name}", name=excerpt(name)))
    if len(columns) == 3 and not any(len(entry.cells) > 2 for entry in below):
        notes.append(Phrase("the colour column is empty, so every stone is {neutral}"))
    return notes


def _reordered(
    header: Entry, columns: list[int], entries: list[Entry], notes: list[Phrase]
) -> list[Entry]:
    """The entries below a header, with only the cells from, to and colour, in that order."""
    width = len(header.cells)
    names, _ = split_cells(header.line.text)
    # pandas and R leave the heading of their index column empty, or leave it out.
    indent = next(n for n, name in enumerate(names) if name)
    is_delimited = names[indent : indent + width] == header.cells
    has_index = not indent and _has_unnamed_index(entries, columns, width)
    is_wider = is_delimited and len(entries[0].cells) > width
    if has_index or (is_wider and (indent or len(columns) == 3)):
        notes.append(Phrase("skipped a column that has no name"))

    def reordered(entry: Entry) -> Entry:
        cells = entry.cells[1:] if has_index else entry.cells
        if is_delimited and (len(names) > width or len(cells) < width):
            # Some cells are empty, so only its place can tell which column a cell is in.
            every, _ = split_cells(entry.line.text)
            may_hide_color = len(columns) < 3 and any(every[indent + width :])
            if len(every) == len(names) and not may_hide_color:
                one, other, *color = [every[indent + column] for column in columns]
                return Entry(entry.line, [one, other, *filter(None, color)])
        if max(columns) < len(cells) <= width:
            return Entry(entry.line, [cells[column] for column in columns])
        return entry

    return [entry if entry.is_place else reordered(entry) for entry in entries]


def _has_unnamed_index(entries: list[Entry], columns: list[int], width: int) -> bool:
    """Whether each line starts with a number of its own that the header has no cell for."""
    if len(columns) < 3:
        return False
    color = columns[2]
    rows = [entry.cells for entry in entries if not entry.is_place]
    if not all(len(row) == width + 1 and is_color(row[color + 1]) for row in rows):
        return False
    if all(is_color(row[color]) for row in rows):
        return False
    numbers = {row[0] for row in rows if row[0].isdigit()}
    return len(numbers) == len(rows)


def _is_contest_file(entries: list[Entry]) -> bool:
    """Whether the entries are a programming contest's input that has a single test.

    Several graphs are refused: in some contests they are one game, and in others a game each.
    """
    first = entries[0].cells
    tests = whole_number(first[0]) if len(first) == 1 else None
    has_several = False
    if tests:
        # If the number is that of the lines below, it counts stones.
        graphs = _count_graphs(entries[1:]) if tests < len(entries) - 1 else 0
        if tests == 1 and graphs == 1:
            return True
        has_several = tests == graphs or _counts_again(entries)
    if has_several or _count_graphs(entries, strict=True):
        cause = Phrase(
            "this looks like a contest file: several tests or trees, each after a line of counts. "
            "Keep the stones of one and delete the counts, or give each tree its own joints."
        )
        raise entries[0].error(cause)
    return False


def _counts_again(entries: list[Entry]) -> bool:
    """Whether a lone number follows a stone, and has more lines below it."""
    for above, entry in pairwise(entries[:-1]):
        if len(above.cells) > 1 and len(entry.cells) == 1 and entry.cells[0].isdigit():
            return True
    return False


def _count_graphs(entries: list[Entry], *, strict: bool = False) -> int:
    """How many graphs the entries are, each after its counts, or 0 if they do not fit.

    The counts are `JOINTS STONES`, or `JOINTS` for a tree. A closing `0 0` counts as a graph.
    `strict` is for a file that gives no number of tests: it needs several graphs, in which every
    joint has a stone.
    """
    graphs = 0
    start = 0
    while start < len(entries):
        counts = [whole_number(cell) for cell in entries[start].cells]
        if counts == [0, 0] and start == len(entries) - 1 and len(entries[0].cells) == 2:
            return graphs + 1 if graphs else 0
        joints = counts[0]
        if len(counts) > 2 or not joints or counts[-1] is None:
            return 0
        stones = counts[-1] if len(counts) == 2 else joints - 1
        end = start + 1 + stones
        if end > len(entries) or (strict and not graphs and end == len(entries)):
            return 0
        ends = {cell for entry in entries[start + 1 : end] for cell in entry.cells[:2]}
        numbers = set(map(whole_number, ends))
        if (strict and len(numbers) != joints) or not numbers.issubset(range(joints + 1)):
            return 0
        graphs += 1
        start = end
    return graphs


def _joints(entries: list[Entry], joint: JointName) -> set[str]:
    stones = (entry for entry in entries if len(entry.cells) in (2, 3))
    return {joint(cell) for entry in stones for cell in entry.cells[:2]}


def _shares_a_joint(entry: Entry, rest: list[Entry], joint: JointName) -> bool:
    """Whether the entry shares a joint with the rest. If it does, even `u v w` is a stone."""
    joints = _joints(rest, joint)
    return any(joint(cell) in joints for cell in entry.cells[:2])


def _is_counts(entry: Entry, rest: list[Entry], joint: JointName) -> bool:
    """Whether the entry counts the stones, the joints or both. A wrong count is refused."""
    numbers = [whole_number(cell) for cell in entry.cells]
    if len(numbers) > 2 or None in numbers or numbers[0] == 0:
        return False
    header = find_header(rest)
    stones = [other for other in rest if not other.is_place and other is not header]
    joints = len(_joints(stones, joint))
    joint_counts = (joints, joints - 1)  # With the ground, and without.
    if len(numbers) == 1:
        if numbers[0] in (len(stones), *joint_counts):
            return True
        cause = Phrase(
            "this count is {count}, but {stones} stones on {joints} joints follow.",
            count=numbers[0],
            stones=len(stones),
            joints=joints,
        )
        raise entry.error(cause)

    fits = numbers[0] in joint_counts and numbers[1] == len(stones)
    if any(stone.has_color for stone in stones):
        fits_reversed = numbers[1] in joint_counts and numbers[0] == len(stones)
        return fits or fits_reversed
    if fits and _shares_a_joint(entry, stones, joint):
        cause = Phrase(
            "this could be a stone, or count the joints and stones. "
            "Put # before it if it counts, or move it down if it is a stone."
        )
        raise entry.error(cause)
    return fits


def _is_title(entry: Entry, rest: list[Entry], joint: JointName) -> bool:
    """Whether the entry is surely a title, and not a mistyped stone."""
    if entry.line.is_rule:
        return True
    cells = entry.cells
    words = [cell for cell in cells[:2] if joint(cell) and whole_number(cell) is None]
    if entry.has_color or cells[0].lower() == "at" or not words or MISSING.intersection(words):
        return False
    if len(cells) == 1:
        return not _runs_together(cells[0])

    colored = [other for other in rest if other.has_color]
    # Without colours to tell stones from more titles, the lower half is taken for stones.
    joints = _joints(colored or rest[len(rest) // 2 :], joint)
    if any(name and whole_number(name) is None for name in joints):
        if len(cells) > 3:
            return not all(joint(cell) in joints for cell in cells[:2])
        if _shares_a_joint(entry, colored or rest, joint):
            return False
        return bool(colored) or len(cells) == 3

    # The joints are numbers, so a word of two letters or more is not a mistyped joint.
    if not any(map(_is_prose, words)):
        return len(words) == 2
    if not colored and len(cells) == 2 and len(words) == 1:
        cause = Phrase(
            "this could be a title or a stone. "
            "Put # before it if it is a title, or move it down if it is a stone."
        )
        raise entry.error(cause)
    return True


def _is_prose(word: str) -> bool:
    return sum(map(str.isalpha, word)) > 1 and not _runs_together(word)


def _runs_together(cell: str) -> bool:
    """Whether it is a stone that lost its spaces (`01w`, `0-1-white`) or a stray row (`wbb`)."""
    return is_color(cell.lstrip("0123456789-.:>_")) or all(map(is_color, cell))
