"""Rows as people write them: under a title, in a list, or with the colours spelled out.

What is rewritten here keeps its columns, so that an error still points at what was typed.
"""

import re
from unicodedata import east_asian_width

from hackenbush.messages import Phrase
from hackenbush.positions.notation.lines import COUNTS, MAX_TITLE_LENGTH, NO_CONTENT, TITLE, Line
from hackenbush.positions.notation.rows import is_rows, without_names
from hackenbush.positions.notation.writer import GLYPHS
from hackenbush.rules.alphabet import ALPHABETS, LETTERS, STONES, WORDS, not_a_color

_BULLET = re.compile(r"\s*[-*•] ")
_FLAT_LIST = r"\[[^\[\]]*+\]"
# One list or several, perhaps inside another. Any deeper, and it might be meant as a tree.
_LISTS = re.compile(rf"\s*+\[?\s*+(?:{_FLAT_LIST}[\s,;+/]*+)++\]?[\s,;]*+")
_LIST_BRACKETS = str.maketrans("[]", " /")
_WORD = re.compile(r"([A-Za-z]+)(?:-(?=[A-Za-z]))?")
# Keeping to one pair tells a row from `left right blue`, which is a stone between named joints.
_PAIRS = ({"white", "black"}, {"blue", "red"}, {"left", "right"})
_TITLE_WORD = re.compile(r"[^\s,;/+():.\"'-]+")
_SIGNS = {glyph for glyph in STONES if not glyph.isalpha()}


def without_bullets(lines: list[Line]) -> list[Line]:
    """Blank the bullets, if the lines end in a bulleted list of two items or more."""
    if not _BULLET.match(lines[0].text) and not _BULLET.match(lines[-1].text):
        return lines
    first = next(n for n, line in enumerate(lines) if _BULLET.match(line.text))
    above = lines[:first]
    items = lines[first:]
    blanked = [_without_bullet(item) for item in items if _BULLET.match(item.text)]
    filled = [item for item in blanked if item.text.strip(NO_CONTENT)]
    is_list = len(items) > 1 and len(blanked) == len(items)
    if is_list and filled and not any(map(is_rows, above)):
        return above + filled
    if items[0].text.lstrip().startswith("-") and is_rows(blanked[0]):
        cause = Phrase("this - could be a bullet or a minus sign. Delete it, or swap the colours.")
        raise items[0].error(cause)
    return lines


def _without_bullet(item: Line) -> Line:
    bullet = item.text.lstrip()[0]
    return item._replace(text=item.text.replace(bullet, " ", 1))


def without_list_brackets(lines: list[Line]) -> list[Line]:
    """Turn each `[Red, Blue]` into a row, if the last line is such a list of stones."""
    if not is_list_of_stones(lines[-1]):
        return lines
    return [_unbracketed(line) if is_list_of_stones(line) else line for line in lines]


def is_list_of_stones(line: Line) -> bool:
    """Whether the line is like `[Red, Blue]` or `[["o", "x"], ["x"]]`."""
    if not _LISTS.fullmatch(line.text):
        return False
    bare = _unbracketed(line)
    return is_rows(bare) or spells_out_colors([bare])


def _unbracketed(line: Line) -> Line:
    return line._replace(text=line.text.translate(_LIST_BRACKETS))


def spells_out_colors(lines: list[Line]) -> bool:
    """Whether the lines end in rows such as `blue red red`, which may have slips in them."""
    if not _is_mostly_colors(lines[-1]):
        return False
    words = {word.lower() for line in lines for word in words_of(line)}
    pairs = [pair for pair in _PAIRS if not words.isdisjoint(pair)]
    return len(pairs) <= 1


def ends_in_rows(lines: list[Line]) -> bool:
    """Whether the lines surely end in rows, so that a `Level 0` above is a title and no stone."""
    if is_rows(lines[-1]):
        return True
    return spells_out_colors(lines) and all(map(_is_mostly_colors, lines[_first_color(lines) :]))


def with_glyphs(lines: list[Line]) -> list[Line]:
    """Put a glyph in place of each colour's name, in lines that spell them out."""
    # A line above that names a colour may be a mistyped row, so it is no title.
    first = _first_color(lines)
    return lines[:first] + [_line_with_glyphs(line) for line in lines[first:]]


def words_of(line: Line) -> list[str]:
    return _WORD.findall(line.text)


def _first_color(lines: list[Line]) -> int:
    """The index of the first line that names a colour. There must be one."""
    return next(n for n, line in enumerate(lines) if _count_colors(words_of(line)))


def _count_colors(words: list[str]) -> int:
    return sum(word.lower() in WORDS for word in words)


def _is_mostly_colors(line: Line) -> bool:
    """Whether most of the line's words are colours, and it has no number or ground, as edges do."""
    if any(map(str.isdigit, line.text)) or "ground" in line.text.lower():
        return False
    words = words_of(line)
    return 2 * _count_colors(words) > len(words)


def _line_with_glyphs(line: Line) -> Line:
    def glyph(word: re.Match[str]) -> str:
        color = WORDS.get(word[1].lower())
        if color is None:
            raise line.error(not_a_color(word[1]), word.start())
        return GLYPHS[color].ljust(len(word[0]))

    return line._replace(text=_WORD.sub(glyph, line.text))


def without_headings(lines: list[Line], notes: list[Phrase]) -> list[Line]:
    """Skip the titles above rows, and a line that counts the rows."""
    titles = count_titles(lines)
    notes += [line.skipped(TITLE) for line in lines[:titles]]
    first, *rest = lines[titles:]
    if rest and first.text.strip() == str(len(rest)) and is_rows(rest[0]):
        notes.append(first.skipped(COUNTS))
        return rest
    return [first, *rest]


def count_titles(lines: list[Line]) -> int:
    """How many of the first lines are titles above rows. The last line never is."""
    first_row = next((n for n, line in enumerate(lines) if is_rows(line)), len(lines) - 1)
    if first_row == 0:
        return 0
    # A sheet has other lines too, and the w of a `white` there says nothing of the alphabet.
    rows = [line for line in lines[first_row:] if is_rows(line)] or lines[-1:]
    letters = set("".join(map(without_names, rows)).lower()) & LETTERS
    # A slip could be any letter of the rows' alphabet. English is too full of e and g to count.
    fitting = [alphabet for alphabet in ALPHABETS if letters <= alphabet.keys()]
    letters |= set().union(*fitting) - {"e", "g"}
    titles = 0
    while titles < first_row and _is_title(lines[titles], letters):
        titles += 1
    return titles


def _is_title(line: Line, letters: set[str]) -> bool:
    """Whether the line is surely a title, and not a mistyped row of these `letters`."""
    if line.is_rule:
        return True
    if len(line.text) > MAX_TITLE_LENGTH:
        return False
    words = _TITLE_WORD.findall(line.text.lower())
    text = "".join(words)
    if not _SIGNS.isdisjoint(text) or any(letters.issuperset(word) for word in words):
        return False
    if len(words) == 1 and letters.issuperset(text[:2]):
        return False
    for alphabet in ALPHABETS:
        if sum(character in alphabet for character in text) >= len(text) * 3 / 4:
            return False

    foreign = [character for character in text if character not in letters]
    if len(foreign) < 2 or not any(map(str.isalpha, foreign)):
        return False
    # A Chinese title says as much in fewer characters.
    if any(east_asian_width(character) == "W" for character in foreign):
        return len(foreign) >= len(text) / 2
    return len(foreign) > len(text) / 2 and len(set(text)) > 2
