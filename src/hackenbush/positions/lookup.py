"""A position from what someone typed: a built-in's name, notation, or an expression.

An expression adds and subtracts positions on one line: `house - dog`, `oxox - value(5/8)`.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import NamedTuple

from hackenbush.messages import HackenbushError, NotationError, Phrase, did_you_mean, excerpt
from hackenbush.positions.built_in import BUILT_IN, built_in_name
from hackenbush.positions.notation.lines import (
    GROUND_SKIPPED,
    MAX_STONES,
    Line,
    TooManyStonesError,
    cause_of,
    content_lines,
    too_many_stones,
)
from hackenbush.positions.notation.reader import (
    Reading,
    collector_paused,
    ground_names,
    read_lines,
)
from hackenbush.positions.notation.rows import is_rows, read_apart
from hackenbush.rules import Edge, Position, assemble
from hackenbush.rules.alphabet import LETTERS, WORDS
from hackenbush.rules.position import labelled_sum

_MAX_TERMS = 1000
_MAX_TITLE_LENGTH = 200
_SPACED_SIGN = r"(?<=\s)[-+](?=\s)"
_ANY_SIGN = r"[-+]"
_VALUE = r"(?i)value\s*\("
# A value with braces, a sum, a power or a load on arrows can take seconds to read or to find a
# position for, which opening a game must not.
_ARROWS = "v^↑↓⇑⇓"
_SLOW_VALUE = _VALUE + rf"\s*+-?+[^)]*(?:[-+±{{(⁰¹²³⁴⁵⁶⁷⁸⁹]|\*\*|[{_ARROWS}][^){_ARROWS}]*:)"
_UPTIMAL_DIGITS = rf"(?<=[{_ARROWS}])\([-0-9, ]*\)"
_NEEDS_SPACES = Phrase("each + and - needs a space and a term on both sides, as in empty - house.")


class Term(NamedTuple):
    """A term of an expression, without the spaces round it. The first has no sign."""

    sign: str
    line: Line

    @property
    def text(self) -> str:
        return self.line.text

    @property
    def is_value(self) -> bool:
        """Whether it begins like `value(…)`."""
        return re.match(_VALUE, self.text) is not None

    @property
    def is_named(self) -> bool:
        return self.is_value or built_in_name(self.text) is not None

    @property
    def is_rows(self) -> bool:
        return bool(self.text) and not self.is_named and is_rows(self.line)


def look_up(text: str, ground: list[str] | None = None, max_stones: int = MAX_STONES) -> Reading:
    """Read a built-in's name, an expression or notation, or raise `NotationError`.

    Past `max_stones` the error is a `TooManyStonesError`, and no `value(…)` is built in vain.
    """
    with collector_paused():
        return look_up_lines(text, content_lines(text), ground_names(ground), max_stones)


def look_up_lines(text: str, lines: list[Line], grounds: list[str], max_stones: int) -> Reading:
    """Look up `text`, whose `content_lines` the caller has made."""
    reading = None
    # Rows come first: `o:A + x:A` is two stones that meet, and no sum.
    if len(lines) == 1 and not is_rows(lines[0]):
        reading = _read_name_or_expression(lines[0], grounds, max_stones)
    if reading is None:
        reading = read_lines(text, lines, grounds)
    if len(reading.position.stones) > max_stones:
        raise too_many_stones(max_stones)
    return reading


def is_slow_to_read(text: str) -> bool:
    """Tell whether `text` may take seconds, for all that it is short."""
    return re.search(_SLOW_VALUE, re.sub(_UPTIMAL_DIGITS, "", text)) is not None


def with_labels(position: Position, title: str) -> Position:
    """`position`, with its terms labelled if `title` is an expression for exactly that."""
    has_sign = " - " in title or " + " in title
    if not has_sign or len(title) > _MAX_TITLE_LENGTH or is_slow_to_read(title):
        return position
    if "^" in title:
        from hackenbush.values.parser import carets_as_ups

        title = carets_as_ups(title)
    with suppress(NotationError):
        labelled = look_up(title, max_stones=len(position.stones)).position
        if labelled == position:
            return labelled
    return position


def _read_name_or_expression(line: Line, grounds: list[str], max_stones: int) -> Reading | None:
    """Read the line, if it is meant as a built-in's name or an expression. Else return None."""
    name = built_in_name(line.text)
    if name:
        return Reading(BUILT_IN[name].position, title=name)
    terms = terms_of(line, _SPACED_SIGN)
    if _is_expression(terms):
        position, title = _read_expression(terms, max_stones)
        return Reading(position, (GROUND_SKIPPED,) if grounds else (), title)
    if _lacks_spaces(line):
        raise line.error(_NEEDS_SPACES)
    word = line.text.strip()
    if _is_a_word(word) and not WORDS.keys() >= set(word.lower().strip("-").split("-")):
        raise _unknown_name(word)
    return None


def terms_of(line: Line, sign_pattern: str = _ANY_SIGN) -> list[Term]:
    """Cut the line at the signs that stand outside brackets."""
    text = line.text.replace(" – ", " - ")  # A word processor turns a spaced hyphen into a dash.
    cuts = [("", 0), *islice(_signs(text, sign_pattern), _MAX_TERMS)]
    ends = [start - len(sign) for sign, start in cuts[1:]]
    terms = []
    for (sign, start), end in zip(cuts, [*ends, len(text)], strict=True):
        piece = text[start:end]
        indent = line.indent + start + len(piece) - len(piece.lstrip())
        terms.append(Term(sign, Line(line.number, piece.strip(), indent)))
    return terms


def _signs(text: str, sign_pattern: str) -> Iterator[tuple[str, int]]:
    """Each sign that stands outside brackets, and the offset just after it."""
    if "+" not in text and "-" not in text:
        return
    depth = 0
    for found in re.finditer(rf"[(){{}}\[\]]|{sign_pattern}", text):
        if found[0] in "({[":
            depth += 1
        elif found[0] in ")}]":
            depth = max(depth - 1, 0)
        elif depth == 0:
            yield found[0], found.end()


def _is_expression(terms: list[Term]) -> bool:
    """Whether the terms are meant as an expression, even a faulty one."""
    if not all(term.text for term in terms):
        return False
    if any(term.is_named for term in terms):
        return True
    # With only +, and no name, it is rows with a slip in them. With digits, it may be edges.
    subtracts = any(term.sign == "-" for term in terms)
    return subtracts and any(term.is_rows or _is_a_word(term.text) for term in terms)


def _lacks_spaces(line: Line) -> bool:
    """Whether it is like `house-dog`, `-house` or `oxx-xo`, and not like `o-x-x` or `- oxx`."""
    terms = terms_of(line)
    if any(term.is_named for term in terms):
        # `0 hot-dog` and `house-top 0 white` are stones.
        has_cells = any(re.search(r"[\s,]", term.text) for term in terms if not term.is_value)
        return len(terms) > 1 and not has_cells
    if not terms[0].is_rows or not all(term.is_rows or not term.text for term in terms):
        return False
    subtracts = any(term.sign == "-" for term in terms)
    return subtracts and (" - " in line.text or any(len(term.text) > 1 for term in terms))


def _is_a_word(text: str) -> bool:
    """Whether `text` is more likely a mistyped name than a row with a slip in it."""
    if len(text) >= 30 or not text.isascii() or not text.replace("-", "").isalpha():
        return False
    return len(set(text.lower()) - LETTERS) > 1


def _unknown_name(word: str) -> NotationError:
    return NotationError(
        "{name} is neither notation nor a built-in position. {advice}",
        name=excerpt(word),
        advice=did_you_mean(word, BUILT_IN),
    )


def _read_expression(terms: list[Term], max_stones: int) -> tuple[Position, str]:
    """The sum of the terms, with a label for each, and its title."""
    if len(terms) > _MAX_TERMS:
        raise NotationError("An expression may have at most {limit} terms.", limit=_MAX_TERMS)
    with _naming(terms):
        rows = iter(read_apart([term.line for term in terms if term.is_rows]))

    # A value stays a list of edges, which is cheap, until the whole is known to fit.
    summands: list[Position | list[Edge]] = []
    stones = 0
    for term in terms:
        with _naming([term]):
            summand = _read_term(term, rows)
        summands.append(summand)
        stones += len(summand.stones if isinstance(summand, Position) else summand)
        if stones > max_stones:
            raise too_many_stones(max_stones)

    labelled = []
    for term, summand in zip(terms, summands, strict=True):
        position = summand if isinstance(summand, Position) else assemble(summand)
        name = built_in_name(term.text) or excerpt(term.text, _MAX_TITLE_LENGTH)
        label = f"{term.sign} {name}".strip()
        labelled.append((label, -position if term.sign == "-" else position))
    title = " ".join(label for label, _ in labelled)
    return labelled_sum(labelled), excerpt(title, _MAX_TITLE_LENGTH)


def _read_term(term: Term, rows: Iterator[Position]) -> Position | list[Edge]:
    """Read one term. Those that are rows were read together, and come from `rows` in turn."""
    if term.is_rows:
        first, *others = terms_of(term.line, r"(?<!:)\+")
        if others and term.sign == "-":
            cause = Phrase(
                "is the - meant for all of it? Write / if so, or else put spaces round +."
            )
            raise term.line.error(cause, len(first.text))
        return next(rows)
    name = built_in_name(term.text)
    if name:
        return BUILT_IN[name].position
    if term.is_value and term.text.endswith(")"):
        return _read_value(term.line)
    _refuse_term(term)
    return read_apart([term.line])[0]  # It is rows with a slip, to which their reader points.


def _read_value(line: Line) -> list[Edge]:
    # Imported late, because the app starts without them.
    from hackenbush.positions.of_value import edges_for
    from hackenbush.values import Value

    start = line.text.index("(") + 1
    try:
        value = Value.parse(line.text[start:-1])
    except NotationError as error:
        offset = start + (error.column or 1) - 1
        raise line.error(cause_of(error), offset) from None
    return edges_for(value)


def _refuse_term(term: Term) -> None:
    """Raise the error for a term that cannot be read, unless it is most like a mistyped row."""
    from difflib import get_close_matches

    if term.text.startswith("("):
        cause = Phrase("brackets do not group terms. Give each term its own sign.")
    elif _lacks_spaces(term.line):
        cause = _NEEDS_SPACES
    elif term.is_value:
        cause = Phrase("write a value in brackets, with nothing after them: value(5/8).")
    elif re.fullmatch(r"[-\d/*^v↑↓]+", term.text):
        cause = Phrase(
            "for a position of this value, write value({text}).", text=excerpt(term.text)
        )
    elif _is_a_word(term.text) or get_close_matches(term.text[:30].lower(), BUILT_IN):
        raise _unknown_name(term.text)
    else:
        return
    raise term.line.error(cause)


@contextmanager
def _naming(terms: list[Term]) -> Iterator[None]:
    """Make any error inside say which of `terms` is at fault, and where."""
    try:
        yield
    except TooManyStonesError:
        raise
    except HackenbushError as error:
        column = getattr(error, "column", None) or terms[0].line.indent + 1
        line = next(term.line for term in reversed(terms) if term.line.indent < column)
        cause = Phrase("in {term}: {cause}", term=excerpt(line.text, 30), cause=cause_of(error))
        raise line.error(cause, column - 1 - line.indent) from None
