"""Moved."""

from hackenbush.drawing.picture import Picture

__all__ = ["Picture"]
