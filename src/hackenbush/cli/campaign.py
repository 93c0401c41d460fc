"""`campaign`: open the campaign, or list its stages."""

import click

from hackenbush.cli import output
from hackenbush.cli.options import app_options, json_option, settings_options
from hackenbush.cli.play import open_app
from hackenbush.course.campaign import STAGES
from hackenbush.positions.notation import to_text


@click.command("campaign", short_help="Open the campaign, or list its stages.")
@json_option
@app_options
@settings_options
def command(as_json: bool) -> None:
    """Play the campaign, from three stones to pictures. With --json, list its stages."""
    if not as_json:
        open_app("campaign")
        return
    output.echo_json(
        [
            {
                "id": stage.id,
                "position": to_text(stage.position),
                "player": stage.player.value,
                "first": stage.first.value,
                "opponent": stage.opponent,
            }
            for stage in STAGES
        ]
    )
