"""Plays an installed hackenbush-tui in a real pseudo-terminal: play.py PROGRAM"""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios

# Flags, then keys to type, each with what must appear after it.
VISITS = [
    (["--position", "oo/x"], [("", "Eigenvalue"), (":b1\r", "Rematch")]),
    (["--resume"], [("", "wins as White"), ("a", "decided")]),
    (["--position", "house"], [("", "-1/8"), ("c", "Lessons"), ("\r", "Lesson 1 of")]),
    (["--lang", "zh"], [("", "特征值"), ("p", "只有一步能赢")]),
]


def visit(command: list[str], steps: list[tuple[str, str]]) -> None:
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    environment = os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "LANGUAGE": "en"}
    with subprocess.Popen(
        command, stdin=terminal, stdout=terminal, stderr=terminal, env=environment
    ) as app:
        # The last sign is the terminal being given back.
        for keys, text in [*steps, ("q", "\x1b[?1049l")]:
            os.write(screen, keys.encode())
            seen = b""
            while text.encode() not in seen:
                if not select.select([screen], [], [], 60)[0]:
                    app.kill()
                    sys.exit(f"{command}: no {text!r} after {keys!r}: {seen[-2000:]!r}")
                seen += os.read(screen, 1 << 16)
    if app.returncode:
        sys.exit(f"{command} ended with status {app.returncode}")


for flags, steps in VISITS:
    visit([sys.argv[1], *flags], steps)
print(f"Played {sys.argv[1]}")
