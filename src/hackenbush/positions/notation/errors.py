"""Moved to `lines.py`."""

from hackenbush.messages import NotationError as NotationError
from hackenbush.positions.notation.lines import cause_of as cause_of
