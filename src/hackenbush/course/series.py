"""The three series of puzzles: practice, rated and daily. Each keeps its own kind of score."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import date

from hackenbush.analysis import Solve
from hackenbush.course.progress import Progress, PuzzleEvent
from hackenbush.course.puzzles import LEVELS, make_puzzle
from hackenbush.course.rated import RatedPuzzle, daily_puzzle, puzzle_near
from hackenbush.messages import Phrase
from hackenbush.rules import Player, Position, Stone

_MARKS = {"wrong": "✗", "hint": "?", "solved": "✓"}


@dataclass(frozen=True)
class Problem:
    """A position, the side to move, and the moves of both sides that solve it."""

    position: Position
    player: Player
    line: tuple[Stone, ...]


class Series(ABC):
    """One puzzle of a series, with what to say of it and what comes after it."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress

    @abstractmethod
    async def load(self, solve: Solve) -> Problem:
        """Return the puzzle. `solve` runs a function in another process."""

    @abstractmethod
    def record(self, event: PuzzleEvent) -> None: ...

    @abstractmethod
    def following(self) -> "Series":
        """Return the next puzzle."""

    @property
    @abstractmethod
    def counted(self) -> bool:
        """Whether the puzzle counts as solved."""

    @abstractmethod
    def title(self) -> Phrase: ...

    @abstractmethod
    def score(self) -> Phrase: ...

    @abstractmethod
    def notes(self) -> list[Phrase]: ...


class PracticeSeries(Series):
    """Endless puzzles of one move, in five levels. Without a level or a seed, it takes the next."""

    def __init__(self, progress: Progress, level: int | None, seed: int | None = None) -> None:
        super().__init__(progress)
        self._level = level or progress.level
        self._seed = progress.next_seed(self._level) if seed is None else seed

    async def load(self, solve: Solve) -> Problem:
        puzzle = await solve(make_puzzle, self._level, self._seed)
        return Problem(puzzle.position, puzzle.player, (puzzle.solution,))

    def record(self, event: PuzzleEvent) -> None:
        self.progress.try_puzzle(self._level, self._seed, event == "solved")

    def following(self) -> Series:
        seed = self.progress.next_seed(self._level, after=self._seed)
        return PracticeSeries(self.progress, self._level, seed)

    @property
    def counted(self) -> bool:
        return self.progress.practice.get((self._level, self._seed), False)

    def title(self) -> Phrase:
        return Phrase("Level {level}, puzzle {seed}", level=self._level, seed=self._seed)

    def score(self) -> Phrase:
        solved, tried = self.progress.score(self._level)
        return Phrase("Solved {solved} of {tried}", solved=solved, tried=tried)

    def notes(self) -> list[Phrase]:
        keys = Phrase("Keys 1 to 5 choose the level, and 0 the rated puzzles.")
        return [LEVELS[self._level].advice, keys]


class RatedSeries(Series):
    """Puzzles near `rating`, or else near the player's own. It starts with `puzzle`, if given."""

    def __init__(
        self,
        progress: Progress,
        rating: int | None = None,
        puzzle: RatedPuzzle | None = None,
        skipped: frozenset[str] = frozenset(),
    ) -> None:
        super().__init__(progress)
        target, tried = round(progress.rating) if rating is None else rating, progress.rated
        self._rating = rating
        self._puzzle = puzzle or puzzle_near(target, len(tried), skipped.union(tried))
        self._skipped = skipped | {self._puzzle.id}
        self._was_tried = self._puzzle.id in tried

    async def load(self, solve: Solve) -> Problem:
        return Problem(self._puzzle.position, self._puzzle.player, self._puzzle.line)

    def record(self, event: PuzzleEvent) -> None:
        self.progress.try_rated(self._puzzle.id, self._puzzle.rating, event == "solved")

    def following(self) -> Series:
        return RatedSeries(self.progress, self._rating, skipped=self._skipped)

    @property
    def counted(self) -> bool:
        return self.progress.rated.get(self._puzzle.id, 0) > 0

    def title(self) -> Phrase:
        return Phrase("Puzzle {id}", id=self._puzzle.id)

    def score(self) -> Phrase:
        rating, change = self.progress.rating, self.progress.rated.get(self._puzzle.id)
        if change is None or self._was_tried:
            return Phrase("Your rating {rating}", rating=round(rating))
        step = round(rating) - round(rating - change)
        return Phrase("Your rating {rating}", rating=f"{round(rating)} ({step:+})")

    def notes(self) -> list[Phrase]:
        rating = Phrase("Estimated rating: {rating}", rating=self._puzzle.rating)
        return [rating, Phrase("Keys 1 to 5 open practice puzzles.")]


class DailySeries(RatedSeries):
    """The puzzle of one date. It adds to the streak only if it is opened on that date."""

    def __init__(self, progress: Progress, day: date, today: date) -> None:
        super().__init__(progress, puzzle=daily_puzzle(day))
        self._day, self._today = day, today
        self._events = list(progress.dailies.get(day, ()))

    def record(self, event: PuzzleEvent) -> None:
        super().record(event)
        if not self.counted:
            self._events.append(event)
        if self._day == self._today:
            self.progress.try_daily(self._day, event)

    @property
    def counted(self) -> bool:
        return "solved" in self._events

    def title(self) -> Phrase:
        return Phrase("Daily puzzle {date}", date=self._day.isoformat())

    def notes(self) -> list[Phrase]:
        if self._day != self._today:
            return [Phrase("Only today's puzzle adds to your streak.")]
        streak = Phrase("Streak: {count}", count=self.progress.streak(self._today))
        if self.counted:
            return [streak, Phrase("Today's is done. Tomorrow brings a new one.")]
        return [
            streak,
            Phrase("Everyone has this puzzle today. Keep trying: only the first try is rated."),
        ]

    def share_line(self) -> Phrase:
        """Return the result as a line to send to friends. It names no stone."""
        facts = {
            "date": self._day.isoformat(),
            "marks": "".join(map(_MARKS.__getitem__, self._events)),
        }
        if self._day != self._today:
            return Phrase("Hackenbush {date} {marks}", **facts)
        streak = self.progress.streak(self._today)
        return Phrase("Hackenbush {date} {marks} · streak {streak}", streak=streak, **facts)
