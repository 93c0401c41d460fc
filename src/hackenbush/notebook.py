"""Where a `Position` finds the function that draws it in a notebook.

Drawing is built on positions, so they cannot import it. The package's `__init__` runs before any
other file, and sets `draw`.
"""

from collections.abc import Callable
from typing import Any

draw: Callable[[Any], str | None]
