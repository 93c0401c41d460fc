"""Players, colours and stones."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from typing import NoReturn

GROUND = 0


class Color(Enum):
    """The colour of a stone. Either player may take a neutral one."""

    WHITE = "white"
    BLACK = "black"
    NEUTRAL = "neutral"


OPPOSITE = {Color.WHITE: Color.BLACK, Color.BLACK: Color.WHITE, Color.NEUTRAL: Color.NEUTRAL}

# By a colour's value, since hashing an Enum runs Python code.
_SIGNS = {"white": 1, "black": -1, "neutral": 0}

Edge = tuple[int, int, Color]  # A stone that has no name yet: its two joints and its colour.


class Player(Enum):
    """White or Black. White is the literature's Left, and gains from positive values."""

    WHITE = "white"
    BLACK = "black"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        """Refuse what is no player. Every function that takes one calls `Player(player)`."""
        raise ValueError(f"A player is Player.WHITE or Player.BLACK, not {value!r}.")

    @property
    def opponent(self) -> "Player":
        return Player.BLACK if self is Player.WHITE else Player.WHITE


@dataclass(frozen=True, slots=True)
class Stone:
    """An edge between two joints, of which 0 is the ground. Taking it is a move."""

    name: str
    color: Color
    ends: tuple[int, int]

    def __hash__(self) -> int:
        # Hashing an Enum runs Python code, and names differ within a position anyway.
        return hash(self.name)

    def __str__(self) -> str:
        return self.name


def forbidden_color(player: Player) -> Color:
    return Color.BLACK if player is Player.WHITE else Color.WHITE


def can_take(player: Player, stone: Stone) -> bool:
    return stone.color is not forbidden_color(player)


def signs_of(stones: Iterable[Stone]) -> list[int]:
    """1 for each white stone, -1 for each black one, and 0 for each neutral one."""
    return [_SIGNS[stone.color._value_] for stone in stones]


def part_letter(stone: Stone) -> str:
    """The `d` of `d3`."""
    return stone.name.rstrip("0123456789")
