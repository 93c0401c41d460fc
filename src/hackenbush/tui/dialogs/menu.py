"""The lists of what the app can do: the menu, the command palette and the help.

An action is a method such as `action_undo`, of the game screen or the app. Its title is here, and
its default keys are in config/settings.py.
"""

from collections.abc import Collection, Iterator, Mapping
from datetime import date

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.fuzzy import FuzzySearch

from hackenbush.course.lessons import COURSE
from hackenbush.i18n import _, translate
from hackenbush.messages import Phrase
from hackenbush.tui.dialogs.base import ActionDialog, Dialog, ListDialog
from hackenbush.tui.keymap import key_label
from hackenbush.tui.text import HEADING, KEY, QUIET, fitted, styled
from hackenbush.tui.widgets.inputs import TextLine
from hackenbush.tui.widgets.prose import Prose

_CURSOR = {
    "left": Phrase("Cursor left"),
    "down": Phrase("Cursor down"),
    "up": Phrase("Cursor up"),
    "right": Phrase("Cursor right"),
    "next_stone": Phrase("Next stone"),
    "previous_stone": Phrase("Previous stone"),
    "take": Phrase("Take the stone under the cursor"),
    "menu": Phrase("Menu"),
}

COMMANDS = {
    "rated_game": Phrase("Rated game"),
    "campaign": Phrase("Campaign"),
    "daily": Phrase("Today's puzzle"),
    "new_game": Phrase("New game"),
    "friend": Phrase("Play a friend"),
    "gallery": Phrase("Gallery of pictures"),
    "opponent": Phrase("Choose an opponent"),
    "hint": Phrase("Hint"),
    "undo": Phrase("Undo"),
    "redo": Phrase("Redo"),
    "finish": Phrase("Finish a game that is only counting"),
    "resign": Phrase("Resign"),
    "explain": Phrase("Explain the value"),
    "review": Phrase("Review the game"),
    "lessons": Phrase("Lessons"),
    "puzzles": Phrase("Rated puzzles"),
    "missed": Phrase("Your misses"),
    "practice": Phrase("Practice puzzles"),
    "record": Phrase("Your record"),
    "editor": Phrase("Position editor"),
    "saved_games": Phrase("Saved games"),
    "evaluation": Phrase("Value, preview or no spoilers"),
    "moves": Phrase("Browse the moves"),
    "type_move": Phrase("Type a move, such as d3"),
    "ai_starts": Phrase("Let the other side start"),
    "pause": Phrase("Pause or resume the AIs"),
    "step": Phrase("Let the AI make one move"),
    "view": Phrase("Switch between rows and garden"),
    "copy": Phrase("Copy the position as text"),
    "share": Phrase("Share this as a link"),
    "reload": Phrase("Reload plugins"),
    "log": Phrase("Plugin log"),
    "theme": Phrase("Light or dark theme"),
    "colors": Phrase("Stone or textbook colours"),
    "ascii": Phrase("ASCII mode on or off"),
    "palette": Phrase("Search all commands"),
    "help": Phrase("Help and rules"),
    "suspend": Phrase("Suspend, and go back to the shell"),
    "quit": Phrase("Quit"),
}

MENU = (
    (
        Phrase("Play"),
        (
            "campaign",
            "daily",
            "puzzles",
            "rated_game",
            "new_game",
            "friend",
            "gallery",
            "opponent",
            "resign",
            "saved_games",
        ),
    ),
    (Phrase("Learn"), ("lessons", "missed", "practice", "explain", "review", "editor")),
    (Phrase("More"), ("record", "share", "evaluation", "theme", "colors", "palette", "help")),
)

_MAX_QUERY_LENGTH = 40
_HEADING_WIDTH = 7


class MenuDialog(ActionDialog):
    """Lists what the app offers, in sections."""

    DEFAULT_CSS = "MenuDialog #dialog { width: 72; height: 24; }"

    def __init__(self, without: Collection[str]) -> None:
        if self.app.offers("friend") and not self.app.touch:
            # A visitor's menu must fit 24 lines too, and these have their keys.
            without = [*without, "share", "help"]
        every_action = [action for _heading, actions in MENU for action in actions]
        actions = [action for action in every_action if action not in without]
        # These have no keys, so only a touch screen shows them.
        sizes = {"app.text_size(-1)": _("Text −"), "app.text_size(1)": _("Text +")}
        super().__init__(_("Menu"), actions, **sizes)

    def lines(self) -> Iterator[tuple[str | None, Content]]:
        notes = self._notes()
        # Beside its first action a heading takes no line, so that all of them fit 24 lines.
        is_narrow = self.app.touch or self.has_class("-tiny") or self.has_class("-narrow")
        margin = 2 if is_narrow else _HEADING_WIDTH
        for section, actions in MENU:
            heading = styled(translate(section), HEADING)
            if is_narrow:
                yield None, heading
                heading = Content()
            for action in actions:
                if action in self.actions:
                    title = fitted(styled(translate(COMMANDS[action])), 30)
                    note = fitted(styled(notes.get(action, ""), QUIET), 22)
                    key = styled(self.key_to_pick(action), KEY)
                    yield action, fitted(heading, margin) + title + note + key
                    heading = Content()

    def action_menu(self) -> None:
        self.close()

    def _notes(self) -> dict[str, str]:
        progress = self.app.progress
        today = date.today()
        streak = _("Streak: {count}", count=progress.streak(today))
        return {
            "rated_game": _("Your rating {rating}", rating=round(progress.rated_games.rating)),
            "campaign": progress.campaign_score,
            "daily": f"{streak} ✓" if progress.solved_daily(today) else streak,
            "puzzles": _("Your rating {rating}", rating=round(progress.rating)),
            "lessons": f"{progress.lessons_done}/{len(COURSE)}",
            "missed": _("{count} due", count=len(progress.misses.due(today))),
        }


class PaletteDialog(ListDialog[str, str]):
    """Finds an action by its name. Its result is that action, for the screen below."""

    DEFAULT_CSS = """
    PaletteDialog {
        & #dialog { width: 58; height: 31; }
        & Menu { margin-top: 1; }
    }
    """

    def __init__(self) -> None:
        super().__init__(_("Commands"), choose=_("Run"))
        self._input = TextLine(placeholder=_("Type to search"))
        self.menu.can_focus = False

    def compose_body(self) -> ComposeResult:
        yield self._input
        yield self.menu

    def lines(self) -> Iterator[tuple[str, Content]]:
        for command in self._found():
            keys = () if self.app.touch else self.app.settings.keys.get(command)
            title = fitted(styled(translate(COMMANDS[command])), 46)
            yield command, title + styled(key_label(keys[0]) if keys else "", KEY)

    def on_input_changed(self) -> None:
        self.fill(at=None)

    async def move(self, way: str) -> None:
        """Up and down go through the list, though the line to type in keeps the focus."""
        widget = self.menu if way in ("up", "down") else self._input
        await self.app.run_action(f"cursor_{way}", widget)

    def _found(self) -> list[str]:
        """List the commands that match what is typed, the best first."""
        offered = [command for command in COMMANDS if self.app.offers(command)]
        query = self._input.value.strip().lower()[:_MAX_QUERY_LENGTH]
        if not query:
            return offered
        scores = {command: _score(command, query) for command in offered}
        found = [command for command in offered if scores[command]]
        return sorted(found, key=lambda command: -scores[command])


def _score(command: str, query: str) -> float:
    """Rate how well a command matches. English finds it in every language."""
    scores = []
    for name in (translate(COMMANDS[command]), str(COMMANDS[command]), command):
        score, _offsets = FuzzySearch().match(query, name)
        scores.append(score + 100 if query in name.lower() else score)
    return max(scores)


class HelpDialog(Dialog[None]):
    """Shows the rules, and every action with its keys."""

    DEFAULT_CSS = "HelpDialog #dialog { height: 100%; max-height: 62; }"

    def __init__(
        self, keys: Mapping[str, str] | None = None, titles: Mapping[str, Phrase] | None = None
    ) -> None:
        """List a screen's `keys`, with the `titles` of its own actions, or else the config's."""
        super().__init__(_("Help"), down=_("Scroll"))
        self._titles = _CURSOR | dict(titles or {})
        for action, title in COMMANDS.items():
            self._titles.setdefault(action, title)
        self._screen_keys = keys

    def compose_body(self) -> ComposeResult:
        how = self._touch_lines() if self.app.touch else self._key_lines()
        yield VerticalScroll(Prose(*self._rules(), *how))

    def action_help(self) -> None:
        self.close()

    def _rules(self) -> list[Content | str]:
        return [
            styled(_("Rules"), HEADING),
            _(
                "{White} takes ○ and {Black} takes ●, in turn. Either may take a {neutral} ◆. "
                "Whatever loses its last path to the ground falls too. "
                "Whoever has no stone to take on their turn loses."
            ),
            "",
            styled(_("Value"), HEADING),
            _(
                "Every position has an exact value: how many moves {White} has to spare. "
                "Above 0 {White} wins, below 0 {Black}, and at 0 whoever starts loses. "
                "The eigenvalue only counts stones, and is often wrong. The lessons show why."
            ),
            "",
            styled(_("On the board"), HEADING),
        ]

    def _touch_lines(self) -> list[Content | str]:
        return [
            _(
                "Tap near a stone to choose it. The faded stones would fall with it. "
                "Tap it again to take it. × marks the last move."
            ),
            "",
            _("Swipe to scroll, and pinch to change the size of the text."),
        ]

    def _key_lines(self) -> list[Content | str]:
        board = _(
            "[ ] is the cursor, and the faded stones would fall with it. × marks the last "
            "move. A click takes a stone too. If stones or borders do not line up, start "
            "with --ascii, or choose ASCII mode in the command palette."
        )
        lines: list[Content | str] = [board, "", styled(_("Keys"), HEADING)]
        for action, title in self._titles.items():
            keys = " ".join(map(key_label, self._keys_of(action)))
            if keys:
                lines.append(fitted(styled(keys, KEY), max(11, len(keys) + 1)) + translate(title))
        if not self.app.is_web:
            lines += ["", _("To change them, run: hackenbush-tui config init")]
        return lines

    def _keys_of(self, action: str) -> Collection[str]:
        if self._screen_keys is None:
            return self.app.settings.keys.get(action, ())
        return [key for key, bound in self._screen_keys.items() if bound == action]
