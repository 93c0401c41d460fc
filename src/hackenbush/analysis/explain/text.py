"""Stones, values and sums as they stand in a sentence. However many there are, they stay short."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import islice
from operator import xor

from hackenbush.analysis.words import SIDES
from hackenbush.messages import Phrase
from hackenbush.positions.notation.writer import GLYPHS
from hackenbush.rules import Player, Stone, part_letter
from hackenbush.values import Value, number_part, pretty
from hackenbush.values.dyadic import ZERO
from hackenbush.values.form import named, nimber_of
from hackenbush.values.value import split

# Nobody reads more, and the longest parts have 200,000 stones.
MAX_TERMS = 40
_MAX_RUNS = 12
_MAX_OPTIONS = 6
_VALUE_WIDTH = 48

UNSOLVED = Phrase("This part could not be solved in the time allowed.")


def shown(value: Value) -> str:
    return pretty(value, _VALUE_WIDTH)


def is_number(value: Value) -> bool:
    return value == number_part(value)


def leader(lead: Value) -> Phrase:
    return SIDES[Player.WHITE if lead > 0 else Player.BLACK]


def glyphs(stones: Sequence[Stone]) -> str:
    first = "".join(GLYPHS[stone.color] for stone in stones[:MAX_TERMS])
    return first + "…" * (len(stones) > MAX_TERMS)


def names(stones: Iterable[Stone]) -> str:
    """List stones by name, with consecutive ones as a range: `a1–a4, a7`."""
    runs: list[list[str]] = []
    expected = None
    for stone in stones:
        if stone.name == expected:
            runs[-1][1:] = [stone.name]
        else:
            runs.append([stone.name])
        letter = part_letter(stone)
        expected = f"{letter}{int(stone.name[len(letter) :] or 0) + 1}"
    return listed(map("–".join, runs), _MAX_RUNS)


def listed(texts: Iterable[str], most: int = _MAX_OPTIONS) -> str:
    first = list(islice(texts, most + 1))
    return ", ".join(first[:most] + ["…"] * (len(first) > most))


def by_definition(white: Iterable[Value], black: Iterable[Value], value: Value) -> Phrase:
    """Write `{0 | 1} = 1/2`, from each side's options."""
    form = "{" + f"{listed(map(shown, white))} | {listed(map(shown, black))}" + "}"
    return Phrase("{form} = {value}", form=form, value=shown(value))


def sum_text(values: Iterable[Value]) -> str:
    """Write values as a sum, such as `1 − 1/2 + 1/4`."""
    terms: list[str] = []
    for value in values:
        if len(terms) == MAX_TERMS:
            terms.append("+ …")
            break
        if is_number(value) and value < 0:
            terms.append(f"− {shown(-value)}")
        else:
            term = shown(value)
            # The minus of -1↑ is the number's alone.
            terms.append(f"+ ({term})" if term[0] in "-≈" else f"+ {term}")
    text = " ".join(terms)
    return "−" + text[2:] if text.startswith("−") else text[2:] or "0"


def equation(terms: Sequence[Value], total: Value) -> Phrase | str:
    """Write a sum with its total. A sum of different nimbers is also worked in binary."""
    if len(terms) < 2:
        return shown(total)
    text = f"{sum_text(terms)} = {shown(total)}"
    heaps = [heap for term in terms if (heap := heap_size(term)) is not None]
    if not len(heaps) == len(terms) <= MAX_TERMS or len({*heaps} - {0}) < 2:
        return text
    digits = max(heaps).bit_length()
    binary = " xor ".join(f"{heap:0{digits}b}" for heap in heaps if heap)
    binary += f" = {reduce(xor, heaps):0{digits}b}"
    return Phrase("{sum} (the nim-sum: in binary, {binary})", sum=text, binary=binary)


def nimber(heap: int) -> Value:
    return Value(ZERO, named(0, heap))


def heap_size(value: Value) -> int | None:
    """The `n` of the nimber `*n`, or None for any other value."""
    return None if number_part(value) else nimber_of(split(value)[1])
