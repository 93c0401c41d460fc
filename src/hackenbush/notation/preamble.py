"""What may stand above the stones of an edge list: titles, a header row, a line of counts."""

from collections.abc import Callable

from hackenbush.messages import Phrase, excerpt
from hackenbush.notation.errors import error_at
from hackenbush.notation.table import Entry, is_color, whole_number
from hackenbush.notation.titles import COUNTS, TITLE, is_rule, skipped

_HEADINGS = (
    {"from", "source", "start", "parent", "u", "起点"},
    {"to", "target", "end", "child", "v", "终点"},
    {"colour", "color", "player", "owner", "颜色"},
)
# Judging each takes a look at the whole list.
_MOST_TITLES = 10

# A joint's one spelling, which is "" for the ground.
JointName = Callable[[str], str]


def without_preamble(entries: list[Entry], joint: JointName, notes: list[Phrase]) -> list[Entry]:
    """The stones and places alone, with their cells in the order from, to, colour."""
    header = next((e for e in entries[: min(_MOST_TITLES, len(entries) - 1)] if _columns(e)), None)
    if header:
        at = entries.index(header)
        below = [_reordered(entry, header) for entry in entries[at + 1 :]]
        entries = [*entries[:at], header, *below]

    for count, entry in enumerate(entries[: min(_MOST_TITLES, len(entries) - 1)]):
        rest = entries[count + 1 :]
        if entry is header and not _is_stone(entry, rest, joint):
            notes.append(skipped(Phrase("a header"), entry.line))
            notes += _unread_columns(entry)
            if len(_columns(entry)) == 3 and not any(len(other.cells) > 2 for other in rest):
                notes.append(Phrase("the colour column is empty, so every stone is neutral"))
        elif _is_counts(entry, rest, joint):
            notes.append(skipped(COUNTS, entry.line))
        elif _is_title(entry, rest, joint):
            notes.append(skipped(TITLE, entry.line))
        else:
            return entries[count:]
    return entries[min(_MOST_TITLES, len(entries) - 1) :]


def _columns(entry: Entry) -> list[int]:
    """Where a header has from, to and perhaps colour. Empty if it is no header."""
    cells = [cell.lower() for cell in entry.cells]
    found = [next((n for n, cell in enumerate(cells) if cell in names), -1) for names in _HEADINGS]
    if -1 in found[:2]:
        return []
    if found[2] >= 0:
        return found
    # Any third heading will do for the colour, rather than lose it and read neutral stones.
    others = [n for n in range(len(cells)) if n not in found]
    return found[:2] + others[-1:]


def _reordered(entry: Entry, header: Entry) -> Entry:
    columns = _columns(header)
    if entry.is_place or not max(columns) < len(entry.cells) <= len(header.cells):
        return entry
    return Entry(entry.line, [entry.cells[column] for column in columns])


def _unread_columns(header: Entry) -> list[Phrase]:
    return [
        Phrase("skipped the column {name}", name=excerpt(cell))
        for column, cell in enumerate(header.cells)
        if column not in _columns(header)
    ]


def _joints(entries: list[Entry], joint: JointName) -> set[str]:
    stones = (entry for entry in entries if len(entry.cells) in (2, 3))
    return {joint(cell) for entry in stones for cell in entry.cells[:2]}


def _is_stone(entry: Entry, rest: list[Entry], joint: JointName) -> bool:
    """`u v w` is a header, unless u or v is a joint."""
    joints = _joints(rest, joint)
    return any(joint(cell) in joints for cell in entry.cells[:2])


def _is_counts(entry: Entry, rest: list[Entry], joint: JointName) -> bool:
    numbers = [whole_number(cell) for cell in entry.cells]
    if len(numbers) > 2 or None in numbers or numbers[0] == 0:
        return False
    rest = [other for other in rest if not other.is_place and not _columns(other)]
    stones, joints = len(rest), _joints(rest, joint)
    joint_counts = (len(joints), len(joints) - 1)
    if len(numbers) == 1:
        if numbers[0] in (stones, *joint_counts):
            return True
        raise error_at(
            entry.spot(),
            Phrase(
                "this count is {count}, but {stones} stones on {joints} joints follow.",
                count=numbers[0],
                stones=stones,
                joints=len(joints),
            ),
        )
    fits = numbers[0] in joint_counts and numbers[1] == stones
    if any(other.has_color for other in rest):
        return fits or (numbers[1] in joint_counts and numbers[0] == stones)
    if fits and _is_stone(entry, rest, joint):
        raise error_at(
            entry.spot(),
            Phrase(
                "this could be a stone, or count the joints and stones. "
                "Put # before it if it counts, or move it down if it is a stone."
            ),
        )
    return fits


def _is_title(entry: Entry, rest: list[Entry], joint: JointName) -> bool:
    if is_rule(entry.line):
        return True
    cells = entry.cells
    words = [cell for cell in cells[:2] if joint(cell) and whole_number(cell) is None]
    if entry.has_color or cells[0].lower() == "at" or not words:
        return False
    if len(cells) == 1:
        # `01w` and `0-1-white` are stones that lost their spaces; `wbb` is a stray row.
        return not _runs_together(cells[0])

    stones = [other for other in rest if other.has_color]
    joints = _joints(stones or rest[-len(rest) // 2 :], joint)
    if any(name and whole_number(name) is None for name in joints):
        if len(cells) > 3:
            return not all(joint(cell) in joints for cell in cells[:2])
        return not _is_stone(entry, stones or rest, joint) and bool(stones or len(cells) == 3)

    # The joints are numbers, so a word of two letters or more is no slip for one.
    if not any(sum(map(str.isalpha, word)) > 1 and not _runs_together(word) for word in words):
        return len(words) == 2
    if not stones and len(cells) == 2 and len(words) == 1:
        raise error_at(
            entry.spot(),
            Phrase(
                "this could be a title or a stone. "
                "Put # before it if it is a title, or move it down if it is a stone."
            ),
        )
    return True


def _runs_together(cell: str) -> bool:
    return is_color(cell.lstrip("0123456789-.:>_")) or all(map(is_color, cell))
