"""Themes, the board's colours, and the ASCII filter."""
