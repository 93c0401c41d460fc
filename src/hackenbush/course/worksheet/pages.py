"""Putting exercises and their key on pages, which `worksheet.html` or `worksheet.tex` writes."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import NamedTuple

from rich.cells import cell_len

from hackenbush.course.worksheet.exercises import Exercise, WorkedAnswer, answer
from hackenbush.drawing.export import figure_svg, figure_tikz
from hackenbush.drawing.figure import Figure, Style, figure_of, sample_of
from hackenbush.drawing.templates import render
from hackenbush.i18n import _, locale_language, set_colors, set_language, translate
from hackenbush.messages import HackenbushError
from hackenbush.rules import Color, Position, Stone, has_neutral
from hackenbush.solver import OutOfTimeError

# Sizes are in pixels, 96 to the inch.
_ROOM = 330, 165  # Stones are shortened toward this, so that four exercises fit on a page.
_PAGE = 630, 680  # The most for a figure, on A4 and on Letter.
_MAX_BESIDE_WIDTH = 380  # A wider figure has its lines or its working below it.
_LINE_HEIGHT = 30
_LETTER_WIDTH = 7
_MIN_BLANK_LINES = 6
_MAX_LINES_BESIDE = 30
_EXERCISE_SCALE = 0.85
_KEY_SCALE = 0.7
_MIN_SCALE = 0.45  # The names are then 4.4 points high.
_MAX_STONES = 300

_CHINESE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
_BEYOND_LATIN = re.compile("[^\0-\u017f‘’“”„€]")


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


class Section(NamedTuple):
    """The exercises, or their key. A title or paragraph may be the teacher's, and is plain text."""

    title: str
    paragraphs: Sequence[str]
    items: Sequence[Item]


@dataclass(frozen=True)
class Worksheet:
    """All the words and figures, in one language."""

    language: str
    style: Style
    name_prompt: str
    legend: Sequence[tuple[Figure, str]]
    exercises: Section | None
    key: Section | None
    unfinished: Sequence[str]
    """The exercises, by name, for whose working there was too little time."""

    def document(self, *, latex: bool) -> str:
        """Write one file, which needs no other: HTML to print from a browser, or LaTeX."""
        texts = []
        for section in filter(None, [self.exercises, self.key]):
            texts += [section.title, *section.paragraphs]
        return render(
            Path(__file__).with_name("worksheet.tex" if latex else "worksheet.html"),
            **vars(self),
            colors=Color,
            figure=figure_tikz if latex else figure_svg,
            has_chinese=any(map(_CHINESE.search, texts)),
        )


def needs_unicode_engine(document: str) -> bool:
    """Tell whether a LaTeX document has letters that pdfLaTeX may have no font for."""
    return _BEYOND_LATIN.search(document) is not None


def check_sizes(exercises: Iterable[Exercise]) -> None:
    """Refuse a position whose figure cannot be printed with names that can be read."""
    for exercise in exercises:
        position = exercise.position
        too_many = len(position.stones) > _MAX_STONES
        if too_many or _figure(position, Style()).frame.scale_to_fit(_PAGE) < _MIN_SCALE:
            raise HackenbushError(
                "The position in {name} is too large for a page: its stones' names could not be "
                "read.",
                name=exercise.name,
            )


def make_worksheet(
    exercises: Iterable[Exercise],
    titles: Sequence[str],
    flags: str,
    *,
    language: str,
    colors: str,
    with_key: bool,
    seconds: float,
    advance: Callable[[], None],
) -> Worksheet:
    """Put exercises into words and figures, solve each for the key, and call `advance` after each.

    The first of `titles` heads the sheet, and the others follow it. The `flags` that chose the
    exercises stand only in the key, since a student could make the key from them.
    """
    if language == "auto":
        language = locale_language()
    set_language(language)
    set_colors(colors)
    style = Style(colored=colors == "textbook", patterned=True)

    legend = {Color.WHITE: _("○ {White}'s"), Color.BLACK: _("● {Black}'s")}
    questions = []
    answers = []
    unfinished = []
    for exercise in exercises:
        if has_neutral(exercise.position):
            legend[Color.NEUTRAL] = _("◆ {neutral}: either side's")
        questions.append(_exercise_item(exercise, style))
        if with_key:
            worked = _solved(exercise, seconds)
            answers.append(_answer_item(exercise, worked, style))
            if not worked.is_complete:
                unfinished.append(exercise.name)
        advance()

    title, *remarks = titles or [_("Hackenbush exercises")]
    rules = _(
        "Each edge is a stone. The sides take turns to remove one of their stones, and "
        "whatever then no longer reaches the ground falls. Whoever cannot move loses. A "
        "positive value is good for {White}."
    )
    key = Section(_("Answer key: {title}", title=title), _key_notes(answers, flags), answers)
    return Worksheet(
        language,
        style,
        name_prompt=_("Your name"),
        legend=[(sample_of(color, style), words) for color, words in legend.items()],
        exercises=Section(title, [*remarks, rules], questions),
        key=key if with_key else None,
        unfinished=unfinished,
    )


def _solved(exercise: Exercise, seconds: float) -> WorkedAnswer:
    try:
        return answer(exercise, seconds)
    except OutOfTimeError:
        raise OutOfTimeError(
            "Nothing was written, since {name} could not be solved in {seconds:g} s. "
            "Leave it out, or allow more with --seconds.",
            name=exercise.name,
            seconds=seconds,
        ) from None


def _figure(position: Position, style: Style, boxed: Sequence[Stone] = ()) -> Figure:
    # The label of a term such as value(5/8) would give the answer away.
    return figure_of(position, style, labels=True, boxed=boxed, terms=False, room=_ROOM)


def _exercise_item(exercise: Exercise, style: Style) -> Item:
    figure = _figure(exercise.position, style)
    scale = min(_EXERCISE_SCALE, figure.frame.scale_to_fit(_PAGE))
    beside = figure.frame.width * scale <= _MAX_BESIDE_WIDTH
    lines = _MIN_BLANK_LINES
    if beside:
        lines = max(lines, int(figure.frame.height * scale / _LINE_HEIGHT))
    return Item(translate(exercise.question), figure, scale, beside, blank_lines=lines)


def _answer_item(exercise: Exercise, worked: WorkedAnswer, style: Style) -> Item:
    figure = _figure(exercise.position, style, worked.winning)
    scale = min(_KEY_SCALE, figure.frame.scale_to_fit(_PAGE))
    width = figure.frame.width * scale
    letters_per_line = max(1, (_PAGE[0] - width) / _LETTER_WIDTH)
    working = []
    lines = 0
    for letter, steps in [*worked.parts.items(), ("", worked.conclusion)]:
        sentences = [translate(step) for step in steps]
        working.append((letter, sentences))
        lines += sum(ceil(cell_len(sentence) / letters_per_line) for sentence in sentences)
    beside = width <= _MAX_BESIDE_WIDTH and lines <= _MAX_LINES_BESIDE
    return Item(translate(worked.result), figure, scale, beside, working)


def _key_notes(answers: Sequence[Item], flags: str) -> list[str]:
    sentences = []
    for item in answers:
        sentences.append(item.heading)
        for _letter, steps in item.working:
            sentences += steps
    notes = [_("A box marks a move that wins. After a move, in brackets, is the value it leaves.")]
    if any("≈" in sentence for sentence in sentences):
        notes.append(
            _("After ≈ is an estimate from the atomic weight. Only braces give the exact value.")
        )
    if flags:
        notes.append(_("Chosen with {flags}.", flags=flags))
    return notes
