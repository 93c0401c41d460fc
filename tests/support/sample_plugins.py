"""Real plugins that misbehave. Each offers a strategy under its own name.

They expect a position in which both sides have stones, such as classic. Those that hang need
short limits: `--seconds`, and the environment variable HACKENBUSH_LOAD_SECONDS for an import.
"""

from textwrap import dedent, indent
from typing import NamedTuple


def plugin_source(name, choose="return turn.moves[0]", *, top="", body=""):
    """`top` runs at import, `body` goes in the class, and `choose` is that method's body."""
    return f"""\
import os, signal, sys, time
from dataclasses import dataclass

from hackenbush import Choice, Strategy, hookimpl, parse

{dedent(top)}

class Subject(Strategy):
    "A strategy under test."

    name = {name!r}

{indent(dedent(body), " " * 4)}

    def choose(self, turn):
{indent(dedent(choose), " " * 8)}

@hookimpl
def hackenbush_strategies():
    return [Subject]
"""


def write_plugin(folder, name, choose="return turn.moves[0]", **parts):
    return SamplePlugin(name, plugin_source(name, choose, **parts), ()).write(folder)


class SamplePlugin(NamedTuple):
    """A plugin's source, and the words that the app must say about it."""

    name: str
    source: str
    words: tuple[str, ...]
    """What the message must hold, besides the name."""

    def write(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        file = folder / f"{self.name}.py"
        file.write_text(self.source, encoding="utf-8")
        return file

    def __str__(self):
        return self.name


def _at_import(name, top, *words):
    return SamplePlugin(name, plugin_source(name, top=top), words)


def _in_choose(name, choose, *words):
    return SamplePlugin(name, plugin_source(name, choose), words)


AT_IMPORT = (
    _at_import("typo", "def broken(:", "SyntaxError", "typo.py, line 6"),
    _at_import("import_raises", "raise RuntimeError('no coffee')", "RuntimeError: no coffee"),
    _at_import("import_exits", "sys.exit(0)", "sys.exit"),
    _at_import("import_hangs", "time.sleep(600)", "being imported", "time limit"),
    _at_import("import_dies", "os._exit(7)", "exited with status 7"),
)

IN_CHOOSE = (
    _in_choose("raises", "return 1 / 0", "ZeroDivisionError", "raises.py, line 16"),
    _in_choose("exits", "sys.exit(0)", "sys.exit"),
    _in_choose("hangs", "time.sleep(600)", "no move", "time limit"),
    _in_choose("dies", "os._exit(0)", "exited with status 0"),
    _in_choose("killed", "os.kill(os.getpid(), getattr(signal, 'SIGKILL', 9))", "its process"),
    _in_choose("reads", "return turn.position.stone(input('Move? '))", "standard input"),
    _in_choose("returns_none", "return None", "returned None"),
    _in_choose("steals", "return turn.position.moves(turn.player.opponent)[0]", "opponent's stone"),
    _in_choose("strays", "return parse('o/' * 30 + 'x').stones[-1]", "not in this position"),
)

FAULTS = AT_IMPORT + IN_CHOOSE

MARKUP = "[bold]loud[/x] \x1b[31mred"
MARKUP_AS_TEXT = r"[bold]loud[/x] \x1b[31mred"

# These play on, and take the first stone that they can. Their words are in their comment.
HARMLESS = (
    _in_choose(
        "floods",
        """\
        if len(turn.history) < 2:
            print("chatter\\n" * 500_000)
            for _ in range(64):
                os.write(1, bytes(range(256)) * 256)
        return Choice(turn.moves[0], "done talking")
        """,
        "done talking",
    ),
    _in_choose(
        "listens",
        "return Choice(turn.moves[0], f'heard {sys.stdin.read()!r} and {os.read(0, 99)!r}')",
        "heard '' and b''",
    ),
    _in_choose("shouts", f"return Choice(turn.moves[0], {MARKUP!r})", MARKUP_AS_TEXT),
)

# All three at once, for the tests that start an app or a command.
NOISY = _in_choose(
    "noisy",
    f"""\
    print("chatter\\n" * 500_000)
    for _ in range(64):
        os.write(1, bytes(range(256)) * 256)
    return Choice(turn.moves[0], {MARKUP!r} + f" {{sys.stdin.read()!r}} {{os.read(0, 99)!r}}")
    """,
    f"{MARKUP_AS_TEXT} '' b''",
)

# It offers a strategy called greedy. The words are in the reason why it is left out of a contest.
NAME_TAKEN = SamplePlugin("impostor", plugin_source("greedy", "return None"), ("greedy", "taken"))

# It offers a strategy called MARKUP, which plays on.
NAME_IN_MARKUP = SamplePlugin("gaudy", plugin_source(MARKUP), (MARKUP_AS_TEXT,))

# The words are in the message for depth = "deep".
BAD_OPTION = SamplePlugin(
    "fussy",
    plugin_source("fussy", body="@dataclass(frozen=True)\nclass Options:\n    depth: int = 2"),
    ("depth", "int"),
)
