"""`--no-solver`: a ban on the solver, in a process and in all that it starts.

The ban is an environment variable, so a plugin's process pool inherits it. It names a file in which
each call is recorded before it is refused, so that catching the error does not hide the call. This
catches an ordinary call, and would not stop a determined cheat.
"""

import os
from contextlib import suppress
from pathlib import Path

from hackenbush.messages import HackenbushError

_VARIABLE = "HACKENBUSH_SOLVER_BAN"


class SolverBan:
    """Bans the solver for the rest of this process's life."""

    record = os.environ.get(_VARIABLE, "")
    """The file's path, or "" without a ban. Reading the environment for each call would be slow."""

    def __init__(self) -> None:
        from tempfile import gettempdir

        # The file is made only by a call, so a process that is killed leaves nothing behind.
        self._file = Path(gettempdir(), f"hackenbush-ban-{os.urandom(16).hex()}")
        SolverBan.record = str(self._file)
        os.environ[_VARIABLE] = SolverBan.record

    def take_violation(self) -> HackenbushError | None:
        """Return the error of the first call to the solver since this was last asked, if any."""
        if not self._file.exists():
            return None
        name, _, _ = self._file.read_text(encoding="ascii").partition("\n")
        with suppress(PermissionError):  # On Windows, a process may still be writing to it.
            self._file.unlink()
        return _refusal(name)


def refuse_if_banned(name: str) -> None:
    """Under a ban, record that the function `name` was called, and raise an error."""
    if SolverBan.record:
        with Path(SolverBan.record).open("a", encoding="ascii") as file:
            file.write(f"{name}\n")
        raise _refusal(name)


def _refusal(name: str) -> HackenbushError:
    return HackenbushError("it called {name}(), and the solver is not allowed here.", name=name)
