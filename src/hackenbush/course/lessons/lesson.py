"""A lesson and its steps: read from TOML, and worded for the screen.

docs/teaching.md has the format.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Annotated
from zlib import crc32

from msgspec import Meta

from hackenbush.config.settings import BUNDLED_STRATEGIES
from hackenbush.i18n import in_language
from hackenbush.messages import HackenbushError, Phrase, excerpt, one_of, sanitize
from hackenbush.positions.lookup import look_up
from hackenbush.positions.notation import MAX_STONES, TooManyStonesError
from hackenbush.positions.notation.writer import ASCII_GLYPHS, GLYPHS, to_text
from hackenbush.rules import Player, Position, Stone
from hackenbush.solver import Outcome
from hackenbush.toml_files import KeyPath, Table, blame, error_at, parse_toml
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
_SIDES = ("white", "black")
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
    stone_count: int
    """The stones in the positions of its steps."""
    file: Path | None = None
    """Where a teacher's lesson was read from."""

    @cached_property
    def step_ids(self) -> list[str]:
        """A name for each step that says what it asks, and so outlasts edits to the rest."""
        seen: Counter[int] = Counter()
        ids = []
        for step in self.steps:
            asked = f"{step.task} {step.player} {step.first} {to_text(step.position)}"
            checksum = crc32(asked.encode())
            seen[checksum] += 1
            ids.append(f"{checksum:08x}-{seen[checksum]}")
        return ids


class LimitError(HackenbushError):
    """A lesson is past one of the limits of the file as a whole."""


class PositionReader:
    """Reads the positions of one lesson, in its steps and its claims, up to their limit in all."""

    def __init__(self, stone_count: int = 0) -> None:
        self.stone_count = stone_count

    def read(self, text: str) -> Position:
        try:
            position = look_up(text, max_stones=MAX_STONES - self.stone_count).position
        except TooManyStonesError:
            raise LimitError(
                "a lesson's positions may have {limit} stones in all.", limit=f"{MAX_STONES:,}"
            ) from None
        self.stone_count += len(position.stones)
        return position


# The file, as it is written.


_Words = str | dict[str, str] | None


class _StepTable(Table):
    """One `[[step]]`. A key that is left out is None."""

    task: str | None = None
    position: str | None = None
    text: _Words = None
    ask: _Words = None
    hint: _Words = None
    after: _Words = None
    claims: Annotated[tuple[str, ...], Meta(examples=[["ox > 0"]])] = ()
    answer: str | int | float | None = None
    player: str | None = None
    first: str | None = None
    opponent: str | None = None
    opening: str | None = None
    values: bool | None = None


class _LessonFile(Table):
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
    positions = PositionReader()
    deadline = Deadline(_MAX_SECONDS_TO_READ)
    position = Position()
    steps = []
    for index, table in enumerate(file.step):
        # A step that has no position of its own keeps the last one.
        if table.position is not None:
            with blame(source, "step", index, "position"):
                if deadline.left() < 0:
                    raise LimitError(
                        "the lesson's positions take over {limit} s to read.",
                        limit=_MAX_SECONDS_TO_READ,
                    )
                position = positions.read(carets_as_ups(table.position.strip()))
        steps.append(_step(source, ("step", index), table, position))
    return Lesson(lesson_id, title, tuple(steps), source, positions.stone_count)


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


def _step(source: str, path: KeyPath, table: _StepTable, position: Position) -> Step:
    with blame(source, *path, "task"):
        task = Task(_choice(table.task, list(Task)) or Task.READ)
    for key, tasks in _TASKS_WITH_KEY.items():
        if getattr(table, key) is not None and task not in tasks:
            cause = Phrase("it goes only with task = {tasks}.", tasks=", ".join(tasks))
            raise error_at(source, (*path, key), cause)
    words = {key: _words(source, (*path, key), getattr(table, key)) for key in WORDS_KEYS}
    has_content = words["text"] if task is Task.READ else position.stones
    if not has_content:
        cause = Phrase("a step needs a text, or a task and a position.")
        raise error_at(source, (*path, "task") if table.task else path, cause)

    opening_name = (table.opening or "").strip().lower()
    with blame(source, *path, "player"):
        player = Player(_choice(table.player, _SIDES) or Player.WHITE)
    with blame(source, *path, "first"):
        usual_first = player.opponent if opening_name else player
        first = Player(_choice(table.first, _SIDES) or usual_first)
    with blame(source, *path, "opening"):
        opening = _opening(opening_name, position, player, first) if opening_name else None
    with blame(source, *path, "opponent"):
        # No other, so that a lesson can make nobody's code run.
        opponent = _choice(table.opponent, BUNDLED_STRATEGIES) or "exact"
    with blame(source, *path, "answer"):
        answer = _answer(table.answer, task)
    written = (table.position or "").strip()
    return Step(
        task,
        position,
        **words,
        claims=table.claims,
        answer=answer,
        player=player,
        first=first,
        opponent=opponent,
        opening=opening,
        values=task in (Task.READ, Task.WIN) if table.values is None else table.values,
        unclear_position="" if carets_as_ups(written) == written else written,
    )


def _choice(text: str | None, choices: Collection[str]) -> str:
    """Return one of `choices`, where blue and red are sides too. A blank leaves the default."""
    word = (text or "").strip().lower()
    return word and one_of(_TEXTBOOK_SIDES.get(word, word), choices)


def _answer(answer: str | float | None, task: Task) -> str:
    if isinstance(answer, int) and answer.bit_length() > _MAX_ANSWER_BITS:
        raise HackenbushError("The answer is too long to type.")
    text = "" if answer is None else str(answer).strip()
    if task is Task.WINNER:
        return _choice(text, [outcome.value for outcome in Outcome])
    return text


def _opening(name: str, position: Position, player: Player, first: Player) -> Stone:
    if first is not player:
        for stone in position.moves(first):
            if stone.name == name:
                return stone
    raise HackenbushError("the opponent cannot begin by taking {name}.", name=excerpt(name))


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
