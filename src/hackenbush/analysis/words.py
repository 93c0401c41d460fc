"""Values and outcomes, as a person would say them."""

from hackenbush.messages import Phrase
from hackenbush.rules import Player
from hackenbush.solver import Assessment, Outcome
from hackenbush.values import Value, approximate, is_number

SIDES = {Player.WHITE: Phrase("{White}"), Player.BLACK: Phrase("{Black}")}

VERDICTS = {
    Outcome.WHITE: Phrase("{White} wins, whoever starts"),
    Outcome.BLACK: Phrase("{Black} wins, whoever starts"),
    Outcome.FIRST: Phrase("Whoever starts wins"),
    Outcome.SECOND: Phrase("Whoever starts loses"),
}


def star_text(stars: int) -> str:
    return "★" * stars + "☆" * (3 - stars)


def winner(outcome: Outcome, to_move: Player) -> Player:
    """Return who wins with best play."""
    return {
        Outcome.WHITE: Player.WHITE,
        Outcome.BLACK: Player.BLACK,
        Outcome.FIRST: to_move,
        Outcome.SECOND: to_move.opponent,
    }[outcome]


def proved_winner(proved: Assessment, to_move: Player) -> Player | None:
    """Return who wins with best play, if the outcome or the bounds settle it."""
    if proved.outcome:
        return winner(proved.outcome, to_move)
    least, most = proved.bounds
    mover_loses = most <= 0 if to_move is Player.WHITE else least >= 0
    return to_move.opponent if mover_loses else None


def decimal(value: Value) -> str:
    """Return `= 0.75` or `≈ -0.0059`, or "" for a whole number and for what is no number."""
    if not is_number(value):
        return ""
    near = approximate(value)
    if near.is_integer() and value == near:
        return ""
    if 0 < abs(near) < 0.01:
        return f"≈ {near:.2g}"
    text = f"{near:.3f}".rstrip("0").rstrip(".")
    # Three decimal places hold eighths and nothing finer.
    exact = value == near and (near * 8).is_integer()
    return f"{'=' if exact else '≈'} {text}"


def lean(value: Value) -> float:
    """Scale a value to -1..1 for graphs. Small leads are magnified, since any lead wins."""
    near = approximate(value)
    if value > 0 or value < 0:
        size: float = 0.08 + 0.92 * (1 - 1 / (1 + abs(near) ** 0.6))
        return size if value > 0 else -size
    return 0.0
