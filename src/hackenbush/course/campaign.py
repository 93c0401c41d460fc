"""The chapters and stages of the campaign, as campaign.toml lists them.

The start screen needs them. So the file, which the tests prove, is read without the checks of
`toml_files`, which take milliseconds to load and to run.
"""

import tomllib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from hackenbush.positions.built_in import BUILT_IN
from hackenbush.positions.notation import parse
from hackenbush.rules import Player, Position, places_of

MAX_STARS = 3


@dataclass(frozen=True)
class Stage:
    """A game that the person can win, and the one idea that wins it. Its texts are by language."""

    id: str
    """Its key in the progress file, which must never change."""
    title: dict[str, str]
    idea: dict[str, str]
    lesson: str
    """The id of the lesson that teaches the idea."""
    player: Player
    """The person's side."""
    first: Player
    opponent: str
    """The name of a bundled strategy."""
    stones: str
    """The position as notation or, with `picture`, a colour for each stone in name order."""
    picture: str = ""
    """The name of the built-in position that gives the shape."""

    @cached_property
    def position(self) -> Position:
        written = parse(self.stones)
        if not self.picture:
            return written
        shape = BUILT_IN[self.picture].position
        pairs = zip(shape.stones, written.stones, strict=True)
        stones = [replace(stone, color=sample.color) for stone, sample in pairs]
        return Position(stones, places_of(shape))


@dataclass(frozen=True)
class Chapter:
    """Some stages about one kind of position."""

    title: dict[str, str]
    stages: tuple[Stage, ...]


def _read_chapter(table: dict[str, Any]) -> Chapter:
    stages = []
    for stage in table["stages"]:
        sides = {"player": Player(stage["player"]), "first": Player(stage["first"])}
        stages.append(Stage(**stage | sides))
    return Chapter(table["title"], tuple(stages))


_SOURCE = Path(__file__).with_name("campaign.toml").read_text(encoding="utf-8")
CHAPTERS = tuple(map(_read_chapter, tomllib.loads(_SOURCE)["chapters"]))
STAGES = tuple(stage for chapter in CHAPTERS for stage in chapter.stages)
