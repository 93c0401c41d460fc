"""The exam: asking strategies the rated puzzles, and rating them as a player would be."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from hackenbush.arena.counterexample import with_fresh_names
from hackenbush.arena.grading import Mistake
from hackenbush.arena.job import state
from hackenbush.arena.job_pool import JobPool
from hackenbush.arena.spec import TournamentSpec, kind_of
from hackenbush.arena.standings import FaultRecord, record_fault
from hackenbush.course.puzzles import Puzzle, all_puzzles, performance_rating
from hackenbush.plugins.catalog import can_play
from hackenbush.plugins.errors import StrategyError
from hackenbush.rules import Game

SEED = 0
_BLOCK = 30  # Puzzles.
# A bot is asked no more once it has timed out so often, and in such a share of its puzzles.
_MIN_TIMEOUTS, _MIN_SHARE_OF_TIMEOUTS = 3, 0.1


class Question(NamedTuple):
    """A puzzle for the bot at an index of `TournamentSpec.bots`."""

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
    easiest_mistake: tuple[Puzzle, Mistake] | None = None
    easiest_fault: tuple[Puzzle, FaultRecord] | None = None
    stopped_by: FaultRecord | None = None
    """The last of its time-outs, if there were too many for it to be asked the rest."""

    @property
    def rating(self) -> int | None:
        """None if it was stopped or has solved nothing, since any figure would flatter it."""
        if self.stopped_by or not self.solved:
            return None
        return performance_rating(self.puzzle_ratings, self.solved.total())

    @property
    def easiest_missed(self) -> tuple[Puzzle, Mistake | FaultRecord] | None:
        mistake, fault = self.easiest_mistake, self.easiest_fault
        return fault if not mistake or (fault and _is_easier(fault[0], mistake[0])) else mistake

    def add(self, puzzle: Puzzle, answer: Answer) -> None:
        kind = kind_of(puzzle.position)
        self.puzzle_ratings.append(puzzle.rating)
        self.asked[kind] += 1
        if answer.solved:
            self.solved[kind] += 1
        elif answer.mistake:
            if not self.easiest_mistake or _is_easier(puzzle, self.easiest_mistake[0]):
                self.easiest_mistake = puzzle, answer.mistake
        elif answer.fault:
            self.faults += 1
            self.timeouts += answer.timed_out
            too_many = max(_MIN_TIMEOUTS, _MIN_SHARE_OF_TIMEOUTS * self.asked.total())
            if answer.timed_out and self.timeouts >= too_many:
                self.stopped_by = answer.fault
            if not self.easiest_fault or _is_easier(puzzle, self.easiest_fault[0]):
                self.easiest_fault = puzzle, answer.fault
        else:
            self.not_played[kind] += 1


class Exam:
    """An exam of the bots that `pool` has loaded. `results` holds good after Ctrl-C too."""

    def __init__(self, spec: TournamentSpec, pool: JobPool) -> None:
        self.puzzles = list(all_puzzles())
        self.results = [ExamResult(spec.labels[b], spec.bots[b].name) for b in spec.entrants]
        self._pool = pool

    def run(self, on_answer: Callable[[], None]) -> None:
        """Ask every puzzle. The bots take turns, so that all have a rating early."""
        blocks = (
            [Question(bot, puzzle) for puzzle in self.puzzles[begin : begin + _BLOCK]]
            for begin in range(0, len(self.puzzles), _BLOCK)
            for bot in self._pool.playable
        )
        answers = self._pool.run(_ask, blocks, wanted=lambda q: not self.results[q.bot].stopped_by)
        for (bot, puzzle), answer in answers:
            self.results[bot].add(puzzle, answer)
            on_answer()


def _ask(question: Question) -> Answer:
    """In a job, take a bot along a puzzle's line. It is told no result, so it learns nothing."""
    runner, puzzle = state.runner(question.bot), question.puzzle
    game = Game(puzzle.position, puzzle.player)
    try:
        if not can_play(runner.load().plays, puzzle.position):
            return Answer()
        runner.new_game(SEED)
        for stone in puzzle.line:
            if game.to_move is puzzle.player and (taken := runner.choose(game).stone) != stone:
                mistake = Mistake(game.position, puzzle.player, taken, SEED)
                return Answer(mistake=with_fresh_names(mistake))
            game.play(stone)
    except StrategyError as error:
        fault = record_fault(error, game.position, puzzle.player)
        return Answer(fault=fault, timed_out=error.timed_out)
    finally:
        runner.end_game()
    return Answer(solved=True)


def _is_easier(one: Puzzle, other: Puzzle) -> bool:
    return (one.rating, one.id) < (other.rating, other.id)
