"""A lesson's words as the screen shows them."""

import re

from hackenbush.course.lessons.lesson import BACKTICKS, Words
from hackenbush.i18n import in_language
from hackenbush.messages import sanitize

_STONE_LETTERS = re.compile("(?<![a-z])[oxe]+(?![a-z])")
_GLYPHS = str.maketrans("oxe", "○●◆")
# A line break stays at a blank line, round a line of backticks, and before an item of a list.
_SOFT_BREAK = re.compile(r"(?m)^(?!`[^`]*`$)(.+)\n(?!$|`[^`]*`$|\s|- |\d+\. )")


def shown(words: Words) -> str:
    """Return the words in the app's language, with lines joined and stones drawn."""
    text = "\n".join(line.rstrip() for line in in_language(words).splitlines())
    # Chinese has no space between its words.
    text = _SOFT_BREAK.sub(lambda found: found[1] + " " * (found[1][-1] < "\u2e80"), text)
    return sanitize(BACKTICKS.sub(lambda found: _with_glyphs(found[1]), text), lines=True)


def _with_glyphs(text: str) -> str:
    return _STONE_LETTERS.sub(lambda found: found[0].translate(_GLYPHS), text)
