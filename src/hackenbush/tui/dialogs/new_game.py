"""Choosing a position, a colour, and who starts."""

from random import Random

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.events import Key, Paste
from textual.message import Message

from hackenbush.analysis.words import SIDES
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, Phrase
from hackenbush.play import MatchSetup
from hackenbush.positions import BUILT_IN
from hackenbush.positions.lookup import look_up
from hackenbush.positions.notation import NotationError, to_line
from hackenbush.positions.winnable import winnable_position
from hackenbush.rules import HUMAN, Game, Player, Position
from hackenbush.tui.board.board import Board
from hackenbush.tui.dialogs.base import Dialog
from hackenbush.tui.text import BAD, QUIET, glyph, styled
from hackenbush.tui.widgets.inputs import Field, Menu, Selector
from hackenbush.tui.widgets.prose import Prose

# No built-in's name has a space, so these cannot clash with one.
_SAME = "this position"
_TYPED = "typed position"
_RANDOM = {
    "random rows": (Phrase("random rows"), 24),
    "random trees": (Phrase("random trees"), 20),
    "random graphs": (Phrase("random graphs"), 18),
    "random neutral": (Phrase("random neutral"), 14),
}
# The preview is drawn at every key press.
_MAX_RANDOM_STONES = 500


class NewGameDialog(Dialog[MatchSetup]):
    """Offers built-in, random and typed positions, with a preview."""

    DEFAULT_CSS = """
    NewGameDialog {
        & #dialog { width: 100%; height: 100%; max-width: 130; max-height: 44; }
        & Menu { width: 17; height: 100%; max-height: 100%; }
        & Board { margin-left: 1; }
        & #about { height: 2; }
        & #random { height: 1; }
        & #random Field { width: 24; margin-right: 2; }
    }
    """

    def __init__(self, current: MatchSetup) -> None:
        super().__init__()
        self.heading = _("New game")
        self._current = current
        self._names = {Player.WHITE: current.white, Player.BLACK: current.black}
        people = [player for player in Player if self._names[player] == HUMAN]
        sides = {player: f"{glyph(player)} {translate(SIDES[player])}" for player in Player}
        colors = {p.value: title for p, title in sides.items()}
        colors |= {"both": _("Both"), "neither": _("Neither")}
        color = people[0].value if len(people) == 1 else "both" if people else "neither"
        self._color = Selector(_("You play"), colors, color)
        self._first = Selector(_("First move"), sides, current.game.first)
        self._menu: Menu[str] = Menu()
        self._board = Board()
        self._about = Prose(id="about")
        self._typed = Field(_("Position"), placeholder="oxx/xo")
        self._stones = Field(_("Stones"))
        self._seed = Field(_("Seed"), str(Random(self.app.seed).randrange(1, 10_000)))
        self._random_fields = Horizontal(self._stones, self._seed, id="random")
        self._showing: str | None = None
        self._refused: NotationError | None = None
        """Why the last paste left the field empty."""

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self._menu, self._board, id="body")
        yield from (self._about, self._typed, self._random_fields, self._color, self._first)

    def on_mount(self) -> None:
        first, *others = BUILT_IN
        titles = {first: first} | {key: translate(title) for key, (title, _n) in _RANDOM.items()}
        titles |= {_TYPED: _("type your own")} | {name: name for name in others}
        at = self._current.title
        if at not in BUILT_IN or BUILT_IN[at].position != self._current.game.start:
            titles, at = {_SAME: _("this position")} | titles, _SAME
        self._menu.fill(((key, Content(f" {title}")) for key, title in titles.items()), at)
        self._preview()
        self.set_footer(choose=_("Play"), next_field=_("Next field"), back=_("Close"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """On "type your own", a letter such as `l` is notation, and runs no action."""
        return not (self._awaits_typing and action in ("left", "right", "take", "theme"))

    def on_key(self, event: Key) -> None:
        if self._awaits_typing and event.is_printable:
            self._start_typing()
            self._typed.input.post_message(Key(event.key, event.character))

    @property
    def _awaits_typing(self) -> bool:
        return self.focused is self._menu and self._menu.chosen == _TYPED

    def on_paste(self, event: Paste) -> None:
        """Read a pasted position as its file would be read, and show it on one line."""
        self._menu.highlight(_TYPED)
        self._start_typing()
        try:
            reading = look_up(event.text)
            whole = reading.title and "…" not in reading.title
            line = reading.title if whole else to_line(reading.position)
        except NotationError as error:
            line = ""
            self._refused = error
        self._typed.input.value = line
        self._preview()

    def _start_typing(self) -> None:
        self._preview()
        self.set_focus(self._typed.input)

    def on_option_list_option_highlighted(self) -> None:
        self._preview()

    def on_input_changed(self) -> None:
        self._preview()

    def on_selector_changed(self) -> None:
        self._preview()

    def on_option_list_option_selected(self, event: Message) -> None:
        # A click only looks. Otherwise the mouse could never see a preview.
        event.prevent_default()

    def action_choose(self) -> None:
        chosen = self._preview()
        if self._menu.chosen == _TYPED and not (chosen and self._typed.input.value):
            self._start_typing()
        elif chosen:
            position, title = chosen
            self.close(MatchSetup(Game(position, self._first.chosen), *self._players(), title))

    def _players(self) -> tuple[str, str]:
        game = self.app.settings.game
        names = (*self._names.values(), game.white, game.black, "greedy")
        ai = next(name for name in names if name != HUMAN)
        white, black = (
            HUMAN
            if self._color.chosen in (player.value, "both")
            else (ai if self._names[player] == HUMAN else self._names[player])
            for player in Player
        )
        return white, black

    def _preview(self) -> tuple[Position, str] | None:
        key = self._menu.chosen or _SAME
        if key != self._showing and key in _RANDOM:
            self._stones.input.value = str(_RANDOM[key][1])
        self._showing = key
        self._typed.display, self._random_fields.display = key == _TYPED, key in _RANDOM
        try:
            position, title, about = self._position(key)
        except HackenbushError as error:
            self._board.show(Position(), Position())
            self._about.show(styled(translate(error), BAD))
            return None
        self._board.show(position, position)
        self._about.show(styled(about, QUIET))
        return position, title

    def _position(self, key: str) -> tuple[Position, str, str]:
        """Return a menu item's position, its title, and a line about it."""
        if key in BUILT_IN:
            about = "" if self.app.reveal == "hidden" else translate(BUILT_IN[key].description)
            return BUILT_IN[key].position, key, about
        if key == _SAME:
            return self._current.game.start, self._current.title, _("The same position again.")
        if key == _TYPED:
            text = self._typed.input.value
            self._refused = None if text else self._refused
            if self._refused:
                raise self._refused
            about = _("Write o for white, x for black, e for neutral, and / between rows.")
            reading = look_up(text or "empty")
            return reading.position, reading.title, about
        stones, seed = _number(self._stones, _MAX_RANDOM_STONES), _number(self._seed, 10**9)
        first, color = self._first.chosen, self._color.chosen
        player = first if color in ("both", "neither") else Player(color)
        position = winnable_position(key.removeprefix("random "), stones, seed, player, first)
        about = _(
            "A close game that {side} can win. The same seed and choices give the same position.",
            side=SIDES[player],
        )
        title = f"{translate(_RANDOM[key][0])} {stones} #{seed}"
        return position, title, about


def _number(field: Field, most: int) -> int:
    text = field.input.value.strip()
    if not (text.isdecimal() and len(text) < 12 and int(text) <= most):
        raise NotationError("Give a whole number up to {most}.", most=most)
    return int(text)
