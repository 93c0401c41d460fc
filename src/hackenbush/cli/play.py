"""Opening the app: from flags and settings to the game that it starts with."""

import gc
import os
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hackenbush.cli import output
from hackenbush.cli.options import current_settings
from hackenbush.cli.position_args import PositionArgs
from hackenbush.config import Settings, paths
from hackenbush.config.preferences import opening_game, remembered_game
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
    if (position.given or first is not None) + resume + (load is not None) > 1:
        raise click.UsageError("Give only one of --resume, --load, and a position or --first.")
    settings = current_settings(for_app=True)
    warnings: list[HackenbushError] = []
    if resume or load:
        setup = _loaded(load) if load else _resumed(warnings)
    else:
        setup = _new_game(settings, position, first, remembered=not (white or black))
    setup = replace(
        setup, white=sanitize(white or setup.white), black=sanitize(black or setup.black)
    )
    # A saved game opens even if its plugin is gone.
    for name in filter(None, (white, black) if setup.source else (setup.white, setup.black)):
        _refuse_if_surely_unknown(name, settings)
    run_app(settings, setup, seed=seed, warnings=warnings, stdin_used=position.from_stdin)


def open_app(action: str, *arguments: object) -> None:
    """Open the app on its usual game, and run one of its actions, such as `campaign`."""
    settings = current_settings(for_app=True)
    setup = _new_game(settings, PositionArgs(None, None, None), None, remembered=True)
    run_app(settings, setup, action=action, arguments=arguments)


def open_live_game(settings: Settings, session: "Session", *, stdin_used: bool = False) -> None:
    """Open the app on a game against a friend. The usual game waits below, on the person's turn."""
    from hackenbush.tui.live_app import LiveApp

    side = human_side(settings).value
    setup = _new_game(settings, PositionArgs(None, None, None), side, remembered=False)
    setup = replace(setup, white=HUMAN) if side == "white" else replace(setup, black=HUMAN)
    run_app(settings, setup, stdin_used=stdin_used, app_class=LiveApp, session=session)


def human_side(settings: Settings) -> Player:
    """Return the side that the config gives the human. Of both or neither, that is the first."""
    game = settings.game
    white, black = (settings.bot(name).name == HUMAN for name in (game.white, game.black))
    return Player(game.first) if white == black else Player.WHITE if white else Player.BLACK


def _new_game(
    settings: Settings, position: PositionArgs, first: str | None, *, remembered: bool
) -> MatchSetup:
    game = remembered_game(settings.game) if remembered else settings.game
    names = (game.white, game.black)
    if game is not settings.game and not all(_exists(name, settings) for name in names):
        game = settings.game
    starter = Player(first or game.first)
    if position.given:
        reading = position.reading()
        return MatchSetup(Game(reading.position, starter), game.white, game.black, reading.title)
    setup = opening_game(game, settings.game)
    return replace(setup, game=Game(setup.game.start, starter))


def run_app(
    settings: Settings,
    setup: MatchSetup,
    *,
    stdin_used: bool = False,
    app_class: "type[HackenbushApp] | None" = None,
    **how: Any,
) -> None:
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

    if not (sys.stdout.encoding or "").lower().startswith(("utf", "gb")):
        settings = replace(settings, ui=replace(settings.ui, ascii=True))
    app = (app_class or HackenbushApp)(settings, setup, **how)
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
    strategy = settings.bot(name).strategy
    if strategy in (HUMAN, *BUNDLED_STRATEGIES):
        return True
    from hackenbush.plugins.discovery import find_plugins, seems_to_offer

    others = [plugin for plugin in find_plugins(settings.plugin_paths) if not plugin.bundled]
    if any(seems_to_offer(plugin, strategy) for plugin in others):
        return True
    return None if others else False


def _refuse_if_surely_unknown(name: str, settings: Settings) -> None:
    """In case of doubt the app opens, and says so later."""
    if _exists(name, settings) is False:
        strategy = settings.bot(name).strategy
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
