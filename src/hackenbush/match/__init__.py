"""A game in progress: who sits where, asking for moves, and keeping it on disk."""

from hackenbush.match.match import Event, Match, Seats
from hackenbush.match.setup import Setup

__all__ = ["Event", "Match", "Seats", "Setup"]
