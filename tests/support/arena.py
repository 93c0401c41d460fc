"""Short contests for tests."""

import pytest

from hackenbush.arena import jobs

# A fair position, so small that the search for mistakes ends at once.
QUICK = "--position", "o/xo/xo", "--jobs", 1
TINY = "--position", "o/x", "--games", 2, "--jobs", 1


def column(report, key):
    return {standing["name"]: standing[key] for standing in report["standings"]}


def by_name(report):
    return {standing["name"]: standing for standing in report["standings"]}


def repeatable(report):
    return {key: value for key, value in report.items() if key != "seconds_per_move"}


def words_heard(folder):
    """The first word of each line that an engine heard, but for those of the positions."""
    words = [line.split()[0] for line in (folder / "heard.txt").read_text().splitlines()]
    return " ".join(word for word in words if word in ("hackenbush", "go", "result", "quit"))


class _ThisProcess:
    """Stands in for a job's process, and for the group that closes it."""

    def call(self, function, *arguments):
        return function(*arguments)

    def close(self):
        for runner in jobs.state.runners.values():
            runner.close()
        jobs.state.__init__()


@pytest.fixture
def job_in_this_process(monkeypatch):
    """With `--jobs 1`, start no job, which takes longer than most tests' games do.

    Plugins still get their workers.
    """
    start = jobs.JobPool.__init__

    def start_here(pool, *arguments):
        start(pool, *arguments)
        if pool.size == 1:
            pool._group = _ThisProcess()
            pool._jobs = [pool._group]

    monkeypatch.setattr(jobs.JobPool, "__init__", start_here)
