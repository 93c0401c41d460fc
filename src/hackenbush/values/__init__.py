"""Exact game values: dyadic numbers, nimbers, canonical forms, and how they print."""

from hackenbush.values.deadline import OutOfTimeError
from hackenbush.values.value import (
    TooLongError,
    Value,
    approximate,
    as_fraction,
    brief,
    full_text,
    nimber,
    number,
    number_part,
)

__all__ = [
    "OutOfTimeError",
    "TooLongError",
    "Value",
    "approximate",
    "as_fraction",
    "brief",
    "full_text",
    "nimber",
    "number",
    "number_part",
]
