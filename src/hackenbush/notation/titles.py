"""Telling a title above rows from a row with a slip of the finger."""

import re
from unicodedata import east_asian_width

from hackenbush.messages import Phrase, excerpt
from hackenbush.notation.alphabet import ALPHABETS, LETTERS, STONES
from hackenbush.notation.lines import Line
from hackenbush.notation.tokens import is_notation, without_names

_RULE = re.compile(r"[\s|:]*[-=_*~─━]{3}[-=_*~─━\s|:]*")
_WORD = re.compile(r"[^\s,;/+():.\"'-]+")
_GLYPHS = {glyph for glyph in STONES if not glyph.isalpha()}
_LONGEST_TITLE = 500

TITLE = Phrase("a title")
COUNTS = Phrase("a line of counts")


def skipped(what: Phrase, line: Line) -> Phrase:
    text = excerpt(line.text.strip())
    return Phrase("line {line}: skipped {what}: {text}", line=line.number, what=what, text=text)


def is_rule(line: Line) -> bool:
    """A line such as `-----`, under a title or a table's header."""
    return len(line.text) <= _LONGEST_TITLE and _RULE.fullmatch(line.text) is not None


def count_titles(lines: list[Line]) -> int:
    """How many of the first lines are surely not rows. Never all of them."""
    first_row = next((n for n, line in enumerate(lines) if is_notation(line)), len(lines) - 1)
    if first_row == 0:
        return 0
    used = set("".join(without_names(line).lower() for line in lines[first_row:])) & LETTERS
    # The rest of the alphabet counts too, but for e and g, which English is full of.
    akin = {letter for alphabet in ALPHABETS if used <= alphabet.keys() for letter in alphabet}
    letters = used | (akin - {"e", "g"})
    return next((n for n in range(first_row) if not _is_title(lines[n], letters)), first_row)


def _is_title(line: Line, letters: set[str]) -> bool:
    if is_rule(line):
        return True
    words = _WORD.findall(line.text[: _LONGEST_TITLE + 1].lower())
    text = "".join(words)
    foreign = [character for character in text if character not in letters]
    wide = any(east_asian_width(character) == "W" for character in foreign)
    might_be_a_row = (
        len(line.text) > _LONGEST_TITLE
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
