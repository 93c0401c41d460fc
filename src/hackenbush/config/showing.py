"""The old place of `toml_value`."""

from hackenbush.toml_files import toml_value

__all__ = ["toml_value"]
