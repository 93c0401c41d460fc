"""Understanding a position: evaluations, advice, explanations and the review of a game."""

from collections.abc import Awaitable, Callable
from typing import Any

Solve = Callable[..., Awaitable[Any]]
"""Calls a function with some arguments in another process, as `BackgroundProcess.call` does."""
