"""Saving a match after every change."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from hackenbush.match.match import Event, Match
from hackenbush.match.setup import Setup
from hackenbush.rules import Player

if TYPE_CHECKING:
    from hackenbush.match.shelf import Slot


class Autosave:
    """A listener. Nothing is written before the first move, nor for merely looking at a game."""

    def __init__(
        self,
        match: Match,
        setup: Setup,
        folder: Path,
        seed: int | None,
        on_failure: Callable[[OSError], None],
    ) -> None:
        self._match = match
        self._title, self._source = setup.title, setup.source
        self._folder = folder
        self._seed = seed
        self._on_failure = on_failure
        self._slot: Slot | None = None
        game = match.game.copy()
        game.go_to(len(game.moves))
        self._finished = game.winner is not None

    def __call__(self, event: Event) -> None:
        if event not in (Event.MOVED, Event.JUMPED, Event.RESEATED):
            return
        from hackenbush.match.shelf import Slot
        from hackenbush.notation.saved import SavedGame

        match = self._match
        if event is Event.MOVED:
            if self._finished:
                # A finished game is a record. Playing on from the middle of it is another game.
                self._slot = self._source = None
            self._slot = self._slot or Slot(self._folder, self._source)
            self._finished = match.game.winner is not None
        elif self._finished:
            return
        elif event is Event.RESEATED and match.game.moves:
            self._slot = self._slot or Slot(self._folder, self._source)
        if self._slot:
            white, black = map(match.name, Player)
            try:
                self._slot.write(SavedGame(match.game, white, black, self._title, self._seed))
            except OSError as error:
                self._on_failure(error)
