"""Taking this computer's folders out of a contest's page, since that may be published."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from hackenbush.arena.terms import numbered
from hackenbush.plugins import BotConfig
from hackenbush.plugins.entrants import split_entrant

_PATH_START = r"""(?<![^\s"'(=])"""
# All but the last two parts of a path that leads out of the current folder.
_LEADING_FOLDERS = re.compile(
    _PATH_START + r"(\w:|~|\.\.)?([/\\]+[^/\\\s]+)+(?=([/\\]+[^/\\\s]+){2})"
)


def path_shortener(bots: Iterable[BotConfig]) -> Callable[[str], str]:
    """Return `shorten_paths` for a contest, in which the paths of its entrants are known.

    Those are found even if they have spaces, and are numbered if they would look alike.
    """
    typed = dict.fromkeys(split_entrant(bot.name)[0] for bot in bots if bot.info)
    if not typed:
        return shorten_paths
    short = dict(zip(typed, numbered(map(_short_path, typed)), strict=True))
    longest_first = "|".join(map(re.escape, sorted(typed, key=len, reverse=True)))
    pattern = re.compile(rf"{_PATH_START}(?:{longest_first})(?![\w/\\])")

    def shorten(text: str) -> str:
        return shorten_paths(pattern.sub(lambda found: short[found[0]], text))

    return shorten


def shorten_paths(text: str) -> str:
    """Shorten whatever looks like a path in a text, unless it is relative and leads downwards."""
    for folder, short in _own_folders():
        pattern = _PATH_START + re.escape(f"{folder}{os.sep}")
        text = short.join(re.split(pattern, text))
    return _LEADING_FOLDERS.sub("…", text)


def _short_path(text: str) -> str:
    path = Path(text)
    for folder, short in _own_folders():
        if path.is_relative_to(folder):
            path = Path(short, path.relative_to(folder))
            text = str(path)
    if len(path.parts) > 3 and (path.anchor or path.parts[0] in ("~", "..")):
        return str(Path("…", *path.parts[-2:]))
    return text


def _own_folders() -> list[tuple[Path, str]]:
    """Return the current folder and the home folder, each with what stands for it."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (it never raises)
    folders = (Path.cwd(), ""), (home, f"~{os.sep}")
    return [(folder, short) for folder, short in folders if folder.name]
