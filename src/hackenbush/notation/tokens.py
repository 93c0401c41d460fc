"""A line of rows and branches, cut into parts and each part into tokens."""

import re
from itertools import pairwise
from typing import NamedTuple

from hackenbush.messages import Phrase
from hackenbush.notation.alphabet import DIGITS, LETTERS
from hackenbush.notation.errors import MAX_STONES, NotationError, error_at, too_many_stones
from hackenbush.notation.lines import Line

_STONE = "".join(sorted(LETTERS | {letter.upper() for letter in LETTERS}))
_NAME = r":\{[^{}]+\}|:[^\s{}();/+,:]"
_TOKEN = re.compile(
    rf"(?P<stones>[{_STONE}]+)|(?P<gap>[ \t,]+)|(?P<name>{_NAME})"
    r"|(?P<open>\()|(?P<close>\))|(?P<next>[;/+]+)|(?P<other>.)"
)
_NAMES = re.compile(_NAME)
_FOREIGN = re.compile(rf"[^{_STONE} \t,;/+()]")
_QUOTED_CELL = re.compile(r"""(?<![^\s,;/+])(["'])([^"']*)\1(?![^\s,;/+])""")


class Token(NamedTuple):
    kind: str
    text: str
    offset: int


def is_notation(line: Line) -> bool:
    """Whether every character has a meaning in rows and branches."""
    text = without_names(line)
    return not _FOREIGN.search(text) or text.strip().lower() == "empty"


def without_names(line: Line) -> str:
    return _NAMES.sub("", _bare_cells(line.text))


def parts_of(line: Line, *, only_line: bool) -> list[list[Token]]:
    """The parts on `line`. Their brackets balance, and they hold no gaps."""
    parts: list[list[Token]] = [[]]
    opened: list[int] = []
    for count, found in enumerate(_TOKEN.finditer(_bare_cells(line.text))):
        kind, offset = str(found.lastgroup), found.start()
        if kind == "other":
            raise _not_a_stone(line, offset)
        if count > 10 * MAX_STONES:
            raise too_many_stones()
        if kind == "open":
            opened.append(offset)
        elif kind == "close":
            if not opened:
                raise error_at(line.spot(offset), Phrase("this bracket was never opened."))
            opened.pop()
        elif kind == "next" and not opened:
            parts.append([])
            continue
        parts[-1].append(Token(kind, found[0], offset))
    if opened:
        raise error_at(line.spot(opened[-1]), Phrase("this bracket is not closed on its line."))

    parts = [part for part in parts if any(token.kind != "gap" for token in part)]
    may_split = only_line and len(parts) == 1
    return [group for part in parts for group in _groups(part, line, may_split)]


def _bare_cells(text: str) -> str:
    return _QUOTED_CELL.sub(r" \2 ", text) if '"' in text or "'" in text else text


def _groups(part: list[Token], line: Line, may_split: bool) -> list[list[Token]]:
    """Settle what the gaps in `part` mean: padding, or the end of a group."""
    solid = [token for token in part if token.kind != "gap"]
    if len(solid) == len(part):
        return [part]

    runs = [index for index, token in enumerate(part) if token.kind == "stones"]
    touching = any(len(part[index].text) > 1 for index in runs)
    breaks: list[Token] = []
    for before, after in pairwise(runs):
        between = part[before + 1 : after]
        gaps = [token for token in between if token.kind == "gap"]
        touching = touching or not gaps
        if gaps and not any(token.kind in ("open", "next") for token in between):
            breaks.append(gaps[-1])

    if not touching:
        # `○ ●, ● ○` pads with one sign and may well separate with the other.
        commas = [gap for gap in breaks if "," in gap.text]
        if commas and len(commas) < len(breaks):
            raise _one_row_or_two(line, commas[0])
        return [solid]
    if breaks and not may_split:
        raise _one_row_or_two(line, breaks[0])
    return _split(part, set(breaks), line)


def _split(part: list[Token], breaks: set[Token], line: Line) -> list[list[Token]]:
    groups: list[list[Token]] = [[]]
    depth = 0
    for token in part:
        depth += (token.kind == "open") - (token.kind == "close")
        if token.kind != "gap":
            groups[-1].append(token)
        elif token in breaks:
            if depth:
                raise _one_row_or_two(line, token)
            groups.append([])
    return groups


def _one_row_or_two(line: Line, gap: Token) -> NotationError:
    return error_at(
        line.spot(gap.offset),
        Phrase("is this one row or two? Close the gap for one, or put ; in it for two."),
    )


def _not_a_stone(line: Line, offset: int) -> NotationError:
    character = line.text[offset]
    if character == ":":
        cause = Phrase("a name must follow the colon: one character, or a word in braces.")
    elif character.isdigit():
        cause = DIGITS
    else:
        cause = Phrase(
            "{character} is not a stone. Write ○ or o for white, ● or x for black, "
            "◆ or e for neutral, and / between rows. A comment starts with #.",
            character=character if character.isprintable() else f"U+{ord(character):04X}",
        )
    return error_at(line.spot(offset), cause)
