"""Where the user's files live. Asking creates nothing."""

import os
from pathlib import Path

import platformdirs

_APP = "hackenbush"

_data_folder: Path | None = None


def config_folder() -> Path:
    return platformdirs.user_config_path(_APP, appauthor=False)


def data_folder() -> Path:
    return _data_folder or platformdirs.user_data_path(_APP, appauthor=False)


def set_data_folder(folder: Path) -> None:
    """Keep this process's games, progress and preferences in `folder`."""
    global _data_folder
    _data_folder = folder


def plugin_folder() -> Path:
    return config_folder() / "plugins"


def lessons_folder() -> Path:
    return config_folder() / "lessons"


def games_folder() -> Path:
    return data_folder() / "games"


def bookmarks_folder() -> Path:
    return data_folder() / "bookmarks"


def named_config(flag: Path | None) -> Path | None:
    """Return the file that the user named, if any. Unlike the usual one, it has to exist."""
    named = flag or os.environ.get("HACKENBUSH_CONFIG")
    return Path(os.path.expanduser(named)) if named else None  # noqa: PTH111 (it never raises)


def config_file(flag: Path | None) -> Path:
    return named_config(flag) or config_folder() / "config.toml"


def progress_file() -> Path:
    return data_folder() / "progress.jsonl"
