"""Bookmarks: what it takes to open each screen again as it was. docs/reference.md has the format.

A new kind is a subclass of `Bookmark`, listed in `AnyBookmark`.
"""

from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hackenbush.course.campaign import STAGES
from hackenbush.i18n import in_language
from hackenbush.messages import HackenbushError, Phrase, sanitize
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


AnyBookmark = StageBookmark
