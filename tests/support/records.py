"""Filling the player's own record."""

import json
from datetime import date, timedelta
from itertools import islice

import pytest

from hackenbush import Player, parse
from hackenbush.config import paths
from hackenbush.course.bookmark_store import BookmarkStore
from hackenbush.course.bookmarks import RatedGameBookmark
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


def keep_rated_game(position="oox/xxxx/o", opponent="climber", rating=1000):
    """Have a rated game wait for Black. In this one, a3 wins and leaves only counting."""
    bookmark = RatedGameBookmark("kept", opponent, rating, position, Player.BLACK, state="begun")
    BookmarkStore().keep(bookmark)


def play_for_a_month():
    """Write a record of solved puzzles without dates, and then of a game and a puzzle a day."""
    lines = [{"puzzle": f"old {number}", "rating": 900, "solved": True} for number in range(5)]
    for number in range(1, 29):
        day = {"date": f"2026-02-{number:02}"}
        name = f"day {number}"
        lines += [
            {"puzzle": name, "rating": 1200, "solved": number % 2 == 0, **day},
            {"rated_game": name, "rating": 900 + 20 * number, **day},
            {"game": name, "opponent": "club", "won": number % 3 != 1, **day},
        ]
    paths.progress_file().parent.mkdir(parents=True, exist_ok=True)
    paths.progress_file().write_text("\n".join(json.dumps({"version": 1} | line) for line in lines))


def let_days_pass(days):
    """Date all of the last month's lines so many days earlier."""
    text = paths.progress_file().read_text()
    for ago in range(30, -1, -1):
        day = date.today() - timedelta(ago)
        text = text.replace(f'"date": "{day}"', f'"date": "{day - timedelta(days)}"')
    paths.progress_file().write_text(text)
