"""`host` and `join`: a live game against a friend."""

import click

from hackenbush.cli.options import app_options, config_option, current_settings
from hackenbush.cli.play import open_live_game
from hackenbush.cli.position_args import PositionArgs, position_options
from hackenbush.config import paths
from hackenbush.config.preferences import human_side
from hackenbush.messages import HackenbushError
from hackenbush.play.live import Host, Invitation, Joiner
from hackenbush.play.live.invitation import listen
from hackenbush.positions.lookup import look_up
from hackenbush.rules import Game, Player


@click.command
@position_options(bare=True)
@click.option(
    "--bind",
    default="0.0.0.0",
    metavar="ADDRESS",
    help="Listen on this address only. By default it is all IPv4 ones, and :: is all IPv6 ones.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="Listen on this port. By default it is any free one.",
)
@app_options
@config_option
def host(position: PositionArgs, bind: str, port: int) -> None:
    """Open a game, and show the invitation with which a friend joins it. It is not encrypted.

    The config says which side you play, and who moves first.
    """
    settings = current_settings(for_app=True)
    reading = position.reading() if position.given else look_up(settings.game.position)
    game = Game(reading.position, Player(settings.game.first))
    if game.winner:
        raise HackenbushError(
            "There is nothing to play: {side} moves first, and has no stone to take.",
            side=game.first.value.title(),
        )
    with listen(bind, port) as server:
        session = Host(server, paths.games_folder(), game, reading.title, human_side(settings))
        open_live_game(settings, session, stdin_used=position.from_stdin)


@click.command
@click.argument("invitation", type=Invitation.parse)
@app_options
@config_option
def join(invitation: Invitation) -> None:
    """Join the game of a friend who runs host, or go back to it. It is not encrypted.

    INVITATION is the ADDRESS:PORT/CODE on their screen. Through a tunnel, give its address and
    port with their code.
    """
    open_live_game(current_settings(for_app=True), Joiner(invitation, paths.games_folder()))
