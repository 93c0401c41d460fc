"""Reads a value from text.

    sum      = ordinal, {("+" | "-"), ordinal | ordinal that starts with "+-"}
    ordinal  = signed, {":", signed}
    signed   = ["+" | "-" | "+-"], (term | "(", sum, ")" | "{", options, {bars, options}, "}")
    options  = [sum, {",", sum}]

A term is one token, such as `3/4v[3]*`. The rules are tasks, so that braces nest to any depth.
"""

import re
from typing import NoReturn

from hackenbush.messages import NotationError, Phrase, excerpt, notation_error
from hackenbush.values import arithmetic, dyadic
from hackenbush.values.arithmetic import Split
from hackenbush.values.deadline import Deadline, OutOfTimeError, Task
from hackenbush.values.dyadic import Dyadic
from hackenbush.values.form import NOTHING, nimber_of
from hackenbush.values.names import MAX_COUNT, MAX_DIGITS, MAX_FORM_SIZE, Brackets, Term

_SECONDS = 5.0  # A short text can take years to simplify. A long one gets more time than this.
_CHARACTERS_A_SECOND = 50_000
_MAX_DEPTH = 250_000
_MAX_STAR_TO_SEARCH = 10_000  # A search among the options of `*n` takes n * n bits.

_PLAIN_SIGNS = str.maketrans("↑↓−∗", "^v-*")
_TOKEN = re.compile(
    r"""\s*(?P<token>
        (?P<times>[0-9]+)·(?P<arrow>[\^v])
      | (?=[0-9^v⇑⇓*])
        (?:(?P<whole>[0-9]+)(?:/(?P<denominator>[0-9]+)|\.(?P<decimals>[0-9]+))?)?
        (?:(?P<counted>[\^v])(?P<count>[0-9]+|\[[0-9]+\]|<[0-9]+>)|(?P<run>[\^⇑]+|[v⇓]+))?
        (?P<star>\*[0-9]*)?
      | (?P<sign>\|+|\+-|\S|\Z)
    )""",
    re.VERBOSE,
)
_PLUS_OR_MINUS = ("+-", "±")


def parse_value(text: str, deadline: Deadline | None = None) -> Split:
    """The value that `text` spells, or a `NotationError`. Past `deadline`, `OutOfTimeError`."""
    if deadline:
        return deadline.run(_Parser(text).whole())
    try:
        return Deadline(_SECONDS + len(text) / _CHARACTERS_A_SECOND).run(_Parser(text).whole())
    except OutOfTimeError:
        raise NotationError("{text} takes too long to work out.", text=excerpt(text)) from None


class _Parser:
    """Reads one text, a token at a time."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = _TOKEN.finditer(text.translate(_PLAIN_SIGNS))
        self._next = next(self._tokens)
        self._end = self._depth = self._largest_star = 0
        # The text of a large value repeats the same few terms and games over and over.
        self._terms: dict[str, Split] = {}
        self._games: dict[tuple[tuple[Split, ...], ...], Split] = {}

    def whole(self) -> Task[Split]:
        value: Split = yield self._sum()
        if self._next["token"]:
            self._unexpected()
        return value

    def _sum(self) -> Task[Split]:
        start = self._start()
        number, form = yield from self._ordinal()
        while (sign := self._next["sign"]) in ("+", "-", *_PLUS_OR_MINUS):
            self._accept("+", "-")
            term = yield self._ordinal()
            more, other = (yield _negative(term)) if sign == "-" else term
            number = dyadic.add(number, more)
            if not (total := arithmetic.known_sum(form, other)):
                self._check_search(start)
            form = total or (yield arithmetic.add(form, other))
        return number, form

    def _ordinal(self) -> Task[Split]:
        start = self._start()
        bases = [(yield from self._signed())]
        while self._accept(":"):
            bases.append((yield self._signed()))
        load = bases.pop()
        for number, form in reversed(bases):
            size = dyadic.birthday(load[0])
            if form is NOTHING:
                size += dyadic.birthday(number)
            elif height := nimber_of(form):
                size = 2 * height * (size + (nimber_of(load[1]) is None))
            else:
                self._check_search(start)
            if size > MAX_FORM_SIZE:
                self._too_large(start)
            load = yield arithmetic.ordinal_sum((number, form), load)
        return load

    def _signed(self) -> Task[Split]:
        start = self._start()
        sign = self._accept("+", "-", *_PLUS_OR_MINUS)
        if sign == "-" and self._next["whole"]:
            number, form = self._term()
            return dyadic.negate(number), form  # `-1^` is how -1 + ^ is printed.
        is_term = self._next["sign"] is None
        values = [self._term()] if is_term else (yield self._group(sign in _PLUS_OR_MINUS))
        if sign in _PLUS_OR_MINUS:
            negatives = []
            for value in values:
                negatives.append((yield _negative(value)))
            return (yield from self._game(values, negatives, start))
        return (yield from _negative(values[0])) if sign == "-" else values[0]

    def _group(self, may_be_list: bool) -> Task[list[Split]]:
        """What stands in brackets: one value, or several after `+-`."""
        start = self._start()
        if not (opening := self._accept("(", "{")):
            self._unexpected()
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            self._fail(start, Phrase("The brackets are nested too deeply."))
        is_list = may_be_list or opening == "{"
        values = (yield from self._options()) if is_list else [(yield self._sum())]
        if opening == "{" and self._bars():
            values = [(yield from self._after_bar(values, start))]
        elif opening == "{" and not may_be_list and self._next["sign"] == "}":
            self._fail(start, Phrase("These braces need a | between the players' options."))
        if not values or not self._accept(")" if opening == "(" else "}"):
            self._unexpected()
        self._depth -= 1
        return values

    def _options(self) -> Task[list[Split]]:
        if self._bars() or self._next["sign"] == "}":
            return []
        values = [(yield self._sum())]
        while self._accept(","):
            values.append((yield self._sum()))
        return values

    def _after_bar(self, options: list[Split], start: int) -> Task[Split]:
        """The rest of a game in braces. More bars bind less: `{0||0|v}` is `{0|{0|v}}`."""
        waiting: list[tuple[list[Split], int]] = []
        while True:
            bars = self._bars()
            while waiting and (not bars or waiting[-1][1] < bars):
                options = [(yield from self._game(waiting.pop()[0], options, start))]
            if not bars:
                return options[0]
            if waiting and waiting[-1][1] == bars:
                self._fail(self._start(), Phrase("These bars can be read in two ways. Add braces."))
            waiting.append((options, bars))
            self._advance()
            options = yield from self._options()

    def _game(self, white: list[Split], black: list[Split], start: int) -> Task[Split]:
        key = tuple(white), tuple(black)
        if key not in self._games:
            self._check_search(start)
            if (value := (yield arithmetic.from_options(white, black))) is None:
                cause = Phrase(
                    "This is a hot game, or holds one. No position has such a value: "
                    "each is a number plus an all-small game."
                )
                self._fail(start, cause)
            self._games[key] = value
        return self._games[key]

    def _term(self) -> Split:
        start, token = self._start(), self._advance()
        if known := self._terms.get(token["token"]):
            return known
        count = token["times"] or token["count"] or "0"
        brackets: Brackets = "[]" if count[0] == "[" else "<>" if count[0] == "<" else ""
        ups = self._count(count.strip("[]<>"), start)
        if brackets == "<>" and not ups:
            self._fail(start, Phrase("The powers of up start at 1."))
        if run := token["run"]:
            ups = len(run) + run.count("⇑") + run.count("⇓")
        if (token["arrow"] or token["counted"] or run or "^")[0] in "v⇓":
            ups = -ups
        star = self._count(token["star"][1:] or "1", start) if token["star"] else 0
        self._largest_star = max(self._largest_star, star)
        term = Term(self._number(token, start), ups, brackets, star)
        if brackets and term.is_too_large():
            self._too_large(start)
        self._terms[token["token"]] = term.number, term.form()
        return self._terms[token["token"]]

    def _count(self, digits: str, start: int) -> int:
        if len(digits) > 20 or int(digits) > MAX_COUNT:
            self._too_large(start)
        return int(digits)

    def _number(self, token: re.Match[str], start: int) -> Dyadic:
        decimals = token["decimals"] or ""
        digits = (
            (token["whole"] or "0") + decimals,
            token["denominator"] or "1" + "0" * len(decimals),
        )
        if max(map(len, digits)) > MAX_DIGITS:
            self._too_large(start)
        numerator, denominator = map(dyadic.from_digits, digits)
        twos = (denominator & -denominator).bit_length() - 1
        if not denominator or numerator % (denominator >> twos):
            cause = Phrase(
                "No position is worth {text}: a denominator must be a power of two.",
                text=excerpt(self._text[start : self._end]),
            )
            self._fail(start, cause)
        return dyadic.reduced(numerator // (denominator >> twos), twos)

    def _start(self) -> int:
        return self._next.start("token")

    def _bars(self) -> int:
        """How many bars the next token has."""
        return (self._next["sign"] or "").count("|")

    def _advance(self) -> re.Match[str]:
        token, self._next = self._next, next(self._tokens)
        self._end = token.end()
        return token

    def _accept(self, *signs: str) -> str:
        """Take and return the next token if it is one of `signs`."""
        return self._advance()["sign"] if self._next["sign"] in signs else ""

    def _check_search(self, start: int) -> None:
        if self._largest_star > max(_MAX_STAR_TO_SEARCH, len(self._text)):
            self._too_large(start)

    def _too_large(self, start: int) -> NoReturn:
        text = excerpt(self._text[start : self._end])
        self._fail(start, Phrase("{text} is too large to work with.", text=text))

    def _unexpected(self) -> NoReturn:
        start = self._start()
        if not self._next["token"]:
            self._fail(start, Phrase("The text ends before the value is complete."))
        cause = Phrase(
            "“{text}” does not belong here. Values look like 3/4, ^*, *2:1 or {{0|v*}}.",
            text=excerpt(self._text[start:], 12),
        )
        self._fail(start, cause)

    def _fail(self, index: int, cause: Phrase) -> NoReturn:
        line, column = (
            self._text.count("\n", 0, index) + 1,
            index - self._text.rfind("\n", 0, index),
        )
        raise notation_error(line, column, cause)


def _negative(value: Split) -> Task[Split]:
    return dyadic.negate(value[0]), (yield from arithmetic.negate(value[1], {}))
