"""A confined process, whatever its code tries."""

import json
import subprocess
import sys

from hackenbush.files import MEGABYTE

PROGRAM = """
import errno, json, os, socket, sys
from pathlib import Path
from hackenbush.files import write_atomically
from hackenbush.play.storage import delete_game
from hackenbush.web.confinement import Confinement

sys.addaudithook(Confinement(Path(), [Path("../lessons")], megabytes=1))
for statement in json.load(sys.stdin):
    try:
        exec(statement)
        print("done")
    except OSError as error:
        print(errno.errorcode[error.errno])
"""

OUTCOMES = {
    "Path('games').mkdir(); write_atomically(Path('games/one.json'), 'text')": "done",
    "Path('games/one.json').read_text(); os.listdir(); os.remove('games/one.json')": "done",
    "[file.read_text() for file in Path('../lessons').iterdir()]": "done",
    "import hackenbush.course.puzzles, wave": "done",
    "open('../ada2/progress.jsonl')": "EACCES",
    "open('games/../../ada2/progress.jsonl')": "EACCES",
    "open(os.path.abspath(b'../ada2/progress.jsonl'))": "EACCES",
    "os.listdir('..')": "EACCES",
    "os.remove('../ada2/progress.jsonl')": "EACCES",
    "os.mkdir('../new')": "EACCES",
    "open('mine', 'w').close(); os.replace('mine', '../mine')": "EACCES",
    "open('../lessons/one.toml', 'a')": "EACCES",
    "open(json.__file__, 'a')": "EACCES",
    "socket.socket()": "EACCES",
    f"Path('games/big').write_bytes(bytes({MEGABYTE})); open('games/more', 'w')": "ENOSPC",
    "delete_game(Path('games/big')); open('games/more', 'w')": "done",
    "open('progress.jsonl', 'a').close()": "done",
    "os.mkdir('many'); [open(f'many/{n}', 'w').close() for n in range(257)]": "ENOSPC",
}


def test_it_keeps_to_its_own_folder_and_its_room(tmp_path):
    for file in ("ada/preferences.json", "ada2/progress.jsonl", "lessons/one.toml"):
        (tmp_path / file).parent.mkdir()
        (tmp_path / file).touch()
    result = subprocess.run(
        [sys.executable, "-P", "-c", PROGRAM],
        input=json.dumps(list(OUTCOMES)),
        cwd=tmp_path / "ada",
        capture_output=True,
        text=True,
    )
    assert dict(zip(OUTCOMES, result.stdout.split(), strict=False)) == OUTCOMES, result.stderr
