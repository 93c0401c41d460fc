"""The dialogs that open by themselves: at the end of a game, and when a bot fails."""

from functools import cached_property

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content

from hackenbush.analysis.review import deciding_move
from hackenbush.analysis.words import SIDES
from hackenbush.config.settings import next_in_ladder
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, details_of
from hackenbush.play import Match
from hackenbush.rules import Player
from hackenbush.tui.dialogs.base import Dialog
from hackenbush.tui.match_view import MatchView
from hackenbush.tui.text import BAD, KEY, QUIET, styled
from hackenbush.tui.widgets.inputs import Menu
from hackenbush.tui.widgets.prose import Prose

_TRACEBACK_LINES = 4


class ChoiceDialog(Dialog[str]):
    """Some text, and a menu of actions for the screen below. An action's usual key chooses it."""

    DEFAULT_CSS = """
    ChoiceDialog {
        & VerticalScroll { height: auto; max-height: 10; margin-bottom: 1; }
        & Menu { margin-bottom: 1; }
    }
    """
    AUTO_FOCUS = "Menu"

    def __init__(self, choices: dict[str, str]) -> None:
        super().__init__()
        self.prose = Prose()
        self.menu: Menu[str] = Menu()
        self._choices = {action: choices[action] for action in filter(self.app.offers, choices)}

    @cached_property
    def keys(self) -> dict[str, str]:
        """Each choice also has its number as a key."""
        numbered = {str(n): f"pick({action!r})" for n, action in enumerate(self._choices, 1)}
        return self.assign_keys({**self.OWN_KEYS, **numbered})

    def offered_actions(self) -> list[str]:
        return list(self._choices)

    def compose_body(self) -> ComposeResult:
        yield VerticalScroll(self.prose, can_focus=False)
        yield self.menu
        self.menu.fill(
            (action, styled(f" {self.key_to_pick(action)} ", KEY) + styled(f" {title}"))
            for action, title in self._choices.items()
        )

    def on_mount(self) -> None:
        self._update_footer()

    def on_option_list_option_highlighted(self) -> None:
        self._update_footer()

    def _update_footer(self) -> None:
        first = "choose" if self.menu.chosen else "down"
        self.set_footer(**{first: _("Choose")}, back=_("See the board"), quit=_("Quit"))

    def action_choose(self) -> None:
        if self.menu.chosen:
            self.close(self.menu.chosen)


class GameOverDialog(ChoiceDialog):
    """Gives a game's result, accuracy and turning point, and offers what to do next.

    No choice is highlighted at first, so an Enter that was meant for the board does nothing.
    """

    DEFAULT_CSS = "GameOverDialog #dialog { width: 58; }"

    def __init__(self, view: MatchView, choices: dict[str, str], *more: Content) -> None:
        super().__init__(choices)
        self.heading = _("Game over")
        self._view = view
        self._review = view.game_review()
        self._more = more

    def on_mount(self) -> None:
        self.menu.highlighted = None
        self._update()
        self.run_exclusive("review", self._review.run, self.app.solver.call, self._update)

    def _update(self) -> None:
        game = self._review.game
        loser = self._review.resigned or game.to_move
        self.prose.show(
            styled(self._view.result(loser.opponent) + " ", "bold $primary")
            + styled(self._view.cause_of_loss(loser), QUIET),
            *self._more,
            *(("", *self._summary()) if game.moves else ()),
        )

    def _summary(self) -> tuple[Content | str, ...]:
        """Return three lines where it can, so that the menu stays in place while it waits."""
        review = self._review
        if review.error:
            return (styled(translate(review.error), BAD),)
        if not review.is_complete:
            return (
                styled(_("Judging move {number}…", number=len(review.verdicts) + 1), QUIET),
                "",
                "",
            )
        scores = [self._accuracy(player) for player in self._view.sides]
        label = styled(_("Accuracy") + "  ", QUIET)
        return label + Content("  ").join(scores), self._turning_point()

    def _accuracy(self, player: Player) -> Content:
        best, graded = self._review.accuracy(player)
        share = styled(f"{best / graded:.0%}", "bold") if graded else styled("?")
        return styled(f"{self._view.who(player)} ") + share + styled(f" ({best}/{graded})", QUIET)

    def _turning_point(self) -> str:
        review, game = self._review, self._review.game
        winner = review.proved_winner
        if winner and winner is review.resigned:
            return _("{side} resigned, but could still have won.", side=SIDES[winner])
        if not (review.is_decided and winner):
            return _("Some moves could not be judged in time.")
        index = deciding_move(review.verdicts)
        if index is None:
            return _(
                "No turning point: {side} had a win from the start, and never let it go.",
                side=SIDES[winner],
            )
        move = game.moves[index]
        return _(
            "Turning point: move {number}, where {who} took {name}. {better} would have won.",
            number=index + 1,
            who=self._view.who(move.player, move.by),
            name=move.stone.name,
            better=review.verdicts[index].better,
        )


def next_steps(match: Match, *, knows_theory: bool) -> dict[str, str]:
    """Return the game screen's actions to offer after a game, with what suits its result first."""
    steps, people, winner = {}, match.people, (match.resigned or match.game.to_move).opponent
    if people == [winner] and (name := next_in_ladder(match.name(winner.opponent))):
        steps[f"challenge({name!r})"] = _("Play {name}, who knows more", name=name)
    if match.game.moves:
        steps["review"] = _("Review the game")
    if people == [winner.opponent] and not knows_theory:
        steps["lessons"] = _("Learn how to win")
    steps |= {"rematch": _("Rematch"), "swap_sides": _("Rematch with colours swapped")}
    steps |= {"new_game": _("New game"), "opponent": _("Choose an opponent")}
    return steps | ({"undo": _("Undo")} if match.game.moves else {})


class BotErrorDialog(ChoiceDialog):
    """Says why a bot gave no move, and offers ways to go on."""

    def __init__(self, error: HackenbushError) -> None:
        super().__init__(
            {
                "retry": _("Retry"),
                "opponent": _("Choose another opponent"),
                "reload": _("Reload plugins"),
                "log": _("Plugin log"),
            }
        )
        self.heading = _("The AI did not move")
        where = details_of(error).splitlines()[-_TRACEBACK_LINES:]
        self.prose.show(
            styled(translate(error), BAD),
            _("The game is as it was."),
            *(styled(line[:300], QUIET) for line in where),
        )
