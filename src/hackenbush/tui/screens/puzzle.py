"""A puzzle. A wrong move is played out against a perfect opponent."""

from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar

from textual.content import Content

from hackenbush.analysis.words import SIDES
from hackenbush.course.puzzles import LEVELS, Puzzle
from hackenbush.course.series import DailySeries, PracticeSeries, RatedSeries, Series
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError
from hackenbush.play import MatchEvent
from hackenbush.play.participants import Scripted
from hackenbush.rules import Player, Position
from hackenbush.solver import assess
from hackenbush.tui.screens.exercise import ExerciseScreen
from hackenbush.tui.text import BAD, GOOD, KEY, QUIET, glyph, styled
from hackenbush.values import pretty

# A puzzle's positions take the solver milliseconds, so the screen asks it directly.
_VALUE_SECONDS = 0.2


class PuzzleScreen(ExerciseScreen):
    """One puzzle of a series after another."""

    DEFAULT_CSS = "PuzzleScreen VerticalScroll.panel { width: 38%; }"
    OWN_KEYS: ClassVar[Mapping[str, str]] = {
        **ExerciseScreen.OWN_KEYS,
        **{str(level): f"level({level})" for level in (0, *LEVELS)},
    }

    def __init__(self, series: Series) -> None:
        super().__init__()
        self._series = series
        self._problem: Puzzle | None = None
        self._while_loading = Content()

    def on_mount(self) -> None:
        self.panel.border_title = _("Puzzle")
        self._open(self._series)

    def match_changed(self, event: MatchEvent) -> None:
        game, right = self.match.game, self._right_moves
        if event is MatchEvent.MOVED and self._problem:
            if self._solved:
                self._series.record("solved")
                self.match.pause()
            elif game.ply == right + 1 and right % 2 == 0:
                self._series.record("wrong")
            elif game.ply == right and right % 2 == 0:
                self.view.reset_cursor()
        self._describe()
        self.update_status()

    def status_lines(self) -> list[Content]:
        if self._problem is None:
            return [self._while_loading]
        if not self._solved:
            return super().status_lines()
        if line := self._series.share_line():
            done = _("Solved! {key} copies this line, to share:", key=self.key_for("copy"))
            return [styled(done, GOOD), styled(translate(line), KEY)]
        key = self.key_for(self._next_action)
        if self._series.counted:
            return [styled(_("Solved! Press {key} for the next.", key=key), GOOD)]
        text = _("Only a first try without help counts. Press {key} for the next.", key=key)
        return [styled(text, "bold")]

    async def action_take(self) -> None:
        if self._problem and not self._solved:
            await super().action_take()
        elif self._solved and self._next_action == "take":
            self.action_new_game()

    def action_new_game(self) -> None:
        self._open(self._series.following())

    def action_level(self, level: int) -> None:
        progress = self.app.progress
        self._open(PracticeSeries(progress, level) if level else RatedSeries(progress))

    def action_undo(self) -> None:
        """Go back to the wrong move, or else to the start."""
        right = self._right_moves
        self.match.go_to(right if right < self.match.game.ply else 0)

    def action_copy(self) -> None:
        if line := self._series.share_line():
            self.copy_text(translate(line))
        else:
            super().action_copy()

    @property
    def _right_moves(self) -> int:
        """How many moves from the start agree with the solution."""
        line = self._problem.line if self._problem else ()
        pairs = zip(self.match.game.played, line, strict=False)
        agree = [move.stone == stone for move, stone in pairs]
        return [*agree, False].index(False)

    @property
    def _next_action(self) -> str:
        """The action that goes on. A spare Enter must not be the first try at a rated puzzle."""
        return "new_game" if isinstance(self._series, RatedSeries) else "take"

    @property
    def _solved(self) -> bool:
        return self._problem is not None and self._right_moves == len(self._problem.line)

    def help_used(self) -> None:
        if self._problem and not self._solved:
            self._series.record("hint")
            self._describe()

    def _open(self, series: Series) -> None:
        self._series, self._problem = series, None
        self._while_loading = styled(_("Making a puzzle…"), QUIET)
        self.begin(Position(), Player.WHITE, Player.WHITE, self.bundled_bot("exact"))
        self.run_exclusive("puzzle", self._load, series)

    async def _load(self, series: Series) -> None:
        try:
            problem = self._problem = await series.load(self.app.solver.call)
        except HackenbushError as error:
            self._while_loading = styled(translate(error), BAD)
            self.update_status()
            return
        opponent = Scripted(problem.line, self.bundled_bot("exact"))
        self.begin(problem.position, problem.player, problem.player, opponent)

    def _describe(self) -> None:
        series = self._series
        self.banner.show(translate(series.title()), right=translate(series.score()))
        feedback = self._feedback(self._problem.player) if self._problem else []
        self.side_text = " ".join(map(str, feedback))
        self.prose.show(
            *feedback,
            "",
            *(styled(translate(note), QUIET) for note in series.notes()),
        )
        if isinstance(series, DailySeries) and self._solved:
            keys = {"copy": _("Copy"), "new_game": _("More puzzles")}
        elif self._solved:
            keys = {self._next_action: _("Next")}
        else:
            keys = {"take": _("Take"), "undo": _("Try again"), "hint": _("Hint")}
            keys["new_game"] = _("Skip")
        self.set_footer(**keys, explain=_("Explain"), back=_("Back"))

    def _feedback(self, player: Player) -> list[Content | str]:
        game, right, other = self.match.game, self._right_moves, SIDES[player.opponent]

        def facts(index: int) -> dict[str, str]:
            name = game.moves[index].stone.name
            return {"name": name, "value": _value_text(game.position_at(index + 1))}

        if self._solved:
            why = _(
                "{name} leaves {value}, and {side} has no answer.", side=other, **facts(right - 1)
            )
            return [styled(_("Right!"), GOOD), why]
        if game.ply == 0:
            task = _("{stone} {side} to move and win.", stone=glyph(player), side=SIDES[player])
            return [styled(task, "bold $primary"), _("Exactly one move does it.")]
        if game.ply == right:
            return [styled(_("Right so far!"), GOOD), _("Once more, only one move wins.")]
        lines: list[Content | str] = [
            styled(_("Not that one."), BAD),
            _("{name} leaves {value}.", **facts(right)),
        ]
        if game.ply > right + 1:
            reply = facts(right + 1)
            lines += [
                _("{side} answers {name}, which leaves {value} and wins.", side=other, **reply),
                "",
                _("Play on to see it, or press {key} to try again.", key=self.key_for("undo")),
            ]
        return lines


@lru_cache(maxsize=8)
def _value_text(position: Position) -> str:
    value = assess(position, _VALUE_SECONDS).value
    return "?" if value is None else pretty(value, 22)
