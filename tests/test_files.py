import pytest

from hackenbush import files
from hackenbush.files import write_atomically
from tests.support.command import windows_only


def test_a_file_is_utf8_with_the_same_line_ends_on_every_system(tmp_path):
    write_atomically(tmp_path / "a", "○\n●\n")
    assert (tmp_path / "a").read_bytes() == "○\n●\n".encode()


@windows_only
def test_a_write_waits_for_a_reader_to_close_the_file(tmp_path, monkeypatch):
    write_atomically(file := tmp_path / "a", "old")
    with file.open() as reader:
        monkeypatch.setattr(files, "sleep", lambda seconds: reader.close())
        write_atomically(file, "new")
        assert (reader.closed, file.read_text()) == (True, "new")


@windows_only
def test_a_file_that_stays_open_is_left_as_it_was(tmp_path):
    write_atomically(file := tmp_path / "a", "old")
    with file.open(), pytest.raises(PermissionError):
        write_atomically(file, "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
