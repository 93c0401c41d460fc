"""Exact game values: dyadic numbers, nimbers, canonical forms, their names and weights."""

from hackenbush.values.value import (
    MAX_TEXT_LENGTH,
    Value,
    approximate,
    as_value,
    brief,
    has_weight,
    is_number,
    is_too_long,
    number,
    number_part,
    pretty,
    text_pieces,
    weight_of,
)

__all__ = [
    "MAX_TEXT_LENGTH",
    "Value",
    "approximate",
    "as_value",
    "brief",
    "has_weight",
    "is_number",
    "is_too_long",
    "number",
    "number_part",
    "pretty",
    "text_pieces",
    "weight_of",
]
