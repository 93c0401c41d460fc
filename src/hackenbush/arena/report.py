"""What was found: in sentences, as commands that show it again, and as JSON and CSV."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from math import comb

from hackenbush.arena.grading import Mistake
from hackenbush.arena.ratings import Rating
from hackenbush.arena.standings import MAX_QUOTED_STONES, Standing, Standings
from hackenbush.arena.terms import Terms
from hackenbush.positions.notation import to_line
from hackenbush.quoting import csv_text, shell_command
from hackenbush.rules import HUMAN, Player, Position, Stone
from hackenbush.solver import OutOfTimeError, winning_move


@dataclass(frozen=True)
class ContestReport:
    """All that is known of a tournament when it has ended, or been interrupted."""

    terms: Terms
    standings: Standings
    left_out: Mapping[str, str]
    """Each submission that did not play, by its name or its file's, and the reason."""
    flags: Sequence[str]
    """The flags that give another command the same bots."""
    interrupted: bool

    @property
    def summary(self) -> str:
        terms, played = self.terms, f"{self.standings.games:,}"
        if self.interrupted:
            planned = terms.games_per_pair * comb(len(terms.entrants), 2)
            played = f"Interrupted after {played} of {planned:,}"
        if not terms.positions:
            positions = f"fair positions ({terms.kind}, {terms.stones:,} stones)"
        elif len(terms.positions) == 1:
            positions = f"the position given ({terms.stones:,} stones)"
        else:
            positions = (
                f"the {len(terms.positions):,} positions given (up to {terms.stones:,} stones)"
            )
        return f"{played} games on {positions}, seed {terms.seed}"


def format_duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.01 else 2}f} ms"


def open_command(
    position: Position, player: Player, seed: int, bot_name: str, flags: Sequence[str]
) -> str:
    """Return a command that opens the app with the bot about to move for `player`."""
    own, other = player.value, player.opponent.value
    return shell_command(
        *("--position", to_line(position), "--first", own),
        *(f"--{own}", bot_name, f"--{other}", HUMAN, "--seed", str(seed), *flags),
    )


def replay_command(mistake: Mistake, bot_name: str, flags: Sequence[str]) -> str:
    """Return a command that opens the app with the bot about to make its mistake."""
    return open_command(mistake.position, mistake.player, mistake.seed, bot_name, flags)


def better_move(mistake: Mistake) -> Stone | None:
    """Return a move that wins instead, if one is found in a second."""
    try:
        return winning_move(mistake.position, mistake.player, seconds=1)
    except OutOfTimeError:
        return None


def describe_mistake(mistake: Mistake, bot_name: str, flags: Sequence[str]) -> list[str]:
    """Return a sentence about the mistake and, unless it is too large, its `replay_command`."""
    player, stones = mistake.player.value.title(), mistake.size
    if stones > MAX_QUOTED_STONES:
        return [f"as {player} in a position of {stones:,} stones, too many to print."]
    better = f"; {stone} wins" if (stone := better_move(mistake)) else ""
    return [
        f"as {player} in {to_line(mistake.position)} it takes {mistake.stone} and loses{better}.",
        replay_command(mistake, bot_name, flags),
    ]


def describe_no_mistake(standing: Standing) -> str:
    if standing.clean_up_to > 1:
        return f"none in its games, nor in any position of up to {standing.clean_up_to} stones."
    return "none in its games." if standing.moves else "it made no move."


def describe_overruns(standing: Standing) -> str:
    return (
        f"over its time in {standing.overruns:,} of {standing.moves:,} moves. "
        f"The slowest took {format_duration(standing.slowest)}."
    )


def describe_ungraded(standings: Sequence[Standing]) -> str | None:
    ungraded, moves = sum(s.ungraded for s in standings), sum(s.moves for s in standings)
    counts = f"{ungraded:,} of {moves:,}"
    return f"{counts} moves were too hard to grade, and do not count." if ungraded else None


def csv_report(report: ContestReport) -> str:
    """Return the standings as CSV."""
    standings, ratings = report.standings, report.standings.ratings()
    header = (
        "rank name wins losses score score_low score_high rating rating_low rating_high "
        "moves chances thrown ungraded faults overruns seconds_per_move"
    )
    rows = [
        [
            *(standings.rank_of(s), s.name, s.wins, s.losses),
            *(round(share, 4) for share in (s.score, *s.interval)),
            *(ratings[s.name].points, *ratings[s.name].interval),
            *(s.moves, s.chances, s.thrown, s.ungraded, s.faults, s.overruns),
            s.seconds_per_move and round(s.seconds_per_move, 6),
        ]
        for s in standings.ranked()
    ]
    return csv_text([header.split(), *rows])


def json_report(report: ContestReport) -> dict[str, object]:
    """Return the JSON report. Timings have keys of their own, as no seed repeats them."""
    terms, ranked, ratings = report.terms, report.standings.ranked(), report.standings.ratings()
    return {
        "games": report.standings.games,
        "interrupted": report.interrupted,
        "seed": terms.seed,
        "kind": terms.kind,
        "stones": terms.stones,
        "position": terms.positions[0] if terms.positions and len(terms.positions) == 1 else None,
        "standings": [_standing_json(s, ratings[s.name], report) for s in ranked],
        "left_out": [{"name": name, "reason": why} for name, why in report.left_out.items()],
        "terms": asdict(terms),
        "seconds_per_move": {s.name: s.seconds_per_move for s in ranked},
        "overruns": {s.name: s.overruns for s in ranked},
    }


def _standing_json(standing: Standing, rating: Rating, report: ContestReport) -> object:
    others = [other.name for other in report.standings.ranked() if other is not standing]
    smallest: dict[str, object] | None = None
    if mistake := standing.smallest_mistake:
        smallest = {
            "position": to_line(mistake.position),
            "player": mistake.player.value,
            "move": mistake.stone.name,
            "stones": mistake.size,
            "seed": mistake.seed,
            "command": replay_command(mistake, standing.bot_name, report.flags),
        }
    first_fault = None
    if standing.first_fault:
        number, fault = standing.first_fault
        first_fault = {
            "game": number + 1,
            "cause": fault.cause,
            "position": fault.position,
            "player": fault.player and fault.player.value,
            "traceback": fault.details,
        }
    return {
        "rank": report.standings.rank_of(standing),
        "name": standing.name,
        "wins": standing.wins,
        "losses": standing.losses,
        "score": round(standing.score, 4),
        "interval": [round(end, 4) for end in standing.interval],
        "rating": rating.points,
        "rating_interval": list(rating.interval),
        "against": {name: standing.wins_against[name] for name in others},
        "moves": standing.moves,
        "chances": standing.chances,
        "thrown": standing.thrown,
        "ungraded": standing.ungraded,
        "faults": standing.faults,
        "first_fault": first_fault,
        "smallest_throw": smallest,
        "clean_up_to": standing.clean_up_to,
    }
