"""Bookmarks: what it takes to open each screen again as it was. docs/reference.md has the format.

A new kind is a subclass of `Bookmark`, listed in `AnyBookmark`.
"""

import os
from contextlib import suppress
from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hackenbush.course.campaign import STAGES
from hackenbush.course.lessons import COURSE
from hackenbush.course.progress import PuzzleEvent
from hackenbush.course.puzzles import LEVELS, MAX_RATING
from hackenbush.i18n import in_language
from hackenbush.messages import HackenbushError, Phrase, excerpt, sanitize
from hackenbush.rules import Game, IllegalMoveError

Count = Annotated[int, Meta(ge=0)]
State = Literal["new", "begun", "over"]
"""Nothing has been done on the screen yet, there is something to lose, or all is done."""


class Moves(Struct, frozen=True, omit_defaults=True):
    """The moves of a game whose start is known."""

    made: tuple[tuple[str, str, str], ...] = ()
    """The stone, the participant and the comment of each."""
    undone: Count = 0

    @classmethod
    def of(cls, game: Game) -> "Moves":
        made = tuple((move.stone.name, move.by, move.comment) for move in game.moves)
        return cls(made, len(game.moves) - game.ply)

    def replay(self, game: Game) -> None:
        """Make the moves in a new game, as far as they are legal in it."""
        with suppress(IllegalMoveError):
            game.replay((stone, sanitize(by), sanitize(said)) for stone, by, said in self.made)
        game.go_to(len(self.made) - self.undone)


class Bookmark(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="screen"):
    """One screen as the player left it."""

    state: State = "new"

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def subject(self) -> str:
        """Which of its kind this is. Each subject has one unfinished attempt at most."""
        return ""

    @property
    def action(self) -> str:
        """The app's usual action for this screen, which the welcome need not offer as well."""
        return ""

    def offer(self) -> tuple[Phrase, Phrase | str] | None:
        """Return the title and the note with which the welcome offers this, if it does."""
        return None


class StageBookmark(Bookmark, frozen=True, tag="stage"):
    """A game of a stage. It is over once it has been judged, and its stars are recorded."""

    stage: str
    moves: Moves = Moves()
    helped: bool = False

    @property
    def index(self) -> int:
        for index, stage in enumerate(STAGES):
            if stage.id == self.stage:
                return index
        raise HackenbushError("The campaign has no such stage.")

    @property
    def subject(self) -> str:
        return self.stage

    @property
    def action(self) -> str:
        return f"stage({self.index})"

    def offer(self) -> tuple[Phrase, str]:
        title = Phrase("Back to stage {number}", number=self.index + 1)
        return title, in_language(STAGES[self.index].title)


class LessonBookmark(Bookmark, frozen=True, tag="lesson"):
    """A lesson. Its steps are named by `Lesson.step_ids`, since a teacher may edit the file."""

    lesson: str
    file: str = ""
    """The path of a lesson that is not bundled."""
    title: dict[str, str] = {}
    done: tuple[str, ...] = ()
    hinted: bool = False
    for_stage: bool = False
    step: str = ""
    """The step on show, which the remaining fields describe."""
    moves: Moves = Moves()
    solved: bool = False
    hint_read: bool = False

    @property
    def subject(self) -> str:
        return self.lesson

    @property
    def action(self) -> str:
        return f"lesson({self.lesson!r})"

    def offer(self) -> tuple[Phrase, str] | None:
        if self.lesson not in COURSE and not os.path.isfile(self.file):  # noqa: PTH113 (never raises)
            return None
        return Phrase("Back to your lesson"), excerpt(in_language(self.title), 80)


class PuzzleBookmark(Bookmark, frozen=True, tag="puzzle"):
    """A puzzle of a series. Its tries and hints are in the record, and are not kept twice."""

    series: Literal["practice", "rated", "daily"]
    level: Annotated[int, Meta(ge=1, le=len(LEVELS))] | None = None
    seed: int | None = None
    rating: Annotated[int, Meta(ge=0, le=MAX_RATING)] | None = None
    """The rating that was asked for, in place of the player's own."""
    puzzle: str = ""
    day: date | None = None
    events: tuple[PuzzleEvent, ...] = ()
    """What has happened at a daily puzzle. The record has that only for the puzzle's own day."""
    moves: Moves = Moves()

    @property
    def subject(self) -> str:
        return f"{self.series} {self.level} {self.rating} {self.day}"

    @property
    def action(self) -> str:
        if self.series == "daily" and self.day != date.today():
            return ""
        return "puzzles" if self.series == "rated" else self.series

    def offer(self) -> tuple[Phrase, Phrase]:
        if self.day:
            note = Phrase("Daily puzzle {date}", date=self.day.isoformat())
        elif self.level:
            note = Phrase("Level {level}, puzzle {seed}", level=self.level, seed=self.seed)
        else:
            note = Phrase("Puzzle {id}", id=excerpt(self.puzzle))
        return Phrase("Back to your puzzle"), note


class EditorBookmark(Bookmark, frozen=True, tag="editor"):
    """A drawing. Its text need not be a position."""

    opened_with: str
    """A checksum of the text that the editor started from."""
    text: str

    @property
    def subject(self) -> str:
        return self.opened_with

    def offer(self) -> tuple[Phrase, str]:
        return Phrase("Back to your drawing"), excerpt(self.text[:80].replace("\n", " / "))


AnyBookmark = StageBookmark | LessonBookmark | PuzzleBookmark | EditorBookmark
