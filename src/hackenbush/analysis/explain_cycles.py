"""Explaining two-colour cycles by the count, in the words of the lessons that teach it."""

from collections.abc import Iterable

from hackenbush.analysis.cycle_count import (
    Role,
    Step,
    Term,
    can_count,
    count,
    count_steps,
    move_by_count,
    sign_of,
)
from hackenbush.analysis.explain_text import COUNTS, equation, names, paragraph_of, shown
from hackenbush.analysis.words import SIDES
from hackenbush.messages import Phrase
from hackenbush.rules import Player, Position, Stone


def explain_by_counts(part: Position) -> list[Phrase]:
    """Explain a part's value if the two sides' counts meet. Otherwise say nothing."""
    if not _counts_meet(part):
        return []
    value = shown(count(part, Player.WHITE))
    result = Phrase("This part is worth {value}, since both sides count that.", value=value)
    return [result, *(paragraph_of(_working(part, player)) for player in Player), COUNTS]


def winner_by_count(position: Position) -> tuple[list[Phrase], bool]:
    """Return what the counts prove of the winner, and whether one wins whoever starts."""
    if not can_count(position):
        return [], False
    reasons = []
    for player in Player:
        lead = sign_of(player) * count(position, player)
        move = move_by_count(position, player)
        if lead > 0:
            return _lead(position, player, move), True
        if move:
            return _winning_cut(position, player, move), True
        if lead == 0:
            reasons += _level(position, player)
    return reasons, False


def _counts_meet(part: Position) -> bool:
    return can_count(part) and count(part, Player.WHITE) == count(part, Player.BLACK)


def _lead(position: Position, player: Player, move: Stone | None) -> list[Phrase]:
    side = SIDES[player]
    total = _sum(position, player)
    reasons = [Phrase("The count shows it: {side} is sure of {sum}.", side=side, sum=total)]
    if move:
        left = shown(count(position.play(move), player))
        keeps = Phrase(
            "Taking {name} leaves a count of {value}, and wins.", name=move.name, value=left
        )
        reasons.append(keeps)
    return reasons + _workings(position, player, position)


def _winning_cut(position: Position, player: Player, move: Stone) -> list[Phrase]:
    left = position.play(move)
    finds = Phrase(
        "The count finds a winning move: after {name}, {side} is sure of {sum}.",
        name=move.name,
        side=SIDES[player],
        sum=_sum(left, player),
    )
    return [finds, *_workings(left, player, position)]


def _level(position: Position, player: Player) -> list[Phrase]:
    level = Phrase(
        "By the count {side} is sure of {sum}, and so wins if {other} starts.",
        side=SIDES[player],
        sum=_sum(position, player),
        other=SIDES[player.opponent],
    )
    return [level, *_workings(position, player, position)]


def _sum(position: Position, player: Player) -> Phrase | str:
    return equation([count(part, player) for part in position.parts], count(position, player))


def _workings(position: Position, player: Player, on_show: Position) -> list[Phrase]:
    """Work out each part's count, unless it is a part of `on_show` that is explained so itself."""
    explained = [part for part in on_show.parts if _counts_meet(part)]
    parts = [part for part in position.parts if part not in explained]
    return [phrase for part in parts for phrase in _working(part, player)]


def _working(part: Position, player: Player) -> list[Phrase]:
    """Work out the count of a part's knots, and of the stalks under them. Trees need no words."""
    steps = count_steps(part, player)
    phrases = []
    on_cycles: set[Stone] = set()
    for step in steps:
        if step.terms:
            on_cycles.update(step.stones)
            phrases.append(_knot(step, player))
        elif not on_cycles.isdisjoint(part.falls(step.stones[0])):
            phrases.append(_stalk(step))
    return phrases


def _knot(step: Step, player: Player) -> Phrase:
    total = Phrase(
        "{side} counts {names} as {sum}.",
        side=SIDES[player],
        names=_ranges(stone for term in step.terms for stone in term.stones),
        sum=equation([term.value for term in step.terms if term.value], step.total),
    )
    return paragraph_of([total, *(_term(term, player) for term in step.terms)])


def _stalk(step: Step) -> Phrase:
    return Phrase(
        "By the rule for trees, {names} under a count of {load} makes {value}.",
        names=names(step.stones),
        load=shown(step.load),
        value=shown(step.total),
    )


def _term(term: Term, player: Player) -> Phrase:
    is_branch = term.role in (Role.BRANCH, Role.HELD_BRANCH)
    stones = _ranges(term.stones) if is_branch else _each(term.stones)
    facts = {"names": stones, "value": shown(term.value)}
    match term.role:
        case Role.SAFE:
            return Phrase("Safe: {names} ({value}).", **facts)
        case Role.OPPOSED:
            return Phrase("{side}'s: {names} ({value}).", side=SIDES[player.opponent], **facts)
        case Role.BRANCH:
            return Phrase("Branch: {names} ({value}).", **facts)
        case Role.LOOSE:
            return Phrase("Not held: {names} ({value}).", **facts)
    supports = _each(term.supports)
    what = Phrase("the branch {names}", names=stones) if is_branch else stones
    facts = {"value": shown(term.value), "supports": supports}
    if len(term.supports) == 1:
        return Phrase("Held once, by {supports}: {what} ({value}).", what=what, **facts)
    return Phrase("Held twice, by {supports}: {what} ({value}).", what=what, **facts)


def _in_name_order(stones: Iterable[Stone]) -> list[Stone]:
    return sorted(stones, key=lambda stone: (len(stone.name), stone.name))


def _ranges(stones: Iterable[Stone]) -> str:
    return names(_in_name_order(stones))


def _each(stones: Iterable[Stone]) -> str:
    """Name every stone, with no ranges, since the board shows the names that a text mentions."""
    return ", ".join(stone.name for stone in _in_name_order(stones))
