"""The old home of `figure_svg`."""

from hackenbush.drawing.export import figure_svg

__all__ = ["figure_svg"]
