import os
import subprocess
import sys
from contextlib import closing
from itertools import repeat
from operator import call

import pytest

from hackenbush import NotationError, parse
from hackenbush.processes.pool import map_in_order
from tests.support.workers import is_running, wait_for


def test_results_keep_their_order_when_a_later_task_ends_first(tmp_path):
    waits = "import os, sys, time\nwhile not os.path.exists(sys.argv[1]): time.sleep(0.01)\nexit(1)"
    creates = "import sys; open(sys.argv[1], 'w'); exit(3)"
    scripts = [waits, "exit(2)", creates]
    commands = [[sys.executable, "-c", script, str(tmp_path / "flag")] for script in scripts]
    assert list(map_in_order(subprocess.call, commands, jobs=2)) == [1, 2, 3]


def test_stopping_early_kills_the_children():
    with closing(map_in_order(call, repeat(os.getpid), jobs=1)) as results:
        pid = next(results)
        assert pid != os.getpid()
        assert is_running(pid)
    wait_for(lambda: not is_running(pid))


def test_an_error_in_a_child_is_raised():
    with pytest.raises(NotationError):
        list(map_in_order(parse, ["ox", "o("], jobs=1))
