"""A lesson and its steps: read from TOML, and worded for the screen.

docs/teaching.md has the format.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from hackenbush.config.settings import BUNDLED_STRATEGIES
from hackenbush.i18n import in_language
from hackenbush.messages import HackenbushError, Phrase, excerpt, one_of, sanitize
from hackenbush.positions.lookup import look_up
from hackenbush.positions.notation import MAX_STONES, TooManyStonesError
from hackenbush.positions.notation.writer import ASCII_GLYPHS, GLYPHS
from hackenbush.rules import Player, Position, Stone
from hackenbush.solver import Outcome
from hackenbush.toml_files import KeyPath, TomlError, error_at, parse_toml
from hackenbush.values.deadline import Deadline
from hackenbush.values.parser import carets_as_ups

Words = Mapping[str, str]
"""A text in each of its languages, by the language's code."""

WORDS_KEYS = ("text", "ask", "hint", "after")

BACKTICKS = re.compile("`([^`]*)`")
"""Finds the stones and the claims in a text."""

_MAX_TEXT_LENGTH = 4000
# Python prints no integer of over 4,300 digits, and TOML can spell a longer one in hex.
_MAX_ANSWER_BITS = 14_284
_MAX_SECONDS_TO_READ = 10
_TEXTBOOK_SIDES = {"blue": "white", "red": "black"}


class Task(StrEnum):
    """What a step asks of the learner."""

    READ = "read"
    WIN = "win"
    MOVE = "move"
    VALUE = "value"
    WEIGHT = "weight"
    WINNER = "winner"
    FAIR = "fair"


@dataclass(frozen=True)
class Step:
    """Some words beside a position, and perhaps a task in it. Its fields are the file's keys."""

    task: Task
    position: Position
    text: Words
    ask: Words
    hint: Words
    after: Words
    claims: tuple[str, ...]
    answer: str
    """What the author expects. It is only ever checked: the solver judges the learner."""
    player: Player
    first: Player
    opponent: str
    opening: Stone | None
    values: bool
    unclear_position: str = ""
    """The position's text if it has a name like `1^3`, which opens as ups but fails the check."""


@dataclass(frozen=True)
class Lesson:
    """A title and some steps, with the text that they were read from."""

    id: str
    title: Words
    steps: tuple[Step, ...]
    source: str


# The file, as it is written.


def _choice(text: str, choices: Sequence[str]) -> str:
    """Return one of `choices`, where blue and red are sides too. A blank leaves the default."""
    word = text.strip().lower()
    return word and one_of(_TEXTBOOK_SIDES.get(word, word), choices)


def _among(choices: Sequence[str]) -> Callable[[str], str]:
    return lambda text: _choice(text, choices)


_Words = str | dict[str, str] | None
_Side = Annotated[str | None, _among([player.value for player in Player])]


class _StepTable(Struct):
    """One `[[step]]`. A key that is left out is None."""

    task: Annotated[str | None, _among(list(Task))] = None
    position: str | None = None
    text: _Words = None
    ask: _Words = None
    hint: _Words = None
    after: _Words = None
    claims: Annotated[tuple[str, ...], Meta(examples=[["ox > 0"]])] = ()
    answer: str | int | float | None = None
    player: _Side = None
    first: _Side = None
    # No other, so that a lesson can make nobody's code run.
    opponent: Annotated[str | None, _among(BUNDLED_STRATEGIES)] = None
    opening: str | None = None
    values: bool | None = None


class _LessonFile(Struct):
    """The keys at the top of the file."""

    title: _Words = None
    step: tuple[_StepTable, ...] = ()


_ANY_TASK: list[Task] = [task for task in Task if task is not Task.READ]
_TASKS_WITH_KEY: dict[str, list[Task]] = {
    "ask": _ANY_TASK,
    "hint": _ANY_TASK,
    "after": _ANY_TASK,
    "answer": [task for task in _ANY_TASK if task is not Task.WIN],
    "player": [Task.WIN, Task.MOVE],
    "first": [Task.WIN],
    "opponent": [Task.WIN],
    "opening": [Task.WIN],
}


def parse_lesson(lesson_id: str, source: str) -> Lesson:
    """Read a lesson without proving anything. `TomlError` names the line at fault."""
    file = parse_toml(source, _LessonFile)
    title = _words(source, ("title",), file.title)
    if not (title and file.step):
        raise error_at(source, (), Phrase("a lesson needs a title, and then one [[step]] or more."))
    reader = _StepReader(source)
    steps = tuple(reader.read(index, table) for index, table in enumerate(file.step))
    return Lesson(lesson_id, title, steps, source)


def _words(source: str, path: KeyPath, written: _Words) -> Words:
    """Return a text by language, without the languages in which it is blank."""
    texts = written if isinstance(written, dict) else {"en": written or ""}
    for code, text in texts.items():
        if not re.fullmatch("[a-z]{2}", code):
            cause = Phrase("{code} is not a language, such as en or zh.", code=excerpt(code))
            raise error_at(source, (*path, code), cause)
        if len(text.strip()) > _MAX_TEXT_LENGTH:
            cause = Phrase("a text may have {limit} characters. Split it.", limit=_MAX_TEXT_LENGTH)
            raise error_at(source, (*path, code) if written is texts else path, cause)
    return {code: text.strip() for code, text in texts.items() if text.strip()}


class _StepReader:
    """Makes a file's steps in order, and holds their positions to the limits of the whole file."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._path: KeyPath = ()
        self._position = Position()
        self._stones_left = MAX_STONES
        self._deadline = Deadline(_MAX_SECONDS_TO_READ)

    def read(self, index: int, table: _StepTable) -> Step:
        self._path = ("step", index)
        task = Task(table.task or Task.READ)
        self._check_keys(table, task)
        written = (table.position or "").strip()
        respelled = carets_as_ups(written)
        if table.position is not None:
            self._position = self._read_position(respelled)
        words = {
            key: _words(self._source, (*self._path, key), getattr(table, key)) for key in WORDS_KEYS
        }
        has_content = words["text"] if task is Task.READ else self._position.stones
        if not has_content:
            cause = Phrase("a step needs a text, or a task and a position.")
            raise error_at(self._source, (*self._path, "task") if table.task else self._path, cause)

        opening = (table.opening or "").strip().lower()
        player = Player(table.player or Player.WHITE)
        first = player.opponent if opening else player
        if table.first:
            first = Player(table.first)
        return Step(
            task,
            self._position,
            **words,
            claims=table.claims,
            answer=self._answer(table.answer, task),
            player=player,
            first=first,
            opponent=table.opponent or "exact",
            opening=self._opening(opening, player, first) if opening else None,
            values=task in (Task.READ, Task.WIN) if table.values is None else table.values,
            unclear_position="" if respelled == written else written,
        )

    def _check_keys(self, table: _StepTable, task: Task) -> None:
        for key, tasks in _TASKS_WITH_KEY.items():
            if getattr(table, key) is not None and task not in tasks:
                cause = Phrase("it goes only with task = {tasks}.", tasks=", ".join(tasks))
                raise self._error(key, cause)

    def _read_position(self, text: str) -> Position:
        if self._deadline.left() < 0:
            cause = Phrase(
                "the lesson's positions take over {limit} s to read.", limit=_MAX_SECONDS_TO_READ
            )
            raise self._error("position", cause)
        try:
            position = look_up(text, max_stones=self._stones_left).position
        except TooManyStonesError:
            cause = Phrase(
                "a lesson's positions may have {limit} stones in all.", limit=f"{MAX_STONES:,}"
            )
            raise self._error("position", cause) from None
        except HackenbushError as error:
            raise self._error("position", error) from None
        self._stones_left -= len(position.stones)
        return position

    def _answer(self, answer: str | float | None, task: Task) -> str:
        if isinstance(answer, int) and answer.bit_length() > _MAX_ANSWER_BITS:
            raise self._error("answer", Phrase("The answer is too long to type."))
        text = "" if answer is None else str(answer).strip()
        if task is not Task.WINNER:
            return text
        try:
            return _choice(text, [outcome.value for outcome in Outcome])
        except HackenbushError as error:
            raise self._error("answer", error) from None

    def _opening(self, name: str, player: Player, first: Player) -> Stone:
        if first is not player:
            for stone in self._position.moves(first):
                if stone.name == name:
                    return stone
        cause = Phrase("the opponent cannot begin by taking {name}.", name=excerpt(name))
        raise self._error("opening", cause)

    def _error(self, key: str, cause: Phrase | HackenbushError) -> TomlError:
        return error_at(self._source, (*self._path, key), cause)


# The words, as they are shown.

_STONE_LETTERS = re.compile("(?<![a-z])[oxe]+(?![a-z])")
_TO_GLYPHS = {ord(letter): GLYPHS[color] for color, letter in ASCII_GLYPHS.items()}
# A line break stays at a blank line, round a line of backticks, and before an item of a list.
_SOFT_BREAK = re.compile(r"(?m)^(?!`[^`]*`$)(.+)\n(?!$|`[^`]*`$|\s|- |\d+\. )")
_FIRST_CHINESE_SIGN = "\u2e80"


def shown(words: Words) -> str:
    """Return the words in the app's language, with lines joined and stones drawn."""
    text = "\n".join(line.rstrip() for line in in_language(words).splitlines())
    text = _SOFT_BREAK.sub(lambda found: _ready_to_join(found[1]), text)
    text = BACKTICKS.sub(lambda found: _with_glyphs(found[1]), text)
    return sanitize(text, lines=True)


def _ready_to_join(line: str) -> str:
    # Chinese has no space between its words.
    return line if line[-1] >= _FIRST_CHINESE_SIGN else f"{line} "


def _with_glyphs(text: str) -> str:
    return _STONE_LETTERS.sub(lambda found: found[0].translate(_TO_GLYPHS), text)
