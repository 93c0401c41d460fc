"""The series of puzzles: practice, rated, daily and missed. Each keeps its own kind of score."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import date

from hackenbush.analysis import Solve
from hackenbush.course.bookmarks import PuzzleBookmark, State
from hackenbush.course.misses import INTERVALS, BankPuzzle, when
from hackenbush.course.progress import Progress, PuzzleEvent
from hackenbush.course.puzzles import (
    LEVELS,
    Puzzle,
    bank_puzzle,
    daily_puzzle,
    make_puzzle,
    next_rating,
    puzzle_near,
)
from hackenbush.messages import HackenbushError, Phrase

_MARKS = {"wrong": "✗", "hint": "?", "solved": "✓"}


class Series(ABC):
    """A place in a series: one puzzle, how it is scored, and what comes after it."""

    is_rated = False

    def __init__(self, progress: Progress) -> None:
        self.progress = progress

    @abstractmethod
    async def load(self, solve: Solve) -> Puzzle:
        """Return the puzzle. `solve` runs a function in another process."""

    @abstractmethod
    def following(self) -> "Series | None":
        """Return the place of the next puzzle, unless this was the last."""

    @abstractmethod
    def bookmark(self) -> PuzzleBookmark:
        """Return this place as `series_at` reads it, with no move made."""

    @abstractmethod
    def record(self, event: PuzzleEvent) -> None:
        """Add what has happened to the player's record."""

    @property
    @abstractmethod
    def counted(self) -> bool:
        """Whether the puzzle counts as solved."""

    @abstractmethod
    def cost_of_help(self) -> Phrase | None:
        """Say what a hint or an explanation would do to the score, if anything."""

    @abstractmethod
    def title(self) -> Phrase: ...

    @abstractmethod
    def score(self) -> Phrase: ...

    @abstractmethod
    def notes(self) -> list[Phrase]: ...

    def share_line(self) -> Phrase | None:
        """Return the result as a line to send to friends, if there is one. It names no stone."""
        return None


class PracticeSeries(Series):
    """Endless puzzles of one move, in five levels. Without a level or a seed, it takes the next."""

    def __init__(
        self, progress: Progress, level: int | None, seed: int | None = None, apart: bool = False
    ) -> None:
        super().__init__(progress)
        self._apart = apart
        self._level = level or progress.level
        self._seed = progress.next_seed(self._level) if seed is None else seed

    async def load(self, solve: Solve) -> Puzzle:
        puzzle: Puzzle = await solve(make_puzzle, self._level, self._seed)
        return puzzle

    def following(self) -> Series:
        seed = self.progress.next_seed(self._level, after=self._seed)
        return PracticeSeries(self.progress, self._level, seed)

    def bookmark(self) -> PuzzleBookmark:
        return PuzzleBookmark("practice", level=self._level, seed=self._seed, apart=self._apart)

    def record(self, event: PuzzleEvent) -> None:
        self.progress.try_puzzle(self._level, self._seed, event == "solved")

    @property
    def counted(self) -> bool:
        return self.progress.practice.get((self._level, self._seed), False)

    def cost_of_help(self) -> Phrase | None:
        if (self._level, self._seed) in self.progress.practice:
            return None
        return Phrase("With help, this puzzle will not count as solved.")

    def title(self) -> Phrase:
        return Phrase("Level {level}, puzzle {seed}", level=self._level, seed=self._seed)

    def score(self) -> Phrase:
        solved, tried = self.progress.score(self._level)
        return Phrase("Solved {solved} of {tried}", solved=solved, tried=tried)

    def notes(self) -> list[Phrase]:
        return [LEVELS[self._level].advice]


class RatedSeries(Series):
    """Puzzles near `rating`, or else near the player's own. It starts with `puzzle`, if given."""

    is_rated = True

    def __init__(
        self,
        progress: Progress,
        rating: int | None = None,
        puzzle: Puzzle | None = None,
        skipped: frozenset[str] = frozenset(),
    ) -> None:
        super().__init__(progress)
        target = round(progress.rating) if rating is None else rating
        tried = progress.rated
        self._rating = rating
        self._puzzle = puzzle or puzzle_near(target, len(tried), skipped.union(tried))
        self._skipped = skipped | {self._puzzle.id}

    async def load(self, solve: Solve) -> Puzzle:
        return self._puzzle

    def following(self) -> Series:
        return RatedSeries(self.progress, self._rating, skipped=self._skipped)

    def bookmark(self) -> PuzzleBookmark:
        return PuzzleBookmark("rated", rating=self._rating, puzzle=self._puzzle.id)

    def record(self, event: PuzzleEvent) -> None:
        self.progress.try_rated(self._puzzle.id, self._puzzle.rating, event == "solved")

    @property
    def counted(self) -> bool:
        change = self.progress.rated.get(self._puzzle.id)
        return change is not None and change.is_gain

    def cost_of_help(self) -> Phrase | None:
        rating = self.progress.rating
        tried = self.progress.rated
        if self._puzzle.id in tried:
            return None
        after = next_rating(rating, len(tried), self._puzzle.rating, solved=False)
        return Phrase(
            "Help takes your rating from {before} to {after}.",
            before=round(rating),
            after=round(after),
        )

    def title(self) -> Phrase:
        return Phrase("Puzzle {id}", id=self._puzzle.id)

    def score(self) -> Phrase:
        """Give the rating, and its last change if this puzzle made it."""
        rating = self.progress.rating
        rated = self.progress.rated
        if next(reversed(rated), None) != self._puzzle.id:
            return Phrase("Your rating {rating}", rating=round(rating))
        step = round(rating) - round(rated[self._puzzle.id].before)
        return Phrase("Your rating {rating}", rating=f"{round(rating)} ({step:+})")

    def notes(self) -> list[Phrase]:
        return [Phrase("Estimated rating: {rating}", rating=self._puzzle.rating)]


class DailySeries(RatedSeries):
    """The puzzle of one date. It adds to the streak only if it is opened on that date."""

    def __init__(
        self, progress: Progress, day: date, today: date, events: Sequence[PuzzleEvent] = ()
    ) -> None:
        """`events` are from an earlier visit. On the puzzle's own day the record has them all."""
        super().__init__(progress, puzzle=daily_puzzle(day))
        self._day = day
        self._today = today
        recorded = progress.dailies.get(day, [])
        self._events = list(events if events and day != today else recorded)

    def bookmark(self) -> PuzzleBookmark:
        return PuzzleBookmark("daily", day=self._day, events=tuple(self._events))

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

    def share_line(self) -> Phrase | None:
        if not self.counted:
            return None
        day = self._day.isoformat()
        marks = "".join(_MARKS[event] for event in self._events)
        if self._day != self._today:
            return Phrase("Hackenbush {date} {marks}", date=day, marks=marks)
        streak = self.progress.streak(self._today)
        return Phrase(
            "Hackenbush {date} {marks} · streak {streak}", date=day, marks=marks, streak=streak
        )


class MissedSeries(Series):
    """The misses that are due. From one that is not due it goes through all, and records none."""

    def __init__(
        self,
        progress: Progress,
        miss_id: str,
        today: date,
        events: Sequence[PuzzleEvent] = (),
        seen: frozenset[str] = frozenset(),
    ) -> None:
        """`events` has the try that was recorded at an earlier visit, if one was."""
        super().__init__(progress)
        miss = progress.misses.waiting.get(miss_id)
        self._source = progress.misses.sources[miss_id]
        self._today = today
        self._events = tuple(events)
        self._seen = seen | {miss_id}
        self._is_early = not (events or (miss and miss.is_due(today)))

    @property
    def _is_at_stake(self) -> bool:
        return not (self._is_early or self._events)

    async def load(self, solve: Solve) -> Puzzle:
        if isinstance(self._source, BankPuzzle):
            return self._source.puzzle()
        puzzle: Puzzle = await solve(type(self._source).puzzle, self._source)
        return puzzle

    def following(self) -> Series | None:
        misses = self.progress.misses
        for miss in misses.by_date(self._today) if self._is_early else misses.due(self._today):
            if miss.source.id not in self._seen:
                return MissedSeries(self.progress, miss.source.id, self._today, seen=self._seen)
        return None

    def bookmark(self) -> PuzzleBookmark:
        # A try that has failed is not taken up again, since the next one must start afresh.
        state: State = "new" if self._is_at_stake else "over"
        return PuzzleBookmark("missed", puzzle=self._source.id, events=self._events, state=state)

    def record(self, event: PuzzleEvent) -> None:
        if self._is_at_stake:
            self._events = (event,)
            self.progress.retry(self._source.id, event == "solved", self._today)

    @property
    def counted(self) -> bool:
        return self._is_early or "solved" in self._events

    def cost_of_help(self) -> Phrase | None:
        if self._is_at_stake:
            return Phrase("With help, this puzzle will not count as solved.")
        return None

    def title(self) -> Phrase:
        return Phrase("Your misses")

    def score(self) -> Phrase:
        return Phrase("{count} due", count=len(self.progress.misses.due(self._today)))

    def notes(self) -> list[Phrase]:
        origin = self._source.origin()
        miss = self.progress.misses.waiting.get(self._source.id)
        if miss is None:
            return [origin, Phrase("You have learned this one, so it will not come back.")]
        run = Phrase("Right in a row: {count} of {goal}", count=miss.solved, goal=len(INTERVALS))
        if miss.is_due(self._today):
            return [origin, run]
        day = when(miss.due(self._today), self._today)
        if self._is_early:
            return [origin, Phrase("This try does not count. It is due {when}.", when=day)]
        return [origin, run, Phrase("It comes back {when}.", when=day)]


def series_at(bookmark: PuzzleBookmark, progress: Progress) -> Series:
    """Return the place in a series that a bookmark names, or raise `HackenbushError`."""
    if bookmark.series == "practice":
        return PracticeSeries(progress, bookmark.level, bookmark.seed, bookmark.apart)
    if bookmark.series == "daily":
        today = date.today()
        return DailySeries(progress, bookmark.day or today, today, bookmark.events)
    try:
        if bookmark.series == "missed":
            return MissedSeries(progress, bookmark.puzzle, date.today(), bookmark.events)
        return RatedSeries(progress, bookmark.rating, bank_puzzle(bookmark.puzzle))
    except KeyError:
        raise HackenbushError("There is no such puzzle.") from None
