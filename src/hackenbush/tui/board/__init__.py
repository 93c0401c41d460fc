"""The board: how a position is drawn, and the widget that shows it."""
