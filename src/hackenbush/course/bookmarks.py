"""Bookmarks: what it takes to open each screen again as it was. docs/reference.md has the format.

A new kind is a subclass of `Bookmark`, listed in `AnyBookmark`.
"""

import os
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hackenbush.config import paths
from hackenbush.config.settings import LADDER
from hackenbush.course.campaign import STAGES
from hackenbush.course.lessons import COURSE
from hackenbush.course.progress import PuzzleEvent
from hackenbush.course.puzzles import LEVELS, MAX_RATING
from hackenbush.course.rated_games import fresh_game
from hackenbush.i18n import in_language
from hackenbush.messages import HackenbushError, Phrase, excerpt, sanitize
from hackenbush.play import MatchSetup
from hackenbush.play.saved_game import dump_game, load_game
from hackenbush.play.storage import open_game
from hackenbush.positions.notation import parse, to_text
from hackenbush.positions.titles import shown_title
from hackenbush.rules import HUMAN, Game, IllegalMoveError, Player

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


class GameBookmark(Bookmark, frozen=True, tag="game"):
    """The game on the main screen."""

    game_id: str
    file: str = ""
    """Its name among the saved games."""
    text: str = ""
    """The whole saved game, if it has no such file: it has no move yet, or came from elsewhere."""
    ply: Count = 0
    undone: Count = 0
    title: str = ""
    opponent: str = ""

    @classmethod
    def of(cls, setup: MatchSetup, file: Path | None) -> "GameBookmark":
        game = setup.game
        sides = (setup.white, setup.black)
        state: State = "begun" if any(move.by == HUMAN for move in game.moves) else "new"
        return cls(
            setup.game_id,
            file=file.name if file else "",
            text="" if file else dump_game(setup),
            ply=game.ply,
            undone=len(game.moves) - game.ply,
            title=shown_title(setup.title, game.start),
            opponent=next((name for name in sides if name != HUMAN), ""),
            state="over" if setup.winner else state,
        )

    @classmethod
    def only_to_show(cls, setup: MatchSetup) -> "GameBookmark":
        """Return a bookmark that is never offered, and leaves the game's unfinished one alone."""
        undone = len(setup.game.moves) - setup.game.ply
        return cls("", text=dump_game(setup), undone=undone, state="over")

    def setup(self) -> MatchSetup:
        """Return the game at the move that was on show, or raise `HackenbushError`."""
        if self.file:
            setup = open_game(paths.games_folder() / self.file)
        else:
            setup = load_game(self.text.encode(errors="replace"))
        setup.game.go_to(len(setup.game.moves) - self.undone)
        return setup

    @property
    def subject(self) -> str:
        return self.game_id

    def offer(self) -> tuple[Phrase, Phrase | str] | None:
        if self.file and not _is_file(paths.games_folder() / self.file):
            return None
        if not (self.ply or self.undone):
            return Phrase("Back to your board"), excerpt(self.title)
        note = Phrase("Moves played: {count}", count=self.ply)
        if self.opponent:
            note = Phrase("{note} · {name}", note=note, name=excerpt(self.opponent))
        return Phrase("Finish your game"), note


class StudyBookmark(Bookmark, frozen=True, tag="study"):
    """Explain or the review, which is opened anew on the game beneath it."""

    view: Literal["explain", "review"]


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

    def offer(self) -> tuple[Phrase, str] | None:
        with suppress(HackenbushError):
            title = Phrase("Back to stage {number}", number=self.index + 1)
            return title, in_language(STAGES[self.index].title)
        return None


class RatedGameBookmark(Bookmark, frozen=True, tag="rated_game"):
    """The one unfinished rated game. It is kept before its first move too, so none is skipped."""

    game_id: str = ""
    opponent: str = ""
    rating: Annotated[int, Meta(ge=0, le=MAX_RATING)] = 0
    position: str = ""
    player: Player = Player.WHITE
    moves: Moves = Moves()

    @classmethod
    def near(cls, rating: float, played: Collection[str]) -> "RatedGameBookmark":
        """Make a game for a player with that rating and those games' ids. It may take a second."""
        game_id, tier, game = fresh_game(rating, played)
        position = to_text(game.start)
        return cls(game_id, tier.opponent, tier.rating, position, game.first, state="begun")

    @property
    def is_playable(self) -> bool:
        """False of a blank, and of one that is damaged."""
        with suppress(HackenbushError):
            return self.opponent in LADDER and self.state == "begun" and not self.game().winner
        return False

    @property
    def action(self) -> str:
        return "rated_game"

    def game(self) -> Game:
        game = Game(parse(self.position), self.player)
        self.moves.replay(game)
        return game

    def offer(self) -> tuple[Phrase, Phrase]:
        note = Phrase("Opponent: {name}", name=excerpt(self.opponent))
        return Phrase("Back to your rated game"), note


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
        if self.lesson not in COURSE and not _is_file(self.file):
            return None
        return Phrase("Back to your lesson"), excerpt(in_language(self.title), 80)


class PuzzleBookmark(Bookmark, frozen=True, tag="puzzle"):
    """A puzzle of a series. Its tries and hints are in the record, and are not kept twice."""

    series: Literal["practice", "rated", "daily", "missed"]
    level: Annotated[int, Meta(ge=1, le=len(LEVELS))] | None = None
    seed: int | None = None
    apart: bool = False
    """Whether a link or a command named this practice puzzle, so that its level's own stays."""
    rating: Annotated[int, Meta(ge=0, le=MAX_RATING)] | None = None
    """The rating that was asked for, in place of the player's own."""
    puzzle: str = ""
    """The id of a rated puzzle, or of a miss."""
    day: date | None = None
    events: tuple[PuzzleEvent, ...] = ()
    """What has happened at a daily puzzle or a miss, which the record does not always tell."""
    moves: Moves = Moves()

    @property
    def subject(self) -> str:
        return f"{self.series} {self.level} {self.apart} {self.rating} {self.day}"

    @property
    def action(self) -> str:
        if self.series == "daily" and self.day != date.today():
            return ""
        return "puzzles" if self.series == "rated" else self.series

    def offer(self) -> tuple[Phrase, Phrase]:
        if self.day:
            note = Phrase("Daily puzzle {date}", date=self.day.isoformat())
        elif self.series == "missed":
            note = Phrase("Your misses")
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


class FriendBookmark(Bookmark, frozen=True, tag="friend"):
    """A visitor's game against a friend. The game itself is kept with its seat."""

    code: str

    @property
    def subject(self) -> str:
        return self.code

    def offer(self) -> tuple[Phrase, Phrase]:
        return Phrase("Back to your friend"), Phrase("Your seat is kept.")


def _is_file(path: Path | str) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (it never raises)


AnyBookmark = (
    GameBookmark
    | StudyBookmark
    | StageBookmark
    | RatedGameBookmark
    | LessonBookmark
    | PuzzleBookmark
    | EditorBookmark
    | FriendBookmark
)
