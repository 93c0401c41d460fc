"""Frames: the shapes of knots, without colours or parallel stones, each once.

A frame's root is joint 0. Frames are few, so all of one size are kept in memory.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

Links = tuple[tuple[int, int], ...]


class Frame(NamedTuple):
    """A simple graph that stays in one piece without any one of its joints."""

    links: Links
    joints: int
    """How many it has, besides its root."""
    symmetries: tuple[tuple[int, ...], ...] = ()
    """Each symmetry but the identity, as a permutation of its links and then those joints."""


STEM = Frame(((0, 1),), joints=1)
LOOP = Frame(((0, 0),), joints=0)


@cache
def frames(size: int) -> list[Frame]:
    """Every frame of `size` links, once up to isomorphism with the root fixed."""
    if size == 1:
        return [STEM]
    # Every frame is a smaller one with a path added between two of its joints.
    found = set()
    for length in range(1, size):
        for frame in frames(size - length):
            between = range(frame.joints + 1, frame.joints + length)
            for one, other in combinations(range(frame.joints + 1), 2):
                if between or (one, other) not in frame.links:
                    path = pairwise([one, *between, other])
                    found.add(_canonical((*frame.links, *path)))
    return [_frame(links) for links in sorted(found)]


def _canonical(links: Links) -> Links:
    """Renumber the joints, so that two graphs come out equal just if they are isomorphic."""
    return min(tuple(sorted(_renumbered(links, order))) for order in _orders(links))


def _frame(links: Links) -> Frame:
    """Find the symmetries of canonical `links`."""
    joints = max(high for _, high in links)
    symmetries = []
    for order in _orders(links):
        images = _renumbered(links, order)
        if images != links and set(images) == set(links):
            link_places = [links.index(image) for image in images]
            joint_places = [len(links) + order.index(joint) - 1 for joint in range(1, joints + 1)]
            symmetries.append((*link_places, *joint_places))
    return Frame(links, joints, tuple(symmetries))


def _renumbered(links: Links, order: tuple[int, ...]) -> Links:
    """Give each joint the number of its place in `order`."""
    ends = [(order.index(one), order.index(other)) for one, other in links]
    return tuple([(min(pair), max(pair)) for pair in ends])


def _orders(links: Links) -> Iterator[tuple[int, ...]]:
    """Every order in which a breadth-first search from the root can meet the joints."""
    neighbours = defaultdict(set)
    for one, other in links:
        neighbours[one].add(other)
        neighbours[other].add(one)
    return _continued((0,), 0, neighbours)


def _continued(
    met: tuple[int, ...], searched: int, neighbours: Mapping[int, set[int]]
) -> Iterator[tuple[int, ...]]:
    if len(met) == len(neighbours):
        yield met
        return
    for new in permutations(neighbours[met[searched]].difference(met)):
        yield from _continued(met + new, searched + 1, neighbours)
