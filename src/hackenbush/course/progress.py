"""The player's record: lessons, puzzles, stages and games. docs/reference.md has the format."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, Literal

from hackenbush.course.campaign import MAX_STARS, STAGES
from hackenbush.course.lessons import COURSE
from hackenbush.course.misses import BankPuzzle, Misses, PracticePuzzle, TurningPoint
from hackenbush.course.puzzles import MAX_RATING, daily_id, is_in_bank, next_rating
from hackenbush.course.rated_games import RatedGames, RatingChange, When, rating_after
from hackenbush.course.weakness import Weakness, weakest_kind
from hackenbush.play import Match, MatchSetup

VERSION = 1

PuzzleEvent = Literal["wrong", "hint", "solved"]


class Progress:
    """The player's record, as a log that is only ever added to.

    So neither a crash nor a second app can lose an entry. A line that is damaged, or from a newer
    release, is passed over and stays where it is.
    """

    def __init__(
        self, path: Path, on_failure: Callable[[OSError], None], data: bytes | None = None
    ) -> None:
        """`data` is what the file holds, if it has been read already."""
        self.lessons: dict[str, bool] = {}
        """The lessons that were finished, by id, and whether that always took a hint."""
        self.practice: dict[tuple[int, int], bool] = {}
        """Whether each practice puzzle was solved at the first try, by its level and seed."""
        self.rated: dict[str, RatingChange] = {}
        """How the first try at each rated puzzle changed the rating, by the puzzle's id."""
        self.dailies: dict[date, list[PuzzleEvent]] = {}
        """What happened at each daily puzzle on its own day, until it was solved."""
        self.stars: Counter[str] = Counter()
        """The most stars won at each stage of the campaign."""
        self.games: defaultdict[str, Counter[bool]] = defaultdict(Counter)
        """The wins (True) and losses against each opponent."""
        self._results: dict[str, bool] = {}
        self.rated_games = RatedGames(self._results)
        self.misses = Misses()
        self.passed_over = 0
        """How many lines were damaged, or from a newer release."""
        self._lines = 0
        self._log = b""
        self._path = path
        self._on_failure = on_failure
        with suppress(OSError):
            self._load(path.read_bytes() if data is None else data)

    @property
    def is_empty(self) -> bool:
        puzzles = (self.practice, self.rated, self.dailies, self.misses.waiting)
        return not any((self.lessons, self.stars, self.games, self.rated_games.begun, *puzzles))

    @property
    def rating(self) -> float:
        """The rating for puzzles."""
        return rating_after(self.rated)

    @property
    def is_stale(self) -> bool:
        """Whether another app has added to the file since it was read."""
        with suppress(OSError):
            return self._path.stat().st_size > len(self._log)
        return False

    @property
    def level(self) -> int:
        """The level of the last practice puzzle tried."""
        level, _seed = next(reversed(self.practice), (1, 0))
        return level

    @property
    def next_stage(self) -> int | None:
        """The index of the first stage without a star after the last to get its first, if any.

        Stages that were skipped come round again after the campaign's end.
        """
        ids = [stage.id for stage in STAGES]
        won = [ids.index(stage_id) for stage_id in self.stars if stage_id in ids]
        start = won[-1] if won else 0
        in_turn = [*range(start, len(ids)), *range(start)]
        return next((index for index in in_turn if index not in won), None)

    @property
    def total_stars(self) -> int:
        return sum(self.stars[stage.id] for stage in STAGES)

    @property
    def campaign_score(self) -> str:
        return f"★ {self.total_stars}/{MAX_STARS * len(STAGES)}"

    @property
    def rated_solved(self) -> int:
        """How many rated puzzles were solved at the first try."""
        return sum(change.is_gain for change in self.rated.values())

    @property
    def weakness(self) -> Weakness | None:
        return weakest_kind({name: change.is_gain for name, change in self.rated.items()})

    @property
    def lessons_done(self) -> int:
        return sum(lesson_id in self.lessons for lesson_id in COURSE)

    def score(self, level: int) -> tuple[int, int]:
        """Count a level's puzzles that were solved at the first try, and those tried."""
        results = [solved for (at, _), solved in self.practice.items() if at == level]
        return sum(results), len(results)

    def next_seed(self, level: int, after: int = 0) -> int:
        seed = after + 1
        while (level, seed) in self.practice:
            seed += 1
        return seed

    def solved_daily(self, day: date) -> bool:
        return "solved" in self.dailies.get(day, ())

    def streak(self, today: date) -> int:
        """Count the days in a row with their puzzle solved. Today's may still be open."""
        runs = self._runs()
        number = today.toordinal()
        return runs.get(number) or runs.get(number - 1, 0)

    @property
    def best_streak(self) -> int:
        return max(self._runs().values(), default=0)

    def text(self) -> str:
        """Return the log to hand in: what was loaded, and each entry since, saved or not."""
        return self._log.decode(errors="replace")

    def finish_lesson(self, lesson_id: str, hinted: bool = False) -> None:
        """Record a finished lesson, if it is the first time, or the first without a hint."""
        if lesson_id not in self.lessons or (self.lessons[lesson_id] and not hinted):
            self._add(lesson=lesson_id, hinted=hinted)

    def try_puzzle(self, level: int, seed: int, solved: bool) -> None:
        """Record a try at a practice puzzle, if it is the first."""
        if (level, seed) not in self.practice:
            self._add(level=level, seed=seed, solved=solved)

    def try_rated(self, puzzle_id: str, rating: int, solved: bool) -> None:
        """Record a try at a rated puzzle, if it is the first."""
        if puzzle_id not in self.rated:
            self._add(puzzle=puzzle_id, rating=rating, solved=solved)

    def try_daily(self, day: date, event: PuzzleEvent) -> None:
        if not self.solved_daily(day):
            self._add(daily=day.isoformat(), event=event)

    def miss_turning_point(self, point: TurningPoint) -> None:
        self._add(turning_point=point.id, **point._asdict())

    def retry(self, miss_id: str, solved: bool, today: date) -> None:
        """Record a try at a miss, if that is due."""
        miss = self.misses.waiting.get(miss_id)
        if miss and miss.is_due(today):
            self._add(retry=miss_id, solved=solved, date=today.isoformat())

    def win_stage(self, stage_id: str, stars: int) -> None:
        if stars > self.stars[stage_id]:
            self._add(stage=stage_id, stars=stars)

    def finish_game(self, game_id: str, opponent: str, won: bool) -> None:
        """Record a game's result, if it is that game's first."""
        if game_id not in self._results:
            self._add(opponent=opponent, won=won, game=game_id)

    def begin_rated_game(self, game_id: str, rating: int) -> None:
        """Record that a game against a tier of that rating has begun, if that is news."""
        if game_id not in self.rated_games.begun:
            self._add(rated_game=game_id, rating=rating)

    def call_off_rated_game(self, game_id: str) -> None:
        self._add(called_off=game_id)

    def finish_match(self, match: Match, setup: MatchSetup) -> None:
        """Record a match that has just ended, if one person played all of it against one bot."""
        same_two = all(move.by == match.name(move.player) for move in match.game.moves)
        if len(match.people) == 1 and same_two and not setup.replayed:
            person = match.people[0]
            self.finish_game(setup.game_id, match.name(person.opponent), match.winner is person)

    def _runs(self) -> dict[int, int]:
        """Return the streak at each solved day, by the day's number."""
        runs: dict[int, int] = {}
        for number in sorted(day.toordinal() for day in self.dailies if self.solved_daily(day)):
            runs[number] = runs.get(number - 1, 0) + 1
        return runs

    def _add(self, **facts: object) -> None:
        """Record and date an entry. If it cannot be written, it still counts until the app ends."""
        entry = {"version": VERSION, **facts}
        entry.setdefault("date", date.today().isoformat())
        self._apply(entry)
        # The line end comes first, to get clear of a line that a crash cut short.
        line = f"\n{json.dumps(entry)}".encode()
        self._log += line
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab") as log:
                log.write(line)
        except OSError as error:
            self._on_failure(error)

    def _apply(self, entry: Any) -> None:
        self._lines += 1
        day = _date_of(entry.get("date"))
        match entry:
            case {"lesson": str(name)}:
                self.lessons[name] = self.lessons.get(name, True) and entry.get("hinted") is True
            case {"level": 1 | 2 | 3 | 4 | 5, "seed": int(seed), "solved": bool(solved)}:
                self._apply_practice(int(entry["level"]), seed, solved, day)
            case {"puzzle": str(name), "rating": int(rating), "solved": bool(solved)}:
                self._apply_rated(name, rating, solved, day)
            case {"daily": str(text), "event": "wrong" | "hint" | "solved"}:
                self._apply_daily(text, entry["event"])
            case {"turning_point": str(miss_id), "player": "white" | "black"}:
                self._apply_turning_point(miss_id, entry, day)
            case {"retry": str(miss_id), "solved": bool(solved)} if day:
                self.misses.retry(miss_id, solved, day)
            case {"stage": str(name), "stars": 1 | 2 | 3}:
                self.stars[name] = max(self.stars[name], int(entry["stars"]))
            case {"opponent": str(name), "won": bool(won), "game": str(game_id)}:
                self._apply_result(game_id, name, won)
            case {"opponent": str(name), "won": bool(won)}:
                self.games[name][won] += 1
            case {"rated_game": str(game_id), "rating": int(rating)} if 0 <= rating <= MAX_RATING:
                self.rated_games.begun.setdefault(game_id, (When(self._lines, day), rating))
            case {"called_off": str(game_id)}:
                self.rated_games.begun.pop(game_id, None)
            case _:
                self.passed_over += 1

    def _apply_practice(self, level: int, seed: int, solved: bool, day: date | None) -> None:
        self.practice.setdefault((level, seed), solved)
        if not solved:
            self.misses.add(PracticePuzzle(level, seed), day)

    def _apply_rated(self, puzzle_id: str, rating: int, solved: bool, day: date | None) -> None:
        if not 0 <= rating <= MAX_RATING:
            self.passed_over += 1
        elif puzzle_id not in self.rated:
            new = next_rating(self.rating, len(self.rated), rating, solved)
            self.rated[puzzle_id] = RatingChange(When(self._lines, day), self.rating, new)
            if not solved and is_in_bank(puzzle_id):
                self.misses.add(BankPuzzle(puzzle_id), day)

    def _apply_result(self, game_id: str, opponent: str, won: bool) -> None:
        # Two apps may each have finished the same game.
        if game_id not in self._results:
            self._results[game_id] = won
            self.games[opponent][won] += 1

    def _apply_daily(self, text: str, event: PuzzleEvent) -> None:
        day = _date_of(text)
        if day is None:
            self.passed_over += 1
            return
        if day not in self.dailies and event != "solved":
            # It has no line as a rated puzzle if it had been tried as one before.
            self.misses.add(BankPuzzle(daily_id(day)), day)
        if not self.solved_daily(day):
            self.dailies.setdefault(day, []).append(event)

    def _apply_turning_point(self, miss_id: str, entry: Any, day: date | None) -> None:
        point = TurningPoint(*map(entry.get, TurningPoint._fields))
        is_text = all(isinstance(field, str) for field in point)
        if is_text and point.winning.strip() and point.id == miss_id:
            self.misses.add(point, day)
        else:
            self.passed_over += 1

    def _load(self, data: bytes) -> None:
        self._log = data
        for line in filter(bytes.strip, data.splitlines()):
            entry = None
            with suppress(ValueError, RecursionError):
                entry = json.loads(line)
            if isinstance(entry, dict) and entry.get("version") == VERSION:
                self._apply(entry)
            else:
                self.passed_over += 1


def _date_of(text: Any) -> date | None:
    with suppress(TypeError, ValueError):
        return date.fromisoformat(text)
    return None
