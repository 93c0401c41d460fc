"""The program that runs one visitor's app. The server starts it in that visitor's folder."""

import asyncio
import gc
import os
import pickle
import sys
from pathlib import Path

from hackenbush.config import Settings, paths
from hackenbush.config.preferences import opening_game, with_remembered_sides, with_remembered_ui
from hackenbush.course.bookmark_store import BookmarkStore, take_game
from hackenbush.messages import HackenbushError
from hackenbush.play import MatchSetup
from hackenbush.plugins.catalog import Catalog, strategy_named
from hackenbush.tui.guest import GuestApp
from hackenbush.web.confinement import Confinement
from hackenbush.web.limits import Limits


def main() -> None:
    settings, catalog, limits, touch = pickle.load(sys.stdin.buffer)
    # The server waits for this line. On Windows, the process that it started may be a launcher.
    print(os.getpid(), flush=True)
    sys.exit(asyncio.run(_run(settings, catalog, limits, touch)))


async def _run(settings: Settings, catalog: Catalog, limits: Limits, touch: bool) -> int | None:
    # The folder is relative, so that no screen or error can show where it lies on the server.
    paths.set_data_folder(Path())
    warnings: list[HackenbushError] = []
    screens = BookmarkStore().last_screens(warnings.append) or []
    setup, screens = take_game(screens, warnings.append)
    setup = setup or _usual_game(settings, catalog)
    app = GuestApp(with_remembered_ui(settings), setup, catalog, screens=screens, warnings=warnings)
    app.touch = touch
    app.when_painted = gc.freeze
    # Not sooner, since the event loop needs a pair of sockets.
    sys.addaudithook(Confinement(Path(), [paths.lessons_folder()], limits.disk_megabytes))
    await app.run_async()
    return app.return_code


def _usual_game(settings: Settings, catalog: Catalog) -> MatchSetup:
    def is_installed(name: str) -> bool:
        strategy = settings.roster.preset(name).strategy
        return bool(strategy_named(strategy, catalog.strategies.values()))

    return opening_game(with_remembered_sides(settings, is_installed))


if __name__ == "__main__":
    main()
