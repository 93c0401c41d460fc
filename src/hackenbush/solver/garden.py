"""Who wins a sum of all-small forms, such as a garden of flowers, without adding them up."""

from collections.abc import Iterable
from operator import attrgetter

from hackenbush.values.deadline import Task
from hackenbush.values.form import Form, named

SUM_LIMIT = 500_000

_first_wins: dict[tuple[int, ...], bool] = {}


def forget_sums() -> None:
    _first_wins.clear()


def wins_sum(forms: Iterable[Form], side: int) -> Task[bool]:
    """Whether `side`, moving first, wins the sum of `forms`."""
    ups = star = 0
    terms = []
    for form in forms:
        if form.name:
            ups, star = ups + form.name[0], star ^ form.name[1]
        else:
            terms.append(form)
    if ups or not terms:
        terms.append(named(ups, 0))
    if len(terms) == 1:
        return (terms[0].white_wins if side > 0 else terms[0].black_wins) >> star & 1 == 1

    weight = side * sum(term.weight for term in terms)
    if weight >= 1 or weight <= -2:
        return weight >= 1

    terms.sort(key=attrgetter("serial"))
    key = (side, star, *[term.serial for term in terms])
    if (known := _first_wins.get(key)) is not None:
        return known
    if star:
        terms.append(named(0, star))
    moves = [
        (side * (term.weight - option.weight), option.depth, place, option)
        for term, place in {term: place for place, term in enumerate(terms)}.items()
        for option in (term.white if side > 0 else term.black)
    ]
    # The moves that gain the most weight come first, and of those the ones that leave the least.
    moves.sort(key=lambda move: move[:3])
    wins = False
    for _, _, place, option in moves:
        if not (yield wins_sum([*terms[:place], option, *terms[place + 1 :]], -side)):
            wins = True
            break
    if len(_first_wins) >= SUM_LIMIT:
        _first_wins.clear()
    _first_wins[key] = wins
    return wins
