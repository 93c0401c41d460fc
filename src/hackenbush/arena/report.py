"""The result of a contest: one model, and its writers for JSON, CSV and HTML.

`tables.py` writes the same model to a terminal.
"""

import json
import platform
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from hackenbush.arena.checksums import Entrant
from hackenbush.arena.mistakes import Mistake
from hackenbush.arena.privacy import path_shortener
from hackenbush.arena.ratings import Rating, fit_ratings
from hackenbush.arena.sprt import BOUND, ERROR_RATE
from hackenbush.arena.standings import Standing, Standings
from hackenbush.arena.terms import Terms, program_version
from hackenbush.messages import excerpt
from hackenbush.positions.notation import to_line
from hackenbush.quoting import csv_text

_ENTRANT_KEYS = ("name", "strategy", "options", "seconds", "source", "version", "sha256")
_PICTURE_PIXELS = 210, 220


@dataclass(frozen=True)
class Row:
    """An entrant's place in the final table."""

    rank: int
    """Equal scores share one: 1, 2, 2, 4."""
    standing: Standing
    interval: tuple[float, float]
    """The 95% interval of its score."""
    rating: Rating

    @property
    def name(self) -> str:
        return self.standing.name

    @property
    def score(self) -> str:
        return f"{self.standing.score:.1%}" if self.standing.games else "-"

    @property
    def score_range(self) -> str:
        return format_range(self.interval)

    @property
    def time_a_move(self) -> str:
        seconds = self.standing.seconds_per_move
        return "-" if seconds is None else format_duration(seconds)

    def result_against(self, other: "Row") -> tuple[int, int]:
        """Return its wins and its losses against another entrant."""
        return self.standing.wins_against[other.name], other.standing.wins_against[self.name]

    def describe_no_mistake(self) -> str:
        stones = self.standing.clean_up_to
        if stones > 1:
            return f"none in its games, nor in any position of up to {stones} stones."
        return "none in its games." if self.standing.moves else "it made no move."

    def describe_overruns(self) -> str:
        standing = self.standing
        return (
            f"over its time in {standing.overruns:,} of {standing.moves:,} moves. "
            f"The slowest took {format_duration(standing.slowest)}."
        )


@dataclass(frozen=True)
class ContestReport:
    """All that is known of a contest when it has ended, or been interrupted."""

    terms: Terms
    entered: Sequence[Entrant]
    """One for each of the terms' bots, whether or not it is left out."""
    standings: Standings
    interrupted: bool
    unusable: Mapping[str, str]
    """The path of each submission that offers no strategy that could enter, and the reason."""
    command: str
    """The command that repeats the contest."""
    flags: Mapping[str, Sequence[str]]
    """For each bot's name, the flags that give another command the same bot."""

    @cached_property
    def rows(self) -> list[Row]:
        """The entrants, best first."""
        standings = list(self.standings.by_bot.values())
        wins = []
        for standing in standings:
            wins.append([standing.wins_against[other.name] for other in standings])
        ratings = fit_ratings(wins, [standing.tally for standing in standings])
        scores = [standing.score for standing in standings]
        if self.terms.gauntlet:
            scores[0] = 0.5  # The others' scores are against it, so this is its own.
        rows = []
        for standing, score, rating in zip(standings, scores, ratings, strict=True):
            better = sum(other > score for other in scores)
            rows.append(Row(better + 1, standing, standing.tally.interval(), rating))
        return sorted(rows, key=_order_in_table)

    @property
    def entrants(self) -> list[Entrant]:
        return [self.entered[bot] for bot in self.terms.entrants]

    @property
    def left_out(self) -> dict[str, str]:
        """Each submission that did not play, by its name or its file's, and the reason."""
        return {**self.unusable, **self.terms.left_out}

    @property
    def version(self) -> str:
        return program_version()

    @property
    def python(self) -> str:
        return platform.python_version()

    @property
    def summary(self) -> str:
        played = f"{self.standings.games:,}"
        if self.interrupted:
            played = f"Interrupted after {played} of {self.terms.games:,}"
        games = f"games of {self.terms.labels[0]}'s gauntlet" if self.terms.gauntlet else "games"
        return f"{played} {games} on {self.terms.describe_positions()}, seed {self.terms.seed}"

    @property
    def lead(self) -> Rating:
        """How far the first of two entrants is ahead of the other, in Elo points."""
        (first,) = (row for row in self.rows if row.standing is self.standings.by_bot[0])
        return Rating(*(2 * points for points in first.rating))

    def describe_verdict(self) -> list[str]:
        """Return the verdict of the sequential test and what it means, if there was one."""
        sprt = self.terms.sprt
        if not sprt:
            return []
        new, old = self.terms.labels
        evidence = self.standings.evidence
        meanings = {
            "better": "The games fit a lead of {1:g} Elo better than one of {0:g}.",
            "not better": "The games fit a lead of {0:g} Elo better than one of {1:g}.",
            "undecided": "The games do not yet tell a lead of {0:g} Elo from one of {1:g}.",
        }
        return [
            f"SPRT of {new} against {old}: {evidence.verdict}, {evidence}.",
            meanings[evidence.verdict].format(*sprt),
            f"The estimate is {self.lead.points:+} Elo, with a 95% range of {self.lead.range}.",
        ]

    def describe_repeats(self) -> str | None:
        """Return what the intervals mean, if a given position is played in more than one round."""
        terms = self.terms
        count = len(set(terms.written_positions))
        if not 0 < count < terms.rounds:
            return None
        if count == 1:
            return "The ranges hold for this position alone, and say nothing of others."
        return f"The ranges count each of the {count:,} positions once, however often it is played."

    def describe_ungraded(self) -> str | None:
        ungraded = sum(row.standing.ungraded for row in self.rows)
        if not ungraded:
            return None
        moves = sum(row.standing.moves for row in self.rows)
        return f"{ungraded:,} of {moves:,} moves were too hard to grade, and do not count."


def _order_in_table(row: Row) -> tuple[int, int, int, str]:
    return row.rank, row.standing.faults, row.standing.thrown, row.name


def format_range(interval: tuple[float, float]) -> str:
    low, high = interval
    return f"{low * 100:.1f}-{high:.1%}"


def format_duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    if seconds >= 0.01:
        return f"{seconds * 1000:.0f} ms"
    return f"{seconds * 1000:.2f} ms"


def to_json(report: ContestReport) -> dict[str, object]:
    """Return the JSON report. Timings have keys of their own, as no seed repeats them."""
    terms = report.terms
    return {
        "games": report.standings.games,
        "interrupted": report.interrupted,
        "seed": terms.seed,
        "kind": terms.kind,
        "stones": terms.stones,
        "position": terms.written_positions[0] if len(terms.positions) == 1 else None,
        "played_on": terms.describe_positions(),
        "balanced_by_estimate": terms.on_grids,
        "standings": [_row_json(row, report) for row in report.rows],
        "sprt": _sprt_json(report),
        "left_out": [{"name": name, "reason": why} for name, why in report.left_out.items()],
        "terms": {
            "command": report.command,
            "version": report.version,
            "python": report.python,
            "games_per_pair": terms.games_per_pair,
            "seed": terms.seed,
            "kind": terms.kind,
            "stones": terms.stones,
            "positions": terms.written_positions or None,
            **terms.rules._asdict(),
            "gauntlet": terms.gauntlet,
            "entrants": [_entrant_json(entrant) for entrant in report.entrants],
        },
        "seconds_per_move": {row.name: row.standing.seconds_per_move for row in report.rows},
        "overruns": {row.name: row.standing.overruns for row in report.rows},
    }


def _sprt_json(report: ContestReport) -> dict[str, object] | None:
    if not report.terms.sprt:
        return None
    evidence = report.standings.evidence
    return {
        "verdict": evidence.verdict,
        "llr": round(evidence.llr, 4),
        "bounds": [round(-BOUND, 4), round(BOUND, 4)],
        **report.terms.sprt._asdict(),
        "alpha": ERROR_RATE,
        "beta": ERROR_RATE,
        "elo": report.lead.points,
        "elo_interval": [report.lead.low, report.lead.high],
    }


def _entrant_json(entrant: Entrant) -> dict[str, object]:
    return {key: getattr(entrant, key) for key in _ENTRANT_KEYS}


def _row_json(row: Row, report: ContestReport) -> dict[str, object]:
    standing = row.standing
    opponents = [other.name for other in report.rows if other.name in standing.wins_against]
    return {
        **_result(row),
        "pairs": standing.pairs._asdict(),
        "interval": [round(end, 4) for end in row.interval],
        "rating": row.rating.points,
        "rating_interval": [row.rating.low, row.rating.high],
        "against": {name: standing.wins_against[name] for name in opponents},
        **_counts(standing),
        "first_fault": _first_fault_json(standing),
        "smallest_throw": _smallest_mistake_json(standing, report.flags[standing.bot_name]),
        "clean_up_to": standing.clean_up_to,
    }


def _result(row: Row) -> dict[str, object]:
    """Return the keys that a row begins with, in JSON and in CSV."""
    return {
        "rank": row.rank,
        "name": row.name,
        "wins": row.standing.wins,
        "losses": row.standing.losses,
        "score": round(row.standing.score, 4),
    }


def _counts(standing: Standing) -> dict[str, int]:
    """Return the counts that JSON and CSV both have under these keys."""
    return {
        "moves": standing.moves,
        "chances": standing.chances,
        "thrown": standing.thrown,
        "ungraded": standing.ungraded,
        "faults": standing.faults,
    }


def _first_fault_json(standing: Standing) -> dict[str, object] | None:
    if not standing.first_fault:
        return None
    number, fault = standing.first_fault
    return {
        "game": number + 1,
        "cause": fault.cause,
        "position": fault.position,
        "player": fault.player.value if fault.player else None,
        "traceback": fault.details,
    }


def _smallest_mistake_json(standing: Standing, flags: Sequence[str]) -> dict[str, object] | None:
    mistake = standing.smallest_mistake
    if not mistake:
        return None
    return {
        "position": to_line(mistake.position),
        "player": mistake.player.value,
        "move": mistake.stone.name,
        "stones": mistake.size,
        "seed": mistake.seed,
        "command": mistake.command(standing.bot_name, flags),
    }


def to_csv(report: ContestReport) -> str:
    """Return the standings as CSV."""
    records = [_row_csv(row) for row in report.rows]
    return csv_text([records[0].keys(), *(record.values() for record in records)])


def _row_csv(row: Row) -> dict[str, object]:
    standing = row.standing
    score_low, score_high = row.interval
    seconds = standing.seconds_per_move
    return {
        **_result(row),
        "score_low": round(score_low, 4),
        "score_high": round(score_high, 4),
        "rating": row.rating.points,
        "rating_low": row.rating.low,
        "rating_high": row.rating.high,
        **_counts(standing),
        "overruns": standing.overruns,
        "seconds_per_move": None if seconds is None else round(seconds, 6),
        **{f"pairs_{result}": count for result, count in standing.pairs._asdict().items()},
    }


def to_html(report: ContestReport) -> str:
    """Return the contest as one page, with no script and nothing to fetch."""
    from hackenbush.drawing.templates import render  # Jinja2 is slow to import.

    engines = [entrant.name for entrant in report.entrants if entrant.is_engine]
    return render(
        Path(__file__).with_name("page.html"),
        report=report,
        exempt=report.terms.rules.describe_exempt(engines),
        lowest_rating=min(row.rating.low for row in report.rows),
        highest_rating=max(row.rating.high for row in report.rows),
        describe_preset=_describe_preset,
        excerpt=excerpt,
        picture=_picture,
        shorten_paths=path_shortener(report.terms.bots),
        to_line=to_line,
    )


def _describe_preset(entrant: Entrant) -> str:
    words = [f"{key} = {json.dumps(value)}" for key, value in entrant.options.items()]
    if entrant.strategy != entrant.name:
        words.insert(0, entrant.strategy)
    return ", ".join(words)


def _picture(mistake: Mistake) -> str:
    """Draw the position as SVG, with a box round the name of the stone that was taken."""
    from hackenbush.drawing.export import figure_svg
    from hackenbush.drawing.figure import Style, figure_of

    style = Style(patterned=True)  # So that it can be printed without colour.
    room = _PICTURE_PIXELS
    figure = figure_of(mistake.position, style, labels=True, boxed={mistake.stone}, room=room)
    return figure_svg(figure, figure.frame.scale_to_fit(room))
