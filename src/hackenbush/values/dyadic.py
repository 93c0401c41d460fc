"""Fractions whose denominator is a power of two, kept in lowest terms by shifts alone."""

import sys
from functools import cmp_to_key

Dyadic = tuple[int, int]
"""`(numerator, exponent)` is numerator / 2**exponent. The exponent is 0 or the numerator odd."""

ZERO: Dyadic = (0, 0)

_SWAPPED = str.maketrans("01", "10")


def reduced(numerator: int, exponent: int) -> Dyadic:
    """Return `numerator / 2**exponent` in lowest terms."""
    if exponent <= 0:
        return numerator << -exponent, 0
    if numerator & 1:
        return numerator, exponent
    if not numerator:
        return ZERO
    twos = min((numerator & -numerator).bit_length() - 1, exponent)
    return numerator >> twos, exponent - twos


def add(one: Dyadic, other: Dyadic) -> Dyadic:
    a, p = one
    b, q = other
    if p > q:
        return a + (b << (p - q)), p
    if p < q:
        return (a << (q - p)) + b, q
    return reduced(a + b, p) if p else (a + b, 0)


def negate(number: Dyadic) -> Dyadic:
    return -number[0], number[1]


def subtract(one: Dyadic, other: Dyadic) -> Dyadic:
    return add(one, (-other[0], other[1]))


def compare(one: Dyadic, other: Dyadic) -> int:
    """Return -1, 0 or 1, as `one` is less, equal or greater."""
    a, p = one
    b, q = other
    if p > q:
        b <<= p - q
    else:
        a <<= q - p
    return (a > b) - (a < b)


by_size = cmp_to_key(compare)
"""A key for `min`, `max` and `sorted`."""


def options(number: Dyadic) -> tuple[Dyadic | None, Dyadic | None]:
    """Return White's and Black's one move in the canonical form, where they have one."""
    numerator, exponent = number
    if exponent:
        return reduced(numerator - 1, exponent), reduced(numerator + 1, exponent)
    return (
        (numerator - 1, 0) if numerator > 0 else None,
        (numerator + 1, 0) if numerator < 0 else None,
    )


def birthday(number: Dyadic) -> int:
    """Return the depth of the canonical form, which is also the length of the number's row."""
    numerator, exponent = number
    whole = abs(numerator) >> exponent
    return whole + exponent + 1 if exponent else whole


def under(sign: int, load: Dyadic) -> Dyadic:
    """Return the ordinal sum for one white (1) or black (-1) stone that carries `load`."""
    numerator, exponent = load
    if numerator * sign >= 0:
        return numerator + (sign << exponent), exponent
    # A load that favours the opponent halves the stone's value once for each whole unit.
    halvings, rest = divmod_power(-sign * numerator, exponent)
    if not exponent:
        return sign, halvings
    return sign * ((2 << exponent) - rest), exponent + halvings + 1


def under_row(row: str, load: Dyadic) -> Dyadic:
    """Return the ordinal sum for a whole row, spelled as for `from_row`, in linear time."""
    if len(row) == 1:
        return under(1 if row == "1" else -1, load)
    return from_row(row + to_row(load) if load[0] else row)


def shared_length(one: str, other: str) -> int:
    """Return how far two rows agree."""
    for place, (letter, other_letter) in enumerate(zip(one, other, strict=False)):
        if letter != other_letter:
            return place
    return min(len(one), len(other))


def simplest_between(low: Dyadic, high: Dyadic) -> Dyadic:
    """Return the number with the shortest row that lies strictly between the two."""
    below, above = to_row(low), to_row(high)
    shared = shared_length(below, above)
    # If one row begins the other, follow the longer until it would turn away from the shorter.
    if shared == len(below):
        turn = above.find("1", shared + 1)
        return from_row(above + "0" if turn < 0 else above[:turn])
    if shared == len(above):
        turn = below.find("0", shared + 1)
        return from_row(below + "1" if turn < 0 else below[:turn])
    return from_row(below[:shared])


def simplest_within(low: Dyadic | None, high: Dyadic | None) -> Dyadic:
    """Do `simplest_between` for ends that may be missing, or too large to spell as rows."""
    if low is None or low[0] < 0:
        if high is None or high[0] > 0:
            return ZERO
        return negate(simplest_within(negate(high), low and negate(low)))
    whole = low[0] >> low[1], 0
    above = whole[0] + 1, 0
    if high is None or compare(above, high) < 0:
        return above
    return add(whole, simplest_between(subtract(low, whole), subtract(high, whole)))


def divmod_power(number: int, exponent: int) -> tuple[int, int]:
    """Return `divmod(number, 2**exponent)`, in linear time."""
    whole = number >> exponent
    return whole, number - (whole << exponent)


def from_row(row: str) -> Dyadic:
    """Return the value of a row, ground first, with 1 for a white stone and 0 for a black one."""
    if not row:
        return ZERO
    if row[0] == "0":
        return negate(from_row(row.translate(_SWAPPED)))
    run = row.find("0")
    if run < 0:
        return len(row), 0
    # Berlekamp's rule: the first change of colour is the binary point.
    digits = row[run + 1 :] + "1"
    return ((run - 1) << len(digits)) + int(digits, 2), len(digits)


def to_row(number: Dyadic) -> str:
    """Return the one row that is worth `number`, spelled as for `from_row`."""
    numerator, exponent = number
    if numerator < 0:
        return to_row(negate(number)).translate(_SWAPPED)
    if not exponent:
        return "1" * numerator
    whole, rest = divmod_power(numerator, exponent)
    return "1" * (whole + 1) + "0" + format(rest, f"0{exponent}b")[:-1]


def hash_of(number: Dyadic) -> int:
    """Return the hash that an equal int, float or Fraction has."""
    numerator, exponent = number
    return hash(numerator * pow(2, -exponent, sys.hash_info.modulus) if exponent else numerator)


def to_text(number: Dyadic) -> str:
    numerator, exponent = number
    return f"{_digits(numerator)}/{_digits(1 << exponent)}" if exponent else _digits(numerator)


def _digits(whole: int) -> str:
    # `str` refuses an int of over 4,300 digits (or as few as 640), so a long one is cut in two.
    if whole.bit_length() < 2000:
        return str(whole)
    if whole < 0:
        return "-" + _digits(-whole)
    places = whole.bit_length() * 3 // 20
    high, low = divmod(whole >> places, 5**places)
    low = (low << places) + divmod_power(whole, places)[1]
    return _digits(high) + _digits(low).zfill(places)


def from_digits(digits: str) -> int:
    """Return `int(digits)`, however many there are."""
    if len(digits) < 600:
        return int(digits)
    places = len(digits) // 2
    high: int = from_digits(digits[:-places]) * 10**places
    return high + from_digits(digits[-places:])


def to_decimal(number: Dyadic, places: int) -> str:
    """Return the decimal expansion, cut off after `places` places."""
    numerator, exponent = number
    whole, rest = divmod_power(abs(numerator), exponent)
    text = f"-{_digits(whole)}" if numerator < 0 else _digits(whole)
    if not exponent:
        return text
    decimals = _digits((rest * 10**places) >> exponent)
    return f"{text}.{decimals.zfill(places)}"
