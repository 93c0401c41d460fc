"""Questions with numbered choices, as at the end of a game or when a bot fails."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content

from hackenbush.analysis.review import GameReview
from hackenbush.analysis.words import SIDES
from hackenbush.config.settings import next_in_ladder
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, details_of
from hackenbush.play import Match
from hackenbush.rules import Player
from hackenbush.tui.dialogs.base import ActionDialog
from hackenbush.tui.match_text import cause_of_loss, needless_loss, result, sides, who
from hackenbush.tui.text import BAD, GOOD, HEADING, KEY, QUIET, TINY_COLUMNS, styled
from hackenbush.tui.widgets.prose import Prose

if TYPE_CHECKING:
    from hackenbush.course.rated_games import RatingChange

_TRACEBACK_LINES = 4


class ChoiceDialog(ActionDialog):
    """Some text, above a few actions for the screen below. Each has its number as a key."""

    DEFAULT_CSS = """
    ChoiceDialog {
        & VerticalScroll { height: auto; max-height: 10; margin-bottom: 1; }
        & Menu { height: auto; margin-bottom: 1; }
    }
    """
    AUTO_FOCUS = ""

    def __init__(self, heading: str, choices: dict[str, str], *text: Content | str) -> None:
        """`choices` has the title of each action."""
        super().__init__(heading, choices)
        self.prose = Prose(*text)
        self._titles = choices

    @cached_property
    def keys(self) -> dict[str, str]:
        keys = dict(self.OWN_KEYS)
        for number, action in enumerate(self.actions, 1):
            keys[str(number)] = f"pick({action!r})"
        return self.assign_keys(keys)

    def compose_body(self) -> ComposeResult:
        yield VerticalScroll(self.prose, can_focus=False)
        yield self.menu

    def on_mount(self) -> None:
        # Choices that are a finger high may overflow, and scrolling to them would hide the text.
        self.set_focus(self.menu, scroll_visible=not self.app.touch)

    def lines(self) -> Iterator[tuple[str, Content]]:
        for action in self.actions:
            key = styled("" if self.app.touch else f" {self.key_to_pick(action)} ", KEY)
            yield action, key + styled(f" {self._titles[action]}")

    def update_details(self) -> None:
        """Have the footer name the key that leads on: down, until something is highlighted."""
        first = "choose" if self.menu.chosen else "down"
        self.set_footer(**{first: _("Choose")}, back=_("See the board"), quit=_("Quit"))


class GameOverDialog(ChoiceDialog):
    """Gives a game's result, accuracy and turning point, and offers what to do next.

    No choice is highlighted at first, so an Enter that was meant for the board does nothing.
    """

    DEFAULT_CSS = "GameOverDialog #dialog { width: 58; }"

    def __init__(
        self, match: Match, review: GameReview, choices: dict[str, str], *more: Content
    ) -> None:
        super().__init__(_("Game over"), choices)
        self._match = match
        self._review = review
        self._more = more

    def on_mount(self) -> None:
        self._update()
        self.run_exclusive("review", self._review.run, self.app.solver.call, self._update)

    def fill(self, at: str | None) -> None:
        self.menu.fill(self.lines())
        self.menu.highlighted = None
        self.update_details()

    def _update(self) -> None:
        game = self._review.game
        loser = self._review.resigned or game.to_move
        ending = styled(result(self._match, loser.opponent) + " ", HEADING)
        cause = styled(cause_of_loss(self._match, loser), QUIET)
        summary = ["", *self._summary()] if game.moves else []
        self.prose.show(ending + cause, *self._more, *summary)

    def _summary(self) -> list[Content | str]:
        """Return three lines where it can, so that the menu stays in place while it waits."""
        review = self._review
        if review.error:
            return [styled(translate(review.error), BAD)]
        if not review.is_complete:
            waiting = styled(_("Judging move {number}…", number=review.next_to_judge), QUIET)
            if review.is_decided or review.has_estimates:
                return [waiting, self._turning_point()]
            return [waiting, "", ""]
        scores = [self._accuracy(player) for player in sides(self._match)]
        label = styled(_("Accuracy") + "  ", QUIET)
        between = "\n" + " " * label.cell_length if self.app.size.width < TINY_COLUMNS else "  "
        return [label + Content(between).join(scores), self._turning_point()]

    def _accuracy(self, player: Player) -> Content:
        best, graded = self._review.accuracy(player)
        share = styled(f"{best / graded:.0%}", "bold") if graded else styled("?")
        return styled(f"{who(self._match, player)} ") + share + styled(f" ({best}/{graded})", QUIET)

    def _turning_point(self) -> str:
        review = self._review
        winner = review.proved_winner
        if winner and winner is review.resigned:
            return needless_loss(winner, timed_out=review.timed_out)
        if review.has_estimates and not review.deciding_move:
            return self._estimated_turning_point()
        if not (review.is_decided and winner):
            return _("Some moves could not be judged in time.")
        ply = review.deciding_move
        if ply is None:
            return _(
                "No turning point: {side} had a win from the start, and never let it go.",
                side=SIDES[winner],
            )
        return _(
            "Turning point: move {number}, where {who} took {name}. {better} would have won.",
            better=review.verdicts[ply].better,
            **self._facts_of(ply),
        )

    def _estimated_turning_point(self) -> str:
        ply = self._review.turning_point
        if ply is None:
            return _("By estimate, no single move gave the lead away.")
        return _(
            "Estimated turning point: move {number}, where {who} took {name}. "
            "{better} looks better.",
            better=self._review.doubtful_moves[ply],
            **self._facts_of(ply),
        )

    def _facts_of(self, ply: int) -> dict[str, object]:
        move = self._review.game.moves[ply - 1]
        mover = who(self._match, move.player, move.by)
        return {"number": ply, "who": mover, "name": move.stone.name}


def rating_line(change: "RatingChange") -> Content:
    before = round(change.before)
    after = round(change.after)
    line = styled(_("Game rating") + "  ", QUIET) + styled(f"{before} → {after} ", "bold")
    return line + styled(f"({after - before:+})", GOOD if after > before else BAD)


def next_steps(match: Match, *, knows_theory: bool, rated: bool = False) -> dict[str, str]:
    """Return the game screen's actions to offer after a game, with what suits its result first."""
    steps = {}
    winner = (match.resigned or match.game.to_move).opponent
    if rated:
        steps["rated_game"] = _("Next rated game")
    elif match.people == [winner]:
        name = next_in_ladder(match.name(winner.opponent))
        if name:
            steps[f"challenge({name!r})"] = _("Play {name}, who knows more", name=name)
    if match.game.moves:
        steps["review"] = _("Review the game")
    if match.people == [winner.opponent] and not knows_theory:
        steps["lessons"] = _("Learn how to win")
    if rated:
        return steps | {
            "rematch": _("Try this position again, unrated"),
            "record": _("Your record"),
        }
    steps["rematch"] = _("Rematch")
    steps["swap_sides"] = _("Rematch with colours swapped")
    steps["new_game"] = _("New game")
    steps["opponent"] = _("Choose an opponent")
    if match.game.moves:
        steps["undo"] = _("Undo")
    return steps


class BotErrorDialog(ChoiceDialog):
    """Says why a bot gave no move, and offers ways to go on."""

    def __init__(self, error: HackenbushError) -> None:
        choices = {
            "retry": _("Retry"),
            "opponent": _("Choose another opponent"),
            "reload": _("Reload plugins"),
            "log": _("Plugin log"),
        }
        where = details_of(error).splitlines()[-_TRACEBACK_LINES:]
        super().__init__(
            _("The AI did not move"),
            choices,
            styled(translate(error), BAD),
            _("The game is as it was."),
            *(styled(line[:300], QUIET) for line in where),
        )

    def on_mount(self) -> None:
        # It opens by itself, so an Enter that comes at once was meant for the board.
        self.app.ignore_repeats("enter", *self.app.settings.keys["take"])
