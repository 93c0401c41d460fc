"""The ways to write a colour, and which of them a text or a list of edges uses."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from hackenbush.messages import Phrase, did_you_mean, excerpt
from hackenbush.rules.stone import Color

Where = TypeVar("Where")


def _alphabet(white: Iterable[str], black: Iterable[str], other: Iterable[str]) -> dict[str, Color]:
    return (
        dict.fromkeys(white, Color.WHITE)
        | dict.fromkeys(black, Color.BLACK)
        | dict.fromkeys(other, Color.NEUTRAL)
    )


STONES = _alphabet("○◯⚪白〇", "●⬤⚫黑黒", "◆")
_WHITE_BLACK = _alphabet("w", "b", "eg")
_BLUE_RED = _alphabet("b", "r", "eg")
ALPHABETS = (STONES, _alphabet("o", "x", "e"), _WHITE_BLACK, _BLUE_RED, _alphabet("l", "r", "eg"))
LETTERS = frozenset().union(*ALPHABETS)
WORDS = _alphabet(("white", "blue", "left"), ("black", "red", "right"), ("neutral", "green"))

# What a table's header or an edge's attributes may call the colour.
COLOR_FIELDS = frozenset({"colour", "color", "player", "owner", "颜色"})


def names_a_color(text: str) -> bool:
    """Whether `text` is one letter or word for a colour, in either case."""
    text = text.lower()
    return text in WORDS or text in LETTERS


def not_a_color(word: str) -> Phrase:
    advice = did_you_mean(word, WORDS)
    return Phrase("{word} is not a colour. {advice}", word=excerpt(word), advice=advice)


def colors_of(
    used: Mapping[str, Where], error: Callable[[Where, Phrase], Exception]
) -> dict[str, Color]:
    """The colour of each letter and word. If one is in doubt, `error(where, cause)` is raised.

    `used` has those that a text uses, in lower case and in order, with where each first stands.
    """
    fitting = list(ALPHABETS)
    letters = [letter for letter in used if letter not in WORDS]
    for count, letter in enumerate(letters):
        fitting = [alphabet for alphabet in fitting if letter in alphabet]
        if not fitting:
            cause = Phrase(
                "{letter} does not go with {others}. Keep to one alphabet: "
                "○ ● ◆, o x e, w b e, b r g or l r e.",
                letter=letter,
                others=" ".join(letters[:count]),
            )
            raise error(used[letter], cause)
    if "b" not in used or len(fitting) == 1:
        return WORDS | fitting[0]

    # Only the other colours can tell whether b is black or blue.
    as_black = "white" in used or "black" in used
    as_blue = any(word in used for word in ("g", "blue", "red", "green"))
    if as_black == as_blue:
        cause = Phrase(
            "b could be blue (White's) or black (Black's). "
            "Write o for a white stone and x for a black one."
        )
        raise error(used["b"], cause)
    return WORDS | (_WHITE_BLACK if as_black else _BLUE_RED)
