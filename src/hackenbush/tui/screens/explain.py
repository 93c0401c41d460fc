"""Where the value comes from, and what every stone would leave, here and after any moves."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content

from hackenbush.analysis.advice import StoneResult, results_of_stones
from hackenbush.analysis.explain import explain, explain_whole
from hackenbush.analysis.words import SIDES
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, Phrase
from hackenbush.rules import Color, Game, Move, Player, Position, Stone, has_neutral
from hackenbush.rules.position import without
from hackenbush.tui.board.board import Board
from hackenbush.tui.board.marks import Label
from hackenbush.tui.screens.board_screen import BoardScreen
from hackenbush.tui.text import BAD, GOOD, QUIET, glyph, styled
from hackenbush.tui.widgets.breadcrumbs import Breadcrumbs
from hackenbush.tui.widgets.prose import Prose
from hackenbush.values import Value, pretty

_SECONDS = 10.0
_LABEL_WIDTH = 10
_VALUE_WIDTH = 30
_MAX_LABELS = 2000
_KEPT_LEVELS = 20  # Earlier ones are solved again, since huge positions would fill the memory.


@dataclass
class _Level:
    """A position that the reader has stepped into, and what the solver has said of it so far."""

    position: Position
    value: Value | None = None
    steps: dict[Position, list[Phrase]] = field(default_factory=dict)
    """The explanation of each part."""
    whole: Phrase | None = None
    results: dict[Stone, StoneResult] | None = None

    def after(self, stone: Stone) -> "_Level":
        """The level that taking `stone` leads to, with what is known of it already."""
        left, result = self.position.play(stone), (self.results or {}).get(stone)
        untouched = {part: steps for part, steps in self.steps.items() if stone not in part.stones}
        return _Level(left, result.value if result else None, untouched)


class ExplainScreen(BoardScreen[None]):
    """Labels each stone with the value that it leaves, and explains the cursor's part.

    Choosing a stone steps into that move. The game itself does not change.
    """

    DEFAULT_CSS = """
    ExplainScreen {
        & Status { height: 1; }
        & VerticalScroll { height: 25%; min-height: 5; padding: 0 1; }
        &.-long-text VerticalScroll { height: 35%; }
        &.-wide #body { layout: horizontal; }
        &.-wide VerticalScroll { width: 32%; height: 100%; }
    }
    """

    OWN_KEYS: ClassVar[Mapping[str, str]] = {
        **BoardScreen.OWN_KEYS,
        "backspace": "step_back",
        "home": "first",
    }

    def __init__(self, game: Game, opened_from: Board) -> None:
        super().__init__(labelled=True)
        self._game = game
        self._opened_from = opened_from
        self._breadcrumbs = Breadcrumbs()
        self._prose = Prose()
        self._panel = VerticalScroll(self._prose, can_focus=False)
        self._moves: list[Move] = []
        self._levels = [_Level(game.position)]
        self._parts: dict[Stone, Position] = {}
        self._part_shown: Position | None = None
        self._solving = False

    @property
    def _level(self) -> _Level:
        return self._levels[-1]

    @property
    def _to_move(self) -> Player:
        return self._moves[-1].player.opponent if self._moves else self._game.to_move

    def compose(self) -> ComposeResult:
        yield from (self.banner, self._breadcrumbs)
        yield Vertical(self.board, self._panel, id="body")
        yield from (self.status, self.footer)

    def on_mount(self) -> None:
        self.banner.show(_("Explain"), right=_("✓ wins for whoever takes it"))
        # Neutral stones take more words.
        self.set_class(has_neutral(self._game.position), "-long-text")
        self._show_level(self._opened_from.cursor)
        if self.board.as_rows != self._opened_from.as_rows:
            self.board.switch_view()
            self.cursor_moved()
        self.set_footer(
            take=_("Step in"),
            undo=_("Step back"),
            more=_("More text"),
            view=_("View"),
            next_stone=_("Next stone"),
            back=_("Back"),
        )

    def choose(self, stone: Stone) -> None:
        level = self._level
        self._moves.append(Move(self._taker(stone), stone, level.position.falls(stone)))
        self._levels = [*self._levels, level.after(stone)][-_KEPT_LEVELS:]
        self._show_level()
        self.board.go_near(stone)
        self.cursor_moved()

    def cursor_moved(self) -> None:
        level, cursor = self._level, self.board.cursor
        part = self._parts[cursor] if cursor else None
        steps = level.steps.get(part) if part else []
        lines = [styled(_("Solving…"), QUIET)] if steps is None else []
        lines += [
            styled(translate(step), "" if n else "bold") for n, step in enumerate(steps or ())
        ]
        if level.whole:
            lines.append(styled(translate(level.whole), "$primary"))
        self._prose.show(*lines)
        if part is not self._part_shown:
            self._part_shown = part
            self._panel.scroll_home(animate=False)
        # Rows have their letters and their ruler.
        self.side_text = "" if self.board.as_rows else " ".join(line.plain for line in lines)
        super().cursor_moved()
        if not self._solving and (steps is None or level.results is None):
            self._solving = True
            self.run_exclusive("solve", self._solve, level, part)

    def status_lines(self) -> list[Content]:
        stone, level = self.board.cursor, self._level
        if stone is None or level.results is None:
            return []
        result = level.results.get(stone)
        if result is None:
            return [styled(_("What each stone leaves could not be worked out in time."), QUIET)]
        value = pretty(result.value, _VALUE_WIDTH)
        facts = {"side": SIDES[self._taker(stone)], "name": stone.name, "value": value}
        if result.wins:
            return [
                styled(_("If {side} takes {name}, that leaves {value} and wins.", **facts), GOOD)
            ]
        return [styled(_("If {side} takes {name}, that leaves {value} and loses.", **facts), BAD)]

    def update_words(self) -> None:
        self.cursor_moved()
        super().update_words()

    def on_breadcrumbs_selected(self, message: Breadcrumbs.Selected) -> None:
        self._go_back_to(message.index)

    def action_undo(self) -> None:
        if self._moves:
            self._go_back_to(len(self._moves) - 1)
        else:
            self.show_message(_("This is where you started."), QUIET)

    # Under a name of its own, so that the footer shows the key for undo and not this one.
    action_step_back = action_undo

    def action_first(self) -> None:
        self._go_back_to(0)

    def action_explain(self) -> None:
        self.close()

    def _taker(self, stone: Stone) -> Player:
        """Who takes `stone`. Either side may move at any level, as in the definition of a value."""
        return self._to_move if stone.color is Color.NEUTRAL else Player(stone.color.value)

    def _go_back_to(self, depth: int) -> None:
        """Undo the moves after `depth`, and put the cursor on the first of their stones."""
        undone = self._moves[depth:]
        if not undone:
            return
        del self._moves[depth:], self._levels[-len(undone) :]
        if not self._levels:
            fallen = {stone.name for move in self._moves for stone in move.fell}
            self._levels.append(_Level(without(self._game.position, fallen)))
        self._show_level(undone[0].stone)

    def _show_level(self, cursor: Stone | None = None) -> None:
        position, last = self._level.position, self._moves[-1] if self._moves else None
        self._parts = {stone: part for part in position.parts for stone in part.stones}
        # What the solver is busy with may take seconds, and is of no use here.
        self.workers.cancel_group(self, "solve")
        self._solving = False
        self._show_path()
        self.board.show(self._game.start, position, position.stones, last=last)
        self._show_labels()
        if cursor:
            self.point_at(cursor)
        self.cursor_moved()

    def _show_path(self) -> None:
        """Show the moves made in the banner's place, since a small screen has no line to spare."""
        moves, value = self._moves, self._level.value
        self.banner.display, self._breadcrumbs.display = not moves, bool(moves)
        steps = [f"{glyph(move.player)} {move.stone.name}" for move in moves]
        if value is not None:
            steps[-1] = _(
                "{move} leaves {value}", move=steps[-1], value=pretty(value, _VALUE_WIDTH)
            )
        self._breadcrumbs.show([_("Explain: start"), *steps], _("Depth {depth}", depth=len(moves)))

    async def _solve(self, level: _Level, part: Position | None) -> None:
        """Ask the solver its next question, about the part under the cursor first."""
        solve = self.app.solver.call
        try:
            if part and part not in level.steps:
                level.steps[part] = await solve(explain, part, _SECONDS)
            elif level.whole is None:
                level.whole = await solve(explain_whole, level.position, _SECONDS)
            else:
                level.results = await solve(
                    results_of_stones, level.position, self._to_move, _SECONDS
                )
                self._show_labels()
        except HackenbushError as error:
            self.show_message(translate(error))
            return
        self._solving = False
        self.cursor_moved()

    def _show_labels(self) -> None:
        results = self._level.results or {}
        stones = self._level.position.stones if 0 < len(results) <= _MAX_LABELS else ()
        in_order = ((stone, results[stone]) for stone in stones)
        self.board.show_labels(
            {s: Label(pretty(r.value, _LABEL_WIDTH) + "✓" * r.wins, r.wins) for s, r in in_order}
        )
