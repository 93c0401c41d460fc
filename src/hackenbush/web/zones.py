"""A visitor's time zone. Their app gets it as `TZ`, so that all its dates and times are local."""

import sys
import zoneinfo
from functools import cache
from pathlib import Path

# From UTC-12 to UTC+14.
_MINUTES_EAST = {str(minutes): minutes for minutes in range(-12 * 60, 14 * 60 + 1)}


def zone_variables(name: str, minutes_east: str) -> dict[str, str]:
    """Return the environment for the zone that a browser names, and for its offset just now.

    The name brings the rules of summer time, but Windows reads no file of a zone, and small
    containers have none. If the offset is of no use either, the server's own zone stays.
    """
    file = _zone_files().get(name)
    if file and sys.platform != "win32":
        return {"TZ": f":{file}"}
    if minutes_east not in _MINUTES_EAST:
        return {}
    offset = _MINUTES_EAST[minutes_east]
    hours, minutes = divmod(abs(offset), 60)
    # POSIX and Windows both count westwards.
    return {"TZ": f"UTC{'-' if offset > 0 else '+'}{hours:02}:{minutes:02}"}


@cache
def _zone_files() -> dict[str, Path]:
    names = zoneinfo.available_timezones()
    files = [(name, Path(folder, name)) for folder in zoneinfo.TZPATH for name in names]
    return {name: file for name, file in files if file.is_file()}
