"""Fit the ratings of the tiers of rated games, or check them.

    python scripts/fit_tiers.py --fit         # write course/tiers.txt
    python scripts/fit_tiers.py --check 100   # let bots play that many rated games

A rated game is not even, since the player can always win it. So what is rated is not an opponent,
but a tier: that opponent, defending positions of one kind and size. Bots of many strengths take
the player's seat on the positions that the app makes, and the arena's model rates them and the
tiers together. The scale is pinned where `climber`, in the player's seat, has the first rating.

Every bot has far more time than it needs, so the clock decides no move, and a seed repeats the
results on any machine, however busy.
"""

import argparse
from dataclasses import replace
from functools import cache
from itertools import count, islice
from pathlib import Path
from statistics import fmean, stdev

from hackenbush.arena.ratings import Rating, fit_ratings
from hackenbush.arena.scores import Tally
from hackenbush.config.opponents import bundled_opponent
from hackenbush.course.puzzles import START_RATING, next_rating
from hackenbush.course.rated_games import TIERS, Tier, tier_near
from hackenbush.files import write_atomically
from hackenbush.plugins.loading import import_strategy
from hackenbush.plugins.runner import InProcessRunner, play_to_end
from hackenbush.rules import Game

# Each tier, with the number of positions that rate it. A game on grids takes seconds.
LADDER = {
    Tier("random", "rows", 7): 50,
    Tier("greedy", "rows", 8): 50,
    Tier("casual", "rows", 9): 50,
    Tier("climber", "rows", 11): 50,
    Tier("casual", "trees", 12): 50,
    Tier("climber", "trees", 14): 50,
    Tier("forester", "neutral", 15): 50,
    Tier("halver", "trees", 16): 50,
    Tier("club", "trees", 17): 50,
    Tier("halver", "graphs", 20): 50,
    Tier("club", "graphs", 22): 50,
    Tier("forester", "graphs", 24): 50,
    Tier("planner", "neutral", 26): 50,
    Tier("planner", "graphs", 30): 50,
    Tier("exact", "graphs", 36): 50,
    Tier("neural", "grids", 44): 16,
    Tier("neural", "grids", 66): 10,
}

# A number stands for `exact` with that chance of a slip. Without any it would win every game.
SLIPS = [0.4, 0.2, 0.1, 0.05, 0.02]
PLAYERS: list[str | float] = [
    "random",
    "greedy",
    "climber",
    "halver",
    "forester",
    "planner",
    *SLIPS,
]
ANCHOR = "climber"
SECONDS = 600
SETTLING_GAMES = 30
FIRST_FIT_SEED = 1000
FIRST_CHECK_SEED = 1_000_000  # The check plays no position of the fit.


@cache
def runner(name: str | float, _seat: str) -> InProcessRunner:
    """Return a bot for one seat, since it may meet itself."""
    if isinstance(name, str):
        bot = bundled_opponent(name, SECONDS)
    else:
        bot = replace(bundled_opponent("exact", SECONDS), options={"slip": name})
    return InProcessRunner(import_strategy(bot), bot, Path())


def player_wins(player: str | float, tier: Tier, start: Game, seed: int) -> bool:
    game = start.copy()
    runners = {
        game.first: runner(player, "player"),
        game.first.opponent: runner(tier.opponent, "opponent"),
    }
    faults = play_to_end(game, runners, seed)
    if faults:
        raise faults[0]
    return game.winner is game.first


def fit() -> None:
    entrants: list[str | float | Tier] = [*PLAYERS, *LADDER]
    wins = [[0] * len(entrants) for _ in entrants]
    tallies = [Tally() for _ in entrants]
    seeds = count(FIRST_FIT_SEED)
    for t, tier in enumerate(LADDER, len(PLAYERS)):
        for seed in islice(seeds, LADDER[tier]):
            start = tier.new_game(seed)
            for p, player in enumerate(PLAYERS):
                won = player_wins(player, tier, start, seed * len(PLAYERS) + p)
                winner, loser = (p, t) if won else (t, p)
                wins[winner][loser] += 1
                tallies[winner].add(seed, True)
                tallies[loser].add(seed, False)

    ratings = dict(zip(entrants, fit_ratings(wins, tallies), strict=True))
    shift = START_RATING - ratings[ANCHOR].points
    for entrant, rating in ratings.items():
        points, low, high = Rating(*(figure + shift for figure in rating))
        print(f"| {describe(entrant)} | {points} | {low}–{high} |")
    lines = []
    for tier in sorted(LADDER, key=ratings.__getitem__):
        points = round(ratings[tier].points + shift, -1)
        lines.append(f"{tier.opponent} {tier.kind} {tier.stones} {points}\n")
    write_atomically(TIERS, "".join(lines))


def check(games: int) -> None:
    """Let each bot play rated games as a person would, and print where its rating settles."""
    print("| Player | Mean rating | Deviation | Won |")
    for player in PLAYERS:
        rating = float(START_RATING)
        settled = []
        results = []
        for played in range(games):
            seed = FIRST_CHECK_SEED + played
            tier = tier_near(rating, seed)
            won = player_wins(player, tier, tier.new_game(seed), seed)
            rating = next_rating(rating, played, tier.rating, won)
            if played >= SETTLING_GAMES:
                settled.append(rating)
                results.append(won)
        figures = f"{fmean(settled):.0f} | {stdev(settled):.0f} | {fmean(results):.0%}"
        print(f"| {describe(player)} | {figures} |", flush=True)


def describe(entrant: str | float | Tier) -> str:
    if isinstance(entrant, Tier):
        return f"`{entrant.opponent}` on {entrant.kind} of {entrant.stones}"
    return f"`{entrant}`" if isinstance(entrant, str) else f"`exact:slip={entrant}`"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--fit", action="store_true")
    task.add_argument("--check", type=int, metavar="GAMES")
    arguments = parser.parse_args()
    if arguments.fit:
        fit()
    else:
        check(arguments.check)
