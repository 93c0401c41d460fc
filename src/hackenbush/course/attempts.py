"""Attempts at a puzzle, a stage or a lesson: their rules and their scores, without a screen."""

from collections.abc import Callable
from typing import Protocol

from msgspec.structs import replace

from hackenbush.analysis import Solve
from hackenbush.analysis.review import GameReview
from hackenbush.course.bookmarks import LessonBookmark, Moves, PuzzleBookmark, StageBookmark, State
from hackenbush.course.campaign import Stage
from hackenbush.course.lessons.lesson import Lesson, Step, Task
from hackenbush.course.progress import Progress
from hackenbush.course.puzzles import Puzzle
from hackenbush.course.series import Series
from hackenbush.messages import Phrase
from hackenbush.rules import Game, Player


class Attempt(Protocol):
    """Something to solve or to win, in which a hint or an explanation may have a price."""

    def cost_of_help(self) -> Phrase | None:
        """Say what help would cost just now, if anything."""

    def use_help(self) -> None:
        """Pay that cost."""


class PuzzleAttempt:
    """Judges the moves that are made in a puzzle's `game`, and has the series record them."""

    def __init__(
        self, puzzle: Puzzle, series: Series, bookmark: PuzzleBookmark | None = None
    ) -> None:
        """The moves of `bookmark` have been judged already, and are not recorded again."""
        bookmark = bookmark or series.bookmark()
        self.puzzle = puzzle
        self.game = Game(puzzle.position, puzzle.player)
        bookmark.moves.replay(self.game)
        self._series = series
        self._is_begun = bookmark.state != "new"

    def bookmark(self) -> PuzzleBookmark:
        place = self._series.bookmark()
        state: State = "begun" if self._is_begun or self.game.moves else "new"
        if self.is_solved or place.state == "over":
            state = "over"
        return replace(place, moves=Moves.of(self.game), state=state)

    @property
    def mistake(self) -> int | None:
        """The index of the move that left the puzzle's line, if one has."""
        pairs = zip(self.game.played, self.puzzle.line, strict=False)
        for index, (move, right) in enumerate(pairs):
            if move.stone not in (right, *self.puzzle.other_solutions):
                return index
        return None

    @property
    def is_solved(self) -> bool:
        return self.mistake is None and self.game.ply >= len(self.puzzle.line)

    @property
    def is_asking(self) -> bool:
        """Whether the game stands where the player has to find a winning move."""
        on_the_line = self.mistake is None and not self.is_solved
        return on_the_line and self.game.to_move is self.puzzle.player

    @property
    def retry_ply(self) -> int:
        """Where another try begins: before the mistake, or else at the start."""
        return self.mistake or 0

    def judge_last_move(self) -> None:
        """Record the move that has just been made, if it solved the puzzle or was the mistake."""
        if self.is_solved:
            self._series.record("solved")
        elif self.mistake == self.game.ply - 1:
            self._series.record("wrong")

    def cost_of_help(self) -> Phrase | None:
        return None if self.is_solved else self._series.cost_of_help()

    def use_help(self) -> None:
        if not self.is_solved:
            self._series.record("hint")
            self._is_begun = True


class StageAttempt:
    """One game of a stage.

    A win earns a star, a second if it came without help, and a third if each move was also best.
    """

    def __init__(
        self, stage: Stage, progress: Progress, bookmark: StageBookmark | None = None
    ) -> None:
        bookmark = bookmark or StageBookmark(stage.id)
        self.stage = stage
        self.game = Game(stage.position, stage.first)
        bookmark.moves.replay(self.game)
        self.helped = bookmark.helped
        """A hint, an explanation or an undo has been used."""
        self._is_judged = False
        self._progress = progress

    def bookmark(self) -> StageBookmark:
        has_moved = any(move.player is self.stage.player for move in self.game.moves)
        state: State = "begun" if has_moved or self.helped else "new"
        if self.game.winner and self._is_judged:
            state = "over"
        return StageBookmark(self.stage.id, Moves.of(self.game), self.helped, state=state)

    def cost_of_help(self) -> Phrase | None:
        if self.helped or self.game.winner:
            return None
        return Phrase("With help, a win earns only one star.")

    def use_help(self) -> None:
        if not self.game.winner:
            self.helped = True

    def use_undo(self) -> None:
        self.helped = True

    def stars(self, review: GameReview) -> int:
        """Count the stars that a finished game is known to have earned."""
        return _stars(review, self.stage.player, self.helped)

    async def finish(self, review: GameReview, solve: Solve) -> None:
        """Record the stars that are certain, judge the moves, and record those that this adds."""
        # The player may undo while the moves are judged, which takes nothing from this game.
        helped = self.helped
        self._is_judged = False
        self._progress.win_stage(self.stage.id, _stars(review, self.stage.player, helped))
        await review.run(solve)
        self._progress.win_stage(self.stage.id, _stars(review, self.stage.player, helped))
        self._is_judged = True


def _stars(review: GameReview, player: Player, helped: bool) -> int:
    if review.game.winner is not player:
        return 0
    if helped:
        return 1
    best, _judged = review.accuracy(player)
    moves = sum(move.player is player for move in review.game.moves)
    return 3 if best == moves else 2


class LessonAttempt:
    """Keeps which steps are done and whether that took help, and records the finished lesson."""

    index: int
    game: Game
    is_solved: bool
    """The step has been solved since it was last opened, or is only to be read."""
    hint_read: bool
    """The author's hint for the step is on show."""

    def __init__(
        self, lesson: Lesson, progress: Progress, bookmark: LessonBookmark | None = None
    ) -> None:
        """If the step of `bookmark` is gone, it opens the first that is still to do."""
        bookmark = bookmark or LessonBookmark(lesson.id)
        ids = lesson.step_ids
        self.lesson = lesson
        self.hinted = bookmark.hinted
        self._done = {index for index, step in enumerate(ids) if step in bookmark.done}
        self._progress = progress
        if bookmark.step not in ids:
            to_do = (index for index in range(len(ids)) if index not in self._done)
            self.open_step(next(to_do, 0))
            return
        self.open_step(ids.index(bookmark.step))
        bookmark.moves.replay(self.game)
        self.hint_read = bookmark.hint_read
        if bookmark.solved:
            self.finish_step()

    def bookmark(self) -> LessonBookmark:
        lesson = self.lesson
        has_moved = any(move.player is self.step.player for move in self.game.moves)
        done_by_opening = {0} if lesson.steps[0].task is Task.READ else set()
        has_solved = self._done - done_by_opening
        state: State = "begun" if self.index or self.hinted or has_moved or has_solved else "new"
        if len(self._done) == len(lesson.steps):
            state = "over"
        return LessonBookmark(
            lesson.id,
            file=str(lesson.file or ""),
            title=dict(lesson.title),
            done=tuple(lesson.step_ids[index] for index in sorted(self._done)),
            hinted=self.hinted,
            step=lesson.step_ids[self.index],
            moves=Moves.of(self.game),
            solved=self.is_solved,
            hint_read=self.hint_read,
            state=state,
        )

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def is_last(self) -> bool:
        return self.index == len(self.lesson.steps) - 1

    @property
    def next_index(self) -> int | None:
        """The step after this one or, from the last, the first that was skipped, if any was."""
        if not self.is_last:
            return self.index + 1
        return next((index for index in range(self.index) if index not in self._done), None)

    def open_step(self, index: int) -> None:
        self.index = index
        self.game = Game(self.step.position, self.step.first)
        self.is_solved = False
        self.hint_read = False
        if self.step.task is Task.READ:
            self.finish_step()

    def finish_step(self) -> None:
        self.is_solved = True
        self._done.add(self.index)
        if len(self._done) == len(self.lesson.steps):
            self._progress.finish_lesson(self.lesson.id, self.hinted)

    def follow_game(self, game: Game) -> None:
        """Note a change in the step's game. A game to win is solved only while it stands won."""
        if self.step.task is not Task.WIN:
            return
        if game.winner is self.step.player:
            self.finish_step()
        else:
            self.is_solved = False

    def mistake(self, game: Game, winner_at: Callable[[int], Player | None]) -> int | None:
        """Return the index of the learner's move since which the game has been lost.

        That is never a forced move, nor one that was made when all was lost already. `winner_at`
        gives the winner with best play after so many moves, or None if that is not proved.
        """
        learner = self.step.player
        for index in reversed(range(game.ply)):
            if game.moves[index].player is not learner:
                continue
            if winner_at(index + 1) is not learner.opponent:
                return None
            winner_before = winner_at(index)
            if winner_before is not learner.opponent:
                return index if winner_before is learner else None
        return None

    def cost_of_help(self) -> Phrase | None:
        """Help with this step's position counts if a task in that position is still to do."""
        steps = enumerate(self.lesson.steps)
        to_do = (step for index, step in steps if index not in self._done)
        positions = (step.position for step in to_do if step.task is not Task.READ)
        if self.hinted or self.step.position not in positions:
            return None
        return Phrase("The lesson will be marked as done with hints.")

    def use_help(self) -> None:
        if self.cost_of_help():
            self.hinted = True
