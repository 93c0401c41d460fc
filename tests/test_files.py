import errno
import os

import pytest

from hackenbush import files
from hackenbush.files import ContentError, decode, write_atomically
from tests.support.command import not_on_windows, windows_only

ROWS = "○●●\n●○\n"
EDGES = "0 1 white\n1 2 black\n"
LONG_ROWS = ["\n○●●○●\n" * 9, "白黑黑白" * 9, "○●●／●○／" * 9, "第一题\n" + ROWS * 9]
CHINESE = [*LONG_ROWS, "○●●", ROWS, "开局\n" + ROWS, "练习\nox\n", 'title = "一半"\n', EDGES]
WESTERN = ["Don’t\nox/x\n", "Bäume\nox/x\n", "Café", "# Größe\n", "“One” – ½\nox\n", EDGES]


@pytest.mark.parametrize(
    ("encoding", "texts"),
    [
        ("utf-8", CHINESE + WESTERN),
        ("utf-8-sig", CHINESE + WESTERN),
        ("utf-16", CHINESE + WESTERN),
        ("utf-32", CHINESE + WESTERN),
        ("utf-16-le", [ROWS, "开局\n" + ROWS, EDGES]),
        ("utf-16-be", [ROWS, "开局\n" + ROWS, EDGES]),
        ("gbk", [*CHINESE, "value(↑*)\nvalue(↓)\n"]),
        ("cp1252", WESTERN),
    ],
)
def test_text_is_read_as_its_editor_saved_it(encoding, texts):
    saved = [text.replace("\n", "\r\n").encode(encoding) for text in texts]
    assert [decode(data) for data in saved] == texts


@pytest.mark.parametrize(
    ("encoding", "word"), [("utf-8", "○●"), ("gbk", "○●"), ("gbk", "好棋"), ("cp1252", "Bäume")]
)
def test_one_word_at_the_end_of_a_long_plain_file_is_read_rightly(encoding, word):
    text = "0 1 white\n" * 30_000 + f'title = "{word}"\n'
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0", b"o\0x", b"\xff\xfeo", b"\x81\x8d"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(ContentError, match="Save it as UTF-8"):
        decode(data)


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_atomically(tmp_path / "a", "old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        write_atomically(tmp_path / "a", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@not_on_windows("Windows needs special rights for links, and has no such pipes")
def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    file = tmp_path / ("a" * 250)
    file.touch(mode=0o600)
    link = tmp_path / "link"
    link.symlink_to(file)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (file.read_text(), file.stat().st_mode & 0o777) == ("new", 0o600)


@not_on_windows("Windows needs special rights for links, and has no such pipes")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, "new")
    assert os.read(reader, 10) == b"new"
    os.close(reader)


def test_a_file_is_utf8_with_the_same_line_ends_on_every_system(tmp_path):
    write_atomically(tmp_path / "a", "○\n●\n")
    assert (tmp_path / "a").read_bytes() == "○\n●\n".encode()


@windows_only
def test_a_write_waits_for_a_reader_to_close_the_file(tmp_path, monkeypatch):
    file = tmp_path / "a"
    write_atomically(file, "old")
    with file.open() as reader:
        monkeypatch.setattr(files, "sleep", lambda seconds: reader.close())
        write_atomically(file, "new")
        assert (reader.closed, file.read_text()) == (True, "new")


@windows_only
def test_a_file_that_stays_open_is_left_as_it_was(tmp_path):
    file = tmp_path / "a"
    write_atomically(file, "old")
    with file.open(), pytest.raises(PermissionError):
        write_atomically(file, "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
