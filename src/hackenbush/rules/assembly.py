"""Putting stones together: giving names to bare edges, and making negatives and sums.

`Position` is built on this file, so everything here takes and gives a position's `Contents`.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import count, dropwhile, groupby, product
from math import isfinite
from string import ascii_lowercase
from typing import NamedTuple

from hackenbush.rules.graph import group_by_part
from hackenbush.rules.stone import GROUND, OPPOSITE, Edge, Stone, part_letter

Place = tuple[float, float]
OwnJoints = tuple[Hashable, Hashable]


class Summand(NamedTuple):
    """One of the positions that were added to make a sum."""

    label: str
    letters: frozenset[str]
    """The letters of its parts."""
    places: Mapping[int, Place]
    """Its own picture, with the joints numbered as in the sum."""


class Annotations(NamedTuple):
    """What a position remembers of how it was made. None of it bears on the game.

    It is one object, so that a move hands it on at no cost.
    """

    places: Mapping[int, Place] = {}
    joints: Mapping[str, OwnJoints] = {}
    """For a stone's name, its `ends` as the caller of `from_edges` named them."""
    summands: tuple[Summand, ...] = ()
    """The summands of a sum that has pictures or labels. They then hold all the places."""

    def picture(self) -> Mapping[int, Place]:
        """Where the joints stand, with each summand to the right of the one before."""
        if self.summands:
            return _side_by_side(summand.places for summand in self.summands)
        return self.places


NO_ANNOTATIONS = Annotations()


class Contents(NamedTuple):
    """All that a position holds."""

    stones: Sequence[Stone] = ()
    annotations: Annotations = NO_ANNOTATIONS
    fresh: bool = False
    """Whether the stones are known to have the names that `name_edges` would give them."""


def name_edges(
    edges: Sequence[Edge],
    places: Mapping[int, Place] | None = None,
    joints: Mapping[int, OwnJoints] | None = None,
) -> Contents:
    """Letter the parts, and number the stones and the joints, all in the order given.

    `joints` has, for the index of an edge, the caller's own names for its two ends.
    """
    number = {GROUND: GROUND}
    stones = []
    own_joints = {}
    for letter, part in zip(_letters(), group_by_part(edges), strict=False):
        for place, index in enumerate(part, 1):
            one, other, color = edges[index]
            one = number.setdefault(one, len(number))
            other = number.setdefault(other, len(number))
            name = f"{letter}{place}"
            ends = (one, other) if one <= other else (other, one)
            stones.append(Stone(name, color, ends))
            if joints and index in joints:
                own_joints[name] = joints[index] if one <= other else joints[index][::-1]
    places = places or {}
    renumbered = {number[joint]: at for joint, at in places.items() if joint in number}
    return Contents(stones, Annotations(renumbered, own_joints), fresh=True)


def rename(contents: Contents) -> Contents:
    """Name the stones as if they were written down and read again."""
    stones, annotations, fresh = contents
    if fresh:
        return contents
    edges = [(*stone.ends, stone.color) for stone in stones]
    joints = {}
    for index, stone in enumerate(stones):
        if stone.name in annotations.joints:
            joints[index] = annotations.joints[stone.name]
    return name_edges(edges, annotations.picture(), joints)


def negate(contents: Contents) -> Contents:
    """Swap white and black. The stones keep their names."""
    stones, annotations, fresh = contents
    swapped = [Stone(stone.name, OPPOSITE[stone.color], stone.ends) for stone in stones]
    return Contents(swapped, annotations._replace(summands=_unlabelled(annotations)), fresh)


def add(one: Contents, other: Contents) -> Contents:
    """Stand the two side by side, with fresh names."""
    # Fresh stones keep their names, so `sum()` names each stone only once.
    start = one if one.fresh else Contents()
    to_name = [other] if one.fresh else [one, other]
    return extend(start, [("", summand) for each in to_name for summand in _summands(each)])


def extend(start: Contents, summands: Iterable[tuple[str, Contents]]) -> Contents:
    """Stand labelled summands to the right of `start`, whose names must be fresh."""
    stones = list(start.stones)
    joints = dict(start.annotations.joints)
    letters = _letters(after=part_letter(stones[-1]) if stones else "")
    last_joint = _last_joint(stones)
    added = []
    for label, summand in summands:
        moved, annotations, _ = _moved(rename(summand), letters, last_joint)
        stones += moved
        joints |= annotations.joints
        last_joint = max(last_joint, _last_joint(moved))
        added.append(Summand(label, frozenset(map(part_letter, moved)), annotations.places))
    return Contents(stones, Annotations({}, joints, _summands_to_keep(start, added)), fresh=True)


def _last_joint(stones: Sequence[Stone]) -> int:
    return max([stone.ends[1] for stone in stones], default=GROUND)


def _moved(contents: Contents, letters: Iterator[str], offset: int) -> Contents:
    """Give fresh stones the next of `letters`, and joints that are `offset` higher."""

    def higher(joint: int) -> int:
        return joint if joint == GROUND else joint + offset

    stones = []
    joints = {}
    for _, part in groupby(contents.stones, part_letter):
        letter = next(letters)
        for number, stone in enumerate(part, 1):
            name = f"{letter}{number}"
            stones.append(Stone(name, stone.color, (higher(stone.ends[0]), higher(stone.ends[1]))))
            if stone.name in contents.annotations.joints:
                joints[name] = contents.annotations.joints[stone.name]
    places = {higher(joint): at for joint, at in contents.annotations.picture().items()}
    return Contents(stones, Annotations(places, joints))


def _summands_to_keep(start: Contents, added: list[Summand]) -> tuple[Summand, ...]:
    """The summands of a sum, if any has a picture or a label. Else the parts' order says all."""
    stones, annotations, _ = start
    if annotations.summands:
        return (*_unlabelled(annotations), *added)
    if not annotations.places and not any(new.label or new.places for new in added):
        return ()
    if not stones:
        return tuple(added)
    return (Summand("", frozenset(map(part_letter, stones)), annotations.places), *added)


def _summands(contents: Contents) -> Iterator[Contents]:
    """What stands of each summand, with its own picture. A position that is no sum is one."""
    stones, annotations, _ = contents
    if not annotations.summands:
        yield contents
        return
    summand_of: dict[str, Summand] = {}
    for summand in annotations.summands:
        summand_of |= dict.fromkeys(summand.letters, summand)
    for summand, standing in groupby(stones, lambda stone: summand_of[part_letter(stone)]):
        yield Contents(list(standing), Annotations(summand.places, annotations.joints))


def _unlabelled(annotations: Annotations) -> tuple[Summand, ...]:
    """The summands without their labels, which would be wrong in a negative or in another sum."""
    summands = annotations.summands
    return tuple([each._replace(label="") if each.label else each for each in summands])


def _side_by_side(pictures: Iterable[Mapping[int, Place]]) -> Mapping[int, Place]:
    """One picture that has each of these to the right of the one before."""
    pictures = [picture for picture in pictures if picture.keys() - {GROUND}]
    if len(pictures) == 1:
        return pictures[0]
    together: dict[int, Place] = {}
    start = 0.0
    for picture in pictures:
        xs, ys = zip(*picture.values(), strict=True)
        shift = start - min(xs) if together else 0
        ground_y = picture[GROUND][1] if GROUND in picture else 0
        for joint, (x, y) in picture.items():
            together[joint] = (x + shift, y - ground_y)
        size = max(max(xs) - min(xs), max(ys) - ground_y)
        gap = size / 4 or 1
        start = max(xs) + shift + gap
    # The ground has one place at most, so the feet stand where they fall.
    together.pop(GROUND, None)
    return {joint: at for joint, at in together.items() if all(map(isfinite, at))}


def _letters(after: str = "") -> Iterator[str]:
    """The letters of parts, a…z, aa, ab…, from the one that follows `after`."""
    for length in count(max(len(after), 1)):
        letters: Iterator[str] = map("".join, product(ascii_lowercase, repeat=length))
        if length == len(after):
            letters = dropwhile(lambda letter: letter <= after, letters)
        yield from letters
