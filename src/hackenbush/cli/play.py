"""Opening the app: from flags and settings to the game that it starts with."""

import gc
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hackenbush.cli import output
from hackenbush.cli.options import current_settings
from hackenbush.cli.position_args import PositionArgs
from hackenbush.config import Settings, paths
from hackenbush.config.opponents import refuse_if_unknown, seems_installed
from hackenbush.config.preferences import (
    opening_game,
    waiting_game,
    with_remembered_sides,
)
from hackenbush.messages import HackenbushError, sanitize
from hackenbush.play import MatchSetup
from hackenbush.plugins import BotConfig

if TYPE_CHECKING:
    from hackenbush.course.bookmarks import Bookmark
    from hackenbush.play.live import Session
    from hackenbush.tui.app import HackenbushApp


def play(
    position: PositionArgs,
    white: str | None,
    black: str | None,
    first: str | None,
    seed: int | None,
    resume: bool,
    rated: bool,
    load: Path | None,
) -> None:
    """Open the app as the root command's flags ask."""
    is_new_game = position.given or first is not None
    if [is_new_game, resume, load is not None].count(True) > 1:
        raise click.UsageError("Give only one of --resume, --load, and a position or --first.")
    if rated and (is_new_game or resume or load or white or black):
        raise click.UsageError("--rated chooses the position and the opponent, so give it alone.")
    flags = {"white": white, "black": black, "first": first}
    given = {name: sanitize(value.strip().lower()) for name, value in flags.items() if value}
    entrants = _find_entrants({"white": white, "black": black})
    given |= {side: sanitize(bot.name) for side, bot in entrants.items()}
    by_name = {given[side]: bot for side, bot in entrants.items()}
    settings = replace(app_settings(given), entrants=by_name)
    warnings: list[HackenbushError] = []

    def warn(error: HackenbushError) -> None:
        output.note(error)
        warnings.append(error)

    saved, screens = _last_place(warn) if resume else (None, ())
    if load:
        saved = _loaded(load)
    if saved:
        setup = replace(
            saved, white=given.get("white", saved.white), black=given.get("black", saved.black)
        )
        # A saved game opens even if its plugin is gone.
        names = [given[side] for side in ("white", "black") if side in given]
    else:
        setup = opening_game(settings, position.reading() if position.given else None)
        names = [setup.white, setup.black]
    for name in names:
        refuse_if_unknown(settings, name)
    run_app(
        settings,
        setup,
        seed=seed,
        warnings=warnings,
        stdin_used=position.from_stdin,
        screens=screens,
        action="rated_game" if rated else "",
    )


def _last_place(
    warn: Callable[[HackenbushError], None],
) -> "tuple[MatchSetup | None, Sequence[Bookmark]]":
    """Return the game and the screens above it. In place of the start, take what it would offer."""
    from hackenbush.course.bookmark_store import BookmarkStore, take_game

    store = BookmarkStore()
    screens = store.last_screens(warn)
    offered = None if screens else store.to_offer()
    if screens is None and offered is None:
        folder = sanitize(str(paths.games_folder()))
        raise HackenbushError("There is no game to resume in {folder}.", folder=folder)
    return take_game([offered] if offered else screens or [], warn)


def _find_entrants(flags: Mapping[str, str | None]) -> dict[str, BotConfig]:
    """Return the bot of each side that is given by its path or with options, as in the arena."""
    bots = {}
    for side, text in flags.items():
        if text and not text.isalnum():
            # Imported here, since the usual start need not look for plugins.
            from hackenbush.plugins.entrants import is_entrant
            from hackenbush.plugins.names import find_bot

            if is_entrant(text):
                bots[side] = find_bot(text, current_settings().roster, typed=True)
    return bots


def app_settings(game_flags: Mapping[str, str]) -> Settings:
    """Return the settings that the app starts with, given flags such as `{"white": "club"}`."""
    settings = current_settings(for_app=True)
    for name, value in game_flags.items():
        settings = settings.with_value(f"game.{name}", value, f"--{name}")
    return with_remembered_sides(settings, lambda name: bool(seems_installed(settings, name)))


def open_app(action: str, *arguments: object) -> None:
    """Open the app on its usual game, and run one of its actions, such as `campaign`."""
    settings = app_settings({})
    run_app(settings, opening_game(settings), action=action, arguments=arguments)


def open_live_game(settings: Settings, session: "Session", *, stdin_used: bool = False) -> None:
    """Open the app on a game against a friend."""
    from hackenbush.tui.app import LiveApp

    setup = waiting_game(settings)
    run_app(settings, setup, stdin_used=stdin_used, app_class=LiveApp, session=session)


def for_this_terminal(settings: Settings) -> Settings:
    """Turn `ui.ascii` on if the terminal's encoding has no stones."""
    has_stones = (sys.stdout.encoding or "").lower().startswith(("utf", "gb"))
    if has_stones or not _is_terminal(sys.stdout):
        return settings
    return settings.with_value("ui.ascii", True, "the terminal's encoding")


def run_app(
    settings: Settings,
    setup: MatchSetup,
    *,
    stdin_used: bool = False,
    app_class: "type[HackenbushApp] | None" = None,
    **how: Any,
) -> None:
    """Run the app in this terminal until it quits. `how` goes to the app's class."""
    if stdin_used and _is_terminal(sys.stdout):
        _reopen_keyboard()
    if not (_is_terminal(sys.stdin) and _is_terminal(sys.stdout)):
        raise HackenbushError(
            "The game needs a terminal. For a position's value without one, "
            "try: hackenbush-tui solve classic"
        )
    # All that is made until the first paint stays, so the collector need never look at it.
    gc.disable()
    from hackenbush.tui.app import HackenbushApp

    app = (app_class or HackenbushApp)(for_this_terminal(settings), setup, **how)
    app.when_painted = _start_collecting
    app.run()
    # After some crashes Textual gives no code at all.
    if app.return_code != 0:
        sys.exit(app.return_code or 1)


def _start_collecting() -> None:
    gc.freeze()
    gc.enable()


def _loaded(path: Path) -> MatchSetup:
    from hackenbush.play.storage import open_game

    if str(path) == "-":
        raise click.UsageError("--load needs a file, since the game needs the keyboard.")
    return open_game(path)


def _is_terminal(stream: Any) -> bool:
    return stream is not None and bool(stream.isatty())


def _reopen_keyboard() -> None:
    """The position came through standard input, so take keys from the terminal itself."""
    with suppress(OSError):
        os.dup2(os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDWR), 0)
