"""The old place of `is_seconds`."""

from hackenbush.config.settings import is_seconds

__all__ = ["is_seconds"]
