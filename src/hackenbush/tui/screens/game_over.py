"""The end of a game."""

from hackenbush.i18n import _
from hackenbush.rules import Player
from hackenbush.study.words import SIDES
from hackenbush.tui.screens.question import Question
from hackenbush.tui.session import Session
from hackenbush.tui.text import QUIET, styled


class GameOverScreen(Question):
    DEFAULT_CSS = "GameOverScreen #dialog { width: 46; }"

    def __init__(self, session: Session, result: str, winner: Player, moves: int) -> None:
        cause = _("{side} has no stone to take.", side=SIDES[winner.opponent])
        length = _("Moves played: {count}", count=moves)
        answers = {
            "rematch": _("Rematch"),
            "swap_sides": _("Rematch with colours swapped"),
            "review": _("Review the game"),
            "new_game": _("New game"),
            "opponent": _("Choose an opponent"),
            "undo": _("Undo"),
        }
        if not moves:
            del answers["review"], answers["undo"]
        text = [styled(result, "bold $primary"), styled(cause), styled(length, QUIET)]
        super().__init__(session, text, answers)
        self.heading = _("Game over")
