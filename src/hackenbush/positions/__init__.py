"""Built-in positions and seeded generators."""

from hackenbush.positions.built_in import BUILT_IN, CLASSIC, BuiltIn
from hackenbush.positions.fair import fair_position
from hackenbush.positions.seeded import GeneratorError, random_position
from hackenbush.rules import KINDS

__all__ = [
    "BUILT_IN",
    "CLASSIC",
    "KINDS",
    "BuiltIn",
    "GeneratorError",
    "fair_position",
    "random_position",
]
