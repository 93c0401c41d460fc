"""Visits: letting a browser in, running its app, and passing messages between the two."""

import asyncio
import json
import pickle
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from math import inf
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from aiohttp import WSMsgType, web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from hackenbush.config import Settings
from hackenbush.i18n import set_language, translate
from hackenbush.messages import Phrase, phrase_of, sanitize
from hackenbush.plugins.catalog import Catalog
from hackenbush.solver.search_tables import TABLE_ENTRIES_VARIABLE
from hackenbush.tasks import log_exceptions, start_task
from hackenbush.web.limits import Allowance, Limits
from hackenbush.web.meter import (
    OUT_OF_TIME,
    POLL_SECONDS,
    LimitError,
    Meter,
    Usage,
    measure_processes,
)
from hackenbush.web.relay import Relay

_COMMAND = [sys.executable, "-P", "-m", "hackenbush.web.guest_main"]
# Each spares a visitor a few MB: one heap for all threads, and no columns in tracebacks.
_LESS_MEMORY = {"MALLOC_ARENA_MAX": "1", "PYTHONNODEBUGRANGES": "1"}
# The escape key in a form that Textual need not wait on, and cannot join to the next key.
_ESCAPE = b"\x1b[27u"
_EXIT_SECONDS = 3
_STUCK_SECONDS = 30
_SECONDS_BETWEEN_WARNINGS = 60
# What a start costs. A visit may be over before it is first measured.
_START_SECONDS = 0.5
# Long enough for a friend, who calls once a second, to get the game.
_UNSEEN_SECONDS = 8

_BROKEN = Phrase("Sorry, the app has stopped. Your games and your record are kept.")


def translate_to(language: str, phrase: Phrase) -> str:
    set_language(language)
    return translate(phrase)


def log(text: str) -> None:
    """Tell the server's owner."""
    print(sanitize(text, lines=True), file=sys.stderr, flush=True)


async def _discard(output: bytes | str) -> None:
    pass


class Page(NamedTuple):
    """A page that has connected, with what it says of its browser."""

    socket: web.WebSocketResponse | None
    """None for an app that nobody sees, which only hands a friend the game of its `link`."""
    language: str
    link: str
    width: int = 80
    height: int = 24
    zone: Mapping[str, str] = {}
    """The variables that set the time zone."""
    touch: bool = False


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
        self._relay = Relay(folder, self._tell, self._wake)
        self._visits: dict[Path, Visit] = {}
        self._allowances: dict[Path, Allowance] = {}

    async def serve(self, cookie: str, page: Page) -> Phrase:
        """Run a browser's visit, and return the sentence that ends or refuses it."""
        folder = self._folder / sha256(ascii(cookie).encode()).hexdigest()[:32]
        while folder in self._visits:
            earlier = self._visits[folder]
            earlier.end(Phrase("The game has moved to another tab."))
            await earlier.finished.wait()
        return await self._visit(folder, page)

    async def _visit(self, folder: Path, page: Page) -> Phrase:
        refusal = self._refusal(folder)
        if refusal:
            return refusal
        allowance = self._allowances.setdefault(folder, Allowance(self._limits))
        allowance.spend(_START_SECONDS)
        settings = replace(self.settings, ui=replace(self.settings.ui, language=page.language))
        visit = Visit(page, folder, settings, self._catalog, self._limits, allowance, self._relay)
        self._visits[folder] = visit
        try:
            return await visit.serve()
        finally:
            del self._visits[folder]
            self._relay.drop(folder)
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

    def _tell(self, folder: Path, message: dict[str, object]) -> bool:
        visit = self._visits.get(folder)
        return visit is not None and visit.tell_app("relay", message=message)

    def _wake(self, folder: Path, code: str) -> None:
        async def visit_unseen() -> None:
            if folder not in self._visits and folder.is_dir():
                await self._visit(folder, Page(None, "en", f"friend={code}"))

        start_task(visit_unseen())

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


class Visit(AppService):
    """Runs a guest's app in `folder`, for `page`."""

    _process: Process
    _task: asyncio.Task[None]

    def __init__(
        self,
        page: Page,
        folder: Path,
        settings: Settings,
        catalog: Catalog,
        limits: Limits,
        allowance: Allowance,
        relay: Relay,
    ) -> None:
        # A response is a mapping, which older releases of aiohttp count as false when it is empty.
        is_seen = page.socket is not None
        super().__init__(
            "",
            write_bytes=_discard if page.socket is None else page.socket.send_bytes,
            write_str=_discard if page.socket is None else page.socket.send_str,
            close=self._close_input,
            download_manager=DownloadManager(),
        )
        self.pid: int | None = None
        self.finished = asyncio.Event()
        self._page = page
        self._folder = folder
        self._arguments = (settings, catalog, limits, page.touch, page.link, is_seen)
        self._limits = limits
        self._relay = relay
        self._meter = Meter(limits, allowance)
        self._ended: asyncio.Future[Phrase] = asyncio.get_running_loop().create_future()
        self._active_at = monotonic()
        self._warned_at: dict[str, float] = {}

    async def serve(self) -> Phrase:
        """Run the app until either side ends, and return the sentence for the page to show."""
        try:
            await self.start(*self._clamped(self._page.width, self._page.height))
        except OSError as error:
            log(f"A visitor's app could not start: {error}")
            return _BROKEN
        listening = start_task(self._listen())
        try:
            ends = (listening, self._task, self._ended)
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        finally:
            listening.cancel()
            await self.stop()
        if self._ended.done():
            return self._ended.result()
        has_quit = self._process.returncode == 0
        return Phrase("Your games and your record are kept.") if has_quit else _BROKEN

    def end(self, reason: Phrase) -> None:
        if not self._ended.done():
            self._ended.set_result(reason)

    def tell_app(self, kind: str, **facts: object) -> bool:
        """Send a message to the app's driver, in `tui/guest.py`. False if it is not running."""
        if self.pid is None or self.stdin.is_closing():
            return False
        message = json.dumps({"type": kind, **facts})
        self.stdin.write(self.encode_packet(b"M", message.encode()))
        return True

    def enforce_limits(self, usages: list[Usage]) -> None:
        """Act on what the app and its workers have used."""
        if monotonic() - self._active_at > self._limits.idle_seconds:
            self.end(Phrase("You were away for a while, so your place was given up."))
        try:
            warning = self._meter.enforce(*usages)
        except LimitError as error:
            self.end(phrase_of(error))
            return
        if warning:
            warned_at = self._warned_at.get(warning.template, -inf)
            if monotonic() - warned_at > _SECONDS_BETWEEN_WARNINGS:
                self._warned_at[warning.template] = monotonic()
                log(f"A visitor was told: {warning}")
                self._warn(warning)

    async def stop(self) -> None:
        """End the app, by force if it is too busy. Its workers never outlive it."""
        await self._close_input()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._process.wait(), _EXIT_SECONDS)
        with suppress(ProcessLookupError):
            self._process.kill()
        # The task may be stuck on a page that has stopped reading. Then the rest is dropped.
        await asyncio.wait([self._task], timeout=_EXIT_SECONDS)
        self._task.cancel()
        await asyncio.wait([self._task])
        await self._process.communicate()

    async def on_data(self, payload: bytes) -> None:
        with suppress(ConnectionError):
            await super().on_data(payload)

    async def on_meta(self, data: bytes) -> None:
        match json.loads(data):
            case {"type": "log", "text": text}:
                log(text)
            case {"type": "page", "kind": kind, "content": content}:
                with suppress(ConnectionError):
                    await self.remote_write_str(json.dumps([kind, content]))
            # An app that the server is ending would tell the friend that its visitor has left.
            case {"type": "relay", "message": message}:
                if not self.stdin.is_closing():
                    self._relay.receive(self._folder, message)
            case _:
                await super().on_meta(data)

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        """Start the app in the visitor's folder, and without the shell that textual-serve uses."""
        self._folder.mkdir(parents=True, exist_ok=True)
        environment = self._build_environment(width, height) | _LESS_MEMORY
        environment.update(self._page.zone)
        environment.pop("NO_COLOR", None)
        environment[TABLE_ENTRIES_VARIABLE] = str(self._limits.table_entries)
        process = await asyncio.create_subprocess_exec(
            *_COMMAND,
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            cwd=self._folder,
            env=environment,
            # Ctrl-C in the server's terminal is for the server, which then says goodbye.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert process.stdin
        assert process.stdout
        self._process = process
        self._stdin = process.stdin
        self._stdin.write(pickle.dumps(self._arguments))
        async for line in process.stdout:
            if line.strip().isdigit():
                self.pid = int(line)
                break
        return process

    async def _listen(self) -> None:
        """Pass the page's messages on, until it closes or the app stops reading them."""
        if self._page.socket is None:
            await asyncio.sleep(_UNSEEN_SECONDS)
            return
        with suppress(TimeoutError):
            async for message in self._page.socket:
                if message.type is WSMsgType.TEXT:
                    with suppress(ValueError, RecursionError):
                        await asyncio.wait_for(self._pass_on(message.json()), _STUCK_SECONDS)

    async def _pass_on(self, message: object) -> None:
        most = self._limits.paste_characters
        match message:
            case ["stdin", str(text)] if len(text) > most:
                self._warn(Phrase("A visitor can paste up to {most} characters.", most=most))
            case ["stdin", str(text)] if text:  # To Textual, no text is the end of the input.
                self._active_at = monotonic()
                await self.send_bytes(_ESCAPE if text == "\x1b" else text.encode(errors="replace"))
            case ["resize", {"width": int(width), "height": int(height)}]:
                await self.set_terminal_size(*self._clamped(width, height))

    def _warn(self, phrase: Phrase) -> None:
        self.tell_app("warn", text=translate_to(self._page.language, phrase))

    def _clamped(self, width: int, height: int) -> tuple[int, int]:
        columns = max(1, min(width, self._limits.columns))
        lines = max(1, min(height, self._limits.lines))
        return columns, lines

    async def _close_input(self) -> None:
        """Let the app's process end. The socket stays open for the server's last sentence."""
        self.stdin.close()
