"""The wording that explanations share: the general principles, and short lists and sums."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import islice
from operator import xor

from hackenbush.analysis.words import SIDES
from hackenbush.messages import Phrase
from hackenbush.positions.notation.writer import GLYPHS
from hackenbush.rules import Player, Stone, part_letter
from hackenbush.values import Value, is_number, pretty
from hackenbush.values.arithmetic import heap_size
from hackenbush.values.dyadic import ZERO
from hackenbush.values.form import named
from hackenbush.values.value import split

# Nobody reads more, and the longest parts have 200,000 stones.
MAX_TERMS = 40
_MAX_RUNS = 12
_MAX_OPTIONS = 6
_VALUE_WIDTH = 48

ONE_COLOR = Phrase("Each stone is a move that the other side cannot take away.")
BRANCHES = Phrase(
    "Branches at a fork add up. By the colon principle one row of that value can take their "
    "place, and the rule for rows does the rest."
)
STAR = Phrase("Either side can take it and leave 0. That is star: {star}.", star="* = {0 | 0}")
NIM_SUM = Phrase(
    "Nimbers on one joint add by the nim-sum, in which equal powers of two cancel. By the colon "
    "principle one row of that value can take their place, so each stone below adds 1."
)
FUSION = Phrase(
    "By the fusion principle, fusing the joints of a {neutral} cycle keeps the value. A loop is "
    "worth *, and two loops on one joint cancel."
)
STEM = Phrase("By the colon principle, what a stem carries matters only by its value.")
FLOWER = Phrase("Atomic weight counts ups. More petals add none, since one cut fells them all.")
COUNTS = Phrase(
    "A count is what one side can make sure of, so the value lies between the two sides' counts."
)
UP = Phrase("Up, {up}, wins for {White}, yet is below every positive number.", up="↑ = {0 | *}")
DOWN = Phrase(
    "Down, {down}, wins for {Black}, yet is above every negative number.", down="↓ = {* | 0}"
)

_PRINCIPLES = (ONE_COLOR, BRANCHES, STAR, NIM_SUM, FUSION, STEM, FLOWER, COUNTS, UP, DOWN)


def stated_once(steps: list[Phrase]) -> list[Phrase]:
    """Leave out each principle that an earlier step has stated."""
    kept: list[Phrase] = []
    for step in steps:
        if step not in _PRINCIPLES or step not in kept:
            kept.append(step)
    return kept


def paragraph_of(sentences: Sequence[Phrase]) -> Phrase:
    """Join sentences into a paragraph."""
    paragraph, *others = sentences
    for sentence in others:
        paragraph = Phrase("{one} {other}", one=paragraph, other=sentence)
    return paragraph


def shown(value: Value) -> str:
    return pretty(value, _VALUE_WIDTH)


def leader(lead: Value) -> Phrase:
    return SIDES[Player.WHITE if lead > 0 else Player.BLACK]


def glyphs(stones: Sequence[Stone]) -> str:
    first = "".join(GLYPHS[stone.color] for stone in stones[:MAX_TERMS])
    return first + "…" if len(stones) > MAX_TERMS else first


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
        number = int(stone.name.removeprefix(letter) or 0)
        expected = f"{letter}{number + 1}"
    return listed(map("–".join, runs), _MAX_RUNS)


def listed(texts: Iterable[str], most: int = _MAX_OPTIONS) -> str:
    """Join texts with commas. An ellipsis stands for all after the first `most`."""
    first = list(islice(texts, most + 1))
    if len(first) > most:
        first[-1] = "…"
    return ", ".join(first)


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
    if text.startswith("− "):
        return "−" + text.removeprefix("− ")
    return text.removeprefix("+ ") or "0"


def equation(terms: Sequence[Value], total: Value) -> Phrase | str:
    """Write a sum with its total. A sum of different nimbers is also worked in binary."""
    if len(terms) < 2:
        return shown(total)
    text = f"{sum_text(terms)} = {shown(total)}"
    sizes = [heap_size(*split(term)) for term in terms[:MAX_TERMS]]
    heaps = [size for size in sizes if size]
    if len(terms) > MAX_TERMS or None in sizes or len(set(heaps)) < 2:
        return text
    digits = max(heaps).bit_length()
    binary = " xor ".join(f"{heap:0{digits}b}" for heap in heaps)
    binary += f" = {reduce(xor, heaps):0{digits}b}"
    return Phrase("{sum} (the nim-sum: in binary, {binary})", sum=text, binary=binary)


def nimber(heap: int) -> Value:
    return Value(ZERO, named(0, heap))
