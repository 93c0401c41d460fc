"""The exam: asking strategies the rated puzzles, and rating them as a player would be."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from hackenbush.arena.jobs import JobPool, Reporter, default_jobs, describe_faults, state
from hackenbush.arena.mistakes import Mistake, open_command
from hackenbush.arena.standings import FaultRecord, record_fault
from hackenbush.arena.terms import Terms, kind_of
from hackenbush.course.puzzles import Puzzle, all_puzzles, performance_rating
from hackenbush.plugins.catalog import can_play
from hackenbush.plugins.errors import StrategyError
from hackenbush.rules import Game

_SEED = 0
_PUZZLES_A_BLOCK = 30
# A bot is asked no more once it has timed out so often, and in such a share of its puzzles.
_MIN_TIMEOUTS = 3
_MIN_SHARE_OF_TIMEOUTS = 0.1


class Question(NamedTuple):
    """A puzzle for one bot."""

    bot: int
    puzzle: Puzzle


class Answer(NamedTuple):
    """What came of a question. With nothing set, the bot does not play such positions."""

    solved: bool = False
    mistake: Mistake | None = None
    fault: FaultRecord | None = None
    timed_out: bool = False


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
    easiest_missed: tuple[Puzzle, Mistake | FaultRecord] | None = None
    easiest_fault: tuple[Puzzle, FaultRecord] | None = None
    stopped_by: FaultRecord | None = None
    """The last of its time-outs, if there were too many for it to be asked the rest."""

    @property
    def rating(self) -> int | None:
        """Its rating, or None if it was stopped or solved nothing: any figure would flatter it."""
        if self.stopped_by or not self.solved:
            return None
        return performance_rating(self.puzzle_ratings, self.solved.total())

    def add(self, puzzle: Puzzle, answer: Answer) -> None:
        kind = kind_of(puzzle.position)
        self.puzzle_ratings.append(puzzle.rating)
        self.asked[kind] += 1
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
        title = f"puzzle {puzzle.id}, rated {puzzle.rating}:"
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

    def __init__(self, terms: Terms, reporter: Reporter, jobs: int | None = None) -> None:
        self.puzzles = list(all_puzzles())
        self.results = [
            ExamResult(terms.labels[bot], terms.bots[bot].name) for bot in terms.entrants
        ]
        self.playable: list[int] = []
        """The bots that could be loaded."""
        self.stopped_by: BaseException | None = None
        """What ended the exam early. It is not raised, so that the figures can be shown first."""
        self._terms = terms
        self._reporter = reporter
        self._jobs = jobs or default_jobs(terms)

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
            except (KeyboardInterrupt, Exception) as error:
                self.stopped_by = error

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

        total = len(self.puzzles) * len(self.playable)
        with self._reporter.progress("Asking", total, remark=faults) as advance:
            for question, answer in pool.run(_ask, self._blocks(), is_wanted):
                self.results[question.bot].add(question.puzzle, answer)
                advance()

    def _blocks(self) -> Iterator[list[Question]]:
        """Yield all the questions. The bots take turns, so that all have a rating early."""
        for begin in range(0, len(self.puzzles), _PUZZLES_A_BLOCK):
            puzzles = self.puzzles[begin : begin + _PUZZLES_A_BLOCK]
            for bot in self.playable:
                yield [Question(bot, puzzle) for puzzle in puzzles]


def _ask(question: Question) -> Answer:
    """In a job, take a bot along a puzzle's line. It is told no result, so it learns nothing."""
    runner = state.runner(question.bot)
    puzzle = question.puzzle
    game = Game(puzzle.position, puzzle.player)
    try:
        if not can_play(runner.load().plays, puzzle.position):
            return Answer()
        runner.new_game(_SEED)
        for stone in puzzle.line:
            taken = runner.choose(game).stone if game.to_move is puzzle.player else stone
            if taken != stone:
                mistake = Mistake(game.position, puzzle.player, taken, _SEED)
                return Answer(mistake=mistake.with_fresh_names())
            game.play(stone)
    except StrategyError as error:
        fault = record_fault(error, game.position, puzzle.player)
        return Answer(fault=fault, timed_out=error.timed_out)
    finally:
        runner.end_game()
    return Answer(solved=True)


def _is_easier(one: Puzzle, other: Puzzle) -> bool:
    return (one.rating, one.id) < (other.rating, other.id)
