"""A time limit, and a way to run deep recursions under it without Python's stack."""

from collections.abc import Callable, Generator
from functools import cached_property
from math import inf, isnan
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from hackenbush.messages import HackenbushError

if TYPE_CHECKING:
    from fractions import Fraction

T = TypeVar("T")

Task: TypeAlias = Generator[Any, Any, T]
"""A recursive function written as a generator: `result = yield other_task(...)` is its call."""

_STEPS_BETWEEN_CHECKS = 16


class OutOfTimeError(HackenbushError, TimeoutError):
    """The answer could not be proved in the time allowed."""

    _find_bounds: "Callable[[], tuple[Fraction, Fraction]] | None" = None

    @cached_property
    def bounds(self) -> "tuple[Fraction, Fraction] | None":
        """The position's value is at least the first and at most the second. Only in normal play.

        They are found when first read, so that the call which raised this kept to its time.
        """
        return self._find_bounds() if self._find_bounds else None

    def __reduce__(self) -> tuple[object, ...]:
        # The bounds are found here, since another process would lack what the search has proved.
        state = {**vars(self), "_find_bounds": None, "bounds": self.bounds}
        return type(self), self.args, state


def defer_bounds(error: OutOfTimeError, find: "Callable[[], tuple[Fraction, Fraction]]") -> None:
    """Tell `error` how to find its `bounds`. It is no method, so as to stay out of the API."""
    error._find_bounds = find


class Deadline:
    """The moment when work must stop. Without `seconds`, that is never."""

    __slots__ = ("_end",)

    def __init__(self, seconds: float | None = None) -> None:
        try:
            self._end = inf if seconds is None else monotonic() + seconds
        except TypeError:
            raise TypeError(f"seconds must be a number or None, not {seconds!r}") from None
        if isnan(self._end):
            raise ValueError("seconds must be a number or None, not nan")

    def check(self) -> None:
        if monotonic() > self._end:
            raise OutOfTimeError("The solver ran out of time.")

    def left(self) -> float:
        return self._end - monotonic()

    def share(self, fraction: float) -> "Deadline":
        """Return an earlier deadline, after that fraction of the time left."""
        return Deadline(self.left() * fraction)

    def race(self, *methods: Callable[["Deadline"], T]) -> T:
        """Run several methods in ever longer turns, and return the first answer.

        Each turn calls a method afresh, so it should cache its progress. One that raises
        `OutOfTimeError` in the first half of its turn has given up, and gets no other.
        """
        turn = 0.01
        runners = list(methods)
        while len(runners) > 1:
            method = runners.pop(0)
            limit = Deadline(min(turn, self.left()))
            try:
                return method(limit)
            except OutOfTimeError:
                self.check()
                if limit.left() < turn / 2:
                    runners.append(method)
            turn *= 1.3
        return runners[0](self)

    def run(self, task: Task[T]) -> T:
        """Finish `task`, at any depth of recursion, or raise `OutOfTimeError`."""
        callers: list[Task[Any]] = []
        result: Any = None
        self.check()
        while True:
            for _ in range(_STEPS_BETWEEN_CHECKS):
                try:
                    called = task.send(result)
                except StopIteration as finished:
                    answer: T = finished.value
                    if not callers:
                        return answer
                    task = callers.pop()
                    result = answer
                else:
                    callers.append(task)
                    task = called
                    result = None
            self.check()


NEVER = Deadline()
