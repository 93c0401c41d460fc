"""The titles of positions. The app's own are stored in English, and translated when shown."""

import re

from hackenbush.i18n import translate
from hackenbush.messages import Phrase
from hackenbush.positions.built_in import BUILT_IN
from hackenbush.rules import Position

KIND_TITLES = {
    "rows": Phrase("random rows"),
    "trees": Phrase("random trees"),
    "graphs": Phrase("random graphs"),
    "neutral": Phrase("random {neutral}"),
    "grids": Phrase("random grids"),
    "neutral-grids": Phrase("{neutral} grids"),
}


def random_title(kind: str, stones: int, seed: int) -> str:
    return f"{KIND_TITLES[kind]} {stones} #{seed}"


def is_built_in(title: str, position: Position) -> bool:
    """Tell whether `title` names this built-in position, and not a file of the same name."""
    return title in BUILT_IN and BUILT_IN[title].position == position


def shown_title(title: str, position: Position) -> str:
    """Return a position's title in the app's language. What someone has typed stays as it is."""
    if is_built_in(title, position):
        return translate(BUILT_IN[title].title)
    for kind in KIND_TITLES.values():
        found = re.fullmatch(rf"{kind}( \d+ #\d+)", title)
        if found:
            return translate(kind) + found[1]
    return title
