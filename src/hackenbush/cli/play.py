"""Opening the app: from flags and settings to the game that it starts with."""

import gc
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hackenbush.cli import output
from hackenbush.cli.options import current_settings
from hackenbush.cli.position_args import PositionArgs
from hackenbush.config import Settings, paths
from hackenbush.config.preferences import human_side, opening_game, with_remembered_sides
from hackenbush.config.settings import BUNDLED_STRATEGIES
from hackenbush.messages import HackenbushError, did_you_mean, excerpt, sanitize
from hackenbush.play import MatchSetup
from hackenbush.rules import HUMAN, Game, Player

if TYPE_CHECKING:
    from hackenbush.play.live import Session
    from hackenbush.tui.app import HackenbushApp


def play(
    position: PositionArgs,
    white: str | None,
    black: str | None,
    first: str | None,
    seed: int | None,
    resume: bool,
    load: Path | None,
) -> None:
    """Open the app as the root command's flags ask."""
    is_new_game = position.given or first is not None
    if [is_new_game, resume, load is not None].count(True) > 1:
        raise click.UsageError("Give only one of --resume, --load, and a position or --first.")
    flags = {"white": white, "black": black, "first": first}
    given = {name: sanitize(value.strip().lower()) for name, value in flags.items() if value}
    settings = app_settings(given)
    warnings: list[HackenbushError] = []
    if resume or load:
        saved = _loaded(load) if load else _resumed(warnings)
        setup = replace(
            saved, white=given.get("white", saved.white), black=given.get("black", saved.black)
        )
        # A saved game opens even if its plugin is gone.
        names = [name for name in (white, black) if name]
    else:
        setup = opening_game(settings, position.reading() if position.given else None)
        names = [setup.white, setup.black]
    for name in names:
        _refuse_if_surely_unknown(name, settings)
    run_app(settings, setup, seed=seed, warnings=warnings, stdin_used=position.from_stdin)


def app_settings(game_flags: Mapping[str, str]) -> Settings:
    """Return the settings that the app starts with, given flags such as `{"white": "club"}`."""
    settings = current_settings(for_app=True)
    for name, value in game_flags.items():
        settings = settings.with_value(f"game.{name}", value, f"--{name}")
    return with_remembered_sides(settings, lambda name: bool(_exists(name, settings)))


def open_app(action: str, *arguments: object) -> None:
    """Open the app on its usual game, and run one of its actions, such as `campaign`."""
    settings = app_settings({})
    run_app(settings, opening_game(settings), action=action, arguments=arguments)


def open_live_game(settings: Settings, session: "Session", *, stdin_used: bool = False) -> None:
    """Open the app on a game against a friend. The usual game waits below, on the person's turn."""
    from hackenbush.tui.live_app import LiveApp

    side = human_side(settings)
    setup = opening_game(settings)
    setup = replace(setup, game=Game(setup.game.start, side))
    setup = replace(setup, white=HUMAN) if side is Player.WHITE else replace(setup, black=HUMAN)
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


def _resumed(warnings: list[HackenbushError]) -> MatchSetup:
    from hackenbush.play.storage import saved_games

    for _, path in saved_games(paths.games_folder()):
        try:
            return _loaded(path)
        except HackenbushError as error:
            output.note(error)
            warnings.append(error)
    raise HackenbushError(
        "There is no game to resume in {folder}.", folder=sanitize(str(paths.games_folder()))
    )


def _exists(name: str, settings: Settings) -> bool | None:
    """Whether an opponent seems to be installed. None if only importing the plugins would tell."""
    roster = settings.roster
    if roster.preset(name).strategy in (HUMAN, *BUNDLED_STRATEGIES):
        return True  # The usual start need not look for plugins.
    from hackenbush.plugins.names import seems_to_exist

    return seems_to_exist(name, roster)


def _refuse_if_surely_unknown(name: str, settings: Settings) -> None:
    """In case of doubt the app opens, and says so later."""
    if _exists(name, settings) is False:
        strategy = settings.roster.preset(name).strategy
        known = dict.fromkeys([HUMAN, *BUNDLED_STRATEGIES, *settings.presets])
        known.pop(name.lower(), None)
        raise HackenbushError(
            "There is no opponent called {name}. {advice}",
            name=excerpt(strategy),
            advice=did_you_mean(strategy, known),
        )


def _is_terminal(stream: Any) -> bool:
    return stream is not None and bool(stream.isatty())


def _reopen_keyboard() -> None:
    """The position came through standard input, so take keys from the terminal itself."""
    with suppress(OSError):
        os.dup2(os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDWR), 0)
