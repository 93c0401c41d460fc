"""Where one part's value comes from. Its colours and its shape choose the method."""

from hackenbush.analysis.explain.jungle import explain_jungle, mountain_and_jungle
from hackenbush.analysis.explain.options import explain_by_options
from hackenbush.analysis.explain.principles import stated_once
from hackenbush.analysis.explain.text import UNSOLVED, names, shown
from hackenbush.analysis.explain.trees import explain_neutral, explain_row, explain_tree
from hackenbush.messages import Phrase
from hackenbush.rules import Color, Position, shape_of
from hackenbush.solver import OutOfTimeError, evaluate
from hackenbush.values import number_part
from hackenbush.values.deadline import Deadline

_MAX_PARTS = 6


def explain(part: Position, seconds: float) -> list[Phrase]:
    """Explain a part's value. The first sentence gives the result, and the others the way to it.

    Out of time the first is `UNSOLVED`, and the others say what was proved even so.
    """
    deadline = Deadline(seconds)
    colors = {stone.color for stone in part.stones}
    if colors == {Color.NEUTRAL}:
        return explain_neutral(part)
    if Color.NEUTRAL in colors:
        return _explain_three_colors(part, deadline)
    if (shape := shape_of(part)) != "graphs":
        return explain_row(part) if shape == "rows" else explain_tree(part)
    try:
        return explain_by_options(part, deadline)
    except OutOfTimeError:
        return [UNSOLVED]


def _explain_three_colors(part: Position, deadline: Deadline) -> list[Phrase]:
    mountain, jungle = mountain_and_jungle(part)
    if not mountain.stones:
        return explain_jungle(part, deadline)
    try:
        value = evaluate(part, seconds=deadline.left() * 0.7)
        result = Phrase(
            "This part is worth {value}: {mountain} for its mountain, and {jungle} for its jungle.",
            value=shown(value),
            mountain=shown(number_part(value)),
            jungle=shown(value.infinitesimal),
        )
    except OutOfTimeError:
        result = UNSOLVED
    steps = [
        result,
        Phrase(
            "The mountain is what white and black stones alone join to the ground: {names}.",
            names=names(mountain.stones),
        ),
        *_explain_each(mountain, deadline.share(0.5)),
        Phrase(
            "The jungle is the rest: {names}. It may slide down to the ground, which keeps the "
            "value.",
            names=names(jungle.stones),
        ),
        *_explain_each(jungle, deadline),
    ]
    return stated_once(steps)


def _explain_each(position: Position, deadline: Deadline) -> list[Phrase]:
    steps = []
    for part in position.parts[:_MAX_PARTS]:
        result, *way = explain(part, deadline.left())
        steps += [Phrase("{names}: {result}", names=names(part.stones), result=result), *way]
    if len(position.parts) > _MAX_PARTS:
        steps.append(Phrase("…and so on, for {count} parts in all.", count=len(position.parts)))
    return steps
