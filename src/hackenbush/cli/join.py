"""`join`: accept an invitation to a live game."""

import click

from hackenbush.cli.options import app_options, config_option, current_settings
from hackenbush.cli.play import open_live_game
from hackenbush.config import paths
from hackenbush.play.live import Invitation, Joiner


@click.command("join", short_help="Accept an invitation to a live game.")
@click.argument("invitation", type=Invitation.parse)
@app_options
@config_option
def command(invitation: Invitation) -> None:
    """Join the game of a friend who runs host, or go back to it. It is not encrypted.

    INVITATION is the ADDRESS:PORT/CODE on their screen. Through a tunnel, give its address and
    port with their code.
    """
    open_live_game(current_settings(for_app=True), Joiner(invitation, paths.games_folder()))
