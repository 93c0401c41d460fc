"""Who is on the server: letting a browser in or refusing it, and watching what all of them use."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from aiohttp import web

from hackenbush.config import Settings
from hackenbush.messages import Phrase
from hackenbush.plugins.catalog import Catalog
from hackenbush.tasks import log_exceptions
from hackenbush.web.limits import Allowance, Limits
from hackenbush.web.meter import OUT_OF_TIME, POLL_SECONDS, measure_processes
from hackenbush.web.visit import Visit, log

# What a start costs. A visit may be over before it is first measured.
_START_SECONDS = 0.5


class Visitors:
    """The visits that are going on, at most one for each browser.

    Each browser has a folder in `folder`. Its name is a hash of the browser's cookie, so that the
    cookie cannot name a file, and the name does not give the cookie away.
    """

    def __init__(self, folder: Path, settings: Settings, catalog: Catalog, limits: Limits) -> None:
        self.settings = settings
        self._folder = folder
        self._catalog = catalog
        self._limits = limits
        self._visits: dict[Path, Visit] = {}
        self._allowances: dict[Path, Allowance] = {}

    async def serve(
        self, socket: web.WebSocketResponse, cookie: str, language: str, size: tuple[int, int]
    ) -> Phrase:
        """Run a browser's visit, and return the sentence that ends or refuses it."""
        folder = self._folder / sha256(ascii(cookie).encode()).hexdigest()[:32]
        while earlier := self._visits.get(folder):
            earlier.end(Phrase("The game has moved to another tab."))
            await earlier.finished.wait()
        if refusal := self._refusal(folder):
            return refusal
        allowance = self._allowances.setdefault(folder, Allowance(self._limits))
        allowance.spend(_START_SECONDS)
        settings = replace(self.settings, ui=replace(self.settings.ui, language=language))
        visit = Visit(socket, folder, settings, self._catalog, self._limits, allowance)
        self._visits[folder] = visit
        try:
            return await visit.serve(*size)
        finally:
            del self._visits[folder]
            with suppress(OSError):  # It goes only if the visitor saved nothing.
                folder.rmdir()
            visit.finished.set()

    async def watch(self) -> None:
        """Hold every visit to its limits, for as long as the server runs."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            usages = {}
            with log_exceptions():
                usages = await asyncio.to_thread(measure_processes) if self._visits else {}
            for visit in self._visits.values():
                if visit.pid in usages:
                    with log_exceptions():
                        visit.enforce_limits(usages[visit.pid])
            for folder in self._allowances.keys() - self._visits.keys():
                if self._allowances[folder].is_full:
                    del self._allowances[folder]

    def end_all(self) -> None:
        for visit in self._visits.values():
            visit.end(Phrase("The server has stopped. Your games and your record are kept."))

    def _refusal(self, folder: Path) -> Phrase | None:
        limits = self._limits
        if len(self._visits) >= limits.visitors:
            return Phrase(
                "Sorry, all {count} places are taken. Please try again in a little while.",
                count=limits.visitors,
            )
        if folder in self._allowances and self._allowances[folder].is_overdrawn:
            return OUT_OF_TIME
        if not folder.exists() and len(list(self._folder.glob("*"))) >= limits.browsers:
            log(f"A new visitor was refused. To make room, delete folders in {self._folder}.")
            return Phrase("Sorry, the server has no room for new visitors.")
        return None
