"""What may stand above the stones of an edge list: titles, a header row, and lines of counts."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from hackenbush.messages import Phrase, excerpt
from hackenbush.positions.notation.errors import error_at
from hackenbush.positions.notation.lines import COUNTS, TITLE
from hackenbush.positions.notation.table import (
    COLOR,
    FROM,
    TO,
    Entry,
    is_color,
    split_cells,
    whole_number,
)

_INDEX = {"id", "index", "unnamed: 0"}  # Columns that number the lines, and hold no colour.
_MAX_TITLES = 10  # Few, since judging each one takes a pass over the whole list.

# Gives one name for all the spellings of a joint, and "" for the ground.
JointName = Callable[[str], str]


def skip_headings(entries: list[Entry], joint: JointName, notes: list[Phrase]) -> list[Entry]:
    """The entries below any titles, header and counts, with cells in the order from, to, colour."""
    most = min(_MAX_TITLES, len(entries) - 1)
    if header := find_header(entries):
        below = entries.index(header) + 1
        columns = _columns(header.cells, entries[below].cells)
        entries = entries[:below] + _reordered(header, entries[below:], notes)

    for count, entry in enumerate(entries[:most]):
        rest = entries[count + 1 :]
        if entry is header and not _is_stone(entry, rest, joint):
            notes.append(entry.line.skipped(Phrase("a header")))
            unread = [excerpt(cell) for n, cell in enumerate(entry.cells) if n not in columns]
            notes += [Phrase("skipped the column {name}", name=name) for name in unread]
            if len(columns) == 3 and not any(len(other.cells) > 2 for other in rest):
                notes.append(Phrase("the colour column is empty, so every stone is neutral"))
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
    pairs = pairwise(entries[: _MAX_TITLES + 1])
    return next((entry for entry, below in pairs if _columns(entry.cells, below.cells)), None)


def _columns(header: list[str], below: Sequence[str] = ()) -> list[int]:
    """Where a header has from, to and perhaps colour. Empty if it is no header.

    Where the names leave doubt, the cells `below` show which column holds colours.
    """
    names = [cell.lower() for cell in header]
    found = [next((n for n, x in enumerate(names) if x in kind), -1) for kind in (FROM, TO, COLOR)]
    others = [n for n, name in enumerate(names) if n not in found and name not in _INDEX]
    # An unnamed index column makes the line below one cell longer.
    cells = below[1:] if len(below) > len(names) else below
    with_colors = [n for n, cell in enumerate(cells) if is_color(cell)]
    if -1 not in found:
        return found
    if -1 not in found[:2]:
        # Any other column will do for the colour, rather than lose it and read neutral stones.
        return found[:2] + ([n for n in others if n in with_colors] or others)[-1:]
    # Beside a column of colours, any two others are the joints: `colour,node1,node2`.
    if len(others) == 2 and found[2] in with_colors and not any(map(is_color, names[2:])):
        return [*others, found[2]]
    return []


def _reordered(header: Entry, entries: list[Entry], notes: list[Phrase]) -> list[Entry]:
    """The entries below a header, with only the cells from, to and colour, in that order."""
    columns, width = _columns(header.cells, entries[0].cells), len(header.cells)
    names = split_cells(header.line.text)[0]
    # pandas and R leave the heading of their index column empty, or leave it out.
    indent = next(n for n, name in enumerate(names) if name)
    delimited = names[indent : indent + width] == header.cells
    unnamed_index = not indent and _has_unnamed_index(entries, columns, width)
    if unnamed_index or (delimited and len(entries[0].cells) > width and (indent or columns[2:])):
        notes.append(Phrase("skipped a column that has no name"))

    def reordered(entry: Entry) -> Entry:
        cells = entry.cells[1:] if unnamed_index else entry.cells
        if delimited and (len(names) > width or len(cells) < width):
            # Empty cells were dropped. Count them, if the line has as many cells as the header.
            every = split_cells(entry.line.text)[0]
            # Past a header that names no colour, a cell may be the colour.
            if len(every) == len(names) and (len(columns) == 3 or not any(every[indent + width :])):
                chosen = [every[indent + column] for column in columns]
                if all(chosen[:2]):
                    return Entry(entry.line, [cell for cell in chosen if cell])
        if max(columns) < len(cells) <= width:
            return Entry(entry.line, [cells[column] for column in columns])
        return entry

    return [entry if entry.is_place else reordered(entry) for entry in entries]


def _has_unnamed_index(entries: list[Entry], columns: list[int], width: int) -> bool:
    """Whether each line starts with a number of its own that the header has no cell for."""
    rows = [entry.cells for entry in entries if not entry.is_place]
    return (
        len(columns) == 3
        and all(len(row) == width + 1 and is_color(row[columns[2] + 1]) for row in rows)
        and not all(is_color(row[columns[2]]) for row in rows)
        and len({row[0] for row in rows if row[0].isdigit()}) == len(rows)
    )


def _is_contest_file(entries: list[Entry]) -> bool:
    """Whether the entries are a programming contest's input that has a single test.

    Several graphs are refused: in some contests they are one game, and in others a game each.
    """
    first = entries[0].cells
    tests = whole_number(first[0]) if len(first) == 1 else None
    # If the number is that of the lines below, it counts stones.
    graphs = _count_graphs(entries[1:]) if tests and tests < len(entries) - 1 else 0
    if tests == graphs == 1:
        return True
    counts_again = tests and any(
        len(one.cells) > 1 and len(other.cells) == 1 and other.cells[0].isdigit()
        for one, other in pairwise(entries[:-1])
    )
    if (tests and tests == graphs) or counts_again or _count_graphs(entries, strict=True):
        cause = Phrase(
            "this looks like a contest file: several tests or trees, each after a line of counts. "
            "Keep the stones of one and delete the counts, or give each tree its own joints."
        )
        raise error_at(entries[0].location(), cause)
    return False


def _count_graphs(entries: list[Entry], *, strict: bool = False) -> int:
    """How many graphs the entries are, each after its counts, or 0 if they do not fit.

    The counts are `JOINTS STONES`, or `JOINTS` for a tree. A closing `0 0` counts as a graph.
    `strict` is for a file that gives no number of tests: it needs several graphs, in which every
    joint has a stone.
    """
    graphs = start = 0
    while start < len(entries):
        counts = [whole_number(cell) for cell in entries[start].cells]
        if counts == [0, 0] and start == len(entries) - 1 and len(entries[0].cells) == 2:
            return graphs + 1 if graphs else 0
        joints, stones = counts[0], counts[-1]
        if len(counts) > 2 or not joints or stones is None:
            return 0
        end = start + 1 + (stones if len(counts) == 2 else joints - 1)
        if end > len(entries) or (strict and not graphs and end == len(entries)):
            return 0
        ends = {cell for entry in entries[start + 1 : end] for cell in entry.cells[:2]}
        numbers = set(map(whole_number, ends))
        if (strict and len(numbers) != joints) or not numbers.issubset(range(joints + 1)):
            return 0
        graphs, start = graphs + 1, end
    return graphs


def _joints(entries: list[Entry], joint: JointName) -> set[str]:
    stones = (entry for entry in entries if len(entry.cells) in (2, 3))
    return {joint(cell) for entry in stones for cell in entry.cells[:2]}


def _is_stone(entry: Entry, rest: list[Entry], joint: JointName) -> bool:
    """Whether the entry shares a joint with the rest. If it does, even `u v w` is no header."""
    joints = _joints(rest, joint)
    return any(joint(cell) in joints for cell in entry.cells[:2])


def _is_counts(entry: Entry, rest: list[Entry], joint: JointName) -> bool:
    """Whether the entry counts the stones, the joints or both. A wrong count is refused."""
    numbers = [whole_number(cell) for cell in entry.cells]
    if len(numbers) > 2 or None in numbers or numbers[0] == 0:
        return False
    header = find_header(rest)
    rest = [other for other in rest if not other.is_place and other is not header]
    stones, joints = len(rest), _joints(rest, joint)
    joint_counts = (len(joints), len(joints) - 1)
    if len(numbers) == 1:
        if numbers[0] in (stones, *joint_counts):
            return True
        cause = Phrase(
            "this count is {count}, but {stones} stones on {joints} joints follow.",
            count=numbers[0],
            stones=stones,
            joints=len(joints),
        )
        raise error_at(entry.location(), cause)
    fits = numbers[0] in joint_counts and numbers[1] == stones
    if any(other.has_color for other in rest):
        return fits or (numbers[1] in joint_counts and numbers[0] == stones)
    if fits and _is_stone(entry, rest, joint):
        cause = Phrase(
            "this could be a stone, or count the joints and stones. "
            "Put # before it if it counts, or move it down if it is a stone."
        )
        raise error_at(entry.location(), cause)
    return fits


def _is_title(entry: Entry, rest: list[Entry], joint: JointName) -> bool:
    """Whether the entry is surely a title, and not a mistyped stone."""
    if entry.line.is_rule:
        return True
    cells = entry.cells
    words = [cell for cell in cells[:2] if joint(cell) and whole_number(cell) is None]
    if entry.has_color or cells[0].lower() == "at" or not words:
        return False
    if len(cells) == 1:
        return not _runs_together(cells[0])

    stones = [other for other in rest if other.has_color]
    joints = _joints(stones or rest[-len(rest) // 2 :], joint)
    if any(name and whole_number(name) is None for name in joints):
        if len(cells) > 3:
            return not all(joint(cell) in joints for cell in cells[:2])
        return not _is_stone(entry, stones or rest, joint) and bool(stones or len(cells) == 3)

    # The joints are numbers, so a word of two letters or more is not a mistyped joint.
    if not any(sum(map(str.isalpha, word)) > 1 and not _runs_together(word) for word in words):
        return len(words) == 2
    if not stones and len(cells) == 2 and len(words) == 1:
        cause = Phrase(
            "this could be a title or a stone. "
            "Put # before it if it is a title, or move it down if it is a stone."
        )
        raise error_at(entry.location(), cause)
    return True


def _runs_together(cell: str) -> bool:
    """Whether it is a stone that lost its spaces (`01w`, `0-1-white`) or a stray row (`wbb`)."""
    return is_color(cell.lstrip("0123456789-.:>_")) or all(map(is_color, cell))
