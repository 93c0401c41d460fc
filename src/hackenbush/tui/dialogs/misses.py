"""What the player is told in place of a missed puzzle, when there is none to open."""

from datetime import date

from hackenbush.course.misses import Misses, when
from hackenbush.i18n import _
from hackenbush.tui.dialogs.choice import ChoiceDialog


class MissesDialog(ChoiceDialog):
    """Says when the misses come back, and offers other things to solve meanwhile."""

    DEFAULT_CSS = "MissesDialog #dialog { width: 58; }"

    def __init__(self, misses: Misses, today: date) -> None:
        waiting = misses.by_date(today)
        choices = {"puzzles": _("Rated puzzles"), "daily": _("Today's puzzle")}
        if not waiting:
            text = _(
                "You have no misses to learn. A puzzle that you miss, or the turning point of a "
                "game that you lose, comes back here the next day."
            )
        elif waiting[0].is_due(today):
            text = _("Still due today: {count}", count=len(misses.due(today)))
            choices = {"missed": _("Practise them now")} | choices
        else:
            text = _(
                "None is due today. You have {count} to learn, and the next comes back {when}.",
                count=len(waiting),
                when=when(waiting[0].due(today), today),
            )
            choices["missed(True)"] = _("Practise them now")
        super().__init__(_("Your misses"), choices, text)
