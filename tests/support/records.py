"""Filling the player's own record."""

from datetime import date, timedelta
from itertools import islice

import pytest

from hackenbush import Player, parse
from hackenbush.config import paths
from hackenbush.course.progress import Progress
from hackenbush.course.puzzles import all_puzzles
from hackenbush.course.turning_points import find_turning_point
from hackenbush.rules import HUMAN, Game, kind_of


def own_record():
    return Progress(paths.progress_file(), pytest.fail)


def miss_every(kind):
    """Try 60 rated puzzles, and solve all but those of one kind."""
    progress = own_record()
    for puzzle in islice(all_puzzles(), 60):
        progress.try_rated(puzzle.id, puzzle.rating, kind_of(puzzle.position) != kind)


def lose_a_game():
    """Keep a turning point at which Black took a2. Only that and b2 lose."""
    game = Game(parse("oxx/oxx/xo/xo"), Player.BLACK)
    game.play(game.position.stone("a2"), HUMAN)
    own_record().miss_turning_point(find_turning_point(game, Player.BLACK))


def let_days_pass(days):
    """Date all of the last month's lines so many days earlier."""
    text = paths.progress_file().read_text()
    for ago in range(30, -1, -1):
        day = date.today() - timedelta(ago)
        text = text.replace(f'"date": "{day}"', f'"date": "{day - timedelta(days)}"')
    paths.progress_file().write_text(text)
