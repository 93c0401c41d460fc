"""What stands on a worksheet's pages, in the current language. HTML and LaTeX both write this."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len

from hackenbush.course.worksheet.exercises import Exercise, WorkedAnswer
from hackenbush.drawing.figure import Figure, Style, figure_of, sample_of
from hackenbush.i18n import _, translate
from hackenbush.rules import Color, Position, Stone

# Sizes are in pixels, 96 to the inch.
_ROOM = 330, 165  # Stones are shortened toward this, so that four exercises fit on a page.
_PAGE = 630, 680  # The most for a figure, on A4 and on Letter.
_MAX_BESIDE_WIDTH = 380  # A wider figure has its lines or its working below it.
_LINE_HEIGHT, _LETTER_WIDTH = 30, 7
_MIN_BLANK_LINES, _MAX_LINES_BESIDE = 6, 30
_EXERCISE_SCALE, _KEY_SCALE = 0.85, 0.7
_MIN_SCALE = 0.45  # The names are then 4.4 points high.
_MAX_STONES = 300


class Item(NamedTuple):
    """A numbered exercise or answer: a sentence, a figure, and the working or room for it."""

    heading: str
    figure: Figure
    scale: float
    beside: bool
    """Whether the working stands beside the figure. Below it, it may run on to the next page."""
    working: Sequence[tuple[str, Sequence[str]]] = ()
    """Groups of sentences, each with its part's letter or with none."""
    blank_lines: int = 0
    """The lines for a student to write on, in place of the working."""


@dataclass(frozen=True)
class Worksheet:
    """All the words and figures. `title` and `remarks` are the teacher's, and are not typeset."""

    language: str
    style: Style
    title: str
    remarks: Sequence[str]
    name_prompt: str
    rules: str
    legend: Sequence[tuple[Figure, str]]
    exercises: Sequence[Item]
    key_title: str
    key_notes: Sequence[str]
    answers: Sequence[Item]


def fits_a_page(position: Position) -> bool:
    """Whether the position's figure can be printed with names that can be read."""
    if len(position.stones) > _MAX_STONES:
        return False
    return _figure(position, Style()).frame.scale_to_fit(_PAGE) >= _MIN_SCALE


def make_worksheet(
    solved: Sequence[tuple[Exercise, WorkedAnswer]],
    titles: Sequence[str],
    flags: str,
    *,
    language: str,
    colored: bool,
) -> Worksheet:
    """Put the exercises and their key into words and figures.

    The first of `titles` heads the sheet, and the others follow it. The `flags` that chose the
    exercises stand only in the key, since a student could make the key from them.
    """
    style = Style(colored, patterned=True)
    title, *remarks = titles or [_("Hackenbush exercises")]
    kinds = {
        Color.WHITE: _("○ White's"),
        Color.BLACK: _("● Black's"),
        Color.NEUTRAL: _("◆ neutral: either side's"),
    }
    if not any(s.color is Color.NEUTRAL for e, _answer in solved for s in e.position.stones):
        del kinds[Color.NEUTRAL]
    answers = [_answer_item(exercise, answer, style) for exercise, answer in solved]
    return Worksheet(
        language,
        style,
        title,
        remarks,
        name_prompt=_("Your name"),
        rules=_(
            "Each edge is a stone. The sides take turns to remove one of their stones, and "
            "whatever then no longer reaches the ground falls. Whoever cannot move loses. A "
            "positive value is good for White."
        ),
        legend=[(sample_of(color, style), words) for color, words in kinds.items()],
        exercises=[_exercise_item(exercise, style) for exercise, _answer in solved],
        key_title=_("Answer key: {title}", title=title),
        key_notes=_key_notes(answers, flags),
        answers=answers,
    )


def _figure(position: Position, style: Style, boxed: Sequence[Stone] = ()) -> Figure:
    # The label of a term such as value(5/8) would give the answer away.
    return figure_of(position, style, labels=True, boxed=boxed, terms=False, room=_ROOM)


def _exercise_item(exercise: Exercise, style: Style) -> Item:
    figure = _figure(exercise.position, style)
    scale = min(_EXERCISE_SCALE, figure.frame.scale_to_fit(_PAGE))
    beside = figure.frame.width * scale <= _MAX_BESIDE_WIDTH
    lines = max(_MIN_BLANK_LINES, int(figure.frame.height * scale / _LINE_HEIGHT) * beside)
    return Item(translate(exercise.question), figure, scale, beside, blank_lines=lines)


def _answer_item(exercise: Exercise, answer: WorkedAnswer, style: Style) -> Item:
    figure = _figure(exercise.position, style, answer.winning)
    scale = min(_KEY_SCALE, figure.frame.scale_to_fit(_PAGE))
    groups = [*answer.parts.items(), ("", answer.conclusion)]
    working = [(letter, [translate(step) for step in steps]) for letter, steps in groups]
    width = figure.frame.width * scale
    letters = max(1, (_PAGE[0] - width) / _LETTER_WIDTH)
    lines = sum(ceil(cell_len(step) / letters) for _letter, steps in working for step in steps)
    beside = width <= _MAX_BESIDE_WIDTH and lines <= _MAX_LINES_BESIDE
    return Item(translate(answer.result), figure, scale, beside, working)


def _key_notes(answers: Sequence[Item], flags: str) -> list[str]:
    notes = [_("A box marks a move that wins. After a move, in brackets, is the value it leaves.")]
    sentences = [step for item in answers for _letter, steps in item.working for step in steps]
    if any("≈" in sentence for sentence in [*sentences, *(item.heading for item in answers)]):
        notes.append(
            _("After ≈ is an estimate from the atomic weight. Only braces give the exact value.")
        )
    return [*notes, _("Chosen with {flags}.", flags=flags)] if flags else notes
