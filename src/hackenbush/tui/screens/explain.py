"""Where the value comes from, and what every stone would leave, here and after any moves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.events import Click
from textual.message import Message
from textual.widget import Widget

from hackenbush.analysis.exploration import Exploration
from hackenbush.analysis.words import SIDES
from hackenbush.course.bookmarks import StudyBookmark
from hackenbush.drawing.labels import MoveLabel
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, Phrase
from hackenbush.rules import Game, Player, Position, Stone, has_neutral
from hackenbush.tui.board.board import Board
from hackenbush.tui.screens.board_screen import BoardScreen
from hackenbush.tui.text import BAD, GOOD, QUIET, glyph, spread, styled
from hackenbush.tui.widgets.prose import Prose
from hackenbush.values import pretty

_LABEL_WIDTH = 10
_VALUE_WIDTH = 30
_MAX_LABELS = 2000
_SEPARATOR = " › "


class Breadcrumbs(Widget):
    """The steps so far, and a text at the right. Early steps give way if there is no room."""

    DEFAULT_CSS = "Breadcrumbs { height: 1; padding: 0 1; background: $panel; text-wrap: nowrap; }"

    @dataclass
    class Selected(Message):
        """A step was clicked."""

        index: int

    def __init__(self) -> None:
        super().__init__()
        self._steps: Sequence[str] = [""]
        self._right = ""

    def show(self, steps: Sequence[str], right: str) -> None:
        self._steps = steps
        self._right = right
        self.refresh()

    def render(self) -> Content:
        *earlier, here = self._visible().values()
        steps = [*(styled(step, "$primary") for step in earlier), styled(here, "bold")]
        return spread(styled(_SEPARATOR, QUIET).join(steps), styled(self._right), self.size.width)

    def on_click(self, event: Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None:
            return
        x = offset.x
        for index, step in self._visible().items():
            if 0 <= x < cell_len(step):
                self.post_message(self.Selected(index))
            x -= cell_len(step + _SEPARATOR)

    def _visible(self) -> dict[int, str]:
        """Return the text of each step in view, by index. `…` stands for the last that is not."""
        first, *others = self._steps
        room = self.size.width - cell_len(f"{first}{_SEPARATOR}… {self._right}")
        visible: dict[int, str] = {}
        for index in range(len(others), 0, -1):
            room -= cell_len(_SEPARATOR + self._steps[index])
            if room < 0 and visible:
                visible[index] = "…"
                break
            visible[index] = self._steps[index]
        return {0: first} | dict(reversed(visible.items()))


class ExplainScreen(BoardScreen[None]):
    """Labels each stone with the value that it leaves, and explains the cursor's part.

    Choosing a stone steps into that move.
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
    BORROWED_KEYS: ClassVar[Mapping[str, str]] = {"explain": "back"}
    TITLES: ClassVar[Mapping[str, Phrase]] = {
        "take": Phrase("Step in"),
        "undo": Phrase("Step back"),
    }

    def __init__(self, game: Game, opened_from: Board) -> None:
        super().__init__(labelled=True)
        self._start = game.start
        self._path = Exploration(game)
        self._opened_from = opened_from
        self._breadcrumbs = Breadcrumbs()
        self._prose = Prose()
        self._panel = VerticalScroll(self._prose, can_focus=False)
        self._parts: dict[Stone, Position] = {}
        self._part_shown: Position | None = None
        self._solving = False

    def bookmark(self) -> StudyBookmark:
        return StudyBookmark("explain")

    def side_to_move(self) -> Player:
        return self._path.to_move

    def compose_body(self) -> ComposeResult:
        yield self._breadcrumbs
        yield Vertical(self.board, self._panel, id="body")

    def on_mount(self) -> None:
        self.banner.show(_("Explain"), right=_("✓ wins for whoever takes it"))
        # Neutral stones take more words.
        self.set_class(has_neutral(self._path.level.position), "-long-text")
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

    def can_take(self) -> bool:
        return True

    def choose(self, stone: Stone) -> None:
        self._path.step_into(stone)
        self._show_level()
        self.board.go_near(stone)
        self.cursor_moved()

    def cursor_moved(self) -> None:
        level = self._path.level
        part = self._parts[self.board.cursor] if self.board.cursor else None
        steps = level.steps.get(part) if part else []
        self._show_text(steps, level.whole)
        if part is not self._part_shown:
            self._part_shown = part
            self._panel.scroll_home(animate=False)
        super().cursor_moved()
        if not self._solving and (steps is None or level.results is None):
            self._solving = True
            self.run_exclusive("solve", self._solve, part)

    def status_lines(self) -> list[Content]:
        stone = self.board.cursor
        results = self._path.level.results
        if stone is None or results is None:
            return []
        if stone not in results:
            return [styled(_("What each stone leaves could not be worked out in time."), QUIET)]
        facts = {
            "side": SIDES[self._path.taker(stone)],
            "name": stone.name,
            "value": pretty(results[stone].value, _VALUE_WIDTH),
        }
        if results[stone].wins:
            line = _("If {side} takes {name}, that leaves {value} and wins.", **facts)
            return [styled(line, GOOD)]
        line = _("If {side} takes {name}, that leaves {value} and loses.", **facts)
        return [styled(line, BAD)]

    def update_panels(self) -> None:
        self.cursor_moved()

    def on_breadcrumbs_selected(self, message: Breadcrumbs.Selected) -> None:
        self._go_back_to(message.index)

    def action_undo(self) -> None:
        if self._path.moves:
            self._go_back_to(len(self._path.moves) - 1)
        else:
            self.show_message(_("This is where you started."), QUIET)

    # Under a name of its own, so that the footer shows the key for undo and not this one.
    action_step_back = action_undo

    def action_first(self) -> None:
        self._go_back_to(0)

    def _go_back_to(self, depth: int) -> None:
        """Undo the moves after `depth`, and put the cursor on the first of their stones."""
        if depth < len(self._path.moves):
            stone = self._path.moves[depth].stone
            self._path.go_back_to(depth)
            self._show_level(stone)

    async def _solve(self, part: Position | None) -> None:
        had_results = self._path.level.results is not None
        try:
            await self._path.solve_next(part, self.app.solver.call)
        except HackenbushError as error:
            self.show_message(translate(error))
            return
        if not had_results and self._path.level.results:
            self._show_labels()
        self._solving = False
        self.cursor_moved()

    def _show_level(self, cursor: Stone | None = None) -> None:
        position = self._path.level.position
        last = self._path.moves[-1] if self._path.moves else None
        self._parts = {stone: part for part in position.parts for stone in part.stones}
        # What the solver is busy with may take seconds, and is of no use here.
        self.workers.cancel_group(self, "solve")
        self._solving = False
        self._show_path()
        self.board.show(self._start, position, position.stones, last=last)
        self._show_labels()
        if cursor:
            self.point_at(cursor)
        self.cursor_moved()

    def _show_path(self) -> None:
        """Show the moves made in the banner's place, since a small screen has no line to spare."""
        moves = self._path.moves
        self.banner.display = not moves
        self._breadcrumbs.display = bool(moves)
        steps = [f"{glyph(move.player)} {move.stone.name}" for move in moves]
        if self._path.level.value is not None:
            value = pretty(self._path.level.value, _VALUE_WIDTH)
            steps[-1] = _("{move} leaves {value}", move=steps[-1], value=value)
        self._breadcrumbs.show([_("Explain: start"), *steps], _("Depth {depth}", depth=len(moves)))

    def _show_text(self, steps: Sequence[Phrase] | None, whole: Phrase | None) -> None:
        """Say who wins the whole, and then explain a part. Each is None until it is solved."""
        lines = [styled(translate(whole), "$primary")] if whole else []
        if steps is None:
            lines.append(styled(_("Solving…"), QUIET))
        for index, step in enumerate(steps or ()):
            lines.append(styled(translate(step), "bold" if index == 0 else ""))
        self._prose.show(*lines)
        # Rows have their letters and their ruler.
        self.side_text = "" if self.board.as_rows else " ".join(line.plain for line in lines)

    def _show_labels(self) -> None:
        level = self._path.level
        labels = {}
        if level.results and len(level.results) <= _MAX_LABELS:
            for stone in level.position.stones:
                value, wins = level.results[stone]
                tick = "✓" if wins else ""
                labels[stone] = MoveLabel(pretty(value, _LABEL_WIDTH) + tick, wins)
        self.board.show_labels(labels)
