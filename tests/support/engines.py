"""Real engines for tests. They are small Python programs, so that they run on every system."""

import json
import sys
from textwrap import dedent, indent

FIRST_STONE = "say('move', mine[0])"


def write_engine(folder, name, go=FIRST_STONE, *, start="say('ready')", keys=""):
    """`start` and `go` answer those lines. The engine keeps all that it hears in heard.txt."""
    folder.mkdir(parents=True, exist_ok=True)
    program = f"""\
import os, sys, time

def say(*words):
    sys.stdout.buffer.write(" ".join(words).encode() + b"\\n")
    sys.stdout.buffer.flush()

for line in sys.stdin:
    with open("heard.txt", "a") as heard:
        heard.write(line)
    words = line.split()
    if words[0] == "hackenbush":
{indent(dedent(start), " " * 8)}
    elif words[0] == "position":
        stones = []
    elif words[0] == "go":
        mine = [name for name, *_, color in stones if color in (words[1], "neutral")]
{indent(dedent(go), " " * 8)}
    elif len(words) == 4:
        stones.append(words)
"""
    (folder / f"{name}.py").write_text(program, encoding="utf-8")
    command = json.dumps([sys.executable, "-I", "-S", f"{name}.py"])
    file = folder / f"{name}.engine.toml"
    file.write_text(f"command = {command}\n{keys}", encoding="utf-8")
    return file
