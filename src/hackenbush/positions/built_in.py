"""The positions that have names."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from hackenbush.messages import Phrase
from hackenbush.rules import Position

CLASSIC = "classic"


@dataclass(frozen=True)
class BuiltIn:
    name: str
    description: Phrase
    notation: str

    @cached_property
    def position(self) -> Position:
        from hackenbush.notation import parse

        return parse(self.notation)


_ALL = (
    BuiltIn(
        CLASSIC,
        Phrase("Five rows, and far closer than a count of stones suggests."),
        "○●●○●●○●●○/●○○●○●●○●/○○○○/●●●○●●●/●",
    ),
    BuiltIn("ahead", Phrase("An endgame in which White has a move to spare."), "○○○○/●●/●"),
    BuiltIn("behind", Phrase("An endgame in which White is two moves short."), "○○/●●●●"),
    BuiltIn("tied", Phrase("An endgame that whoever starts will lose."), "○○/●●"),
    BuiltIn("halves", Phrase("Two half moves against a whole one."), "○●/○●/●"),
    BuiltIn("quarters", Phrase("Halves and quarters that add up to nothing."), "○●●/○●○/●○/●○"),
    BuiltIn(
        "outnumbered",
        Phrase("White has a third of the stones, and still wins."),
        "○●●●/○●○●●/○●●/○●/●",
    ),
    BuiltIn("nim", Phrase("Neutral rows, which either side may take from."), "◆◆◆/◆◆◆◆/◆◆◆◆◆"),
)

BUILT_IN: Mapping[str, BuiltIn] = {built_in.name: built_in for built_in in _ALL}
