"""What every command's output meets in a real pipe: a reader that has gone, and an encoding."""

import csv
import io
import os

import pytest

from hackenbush.course.progress import Progress
from tests.support.command import spawn

pytestmark = pytest.mark.usefixtures("desk")


@pytest.mark.parametrize(
    ("words", "status"),
    [("solve ox --json", 141), ("draw house -o -", 141), ("solve --help", 141), ("--help", 1)],
)
def test_a_pipe_without_a_reader_ends_a_command_quietly(words, status):
    reader, writer = os.pipe()
    os.close(reader)
    with spawn(*words.split(), stdout=writer) as process:
        os.close(writer)
        assert (process.stderr.read(), process.wait()) == (b"", status)


def test_csv_keeps_a_name_that_the_systems_encoding_lacks(desk):
    Progress(desk / "张伟.jsonl", pytest.fail).finish_lesson("rules")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    data, _ = spawn("progress", "张伟.jsonl", "--csv", env=environment).communicate()
    (row,) = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert (row["name"], data.count(b"\n"), data.count(b"\r")) == ("张伟", 2, 0)
