"""Positions as arrays, for strategies that learn."""

from hackenbush.learning.encoding import FEATURES, Encoding, encode

__all__ = ["FEATURES", "Encoding", "encode"]
