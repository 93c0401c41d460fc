"""Reads a value from text.

    sum      = ordinal, {("+" | "-"), ordinal | ordinal that starts with "+-"}
    ordinal  = signed, {":", signed}
    signed   = ["+" | "-" | "+-"], (term | "(", sum, ")" | "{", options, {bars, options}, "}")
    options  = [sum, {",", sum}]

A term is one token, such as `3/4v[3]*` or `^(3,3,1)`: a number, arrows and a nimber, side by side.
The rules are tasks, so that braces nest to any depth.
"""

import re
from contextlib import suppress
from typing import NoReturn
from unicodedata import normalize

from hackenbush.messages import NotationError, Phrase, excerpt, notation_error
from hackenbush.values import arithmetic, dyadic, games
from hackenbush.values.arithmetic import Split
from hackenbush.values.deadline import Deadline, OutOfTimeError, Task
from hackenbush.values.dyadic import Dyadic
from hackenbush.values.form import NOTHING, HotForm, best_stop, birthday, nimber_of
from hackenbush.values.names import MAX_COUNT, MAX_DIGITS, MAX_FORM_SIZE, Arrows

_SECONDS = 5.0  # A short text can take years to simplify. A long one gets more time than this.
_CHARACTERS_A_SECOND = 50_000
_MAX_DEPTH = 250_000
_MAX_HOT_SIZE = 1000  # In depth and in options. Simplifying takes the square of either.
_MAX_STAR_TO_SEARCH = 10_000  # A search among the options of `*n` takes n * n bits.
_MAX_SUGGESTED_LENGTH = 30

# Each of these tables keeps every character in its column.
_FULL_WIDTH = {code: normalize("NFKC", chr(code)) for code in (0x3000, *range(0xFF01, 0xFF5F))}
_SIGN_VARIANTS = str.maketrans("−∗⁄", "-*/")
_SMALL_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻₀₁₂₃₄₅₆₇₈₉", "0123456789-0123456789")

_RAISED = "[⁰¹²³⁴⁵⁶⁷⁸⁹]+"
_LOWERED = "[₀-₉]+"
_ONE_SIGN_FRACTION = "[¼-¾⅐-⅞]"
_FACTOR = rf"[0-9]+(?:\.[0-9]+)?(?:\*\*-?[0-9]+|⁻?{_RAISED})?"
_DIGIT_LIST = r"\(\s*-?[0-9]+(?:\s*,\s*-?[0-9]+)*\s*\)"
_TOKEN = re.compile(
    rf"""\s*(?P<token>
        (?P<times>[0-9]+)·(?P<arrow>[\^v↑↓])
      | (?=[0-9^v↑↓⇑⇓*]|{_ONE_SIGN_FRACTION})
        (?P<number>[0-9]*+{_ONE_SIGN_FRACTION}|{_FACTOR}(?:/{_FACTOR})?)?
        (?:
            (?P<counted>[\^v↑↓])
            (?P<count>[0-9]+|\[[0-9]+\]|<[0-9]+>|{_DIGIT_LIST}|{_RAISED}|{_LOWERED})
          | (?P<run>[\^↑⇑]+|[v↓⇓]+)
        )?
        (?P<star>\*(?:{_LOWERED}|[0-9]*))?
      | (?P<sign>\|+|\+-|\S|\Z)
    )""",
    re.VERBOSE,
)
# What makes a power of the number before it, to anyone who does not know `^` as up.
_CARET_POWER = re.compile(r"\s*\^(?P<exponent>-?[0-9]+|\s+[0-9]+|\(-?[0-9]+\)|\{-?[0-9]+\})")
_PLUS_OR_MINUS = ("+-", "±")


def parse_value(text: str, deadline: Deadline | None = None) -> Split:
    """Return the value of `text`, or raise `NotationError`. Past `deadline`, `OutOfTimeError`."""
    if deadline:
        return deadline.run(_Parser(text).whole())
    try:
        return Deadline(_SECONDS + len(text) / _CHARACTERS_A_SECOND).run(_Parser(text).whole())
    except OutOfTimeError:
        raise NotationError("{text} takes too long to work out.", text=excerpt(text)) from None


def plain_signs(text: str) -> str:
    """Turn the full-width signs of a Chinese input method into ASCII.

    Use this and never NFKC on text that may hold a value: NFKC makes two ups, `↑2`, of `↑²`.
    """
    return text.translate(_FULL_WIDTH)


def carets_as_ups(text: str) -> str:
    """Write `1^3` as `1↑3`. Stored files may hold such a name, which always meant ups there."""
    return re.sub(r"(?<=[0-9])\^(?=-?[0-9])", "↑", text)


class _Parser:
    """Reads one text, a token at a time."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = _TOKEN.finditer(plain_signs(text).translate(_SIGN_VARIANTS))
        self._next = next(self._tokens)
        self._end = 0
        self._largest_star = 0
        # The text of a large value repeats the same few terms and games over and over.
        self._terms: dict[str, Split] = {}
        self._games: dict[tuple[tuple[Split, ...], ...], Split] = {}

    def whole(self) -> Task[Split]:
        self._check_depth()
        value: Split = yield self._sum()
        if self._next["token"]:
            self._unexpected(self._start())
        return value

    def _sum(self) -> Task[Split]:
        start = self._start()
        total = yield from self._ordinal()
        while self._next["sign"] in ("+", "-", *_PLUS_OR_MINUS):
            sign = self._accept("+", "-")
            term = yield self._ordinal()
            if sign == "-":
                term = yield games.negative(term)
            if arithmetic.known_sum(total[1], term[1]) is None:
                self._check_search(start)
            total = yield games.plus(total, term)
        return total

    def _ordinal(self) -> Task[Split]:
        start = self._start()
        bases = [(yield from self._signed())]
        while self._accept(":"):
            bases.append((yield self._signed()))
        load = bases.pop()
        for base in reversed(bases):
            self._check_ordinal_sum(base, load, start)
            load = yield games.ordinal_sum(base, load)
        return load

    def _signed(self) -> Task[Split]:
        start = self._start()
        sign = self._accept("+", "-", *_PLUS_OR_MINUS)
        if sign == "-" and self._next["number"]:
            number, form = self._term(minus="-")
            return dyadic.negate(number), form  # `-1^` is how -1 + ^ is printed.
        if self._next["sign"] is None:
            values = [self._term()]
        else:
            values = yield self._group(may_be_list=sign in _PLUS_OR_MINUS)
        if sign in _PLUS_OR_MINUS:
            negatives = []
            for value in values:
                negatives.append((yield games.negative(value)))
            return (yield from self._game(values, negatives, start))
        if sign == "-":
            return (yield from games.negative(values[0]))
        return values[0]

    def _group(self, may_be_list: bool) -> Task[list[Split]]:
        """Read what stands in brackets: one value, or several after `+-`."""
        start = self._start()
        opening = self._accept("(", "{")
        if not opening:
            self._unexpected(self._start())
        if may_be_list or opening == "{":
            values = yield from self._options()
        else:
            values = [(yield self._sum())]
        if opening == "{" and self._bars():
            values = [(yield from self._after_bar(values, start))]
        elif opening == "{" and not may_be_list and self._next["sign"] == "}":
            self._fail(start, Phrase("These braces need a | between the players' options."))
        if not values or not self._accept(")" if opening == "(" else "}"):
            self._unexpected(self._start())
        return values

    def _options(self) -> Task[list[Split]]:
        if self._bars() or self._next["sign"] == "}":
            return []
        values = [(yield self._sum())]
        while self._accept(","):
            values.append((yield self._sum()))
        return values

    def _after_bar(self, options: list[Split], start: int) -> Task[Split]:
        """Read the rest of a game in braces. More bars bind less: `{0||0|v}` is `{0|{0|v}}`."""
        waiting: list[tuple[list[Split], int]] = []
        while True:
            bars = self._bars()
            while waiting and (not bars or waiting[-1][1] < bars):
                white, _ = waiting.pop()
                options = [(yield from self._game(white, options, start))]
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
            self._check_hot(white, black, start)
            self._games[key] = yield games.from_options(white, black)
        return self._games[key]

    def _term(self, minus: str = "") -> Split:
        """Read a term. `minus` is the sign that stood before its number, which messages quote."""
        start = self._start()
        token = self._advance()
        if token["number"]:
            self._refuse_caret_power(token, minus)
        if token["token"] not in self._terms:
            number = self._number(token["number"] or "0", start)
            arrows = self._arrows(token, start)
            star = self._count(token["star"][1:] or "1", start) if token["star"] else 0
            self._largest_star = max(self._largest_star, star)
            uptimal = arrows.uptimal(star)
            if uptimal.size() > MAX_FORM_SIZE:
                self._too_large(start)
            self._terms[token["token"]] = number, uptimal.form()
        return self._terms[token["token"]]

    def _refuse_caret_power(self, token: re.Match[str], minus: str) -> None:
        """Refuse `5/2^6`, which is 5/64 in textbooks, and 5/2 plus six ups in CGSuite."""
        power = _CARET_POWER.match(token.string, token.end("number"))
        if not power:
            return
        start = token.start("token")
        number = token["number"]
        if not re.fullmatch("[0-9./]+", number):
            self._unexpected(power.start())  # As in ½^3, for which no plain power can be offered.
        exponent = power["exponent"].strip().strip("(){}")
        star = token["star"] or ""
        quoted = minus + number + power[0] + star

        as_power = f"{number}**{exponent}"
        with suppress(NotationError):
            worked_out = dyadic.to_text(self._number(as_power, start))
            if len(worked_out) <= _MAX_SUGGESTED_LENGTH:
                as_power = worked_out
        as_ups = f"{minus}{number}+^{exponent}{star}"
        if token.string.strip() != quoted and not exponent.startswith("-"):
            as_ups = f"({as_ups})"
        cause = Phrase(
            "{text} can mean two things. Write {power} if ^ is a power, or {ups} if it is up.",
            text=excerpt(quoted),
            power=excerpt(minus + as_power + star),
            ups=excerpt(as_ups),
        )
        self._fail(start, cause)

    def _arrows(self, token: re.Match[str], start: int) -> Arrows:
        arrows = token["arrow"] or token["counted"] or token["run"]
        if not arrows:
            return Arrows(True, "", [0])
        is_up = arrows[0] not in "v↓⇓"
        if token["run"]:
            return Arrows(is_up, "", [len(arrows) + arrows.count("⇑") + arrows.count("⇓")])

        index = token["times"] or token["count"]
        if index.startswith("("):
            digits = re.findall("-?[0-9]+", index)
            return Arrows(is_up, "()", [self._count(digit, start) for digit in digits])
        count = self._count(index.strip("[]<>"), start)
        if index.isascii() and index.isdigit():
            return Arrows(is_up, "", [count])
        if index.startswith("["):
            return Arrows(is_up, "[]", [count])
        # In the literature ↑ⁿ is up-nth and ↓ₙ its negative, but ↑ₙ differs from book to book.
        if is_up and re.fullmatch(_LOWERED, index):
            cause = Phrase(
                "{text} can mean two things. Write ^<{count}> for one power of up, or ^[{count}] "
                "for the sum of the powers up to that one.",
                text=excerpt(arrows + index),
                count=count,
            )
            self._fail(start, cause)
        if not count:
            self._fail(start, Phrase("The powers of up start at 1."))
        return Arrows(is_up, "<>", [count])

    def _count(self, digits: str, start: int) -> int:
        digits = digits.translate(_SMALL_DIGITS)
        if len(digits) > 20 or abs(int(digits)) > MAX_COUNT:
            self._too_large(start)
        return int(digits)

    def _number(self, text: str, start: int) -> Dyadic:
        """Read a number, which must be dyadic."""
        numerator, denominator = self._ratio(text, start)
        twos = (denominator & -denominator).bit_length() - 1
        if not denominator or numerator % (denominator >> twos):
            cause = Phrase(
                "No position is worth {text}: a denominator must be a power of two.",
                text=excerpt(self._text[start : self._end]),
            )
            self._fail(start, cause)
        return dyadic.reduced(numerator // (denominator >> twos), twos)

    def _ratio(self, text: str, start: int) -> tuple[int, int]:
        """Return a numerator and a denominator for `3/4`, `0.75`, `3/2²`, `3/2**2` or `1¾`."""
        if "/" in text:
            top, bottom = (self._ratio(half, start) for half in text.split("/"))
            return top[0] * bottom[1], top[1] * bottom[0]

        if re.fullmatch(_ONE_SIGN_FRACTION, text[-1]):
            whole, _ = self._ratio(text[:-1] or "0", start)
            numerator, denominator = map(int, normalize("NFKC", text[-1]).split("⁄"))
            return whole * denominator + numerator, denominator

        power = re.search(rf"\*\*(-?[0-9]+)|(⁻?{_RAISED})", text)
        base = text[: power.start()] if power else text
        exponent = self._count(power[1] or power[2], start) if power else 1
        if len(base) * abs(exponent) > MAX_DIGITS:
            self._too_large(start)
        whole_digits, _, decimals = base.partition(".")
        numerator = dyadic.from_digits(whole_digits + decimals) ** abs(exponent)
        denominator = 10 ** (len(decimals) * abs(exponent))
        return (denominator, numerator) if exponent < 0 else (numerator, denominator)

    def _start(self) -> int:
        return self._next.start("token")

    def _bars(self) -> int:
        """Count the bars in the next token."""
        return (self._next["sign"] or "").count("|")

    def _advance(self) -> re.Match[str]:
        token = self._next
        self._next = next(self._tokens)
        self._end = token.end()
        return token

    def _accept(self, *signs: str) -> str:
        """Take and return the next token if it is one of `signs`."""
        return self._advance()["sign"] if self._next["sign"] in signs else ""

    def _check_depth(self) -> None:
        if len(self._text) <= _MAX_DEPTH:
            return
        depth = 0
        for bracket in re.finditer("[(){}]", self._next.string):
            depth += 1 if bracket[0] in "({" else -1
            if depth > _MAX_DEPTH:
                self._fail(bracket.start(), Phrase("The brackets are nested too deeply."))

    def _check_hot(self, white: list[Split], black: list[Split], start: int) -> None:
        """Refuse a game that is hot or holds a hot game, if it is too deep or too wide."""
        options = white + black
        hot = [form for _, form in options if isinstance(form, HotForm)]
        if any(form.depth >= _MAX_HOT_SIZE for form in hot):
            self._too_large(start)
        if white and black and len(options) > _MAX_HOT_SIZE:
            stops_differ = dyadic.compare(best_stop(white, 1), best_stop(black, -1)) > 0
            if hot or stops_differ:
                self._too_large(start)

    def _check_ordinal_sum(self, base: Split, load: Split, start: int) -> None:
        """Refuse `base:load` if its form would be too large to build."""
        number, form = base
        height = nimber_of(form)
        size = birthday(load[1]) if games.is_hot(load) else dyadic.birthday(load[0])
        if form is NOTHING:
            size += dyadic.birthday(number)
        elif height:
            if nimber_of(load[1]) is None:
                size += 1
            size *= 2 * height
        else:
            self._check_search(start)
        if size > MAX_FORM_SIZE:
            self._too_large(start)

    def _check_search(self, start: int) -> None:
        if self._largest_star > max(_MAX_STAR_TO_SEARCH, len(self._text)):
            self._too_large(start)

    def _too_large(self, start: int) -> NoReturn:
        text = excerpt(self._text[start : self._end])
        self._fail(start, Phrase("{text} is too large to work with.", text=text))

    def _unexpected(self, start: int) -> NoReturn:
        if start == len(self._text):
            self._fail(start, Phrase("The text ends before the value is complete."))
        cause = Phrase(
            "“{text}” does not belong here. Values look like 3/4, ^*, *2:1 or {{0|v*}}.",
            text=excerpt(self._text[start:], 12),
        )
        self._fail(start, cause)

    def _fail(self, index: int, cause: Phrase) -> NoReturn:
        line = self._text.count("\n", 0, index) + 1
        column = index - self._text.rfind("\n", 0, index)
        raise notation_error(line, column, cause)
