"""Lesson files as a teacher would write them."""

from random import Random

from hackenbush.positions.notation import to_line
from tests.support import oracle

WEEK_ONE = '''\
title = "Week [b]one"

[[step]]
text = """
No board yet. A line that is wrapped
by its author is joined.

`ox = 1/2`
"""

[[step]]
task = "value"
position = "oxx"
answer = 0.25
hint = "Halve, and halve again."

[[step]]
task = "fair"

[[step]]
task = "winner"
position = "e"

[[step]]
task = "move"
position = "oxo/xo"
after = "Just so."
'''


def hard_position():
    """A position whose value and winner no test can wait for."""
    return to_line(oracle.mirrored_grid(Random(1), 45))
