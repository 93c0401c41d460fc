"""Starting a child so that it, and all that it starts, dies with this process."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Any

from hackenbush.processes.serve import WATCHDOG_COMMAND

# On Windows a venv's python.exe only starts the real one, in a job object of its own. Like
# multiprocessing, we skip it.
_PYTHON = vars(sys)["_base_executable"] if sys.platform == "win32" else sys.executable
# -P keeps the current folder off the child's path.
_COMMAND = [_PYTHON, "-P", "-m", "hackenbush.processes.serve"]
_VARIABLES = {
    # A strategy that loops over a set must play the same game under the same seed.
    "PYTHONHASHSEED": "0",
    # NumPy would start a thread for each core, which is unfair in a timed contest.
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}

if sys.platform != "win32":
    import resource

    _FILES_WANTED = 4096
    _FILES_PER_CHILD = 4
    # For all else that this process has open, and for children that are starting or ending.
    _FILES_RESERVED = 64

    def max_children() -> int:
        """Return how many children fit in the limit on open files, after raising it if allowed."""
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, _FILES_WANTED)
        if soft == resource.RLIM_INFINITY:
            soft = wanted
        elif soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
        return max(2, (soft - _FILES_RESERVED) // _FILES_PER_CHILD)

    class ManagedProcess:
        """A child in a session of its own: no terminal, no Ctrl-C, and one group to kill."""

        def __init__(self) -> None:
            # Nothing is written to this pipe. The child's watchdog waits for it to close.
            child_end, self._parent_end = os.pipe()
            try:
                self.process = subprocess.Popen(
                    [*_COMMAND, str(child_end)],
                    stdin=PIPE,
                    stdout=PIPE,
                    stderr=PIPE,
                    env=os.environ | _VARIABLES,
                    pass_fds=[child_end],
                    start_new_session=True,
                )
            except BaseException:
                os.close(self._parent_end)
                raise
            finally:
                os.close(child_end)

        def dump_traceback(self) -> None:
            """Make the child write its traceback, whatever it is stuck in."""
            self.process.send_signal(signal.SIGUSR1)

        def kill(self) -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            os.close(self._parent_end)

    class ManagedProgram:
        """Any program, with three pipes, in a process group of its own.

        It cannot be asked to watch us, so a shell leads the group, and kills it when the shell's
        input closes. That happens however this process ends.
        """

        def __init__(self, command: Sequence[str], folder: Path) -> None:
            self._watchdog = subprocess.Popen(
                WATCHDOG_COMMAND,
                stdin=PIPE,
                stdout=DEVNULL,
                stderr=DEVNULL,
                process_group=0,
            )
            try:
                self.process = subprocess.Popen(
                    command,
                    cwd=folder,
                    stdin=PIPE,
                    stdout=PIPE,
                    stderr=PIPE,
                    process_group=self._watchdog.pid,
                )
            except BaseException:
                self._watchdog.communicate()
                raise

        def kill(self) -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._watchdog.pid, signal.SIGKILL)
            self._watchdog.communicate()
            self.process.kill()  # In case it has left the group.
            self.process.wait()

else:
    import ctypes
    from ctypes import wintypes

    _EXTENDED_LIMITS = 9
    _KILL_ON_JOB_CLOSE = 0x2000
    _SET_QUOTA_TERMINATE_AND_RESUME = 0x0901
    _CREATE_SUSPENDED = 0x4
    _NO_CONSOLE = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP

    def max_children() -> int:
        """Return how many children fit in the C runtime's 8,192 open files, with room to spare."""
        return 1024

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("priorities", wintypes.DWORD * 2),
            ("io", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    _kernel = ctypes.WinDLL("kernel32")
    _ntdll = ctypes.WinDLL("ntdll")
    _kernel.CreateJobObjectW.restype = wintypes.HANDLE
    _kernel.OpenProcess.restype = wintypes.HANDLE

    class _Job:
        """A process in a job object, which Windows kills when our handle to it closes."""

        def __init__(self, command: Sequence[str], **options: Any) -> None:
            # It waits until it is in the job, so that nothing that it starts is left outside.
            flags = _NO_CONSOLE | _CREATE_SUSPENDED
            self.process: subprocess.Popen[bytes] = subprocess.Popen(
                command, stdin=PIPE, stdout=PIPE, stderr=PIPE, creationflags=flags, **options
            )
            self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
            limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
            _kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            child = wintypes.HANDLE(
                _kernel.OpenProcess(_SET_QUOTA_TERMINATE_AND_RESUME, False, self.process.pid)
            )
            _kernel.AssignProcessToJobObject(self._job, child)
            _ntdll.NtResumeProcess(child)
            _kernel.CloseHandle(child)

        def kill(self) -> None:
            _kernel.CloseHandle(self._job)
            # In case Windows did not let the child into the job object.
            with suppress(OSError):
                self.process.kill()

    class ManagedProcess(_Job):
        """A child with no console and no Ctrl-C."""

        def __init__(self) -> None:
            # This tells the real Python which venv it is in.
            variables = _VARIABLES | {"__PYVENV_LAUNCHER__": sys.executable}
            super().__init__(_COMMAND, env=os.environ | variables)

        def dump_traceback(self) -> None:
            """Do nothing, since Windows has no signal for this."""

    class ManagedProgram(_Job):
        """Any program, with three pipes, in a job object of its own."""

        def __init__(self, command: Sequence[str], folder: Path) -> None:
            super().__init__(command, cwd=folder)
