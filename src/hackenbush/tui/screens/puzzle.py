"""A puzzle. A wrong move is played out against a perfect opponent."""

from collections.abc import Mapping
from contextlib import suppress
from typing import ClassVar

from textual.content import Content

from hackenbush.analysis.words import SIDES
from hackenbush.course.attempts import PuzzleAttempt
from hackenbush.course.bookmarks import PuzzleBookmark
from hackenbush.course.puzzles import LEVELS
from hackenbush.course.series import PracticeSeries, RatedSeries, Series, series_at
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, Phrase, excerpt
from hackenbush.play import MatchEvent, Person
from hackenbush.play.participants import Scripted
from hackenbush.rules import Game, Player, Stone
from hackenbush.solver import TimedSolver
from hackenbush.tui.screens.exercise import ExerciseScreen
from hackenbush.tui.screens.match_screen import NO_GAME
from hackenbush.tui.text import BAD, GOOD, HEADING, KEY, QUIET, glyph, styled
from hackenbush.values import pretty

# A puzzle's positions take the solver milliseconds, so the screen asks it directly. A turning
# point may take it minutes, so there the screen names no value.
_VALUE_SECONDS = 0.2
_KEY_NOTES: Mapping[type[Series], Phrase] = {
    PracticeSeries: Phrase("Keys 1 to 5 choose the level, and 0 the rated puzzles."),
    RatedSeries: Phrase("Keys 1 to 5 open practice puzzles."),
}


class PuzzleScreen(ExerciseScreen):
    """One puzzle of a series after another."""

    KEEPS_TURNING_POINTS = False
    OWN_KEYS: ClassVar[Mapping[str, str]] = {
        **ExerciseScreen.OWN_KEYS,
        "0": "rated",
        **{str(level): f"level({level})" for level in LEVELS},
    }
    BORROWED_KEYS: ClassVar[Mapping[str, str]] = {"new_game": "next_puzzle"}
    TITLES: ClassVar[Mapping[str, Phrase]] = {
        "next_puzzle": Phrase("Next puzzle"),
        "undo": Phrase("Try again"),
    }

    attempt: PuzzleAttempt | None

    def __init__(self, series: Series, bookmark: PuzzleBookmark | None = None) -> None:
        """Without a `bookmark`, it opens on the puzzle that was left unfinished in the series."""
        super().__init__()
        self._choose_puzzle(series, bookmark)
        self._while_loading = Content()

    @property
    def _is_solved(self) -> bool:
        return self.attempt is not None and self.attempt.is_solved

    @property
    def _way_on(self) -> str:
        """The action that goes on. A spare Enter must not be the first try at a rated puzzle."""
        return "next_puzzle" if self._series.is_rated else "take"

    def on_mount(self) -> None:
        self.panel.border_title = _("Puzzle")
        self._begin_puzzle()

    def bookmark(self) -> PuzzleBookmark:
        return self.attempt.bookmark() if self.attempt else self._opened_at

    def match_changed(self, event: MatchEvent) -> None:
        if event is MatchEvent.MOVED and self.attempt:
            self.attempt.judge_last_move()
            if self.attempt.is_solved:
                self.app.ignore_repeats()
                self.match.pause()
            elif self.attempt.is_asking:
                self.reset_cursor()
        super().match_changed(event)

    def update_panels(self) -> None:
        series = self._series
        self.banner.show(translate(series.title()), right=translate(series.score()))
        feedback = self._feedback(self.attempt) if self.attempt else []
        notes = [styled(translate(note), QUIET) for note in series.notes()]
        if type(series) in _KEY_NOTES and not self.app.touch:
            notes.append(styled(translate(_KEY_NOTES[type(series)]), QUIET))
        self.side_text = " ".join(map(str, [*feedback, *notes]))
        self.prose.show(*feedback, "", *notes)
        if series.share_line():
            keys = {"copy": _("Copy"), "next_puzzle": _("More puzzles")}
            if not self._is_solved:
                keys |= {"take": _("Take"), "undo": _("Try again")}
        elif self._is_solved:
            keys = {self._way_on: _("Next puzzle")}
        else:
            keys = {"take": _("Take"), "undo": _("Try again"), "hint": _("Hint")}
            keys["next_puzzle"] = _("Skip")
        if self.app.touch and isinstance(series, PracticeSeries):
            keys |= {f"level({level})": _("Level {level}", level=level) for level in LEVELS}
        self.set_footer(**keys, explain=_("Explain"), back=_("Back"))

    def status_lines(self) -> list[Content]:
        if self.attempt is None:
            return [self._while_loading]
        share_line = self._series.share_line()
        if share_line:
            done = _("Solved! {key} copies this line, to share:", key=self.key_for("copy"))
            lines = [styled(done, GOOD), styled(translate(share_line), KEY)]
            return lines if self.attempt.is_solved else [self.state_line(), *lines]
        if not self.attempt.is_solved:
            return super().status_lines()
        key = self.key_for(self._way_on)
        if self._series.counted:
            return [styled(_("Solved! Press {key} for the next.", key=key), GOOD)]
        text = _("Only a first try without help counts. Press {key} for the next.", key=key)
        return [styled(text, "bold")]

    def choose(self, stone: Stone) -> None:
        if self.attempt and self.attempt.is_asking and stone in self.attempt.puzzle.unproved:
            text = _("{name} is not proved to win or to lose. Try another.", name=stone.name)
            self.show_message(text, "bold")
        else:
            super().choose(stone)

    def action_hint(self) -> None:
        """Give the move that the puzzle holds, which the solver might not find again in time."""
        attempt = self.attempt
        if not (attempt and attempt.puzzle.is_from_game and attempt.is_asking):
            super().action_hint()
        elif self.allow_help("hint"):
            self.point_at(attempt.puzzle.solution)
            self.show_message(_("Hint: {name} wins.", name=attempt.puzzle.solution.name), GOOD)

    async def action_take(self) -> None:
        if self.attempt and not self.attempt.is_solved:
            await super().action_take()
        elif self._is_solved and self._way_on == "take":
            self.action_next_puzzle()

    def action_next_puzzle(self) -> None:
        # A puzzle that is skipped is no longer unfinished.
        self.app.bookmarks.keep(self._series.bookmark())
        following = self._series.following()
        if following:
            self._open(following)
        else:
            self.app.go("misses_to_come")

    def action_rated(self) -> None:
        self._open(RatedSeries(self.app.progress))

    def action_level(self, level: int) -> None:
        self._open(PracticeSeries(self.app.progress, level))

    def action_undo(self) -> None:
        if self.attempt:
            self.match.go_to(self.attempt.retry_ply)

    async def action_copy(self) -> None:
        share_line = self._series.share_line()
        if share_line:
            await self.copy_text(translate(share_line))
        else:
            await super().action_copy()

    def _open(self, series: Series) -> None:
        self._choose_puzzle(series, None)
        self._begin_puzzle()

    def _choose_puzzle(self, series: Series, bookmark: PuzzleBookmark | None) -> None:
        self._series = series
        self._opened_at = bookmark or series.bookmark()
        self.attempt = None
        if bookmark:
            return
        unfinished = self.app.bookmarks.find(self._opened_at)
        if unfinished.state == "begun":
            with suppress(HackenbushError):  # Its puzzle is not in this release's bank.
                self._series = series_at(unfinished, self.app.progress)
                self._opened_at = unfinished

    def _begin_puzzle(self) -> None:
        self._while_loading = styled(_("Making a puzzle…"), QUIET)
        self.begin(NO_GAME, Player.WHITE, Person())
        self.run_exclusive("puzzle", self._load, self._series)

    async def _load(self, series: Series) -> None:
        try:
            puzzle = await series.load(self.app.solver.call)
        except HackenbushError as error:
            self._while_loading = styled(translate(error), BAD)
            self.update_status()
            return
        self.attempt = PuzzleAttempt(puzzle, series, self._opened_at)
        opponent = Scripted(puzzle.line, self.bundled_bot("exact"))
        self.begin(self.attempt.game, puzzle.player, opponent)
        if self.attempt.is_solved:
            self.match.pause()

    def _feedback(self, attempt: PuzzleAttempt) -> list[Content | str]:
        game = attempt.game
        player = attempt.puzzle.player
        if attempt.puzzle.is_from_game and game.ply:
            return self._verdict_without_values(attempt)
        if attempt.mistake is not None:
            return self._refutation(game, attempt.mistake)
        if attempt.is_solved:
            facts = _facts_of_move(game, len(attempt.puzzle.line) - 1)
            side = SIDES[player.opponent]
            why = _("{name} leaves {value}, and {side} has no answer.", side=side, **facts)
            return [styled(_("Right!"), GOOD), why]
        if game.ply == 0:
            task = _("{stone} {side} to move and win.", stone=glyph(player), side=SIDES[player])
            if attempt.puzzle.is_from_game:
                return [styled(task, HEADING), _("Any winning move will do.")]
            return [styled(task, HEADING), _("Exactly one move does it.")]
        return [styled(_("Right so far!"), GOOD), _("Once more, only one move wins.")]

    def _verdict_without_values(self, attempt: PuzzleAttempt) -> list[Content | str]:
        taken = attempt.game.moves[0].stone
        if not attempt.is_solved:
            return [
                styled(_("Not that one."), BAD),
                _("{name} loses against best play.", name=taken.name),
                "",
                _("Play on to see it, or press {key} to try again.", key=self.key_for("undo")),
            ]
        lines: list[Content | str] = [styled(_("Right!"), GOOD), _("{name} wins.", name=taken.name)]
        others = " ".join(stone.name for stone in attempt.puzzle.solutions if stone != taken)
        if others:
            lines.append(_("Also winning: {names}", names=excerpt(others, 60)))
        return lines

    def _refutation(self, game: Game, mistake: int) -> list[Content | str]:
        lines: list[Content | str] = [
            styled(_("Not that one."), BAD),
            _("{name} leaves {value}.", **_facts_of_move(game, mistake)),
        ]
        reply = mistake + 1
        if game.ply > reply:
            facts = _facts_of_move(game, reply)
            side = SIDES[game.player_at(reply)]
            lines += [
                _("{side} answers {name}, which leaves {value} and wins.", side=side, **facts),
                "",
                _("Play on to see it, or press {key} to try again.", key=self.key_for("undo")),
            ]
        return lines


def _facts_of_move(game: Game, index: int) -> dict[str, str]:
    """Return the name of the stone that a move took, and the value that it left."""
    value = TimedSolver(_VALUE_SECONDS).assess(game.position_at(index + 1)).value
    text = "?" if value is None else pretty(value, 22)
    return {"name": game.moves[index].stone.name, "value": text}
