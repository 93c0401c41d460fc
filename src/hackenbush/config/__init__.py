"""Settings, what the app remembers, and where the user's files live."""

from pathlib import Path

from hackenbush.config import paths
from hackenbush.config.settings import ConfigError, GameSettings, Settings, UiSettings

__all__ = ["ConfigError", "GameSettings", "Settings", "UiSettings", "load_settings"]


def load_settings(flag: Path | None = None) -> Settings:
    """Read the file that `--config` names, else `$HACKENBUSH_CONFIG`, else the user's own."""
    path = paths.config_file(flag)
    if not paths.named_config(flag) and _is_missing(path):
        return Settings()
    # Imported here, so that a start without a file does not pay for the reader.
    from hackenbush.config.file import read_config

    return read_config(path)


def _is_missing(path: Path) -> bool:
    try:
        return not path.exists()
    except OSError:
        # Reading it will say what is wrong.
        return False
