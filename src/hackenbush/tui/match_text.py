"""A match put into words: who plays, who has won, and why."""

from hackenbush.analysis.words import SIDES
from hackenbush.i18n import _
from hackenbush.messages import excerpt
from hackenbush.play import Match
from hackenbush.play.participants import FRIEND
from hackenbush.rules import HUMAN, Player
from hackenbush.tui.text import glyph


def sides(match: Match) -> tuple[Player, Player]:
    """Return both players, with the one person first if there is just one."""
    first = match.people[0] if len(match.people) == 1 else Player.WHITE
    return first, first.opponent


def shown_name(name: str) -> str:
    """Return a participant's name in the app's language. An opponent's stays as it is typed."""
    if name == FRIEND:
        return _("Friend")
    return _("Human") if name == HUMAN else excerpt(name)


def display_name(match: Match, name: str) -> str:
    """Return what the screen of a match calls a participant."""
    return _("You") if name == HUMAN and len(match.people) == 1 else shown_name(name)


def who(match: Match, player: Player, name: str = "") -> str:
    """Return a side's stone with `name`, or else with the name of who plays it: `● You`."""
    return f"{glyph(player)} {display_name(match, name or _name_of_side(match, player))}"


def result(match: Match, winner: Player) -> str:
    if match.people == [winner]:
        return _("You win!")
    if winner in match.people:
        return _("{side} wins.", side=SIDES[winner])
    name = display_name(match, match.name(winner))
    return _("{name} wins as {side}.", name=name, side=SIDES[winner])


def cause_of_loss(match: Match, loser: Player) -> str:
    if match.resigned:
        return early_loss(loser, timed_out=match.timed_out)
    return _("{side} has no stone to take.", side=SIDES[loser])


def early_loss(loser: Player, *, timed_out: bool) -> str:
    """Say why a game ended before its last move."""
    if timed_out:
        return _("{side} ran out of time.", side=SIDES[loser])
    return _("{side} resigned.", side=SIDES[loser])


def early_loss_label(loser: Player, *, timed_out: bool) -> str:
    """As `early_loss`, short enough for a banner or a column."""
    if timed_out:
        return _("{stone} timed out", stone=glyph(loser))
    return _("{stone} resigned", stone=glyph(loser))


def needless_loss(loser: Player, *, timed_out: bool) -> str:
    """As `early_loss`, where the loser is proved to have had a win."""
    if timed_out:
        return _("{side} ran out of time, but could still have won.", side=SIDES[loser])
    return _("{side} resigned, but could still have won.", side=SIDES[loser])


def _name_of_side(match: Match, player: Player) -> str:
    """Return who plays a side. A saved live game's is the friend until someone here moves."""
    name = match.name(player)
    last_by = [move.by for move in match.game.moves[-2:] if move.player is player]
    return FRIEND if name == HUMAN and last_by == [FRIEND] else name
