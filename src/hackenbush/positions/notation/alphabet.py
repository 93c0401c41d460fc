"""Moved to `rules/alphabet.py`."""

from hackenbush.rules.alphabet import STONES as STONES
