"""One learner's way through a lesson."""

from typing import TYPE_CHECKING

from hackenbush.course.lessons.lesson import Lesson, Step, Task

if TYPE_CHECKING:
    from hackenbush.course.progress import Progress


class Attempt:
    """Keeps which steps are done and whether that took help, and records the finished lesson."""

    def __init__(self, lesson: Lesson, progress: "Progress") -> None:
        self.lesson = lesson
        self.index = 0
        self.hinted = False
        self._done: set[int] = set()
        self._progress = progress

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

    def use_help(self) -> None:
        """Note help with this step's position, which counts if a task in it is still to do."""
        self.hinted |= any(
            step.task is not Task.READ and step.position == self.step.position
            for index, step in enumerate(self.lesson.steps)
            if index not in self._done
        )

    def finish_step(self) -> None:
        self._done.add(self.index)
        if len(self._done) == len(self.lesson.steps):
            self._progress.finish_lesson(self.lesson.id, self.hinted)
