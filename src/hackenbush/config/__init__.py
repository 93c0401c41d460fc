"""Settings, opponents, and where files live."""

from hackenbush.config.checks import ConfigError
from hackenbush.config.loading import load_settings
from hackenbush.config.settings import GameSettings, Settings, UiSettings

__all__ = ["ConfigError", "GameSettings", "Settings", "UiSettings", "load_settings"]
