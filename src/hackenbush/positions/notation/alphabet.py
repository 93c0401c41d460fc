"""The ways to write a colour, and which of them a text uses."""

from collections.abc import Iterable, Mapping

from hackenbush.messages import Phrase, did_you_mean, excerpt
from hackenbush.positions.notation.errors import Location, error_at
from hackenbush.rules import Color


def _alphabet(white: Iterable[str], black: Iterable[str], other: Iterable[str]) -> dict[str, Color]:
    spellings = {Color.WHITE: white, Color.BLACK: black, Color.NEUTRAL: other}
    return {spelling: color for color in spellings for spelling in spellings[color]}


STONES = _alphabet("○◯⚪白〇", "●⬤⚫黑黒", "◆")
_WHITE_BLACK = _alphabet("w", "b", "eg")
_BLUE_RED = _alphabet("b", "r", "eg")
ALPHABETS = (STONES, _alphabet("o", "x", "e"), _WHITE_BLACK, _BLUE_RED, _alphabet("l", "r", "eg"))
LETTERS = frozenset().union(*ALPHABETS)
WORDS = _alphabet(("white", "blue", "left"), ("black", "red", "right"), ("neutral", "green"))

DIGITS = Phrase(
    "digits have no agreed colour: sources use them in opposite ways. "
    "Write o for a white stone and x for a black one."
)
_BLUE_OR_BLACK = Phrase(
    "b could be blue (White's) or black (Black's). Write o for a white stone and x for a black one."
)


def not_a_color(word: str) -> Phrase:
    advice = did_you_mean(word, WORDS)
    return Phrase("{word} is not a colour. {advice}", word=excerpt(word), advice=advice)


def colors_of(first_seen: Mapping[str, Location]) -> dict[str, Color]:
    """The colour of each letter and word. `first_seen` has the text's own, in lower case."""
    fitting = list(ALPHABETS)
    letters: list[str] = []
    for letter, location in first_seen.items():
        if letter in WORDS:
            continue
        fitting = [alphabet for alphabet in fitting if letter in alphabet]
        if not fitting:
            cause = Phrase(
                "{letter} does not go with {others}. Keep to one alphabet: "
                "○ ● ◆, o x e, w b e, b r g or l r e.",
                letter=letter,
                others=" ".join(letters),
            )
            raise error_at(location, cause)
        letters.append(letter)

    if "b" in first_seen and len(fitting) > 1:
        as_black = "white" in first_seen or "black" in first_seen
        as_blue = any(word in first_seen for word in ("g", "blue", "red", "green"))
        if as_black == as_blue:
            raise error_at(first_seen["b"], _BLUE_OR_BLACK)
        fitting = [_WHITE_BLACK if as_black else _BLUE_RED]
    return WORDS | fitting[0]
