"""A clock that counts the interpreter's calls, so that deadlines are tested without timing."""

import sys
from contextlib import contextmanager

import pytest

CALLS_A_SECOND = 1_000_000


class WorkClock:
    calls = 0

    def __call__(self):
        return self.calls / CALLS_A_SECOND

    def count(self, frame, event, argument):
        self.calls += 1


@contextmanager
def work_clock():
    """Time starts at 0, and passes only as work is done."""
    clock = WorkClock()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("hackenbush.values.deadline.monotonic", clock)
        patch.setattr("hackenbush.plugins.strategy.monotonic", clock)
        sys.setprofile(clock.count)
        try:
            yield clock
        finally:
            sys.setprofile(None)
