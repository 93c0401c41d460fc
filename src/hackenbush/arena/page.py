"""`--report FILE.html`: a tournament as one page, with no script and nothing to fetch."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

from hackenbush.arena.fair_play import describe_exempt
from hackenbush.arena.grading import Mistake
from hackenbush.arena.ratings import Rating
from hackenbush.arena.report import (
    ContestReport,
    better_move,
    describe_no_mistake,
    describe_overruns,
    describe_ungraded,
    format_duration,
    replay_command,
)
from hackenbush.arena.standings import Standing
from hackenbush.arena.terms import Entrant, Terms
from hackenbush.drawing.figure import Style, figure_of
from hackenbush.drawing.svg import figure_svg
from hackenbush.messages import excerpt, sanitize
from hackenbush.positions.notation import to_line
from hackenbush.rules import Player

_TITLE = "Hackenbush contest"
_MAX_DRAWN_STONES = 60
_ROOM = 210, 220  # For a picture, in pixels.
_NAME_LENGTH, _COMMENT_LENGTH = 32, 120
_DRAWN_IN = {Player.WHITE: "hollow", Player.BLACK: "solid"}
_PATH_START = r"""(?<![^\s"'(=])"""
# All of an absolute path but its last two parts.
_LEADING_FOLDERS = re.compile(_PATH_START + r"(\w:)?([/\\]+[^/\\\s]+)+(?=([/\\]+[^/\\\s]+){2})")


class _Html(str):
    """Text that is markup already. `_tag` escapes any other."""


def html_report(report: ContestReport) -> str:
    ranked, style = report.standings.ranked(), Path(__file__).with_name("page.css")
    head = _Html(
        '<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f"<title>{_TITLE}</title>\n<style>\n{style.read_text(encoding='utf-8')}</style>\n"
    )
    body = [
        _tag("h1", _TITLE),
        _tag("p", f"{report.summary}.", class_="interrupted" if report.interrupted else "summary"),
        _section("Standings", *_standings(report)),
        _section("Left out", *_list(report.left_out.items())),
        _section("Crosstable", *_crosstable(report)),
        _section("Faults and overruns", *_list(_faults(ranked))),
        _section("Smallest mistakes", *_mistakes(ranked, report.flags)),
        _section("Terms", *_terms(report.terms)),
    ]
    return "<!DOCTYPE html>\n" + _tag("html", _tag("head", head), _tag("body", *body), lang="en")


def _standings(report: ContestReport) -> Iterator[_Html]:
    standings, ratings = report.standings, report.standings.ratings()
    ends = [end for rating in ratings.values() for end in rating.interval]

    def row(s: Standing) -> _Html:
        rating, (low, high) = ratings[s.name], s.interval
        return _tag(
            "tr",
            _tag("td", standings.rank_of(s)),
            _tag("th", _name(s.name), scope="row"),
            *_cells(f"{s.wins:,}", f"{s.losses:,}"),
            _tag("td", _tag("b", f"{s.score:.1%}" if s.wins + s.losses else "–")),
            _tag("td", f"{low * 100:.0f}–{high:.0%}", class_="quiet"),
            _tag("td", f"{rating.points:+}".replace("-", "−"), _tag("small", f" ±{rating.margin}")),
            _tag("td", _rating_bar(rating, min(ends), max(ends)), class_="chart"),
            *_cells(format_duration(s.seconds / s.moves) if s.moves else "–"),
            *_cells(f"{s.thrown / s.chances:.1%}" if s.chances else "–"),
            *(_tag("td", f"{n:,}", class_="bad" if n else "quiet") for n in (s.faults, s.overruns)),
        )

    headings = ["#", "Name", "Won", "Lost", "Score", "95% range", "Rating", ""]
    headings += ["A move", "Thrown", "Faults", "Overruns"]
    yield _table(headings, map(row, standings.ranked()), "standings")
    yield _note(
        "Equal scores share a rank. A rating is an estimate in Elo points above the entrants' "
        "mean, with its 95% interval. Both intervals treat the games as independent. Thrown is "
        "the share of its moves in won positions that lost them. A fault loses the game.",
        "An overrun is a move over the time limit,",
        "which here was a fault." if report.terms.strict else "which here cost nothing.",
        describe_ungraded(standings.ranked()),
    )


def _rating_bar(rating: Rating, least: int, most: int) -> _Html:
    """Draw the interval on a scale from `least` to `most`, with a line at the mean."""
    low, high, mean = ((x - least) / max(1, most - least) for x in (*rating.interval, 0))
    bar = _tag("span", style=f"left: {low:.1%}; right: {1 - high:.1%}")
    return _tag("div", bar, style=f"--mean: {mean:.1%}")


def _crosstable(report: ContestReport) -> Iterator[_Html]:
    ranked = report.standings.ranked()

    def cell(one: Standing, other: Standing) -> _Html:
        won, lost = one.wins_against[other.name], other.wins_against[one.name]
        if not won + lost:
            return _tag("td", class_="unplayed")
        lead = (won - lost) / (won + lost)
        shade = f"--lead: {abs(lead):.2f}"
        return _tag("td", f"{won:,}", class_="ahead" if lead > 0 else "behind", style=shade)

    rows = (
        _tag("tr", _tag("th", _name(s.name), scope="row"), *(cell(s, other) for other in ranked))
        for s in ranked
    )
    table = _table(["", *(_name(s.name) for s in ranked)], rows, "crosstable")
    yield _tag("div", table, style=f"--entrants: {len(ranked)}")
    yield _note("Each cell counts the wins of the entrant on its left against the one above it.")


def _faults(ranked: Sequence[Standing]) -> Iterator[tuple[str, str]]:
    for standing in ranked:
        if standing.first_fault:
            number, fault = standing.first_fault
            games = f"{standing.faults:,} of {standing.wins + standing.losses:,} games"
            yield standing.name, f"a fault in {games}. In game {number + 1:,}, {fault.cause}"
        if standing.overruns:
            yield standing.name, describe_overruns(standing)


def _mistakes(ranked: Sequence[Standing], flags: Sequence[str]) -> Iterator[_Html]:
    figures = [_figure(s, mistake, flags) for s in ranked if (mistake := s.smallest_mistake)]
    if figures:
        yield _note(
            "The smallest position found in which each entrant threw a win away, with a box "
            "round the name of the stone that it took. White's stones are hollow and blue, "
            "Black's are solid and red, and neutral ones are striped and green."
        )
        yield _tag("div", *figures, class_="figures")
    yield from _list((s.name, describe_no_mistake(s)) for s in ranked if not s.smallest_mistake)


def _figure(standing: Standing, mistake: Mistake, flags: Sequence[str]) -> _Html:
    title = _tag("h3", _name(standing.name))
    player = f"As {mistake.player.value.title()} ({_DRAWN_IN[mistake.player]})"
    if mistake.size > _MAX_DRAWN_STONES:
        text = f"{player} in a position of {mistake.size:,} stones, too many to draw."
        return _tag("figure", title, _tag("figcaption", text))
    better, command = better_move(mistake), replay_command(mistake, standing.bot_name, flags)
    caption = _tag(
        "figcaption",
        f"{player} it takes {mistake.stone} and loses{f'; {better} wins' if better else ''}.",
        _tag("q", _isolated(mistake.comment, _COMMENT_LENGTH)) if mistake.comment else None,
        _tag("details", _tag("summary", "Open it in the app"), _tag("code", command)),
    )
    return _tag("figure", title, _picture(mistake), caption)


def _picture(mistake: Mistake) -> _Html:
    style = Style(patterned=True)  # So that it can be printed without colour.
    figure = figure_of(mistake.position, style, labels=True, boxed={mistake.stone}, room=_ROOM)
    svg = figure_svg(figure, figure.frame.scale_to_fit(_ROOM), standalone=False)
    label = to_line(mistake.position)
    return _tag("div", _Html(svg), class_="picture", role="img", aria_label=label)


def _terms(terms: Terms) -> Iterator[_Html]:
    def row(entrant: Entrant) -> _Html:
        options = [f"{key} = {json.dumps(value)}" for key, value in entrant.options.items()]
        is_preset = entrant.strategy != entrant.name
        preset = ", ".join([entrant.strategy, *options] if is_preset else options)
        source = " ".join(filter(None, (entrant.source, entrant.version)))
        return _tag(
            "tr",
            _tag("th", _isolated(entrant.name), scope="row"),
            *_cells(_isolated(preset), f"{entrant.seconds:.15g} s", _isolated(source or "–")),
            _tag("td", _tag("code", (entrant.sha256 or "")[:12])),
        )

    engines = [entrant.name for entrant in terms.entrants if entrant.is_engine]
    exempt = describe_exempt(engines, no_solver=terms.no_solver, no_learning=terms.no_learning)
    yield _tag("pre", terms.command)
    yield _tag(
        "p",
        f"hackenbush-tui {terms.version} on Python {terms.python}. ",
        f"Each pair plays {terms.games_per_pair:,} games, half from each side. ",
        "A Python plugin's call to the solver is a fault. " if terms.no_solver else None,
        "A move over the time limit is a fault. " if terms.strict else None,
        "No plugin is told a result, or keeps what it puts in its data_dir. "
        if terms.no_learning
        else None,
        "The command repeats the games of entrants that neither learn nor watch the clock.",
    )
    if exempt:
        yield _tag("p", _isolated(exempt))
    headings = "Name", "Preset", "Time", "Source", "SHA-256 begins"
    yield _table(headings, map(row, terms.entrants), "entrants")
    if terms.positions:
        yield _tag("h3", "Positions")
        yield _tag("pre", *(_Html(f"{escape(line)}\n") for line in terms.positions))


def _section(title: str, *content: _Html) -> _Html | None:
    return _tag("section", _tag("h2", title), *content) if content else None


def _list(entries: Iterable[tuple[str, str]]) -> Iterator[_Html]:
    if items := [
        _tag("li", _tag("b", _isolated(name)), ": ", _isolated(text)) for name, text in entries
    ]:
        yield _tag("ul", *items)


def _table(headings: Iterable[str], rows: Iterable[_Html], class_: str) -> _Html:
    head = _tag("thead", _tag("tr", *(_tag("th", text, scope="col") for text in headings)))
    return _tag("div", _tag("table", head, _tag("tbody", *rows), class_=class_), class_="scroll")


def _cells(*texts: str) -> Iterator[_Html]:
    return (_tag("td", text) for text in texts)


def _note(*sentences: str | None) -> _Html:
    return _tag("p", " ".join(filter(None, sentences)), class_="note")


def _name(name: str) -> _Html:
    return _isolated(name, _NAME_LENGTH)


def _isolated(text: str, limit: int | None = None) -> _Html:
    """Set a plugin's text apart, so that its direction of writing cannot reorder what is near.

    Text over `limit` characters is shortened, and shows in full under the mouse.
    """
    text = _shorten_paths(text)
    if limit and len(text) > limit:
        return _tag("bdi", excerpt(text, limit), title=text)
    return _tag("bdi", text)


def _shorten_paths(text: str) -> str:
    """Take this computer's folders out of the paths in a text, since the page may be published."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (it never raises)
    for folder, short in ((Path.cwd(), ""), (home, f"~{os.sep}")):
        if folder.name:
            text = short.join(re.split(_PATH_START + re.escape(f"{folder}{os.sep}"), text))
    return _LEADING_FOLDERS.sub("…", text)


def _tag(name: str, *children: object, **attributes: str) -> _Html:
    """Return an element. `class_` stands for `class`, and a child that is None is skipped."""

    def markup(value: object) -> str:
        return value if isinstance(value, _Html) else escape(sanitize(str(value)))

    pairs = (f' {k.rstrip("_").replace("_", "-")}="{markup(v)}"' for k, v in attributes.items())
    content = "".join(markup(child) for child in children if child is not None)
    line_end = "\n" if name in ("section", "tr", "li", "figure", "html") else ""
    return _Html(f"<{name}{''.join(pairs)}>{content}</{name}>{line_end}")
