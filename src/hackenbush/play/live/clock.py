"""The clock of a live game. It is only a value: the host makes time pass."""

import math
import re
import unicodedata
from typing import Annotated

import msgspec

from hackenbush.messages import excerpt
from hackenbush.rules import Player

MAX_MINUTES = 180
MAX_INCREMENT = 180

_FORM = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9})?)(?:\s*\+\s*([0-9]{1,9}))?")
_Seconds = Annotated[float, msgspec.Meta(ge=0, le=1e9)]


class Clock(msgspec.Struct, frozen=True):
    """The seconds that each side begins with, gains by a move, and has left."""

    start: _Seconds
    increment: _Seconds
    white: _Seconds
    black: _Seconds

    @classmethod
    def parse(cls, text: str) -> "Clock":
        """Read `5+3`, for 5 minutes and 3 seconds a move, or just `5`. Raise `ValueError`."""
        found = _FORM.fullmatch(unicodedata.normalize("NFKC", text).strip())
        if not found:
            raise ValueError(f"{excerpt(text)} is not minutes plus seconds a move, such as 5+3.")
        start = round(float(found[1]) * 60)
        increment = int(found[2] or 0)
        if not 0 < start <= MAX_MINUTES * 60:
            raise ValueError(f"the minutes must be more than 0, and at most {MAX_MINUTES}.")
        if increment > MAX_INCREMENT:
            raise ValueError(f"a move can add at most {MAX_INCREMENT} seconds.")
        return cls(start, increment, start, start)

    def left(self, player: Player) -> float:
        return self.white if player is Player.WHITE else self.black

    def shown(self, player: Player) -> str:
        """Return a side's time as `4:07`. It is `0:00` only when none is left."""
        minutes, seconds = divmod(math.ceil(self.left(player)), 60)
        return f"{minutes}:{seconds:02}"

    def plus(self, player: Player, seconds: float) -> "Clock":
        """Return the clock after a side has gained `seconds`, or has used them if negative."""
        left = max(self.left(player) + seconds, 0)
        return msgspec.structs.replace(self, **{player.value: left})

    def reset(self) -> "Clock":
        return Clock(self.start, self.increment, self.start, self.start)

    def __str__(self) -> str:
        return f"{self.start / 60:.3g}+{self.increment:g}"
