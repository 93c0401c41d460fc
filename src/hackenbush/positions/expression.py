"""Sums and differences of positions, typed on one line: `house - dog`, `oxox - value(5/8)`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple

from hackenbush.messages import HackenbushError, Phrase, excerpt
from hackenbush.positions.built_in import BUILT_IN, built_in_name, is_a_word, unknown_name
from hackenbush.positions.notation.branches import is_branches, read_apart
from hackenbush.positions.notation.errors import (
    MAX_STONES,
    NotationError,
    cause_of,
    error_at,
    too_many_stones,
)
from hackenbush.positions.notation.lines import Line
from hackenbush.positions.of_value import position_of
from hackenbush.rules import Position
from hackenbush.rules.sums import labelled_sum
from hackenbush.values import Value

_MAX_TERMS = 1000
_MAX_LABEL_LENGTH = 200
_SIGN = r"(?<=\s)[-+](?=\s)"
_ANY_SIGN = r"[-+]"
_VALUE = re.compile(r"value\s*\((.*)\)", re.IGNORECASE)
_SPACES = Phrase("each + and - needs a space and a term on both sides, as in empty - house.")


class _Operand(NamedTuple):
    """A term of an expression, without the spaces round it. The first has no sign."""

    sign: str
    line: Line

    @property
    def is_named(self) -> bool:
        """Whether it is a built-in's name, or begins like `value(…)`."""
        text = self.line.text
        return bool(built_in_name(text) or _VALUE.match(text + ")"))

    @property
    def is_rows(self) -> bool:
        return bool(self.line.text) and not self.is_named and is_branches(self.line)


def read_expression(line: Line) -> Position | None:
    """The position, with a label for each term. None if the line is not meant as an expression."""
    # A word processor turns a spaced hyphen into a dash.
    line = line._replace(text=line.text.replace(" – ", " - "))
    terms = _split(line, _SIGN)
    if all(term.line.text for term in terms) and _is_meant(terms):
        return _total(terms)
    if _lacks_spaces(line):
        raise error_at(line.location(), _SPACES)
    return None


def _lacks_spaces(line: Line) -> bool:
    """Whether it is like `house-dog`, `-house` or `oxx-xo`, and not like `o-x-x` or `- oxx`."""
    pieces = _split(line, _ANY_SIGN)
    if any(piece.is_named for piece in pieces):
        return len(pieces) > 1
    rows = pieces[0].is_rows and all(piece.is_rows or not piece.line.text for piece in pieces)
    subtracts = any(piece.sign == "-" for piece in pieces)
    return rows and subtracts and (" - " in line.text or any(len(p.line.text) > 1 for p in pieces))


def _is_meant(terms: list[_Operand]) -> bool:
    """Whether a fault is better explained as an expression's than as notation's."""
    if any(term.is_named for term in terms):
        return True
    # With only +, and no name, it is rows with a slip in them. With digits, it may be edges.
    subtracts = any(term.sign == "-" for term in terms)
    return subtracts and any(term.is_rows or is_a_word(term.line.text) for term in terms)


def _split(line: Line, sign_pattern: str) -> list[_Operand]:
    """The terms between the signs that stand outside brackets."""
    terms: list[_Operand] = []
    sign, start, depth = "", 0, 0
    for found in re.finditer(rf"[({{]|[)}}]|{sign_pattern}|$", line.text):
        if found[0] in ("(", "{"):
            depth += 1
        elif found[0] in (")", "}"):
            depth = max(depth - 1, 0)
        elif not depth or not found[0]:
            text = line.text[start : found.start()]
            indent = line.indent + start + len(text) - len(text.lstrip())
            terms.append(_Operand(sign, Line(line.number, text.strip(), indent)))
            sign, start = found[0], found.end()
            if len(terms) > _MAX_TERMS:
                break
    return terms


def _total(terms: list[_Operand]) -> Position:
    if len(terms) > _MAX_TERMS:
        raise NotationError("An expression may have at most {limit} terms.", limit=_MAX_TERMS)
    with _naming(terms):
        rows = iter(read_apart([term.line for term in terms if term.is_rows]))
    labelled, stones = [], 0
    for term in terms:
        with _naming([term]):
            position = _next_rows(term, rows) if term.is_rows else _named(term)
        if (stones := stones + len(position.stones)) > MAX_STONES:
            raise too_many_stones()
        text = built_in_name(term.line.text) or excerpt(term.line.text, _MAX_LABEL_LENGTH)
        labelled.append(
            (f"{term.sign} {text}".strip(), -position if term.sign == "-" else position)
        )
    return labelled_sum(labelled)


def _next_rows(term: _Operand, rows: Iterator[Position]) -> Position:
    if term.sign == "-" and len(pieces := _split(term.line, r"(?<!:)\+")) > 1:
        cause = Phrase("is the - meant for all of it? Write / if so, or else put spaces round +.")
        raise error_at(term.line.location(len(pieces[0].line.text)), cause)
    return next(rows)


def _named(term: _Operand) -> Position:
    """The position of a term that is not rows and branches."""
    line = term.line
    if name := built_in_name(line.text):
        return BUILT_IN[name].position
    if found := _VALUE.fullmatch(line.text):
        try:
            value = Value.parse(found[1])
        except NotationError as error:
            offset = found.start(1) + (error.column or 1) - 1
            raise error_at(line.location(offset), cause_of(error)) from None
        return position_of(value)
    if line.text.startswith("("):
        cause = Phrase("brackets do not group terms. Give each term its own sign.")
    elif _lacks_spaces(line):
        cause = _SPACES
    elif term.is_named:
        cause = Phrase("write a value in brackets, with nothing after them: value(5/8).")
    elif re.fullmatch(r"[-\d/*^v↑↓]+", line.text):
        cause = Phrase(
            "for a position of this value, write value({text}).", text=excerpt(line.text)
        )
    elif is_a_word(line.text) or get_close_matches(line.text[:30].lower(), BUILT_IN):
        raise unknown_name(line.text)
    else:
        return read_apart([line])[0]  # It raises, and points to the slip.
    raise error_at(line.location(), cause)


@contextmanager
def _naming(terms: list[_Operand]) -> Iterator[None]:
    """Make any error inside say which of `terms` is at fault, and where."""
    try:
        yield
    except HackenbushError as error:
        column = error.column if isinstance(error, NotationError) else None
        if column is None and len(terms) > 1:
            raise
        line = [t.line for t in terms if column is None or t.line.indent < column][-1]
        at = line.location(column - 1 - line.indent if column else 0)
        text = excerpt(line.text, 30)
        raise error_at(at, Phrase("in {term}: {cause}", term=text, cause=cause_of(error))) from None
