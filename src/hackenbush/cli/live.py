"""`host` and `join`: a live game against a friend."""

import socket

import click

from hackenbush.cli.options import app_options, config_option, current_settings
from hackenbush.cli.play import open_live_game
from hackenbush.cli.position_args import PositionArgs, position_options
from hackenbush.config import Settings, paths
from hackenbush.config.preferences import human_side
from hackenbush.messages import HackenbushError, phrase_of
from hackenbush.play.live import Clock, Host, Joiner, Seat, new_seat
from hackenbush.play.live.invitation import Invitation, code_for, listen
from hackenbush.play.live.seat import Station, last_hosted
from hackenbush.play.live.tls import TlsDialer, TlsListener
from hackenbush.positions.lookup import look_up
from hackenbush.rules import Game, Player


@click.command
@position_options(bare=True)
@click.option(
    "--clock",
    type=Clock.parse,
    metavar="MINUTES+SECONDS",
    help="Play against the clock: 5+3 gives each side 5 minutes, and 3 seconds more a move.",
)
@click.option("--resume", is_flag=True, help="Host the last unfinished live game again.")
@click.option(
    "--bind",
    metavar="ADDRESS",
    help="Listen on this address only. By default it is all IPv4 ones, and :: is all IPv6 ones.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Listen on this port. By default it is any free one.",
)
@app_options
@config_option
def host(
    position: PositionArgs, clock: Clock | None, resume: bool, bind: str | None, port: int | None
) -> None:
    """Open a game, and show the invitation with which a friend joins it. It is encrypted.

    The config says which side you play, and who moves first.
    """
    if resume and (position.given or clock):
        raise click.UsageError("With --resume, the game keeps its position and its clock.")
    settings = current_settings(for_app=True)
    seat = _last_seat() if resume else _new_seat(settings, position, clock)
    station = seat.station
    assert station
    station.bind = station.bind if bind is None else bind
    station.port = station.port if port is None else port
    with _listen_again(station) if resume else listen(station.bind, station.port) as server:
        station.port = server.getsockname()[1]
        listener = TlsListener(server, station.identity, seat.code)
        session = Host(seat, listener, paths.games_folder())
        open_live_game(settings, session, stdin_used=position.from_stdin)


@click.command
@click.argument("invitation", nargs=-1, required=True, metavar="INVITATION")
@app_options
@config_option
def join(invitation: tuple[str, ...]) -> None:
    """Join the game of a friend who runs host, or go back to it. It is encrypted.

    INVITATION is the ADDRESS:PORT/CODE on their screen. Through a tunnel, give its address and
    port with their code.
    """
    try:
        found = Invitation.parse(" ".join(invitation))
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="'INVITATION'") from None
    session = Joiner(TlsDialer(found), paths.games_folder())
    open_live_game(current_settings(for_app=True), session)


def _new_seat(settings: Settings, position: PositionArgs, clock: Clock | None) -> Seat:
    from hackenbush.play.live.certificate import new_identity

    reading = position.reading() if position.given else look_up(settings.game.position)
    game = Game(reading.position, Player(settings.game.first))
    if game.winner:
        raise HackenbushError(
            "There is nothing to play: {side} moves first, and has no stone to take.",
            side=game.first.value.title(),
        )
    identity = new_identity()
    seat = new_seat(code_for(identity), game, reading.title, human_side(settings), clock)
    seat.station = Station("0.0.0.0", 0, identity)
    return seat


def _last_seat() -> Seat:
    seat = last_hosted(paths.games_folder())
    if not (seat and seat.station):
        raise HackenbushError(
            "There is no unfinished live game that you have hosted. "
            "To go back to a friend's game, run join with their invitation."
        )
    return seat


def _listen_again(station: Station) -> socket.socket:
    try:
        return listen(station.bind, station.port)
    except HackenbushError as error:
        raise HackenbushError(
            "{cause} The game is kept, and may still be open in another window. "
            "If you move it, give your friend the new invitation.",
            cause=phrase_of(error),
        ) from None
