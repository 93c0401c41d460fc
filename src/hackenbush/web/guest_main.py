"""The program that runs one visitor's app. The server starts it in that visitor's folder."""

import asyncio
import gc
import os
import pickle
import sys
from collections.abc import Sequence
from pathlib import Path

from hackenbush.config import Settings, paths
from hackenbush.config.preferences import (
    opening_game,
    waiting_game,
    with_remembered_sides,
    with_remembered_ui,
)
from hackenbush.course.bookmark_store import BookmarkStore, OnError, take_game
from hackenbush.course.bookmarks import Bookmark, GameBookmark
from hackenbush.messages import HackenbushError
from hackenbush.plugins.catalog import Catalog, strategy_named
from hackenbush.tui.guest import GuestApp
from hackenbush.tui.links import bookmark_link, read_link
from hackenbush.web.confinement import Confinement
from hackenbush.web.limits import Limits


def main() -> None:
    arguments = pickle.load(sys.stdin.buffer)
    # The server waits for this line. On Windows, the process that it started may be a launcher.
    print(os.getpid(), flush=True)
    sys.exit(asyncio.run(_run(*arguments)))


async def _run(
    settings: Settings, catalog: Catalog, limits: Limits, touch: bool, link: str, is_seen: bool
) -> int | None:
    # The folder is relative, so that no screen or error can show where it lies on the server.
    paths.set_data_folder(Path())
    # Not sooner, since the event loop needs a pair of sockets.
    sys.addaudithook(Confinement(Path(), [paths.lessons_folder()], limits.disk_megabytes))
    warnings: list[HackenbushError] = []
    usual = _with_usual_sides(settings, catalog)
    if is_seen:
        screens = _first_screens(link, usual, warnings.append)
        setup, screens = take_game(screens, warnings.append)
    else:
        setup, screens = waiting_game(usual), [read_link(link, usual)]
    setup = setup or opening_game(usual)
    app = GuestApp(with_remembered_ui(settings), setup, catalog, screens=screens, warnings=warnings)
    app.is_seen = is_seen
    app.touch = touch
    app.when_painted = gc.freeze
    await app.run_async()
    return app.return_code


def _first_screens(link: str, settings: Settings, on_error: OnError) -> Sequence[Bookmark]:
    """Return the screen of the link, above the visitor's game, or else those that were open."""
    store = BookmarkStore()
    last = store.last_screens(on_error) or []
    if not link:
        return last
    try:
        linked = read_link(link, settings)
    except HackenbushError as error:
        on_error(error)
        return last
    if isinstance(linked, GameBookmark):
        return [linked]
    unfinished = store.find(linked)
    if bookmark_link(unfinished) == bookmark_link(linked):
        linked = unfinished
    return [*(game for game in last[:1] if isinstance(game, GameBookmark)), linked]


def _with_usual_sides(settings: Settings, catalog: Catalog) -> Settings:
    def is_installed(name: str) -> bool:
        strategy = settings.roster.preset(name).strategy
        return bool(strategy_named(strategy, catalog.strategies.values()))

    return with_remembered_sides(settings, is_installed)


if __name__ == "__main__":
    main()
