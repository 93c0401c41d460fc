"""The times that an app shows, for what a browser says of its zone."""

import os
import subprocess
import sys

import pytest

from hackenbush.web.zones import zone_variables
from tests.support.command import not_on_windows

# Noon in UTC, on 15 January and 15 July 2026.
SHOW = "import time; print(*(time.strftime('%H:%M', time.localtime(t)) for t in {}))"
NOONS = (1768478400, 1784116800)


def noons(name, minutes_east):
    environment = os.environ | zone_variables(name, minutes_east)
    command = [sys.executable, "-S", "-c", SHOW.format(NOONS)]
    return subprocess.check_output(command, env=environment, text=True).split()


@not_on_windows("Windows reads no file of a zone")
def test_a_name_brings_summer_time():
    assert noons("Europe/Berlin", "60") == ["13:00", "14:00"]


@pytest.mark.parametrize(("east", "time"), [("345", "17:45"), ("-210", "08:30"), ("0", "12:00")])
def test_without_a_known_name_the_offset_counts(east, time):
    assert noons("Mars/Olympus", east) == [time, time]


@pytest.mark.parametrize("name", ["", "/etc/passwd", "../../etc/passwd", "Europe", "UTC\0"])
@pytest.mark.parametrize("east", ["", "841", "1e2", "9" * 30])
def test_nonsense_changes_nothing(name, east):
    assert zone_variables(name, east) == {}
