"""The exam: asking strategies the rated puzzles or the hard ones, and adding up their answers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from time import monotonic
from typing import NamedTuple

from hackenbush.arena.jobs import JobPool, Reporter, default_jobs, describe_faults, state
from hackenbush.arena.mistake_log import LogEntry, MistakeLog, log_entry
from hackenbush.arena.mistakes import Mistake, open_command
from hackenbush.arena.scores import Tally
from hackenbush.arena.standings import FaultRecord, record_fault
from hackenbush.arena.terms import Terms
from hackenbush.course.puzzles import Puzzle, performance_rating
from hackenbush.plugins.catalog import can_play
from hackenbush.plugins.errors import StrategyError
from hackenbush.plugins.runner import StrategyRunner
from hackenbush.positions.seeded import StableRandom
from hackenbush.rules import Game, kind_of

_SEED = 0
_MAX_BLOCK_PUZZLES = 30
# A bot is asked no more once it has timed out so often, and in such a share of its puzzles.
_MIN_TIMEOUTS = 3
_MIN_SHARE_OF_TIMEOUTS = 0.1
# Once a bot has been timed for so long, its user is told if the rest will take long.
_MIN_SECONDS_TIMED = 3
_MIN_SECONDS_TO_WARN = 120


class Question(NamedTuple):
    """A puzzle for one bot."""

    bot: int
    puzzle: Puzzle


class Answer(NamedTuple):
    """What came of a question. With nothing set, the bot does not play such positions."""

    solved: bool = False
    mistake: Mistake | None = None
    log_entry: LogEntry | None = None
    fault: FaultRecord | None = None
    timed_out: bool = False
    seconds: float = 0


@dataclass
class ExamResult:
    """One bot's answers so far. They add up to the same in any order."""

    name: str
    bot_name: str
    """The name that a command takes. `name` has a number added if the bot was named twice."""
    puzzle_ratings: list[int] = field(default_factory=list)
    asked: Counter[str] = field(default_factory=Counter)
    """This and the next two count puzzles by their kind of position."""
    solved: Counter[str] = field(default_factory=Counter)
    not_played: Counter[str] = field(default_factory=Counter)
    faults: int = 0
    timeouts: int = 0
    seconds: float = 0
    """The time of its answers, less those that timed out."""
    easiest_missed: tuple[Puzzle, Mistake | FaultRecord] | None = None
    easiest_fault: tuple[Puzzle, FaultRecord] | None = None
    stopped_by: FaultRecord | None = None
    """The last of its time-outs, if there were too many for it to be asked the rest."""

    @property
    def rating(self) -> int | None:
        """Its rating, or None if it was stopped or solved nothing: any figure would flatter it.

        The hard puzzles have no ratings, and give none.
        """
        if self.stopped_by or not self.solved or not all(self.puzzle_ratings):
            return None
        return performance_rating(self.puzzle_ratings, self.solved.total())

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the share that it would solve of all such puzzles."""
        tally = Tally(group_size=1)
        for number in range(self.asked.total()):
            tally.add(number, number < self.solved.total())
        return tally.interval()

    def add(self, puzzle: Puzzle, answer: Answer) -> None:
        kind = kind_of(puzzle.position)
        self.puzzle_ratings.append(puzzle.rating)
        self.asked[kind] += 1
        self.seconds += answer.seconds
        miss = answer.mistake or answer.fault
        if answer.solved:
            self.solved[kind] += 1
        elif not miss:
            self.not_played[kind] += 1
        elif not self.easiest_missed or _is_easier(puzzle, self.easiest_missed[0]):
            self.easiest_missed = puzzle, miss
        if answer.fault:
            self._add_fault(puzzle, answer.fault, answer.timed_out)

    def _add_fault(self, puzzle: Puzzle, fault: FaultRecord, timed_out: bool) -> None:
        self.faults += 1
        if not self.easiest_fault or _is_easier(puzzle, self.easiest_fault[0]):
            self.easiest_fault = puzzle, fault
        if timed_out:
            self.timeouts += 1
            if self.timeouts >= max(_MIN_TIMEOUTS, _MIN_SHARE_OF_TIMEOUTS * self.asked.total()):
                self.stopped_by = fault

    def describe_easiest_missed(self, flags: Sequence[str]) -> list[str]:
        """Return a sentence, and if a puzzle was missed, a command that opens it at that move."""
        if not self.asked:
            return ["it was asked none."]
        if not self.easiest_missed:
            return ["none, of the kinds that it plays." if self.not_played else "none."]
        puzzle, miss = self.easiest_missed
        rated = f", rated {puzzle.rating}" if puzzle.rating else ""
        title = f"puzzle {puzzle.id}{rated}:"
        if isinstance(miss, Mistake):
            sentence, *commands = miss.describe(self.bot_name, flags)
            return [f"{title} {sentence}", *commands]
        command = open_command(puzzle.position, puzzle.player, _SEED, self.bot_name, flags)
        return [f"{title} {miss.cause}", command]

    def to_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "solved": self.solved.total(),
            "of": self.asked.total(),
            "rating": self.rating,
        }


class Exam:
    """An exam of the terms' bots. Call `run`, and then read the fields, even after Ctrl-C."""

    def __init__(
        self, terms: Terms, puzzles: Sequence[Puzzle], reporter: Reporter, jobs: int | None = None
    ) -> None:
        # Mixed, so that the first answers are a fair sample of them all.
        self._puzzles = StableRandom("exam").shuffled(puzzles)
        self.results = [
            ExamResult(terms.labels[bot], terms.bots[bot].name) for bot in terms.entrants
        ]
        self.playable: list[int] = []
        """The bots that could be loaded."""
        self.mistake_log = MistakeLog(terms.mistakes_file) if terms.mistakes_file else None
        self.stopped_by: BaseException | None = None
        """What ended the exam early. It is not raised, so that the figures can be shown first."""
        self._terms = terms
        self._reporter = reporter
        self._jobs = jobs or default_jobs(terms)
        self._warned_of: set[int] = set()

    @property
    def is_complete(self) -> bool:
        """Whether every bot could be loaded, and none had to be stopped."""
        all_loaded = len(self.playable) == len(self.results)
        return all_loaded and not any(result.stopped_by for result in self.results)

    def run(self) -> None:
        with closing(JobPool(self._terms, self._jobs, self._reporter)) as pool:
            pool.load_bots()
            for bot in sorted(pool.load_errors):
                self._reporter.error(pool.load_errors[bot])
            self.playable = pool.playable
            try:
                self._ask_all(pool)
                if self.mistake_log and self.playable:
                    self.mistake_log.complete()
            except (KeyboardInterrupt, Exception) as error:
                self.stopped_by = error
            finally:
                if self.mistake_log:
                    self.mistake_log.close()

    def remarks(self, *, on_faults: bool) -> Iterator[str]:
        """Yield a sentence on each bot that was stopped, and perhaps on each that had faults."""
        for result in self.results:
            if result.stopped_by:
                yield (
                    f"{result.name} was asked no more after it timed out in {result.timeouts} of "
                    f"{result.asked.total():,} puzzles. In the last, {result.stopped_by.cause}"
                )
            elif on_faults and result.easiest_fault:
                _, fault = result.easiest_fault
                yield f"{result.name} missed {result.faults:,} by a fault, such as: {fault.cause}"

    def _ask_all(self, pool: JobPool) -> None:
        def is_wanted(question: Question) -> bool:
            return not self.results[question.bot].stopped_by

        def faults() -> str:
            return describe_faults(sum(result.faults for result in self.results))

        total = len(self._puzzles) * len(self.playable)
        with self._reporter.progress("Asking", total, remark=faults) as advance:
            for question, answer in pool.run(_ask, self._blocks(pool.size), is_wanted):
                result = self.results[question.bot]
                result.add(question.puzzle, answer)
                if self.mistake_log and answer.log_entry:
                    self.mistake_log.add(result.name, answer.log_entry)
                self._warn_if_slow(question.bot, pool.size)
                advance()

    def _blocks(self, jobs: int) -> Iterator[list[Question]]:
        """Yield all the questions. The bots take turns, so that all have a rating early."""
        size = max(1, min(_MAX_BLOCK_PUZZLES, len(self._puzzles) // (8 * jobs)))
        for begin in range(0, len(self._puzzles), size):
            puzzles = self._puzzles[begin : begin + size]
            for bot in self.playable:
                yield [Question(bot, puzzle) for puzzle in puzzles]

    def _warn_if_slow(self, bot: int, jobs: int) -> None:
        """Say once how long the rest of a bot's puzzles will take, if that is long."""
        result = self.results[bot]
        if result.seconds < _MIN_SECONDS_TIMED or result.stopped_by or bot in self._warned_of:
            return
        asked = result.asked.total()
        each = result.seconds / asked
        left = len(self._puzzles) - asked
        if left * each / jobs < _MIN_SECONDS_TO_WARN:
            return
        self._warned_of.add(bot)
        fewer = max(1, len(self._puzzles) // 20)
        self._reporter.note(
            f"{result.name} has taken {each:.2f} s a puzzle so far, so its other {left:,} will "
            f"take about {_roughly(left * each / jobs)}. To shorten that, give --count, --kind or "
            f"fewer --seconds: --count {fewer} would take about {_roughly(fewer * each / jobs)}."
        )


def sample(puzzles: Sequence[Puzzle], count: int) -> list[Puzzle]:
    """Return so many of the puzzles, or all, at even steps from the easiest to the hardest."""
    ordered = sorted(puzzles, key=_difficulty)
    count = min(count, len(ordered))
    return [ordered[(2 * step + 1) * len(ordered) // (2 * count)] for step in range(count)]


def _ask(question: Question) -> Answer:
    """In a job, take a bot along a puzzle's line. It is told no result, so it learns nothing."""
    runner = state.runner(question.bot)
    puzzle = question.puzzle
    game = Game(puzzle.position, puzzle.player)
    began = monotonic()
    try:
        if not can_play(runner.load().plays, puzzle.position):
            return Answer()
        began = monotonic()  # The plugin is imported only once.
        answer = _follow_line(runner, puzzle, game)
    except StrategyError as error:
        fault = record_fault(error, game.position, puzzle.player)
        answer = Answer(fault=fault, timed_out=error.timed_out)
    finally:
        runner.end_game()
    return answer if answer.timed_out else answer._replace(seconds=monotonic() - began)


def _follow_line(runner: StrategyRunner, puzzle: Puzzle, game: Game) -> Answer:
    runner.new_game(_SEED)
    for stone in puzzle.line:
        if game.to_move is puzzle.player:
            winning = (stone,) if game.ply else puzzle.solutions
            taken = runner.choose(game).stone
            if taken not in winning:
                mistake = Mistake(game.position, puzzle.player, taken, _SEED, better=stone)
                entry = log_entry(game.position, puzzle.player, taken, winning)
                return Answer(mistake=mistake.with_fresh_names(), log_entry=entry)
        game.play(stone)
    return Answer(solved=True)


def _difficulty(puzzle: Puzzle) -> tuple[int, str]:
    return puzzle.rating, puzzle.id


def _is_easier(one: Puzzle, other: Puzzle) -> bool:
    return _difficulty(one) < _difficulty(other)


def _roughly(seconds: float) -> str:
    """Spell a time in the largest unit of which it has two or more."""
    if seconds >= 2 * 3600:
        return f"{seconds / 3600:,.1f} hours"
    if seconds >= 2 * 60:
        return f"{seconds / 60:.0f} minutes"
    return f"{seconds:.0f} seconds"
