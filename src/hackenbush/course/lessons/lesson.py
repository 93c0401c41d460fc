"""A lesson and its steps, read from TOML. docs/lessons.md has the format."""

import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from hackenbush.config.settings import BUNDLED_STRATEGIES
from hackenbush.course.lessons.source import KeyPath, line_of
from hackenbush.messages import HackenbushError, Phrase, did_you_mean, excerpt
from hackenbush.positions.lookup import look_up
from hackenbush.rules import Player, Position, Stone
from hackenbush.solver import Outcome

Words = Mapping[str, str]
"""A text in each of its languages, by the language's code."""

BACKTICKS = re.compile("`([^`]*)`")
"""Finds the stones and the claims in a text."""

_MAX_TEXT_LENGTH = 4000
_TEXTBOOK_SIDES = {"blue": "white", "red": "black"}


class LessonError(HackenbushError):
    """A lesson file cannot be used."""


class Task(StrEnum):
    """What a step asks of the learner."""

    READ = "read"
    WIN = "win"
    MOVE = "move"
    VALUE = "value"
    WEIGHT = "weight"
    WINNER = "winner"
    FAIR = "fair"


WORDS_KEYS = ("text", "ask", "hint", "after")
_READ_KEYS = ("task", "position", "text", "claims", "values")
_TASK_KEYS = (*_READ_KEYS, "ask", "hint", "after")
_KEYS = dict.fromkeys(Task, (*_TASK_KEYS, "answer")) | {
    Task.READ: _READ_KEYS,
    Task.WIN: (*_TASK_KEYS, "player", "first", "opponent", "opening"),
    Task.MOVE: (*_TASK_KEYS, "player", "answer"),
}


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


@dataclass(frozen=True)
class Lesson:
    """A title and some steps, with the text that they were read from."""

    id: str
    title: Words
    steps: tuple[Step, ...]
    source: str


def parse_lesson(lesson_id: str, source: str) -> Lesson:
    """Read a lesson without proving anything. `LessonError` names the line at fault."""
    try:
        top = _Table(tomllib.loads(source), (), source)
    except (ValueError, RecursionError) as error:
        raise LessonError("this is not TOML: {cause}.", cause=excerpt(str(error), 200)) from None
    top.allow_only(("title", "step"))
    title, tables = top.words("title"), top.items.get("step")
    if not (title and tables and isinstance(tables, list)):
        cause = Phrase("a lesson needs a title, and then one [[step]] or more.")
        raise top.error("step" if title else "title", cause)
    steps: list[Step] = []
    for index, items in enumerate(tables):
        if not isinstance(items, dict):
            raise top.error("step", Phrase("begin each step with a line that says [[step]]."))
        shown = steps[-1].position if steps else Position()
        steps.append(_step(_Table(items, ("step", index), source), shown))
    return Lesson(lesson_id, title, tuple(steps), source)


@dataclass(frozen=True)
class _Table:
    """A table of the file, whose values are checked as they are taken."""

    items: dict[str, Any]
    path: KeyPath
    source: str

    def error(self, key: str, cause: Phrase | HackenbushError) -> LessonError:
        """Return an error at the line of `key`, or at the table's if the key is missing."""
        line = line_of(self.source, (*self.path, key) if key in self.items else self.path)
        return LessonError("line {line}: {cause}", line=line, cause=cause)

    def allow_only(self, keys: Collection[str]) -> None:
        for key in self.items:
            if key not in keys:
                raise self.error(key, _not_possible(key, keys))

    def string(self, key: str) -> str:
        if not isinstance(value := self.items.get(key, ""), str):
            raise self.error(key, Phrase("{key} needs text in quotes.", key=excerpt(key)))
        return value.strip()

    def choice(self, key: str, choices: Collection[str], default: str) -> str:
        word = self.string(key).lower() or default
        word = _TEXTBOOK_SIDES.get(word, word)
        if word not in choices:
            raise self.error(key, _not_possible(word, choices))
        return word

    def player(self, key: str, default: Player) -> Player:
        return Player(self.choice(key, [player.value for player in Player], default.value))

    def words(self, key: str) -> Words:
        if not isinstance(self.items.get(key), dict):
            return {"en": text} if (text := self._paragraphs(key)) else {}
        languages = _Table(self.items[key], (*self.path, key), self.source)
        for code in languages.items:
            if not re.fullmatch("[a-z]{2}", code):
                cause = Phrase("{code} is not a language, such as en or zh.", code=excerpt(code))
                raise languages.error(code, cause)
        return {code: text for code in languages.items if (text := languages._paragraphs(code))}

    def _paragraphs(self, key: str) -> str:
        if len(text := self.string(key)) > _MAX_TEXT_LENGTH:
            cause = Phrase("a text may have {limit} characters. Split it.", limit=_MAX_TEXT_LENGTH)
            raise self.error(key, cause)
        return text


def _not_possible(word: str, choices: Collection[str]) -> Phrase:
    advice = did_you_mean(word, choices)
    return Phrase("{word} is not possible here. {advice}", word=excerpt(word), advice=advice)


def _step(table: _Table, last_position: Position) -> Step:
    task = Task(table.choice("task", list(Task), Task.READ))
    for key in table.items:
        if key not in _KEYS[task] and (tasks := [t for t in Task if key in _KEYS[t]]):
            cause = Phrase("{key} goes only with task = {tasks}.", key=key, tasks=", ".join(tasks))
            raise table.error(key, cause)
    table.allow_only(_KEYS[task])

    position = _position(table) if "position" in table.items else last_position
    if not (table.words("text") if task is Task.READ else position.stones):
        raise table.error("task", Phrase("a step needs a text, or a task and a position."))
    claims = table.items.get("claims", [])
    if not (isinstance(claims, list) and all(isinstance(claim, str) for claim in claims)):
        raise table.error("claims", Phrase('write claims as a list, such as ["ox > 0"].'))
    values = table.items.get("values", task in (Task.READ, Task.WIN))
    if not isinstance(values, bool):
        raise table.error("values", Phrase("values is true or false, without quotes."))
    answer = table.items.get("answer")
    if task is Task.WINNER and answer is not None:
        answer = table.choice("answer", [outcome.value for outcome in Outcome], "")
    else:
        answer = str(answer) if type(answer) in (int, float) else table.string("answer")
    player = table.player("player", Player.WHITE)
    first = table.player("first", player.opponent if table.string("opening") else player)
    return Step(
        task,
        position,
        **{key: table.words(key) for key in WORDS_KEYS},
        claims=tuple(claims),
        answer=answer,
        player=player,
        first=first,
        # No other, so that a lesson can make nobody's code run.
        opponent=table.choice("opponent", BUNDLED_STRATEGIES, "exact"),
        opening=_opening(table, position.moves(first) if first is not player else ()),
        values=values,
    )


def _position(table: _Table) -> Position:
    text = table.string("position")
    try:
        return look_up(text).position
    except HackenbushError as error:
        raise table.error("position", Phrase("in the position, {cause}", cause=error)) from None


def _opening(table: _Table, moves: Collection[Stone]) -> Stone | None:
    name = table.string("opening").lower()
    stone = next((stone for stone in moves if stone.name == name), None)
    if name and not stone:
        cause = Phrase("the opponent cannot begin by taking {name}.", name=excerpt(name))
        raise table.error("opening", cause)
    return stone
