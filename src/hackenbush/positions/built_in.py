"""The positions that have names."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from hackenbush.messages import Phrase, did_you_mean, excerpt
from hackenbush.positions.notation import NotationError, parse
from hackenbush.rules import Position

CLASSIC = "classic"


@dataclass(frozen=True)
class BuiltIn:
    """A position that has a name. Without `notation`, it is read from `gallery/NAME.txt`."""

    title: Phrase
    """In English, this is the name that people type."""
    description: Phrase
    notation: str = ""

    @property
    def name(self) -> str:
        return self.title.template

    @cached_property
    def position(self) -> Position:
        picture = Path(__file__).with_name("gallery") / f"{self.name}.txt"
        return parse(self.notation or picture.read_text(encoding="utf-8"))


_ALL = (
    BuiltIn(
        Phrase("classic"),
        Phrase("Five rows, and far closer than a count of stones suggests."),
        "○●●○●●○●●○/●○○●○●●○●/○○○○/●●●○●●●/●",
    ),
    BuiltIn(
        Phrase("ahead"), Phrase("An endgame in which {White} has a move to spare."), "○○○○/●●/●"
    ),
    BuiltIn(Phrase("behind"), Phrase("An endgame in which {White} is two moves short."), "○○/●●●●"),
    BuiltIn(Phrase("zero"), Phrase("An endgame that whoever starts will lose."), "○○/●●"),
    BuiltIn(Phrase("halves"), Phrase("Two half moves against a whole one."), "○●/○●/●"),
    BuiltIn(
        Phrase("quarters"), Phrase("Halves and quarters that add up to nothing."), "○●●/○●○/●○/●○"
    ),
    BuiltIn(
        Phrase("outnumbered"),
        Phrase("{White} has a third of the stones, and still wins."),
        "○●●●/○●●●○/○●●/○●/●",
    ),
    BuiltIn(
        Phrase("nim"), Phrase("{Neutral} rows, which either side may take from."), "◆◆◆/◆◆◆◆/◆◆◆◆◆"
    ),
    BuiltIn(Phrase("house"), Phrase("A house with a chimney, and a poplar beside it.")),
    BuiltIn(Phrase("dog"), Phrase("A dog that stays up while it has a leg to stand on.")),
    BuiltIn(Phrase("cat"), Phrase("A cat, all ears and whiskers.")),
    BuiltIn(Phrase("bridge"), Phrase("A bridge on cables, with a reed beneath it.")),
    BuiltIn(Phrase("sailboat"), Phrase("A boat whose sails all hang on one mast.")),
    BuiltIn(Phrase("windmill"), Phrase("Four sails on one hub, and a tulip.")),
    BuiltIn(Phrase("castle"), Phrase("Two towers, a gate and a banner.")),
    BuiltIn(Phrase("orchard"), Phrase("Three trees, and not a cycle among them.")),
    BuiltIn(Phrase("flowers"), Phrase("A flower bed with {neutral} stems.")),
    BuiltIn(Phrase("giraffe"), Phrase("A giraffe at a tree, with a {neutral} horn and tail.")),
    BuiltIn(Phrase("rocket"), Phrase("A rocket on a {neutral} flame.")),
    BuiltIn(Phrase("balloons"), Phrase("A child with three balloons on {neutral} strings.")),
)

BUILT_IN: Mapping[str, BuiltIn] = {built_in.name: built_in for built_in in _ALL}


def built_in(name: str) -> Position:
    """The built-in position of that name, such as "house", or `NotationError`."""
    if not isinstance(name, str):
        raise TypeError(f'built_in() takes a name like "house", not {type(name).__name__}.')
    known = built_in_name(name)
    if known:
        return BUILT_IN[known].position
    raise NotationError(
        "There is no built-in position called {name}. {advice}",
        name=excerpt(name),
        advice=did_you_mean(name, BUILT_IN),
    )


def built_in_name(text: str) -> str | None:
    """The built-in that `text` names, whatever its case and quotes, or None."""
    name = text.strip().strip("\"'")[:100].lower()
    return name if name in BUILT_IN else None
