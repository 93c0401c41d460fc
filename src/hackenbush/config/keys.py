"""The old place of `DEFAULT_KEYS`."""

from hackenbush.config.settings import DEFAULT_KEYS

__all__ = ["DEFAULT_KEYS"]
