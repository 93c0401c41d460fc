"""Moved."""

from hackenbush.drawing.labels import MoveLabel as Label

__all__ = ["Label"]
