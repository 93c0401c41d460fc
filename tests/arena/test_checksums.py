import os
from dataclasses import replace
from pathlib import Path
from time import time

import pytest

from hackenbush.arena.checksums import (
    MAX_DATA_FILES,
    DataFiles,
    DataWatch,
    code_checksum,
)
from hackenbush.plugins.catalog import Plugin
from hackenbush.plugins.discovery import plugins_at
from tests.support.engines import write_engine

pytestmark = pytest.mark.usefixtures("desk")


def test_a_file_that_cannot_be_read_has_no_checksum(desk):
    for name in ("gone.py", "gone.engine.toml"):
        assert code_checksum(*plugins_at(desk / name)) is None


def write(folder, *names, text="1"):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def files_of(path, options=None):
    (plugin,) = plugins_at(path)
    return DataFiles(plugin, options or {}, Path("learned").absolute())


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("open(Path(__file__).with_name('weights.bin'))", ["weights.bin"]),
        ("open(f'{HERE}/weights.bin')", ["weights.bin"]),
        ("open(Path(__file__).with_suffix('.npz'))", ["mine.npz", "other.npz"]),
        ("np.load(HERE / f'{name}.npz')", ["mine.npz", "other.npz"]),
        ("np.load(HERE / ('%s.npz' % name))", ["mine.npz", "other.npz"]),
        ("open(HERE / (prefix + 'ts.bin'))", ["weights.bin"]),
        ("open(f'{name}.txt')", ["./book.txt"]),
        ("open('missing.bin')", []),
        ("load(f'{HERE}/nets/a/{name}')", ["nets/a/deep.pt"]),
        ("HERE.glob('*.npz')", ["mine.npz", "other.npz"]),
        ("HERE / 'nets' / name", ["nets/a/deep.pt"]),
        ("open('book.txt')", ["./book.txt"]),
        ("import helper", ["helper.py"]),
        ("print('games', '.json', '.', '..', '/', '~')", []),
    ],
)
def test_a_plugin_in_a_shared_folder_has_only_the_files_that_it_names(code, expected, desk):
    write(desk / "class", "weights.bin", "mine.npz", "other.npz", "nets/a/deep.pt", "helper.py")
    write(desk, "book.txt", "games/0001-a-vs-b.json", "0001-a-vs-b.json")
    (desk / "class/mine.py").write_text(code)
    assert sorted(files_of(desk / "class/mine.py").find()) == expected


def test_an_option_may_name_a_file_anywhere(desk):
    write(desk.parent, "elsewhere/net.bin")
    write(desk, "mine.py", "learned/table.json")
    net = desk.parent / "elsewhere/net.bin"
    options = {"nets": [str(net)], "depth": 3, "style": "w" * 5000, "empty": ""}
    found = files_of(desk / "mine.py", options).find()
    assert list(found) == [net.as_posix(), "data_dir/table.json"]


def test_an_engine_has_its_whole_folder_unless_that_is_shared(desk):
    file = write_engine(desk / "ada", "ada")
    file.write_text(file.read_text().replace('"]', '", "--book=book.txt"]'))
    write(desk / "ada", "book.txt", "data/net.bin", ".git/index", "target/CACHEDIR.TAG")
    assert sorted(files_of(file).find()) == ["book.txt", "data/net.bin"]
    write_engine(desk / "ada", "bob")
    assert sorted(files_of(file).find()) == ["book.txt"]


def test_a_package_has_its_whole_folder_whether_or_not_it_is_installed(desk):
    write(desk / "project", "mine/__init__.py", "mine/net.bin", "mine/__pycache__/a.pyc")
    source = Plugin("mine", target="mine", package="mine", project=desk / "project")
    installed = replace(source, project=None, site=desk / "project")
    assert list(DataFiles(source, {}, desk / "none").find()) == ["mine/net.bin"]
    found = DataFiles(installed, {}, desk / "none").find()
    assert list(found) == ["__init__.py", "net.bin"]


@pytest.fixture
def watch(desk):
    """Starts to watch an engine's files, as each run of a contest does."""
    file = write_engine(desk / "ada", "ada")
    write(desk, "ada/net.bin", "ada/book.txt", "ada/log.txt")

    def start(no_learning=False, began=None):
        return DataWatch(files_of(file), began or time() + 60, no_learning=no_learning)

    return start


def test_a_file_may_change_or_go_or_appear(watch, desk):
    record = watch().record()
    assert dict(watch().changes_since(record)) == {}
    write(desk, "ada/net.bin", "learned/table.json", text="2")
    (desk / "ada/book.txt").unlink()
    assert dict(watch().changes_since(record)) == {
        "book.txt": "is gone",
        "net.bin": "has changed",
        "data_dir/table.json": "is new",
    }


def test_what_an_entrant_writes_during_the_contest_may_go_on_changing(watch, desk):
    running = watch()
    early = running.record()
    write(desk, "ada/log.txt", "learned/game-1", text="more")
    running.look()
    record = early.merged_with(running.record())
    write(desk, "ada/log.txt", "learned/game-2", "ada/net.bin", text="after")
    assert dict(watch().changes_since(record)) == {"net.bin": "has changed"}


def test_a_file_that_is_written_as_the_entrant_loads_is_its_own(watch, desk):
    for name in ("net.bin", "book.txt"):
        os.utime(desk / "ada" / name, (1000, 1000))
    assert sorted(watch(began=2000).record().files) == ["book.txt", "net.bin"]


def test_with_no_learning_nothing_in_the_data_dir_is_excused(watch, desk):
    write(desk, "learned/table.json")
    running = watch(no_learning=True)
    write(desk, "ada/log.txt", "learned/table.json", "learned/more.json", text="trained")
    assert dict(watch(no_learning=True).changes_since(running.record())) == {
        "data_dir/table.json": "has changed",
        "data_dir/more.json": "is new",
    }


def test_a_crowded_data_dir_does_not_hide_the_weights(desk):
    write(desk, "weights.bin", *(f"learned/game-{number}" for number in range(MAX_DATA_FILES)))
    write(desk, "mine.py", text="open('weights.bin')")
    assert "weights.bin" in files_of(desk / "mine.py").find()


def test_only_so_many_files_are_watched(watch, desk):
    assert not watch().is_partial
    write(desk, *(f"ada/shard-{number}" for number in range(MAX_DATA_FILES)))
    crowded = watch()
    assert (crowded.is_partial, len(crowded.record().files)) == (True, MAX_DATA_FILES)
