"""The old place of `settings_from`."""

from hackenbush.config.file import settings_from

__all__ = ["settings_from"]
