"""Recognising one shape under different joint numbers: in knots, and in parts that cancel.

Joints are given *labels* that depend on their surroundings alone, and are then renumbered by label.
Two graphs count as the same only if that makes their edges equal. So a poor label can make the
solver miss a likeness, but never see a false one.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from hackenbush.rules import GROUND
from hackenbush.solver.edges import EVERY_EDGE, Edge, around_joints, distances, interruptible
from hackenbush.values.deadline import NEVER, Deadline

Labels = dict[int, int]

Shape = tuple[bytes, tuple[int, ...]]
"""The renumbered edges of a knot or a part, and all its joints but the root in their new order."""

_PRIME = 1_073_741_789
_WEIGHTS = (7919, 104_729, 15_485_863)  # By sign. Any unrelated numbers would do.

# Stones to visit in comparing two parts, about a second's work. Then they are taken to differ.
_MAX_VISITS = 1_000_000


def first_labels(edges: Sequence[Edge], root: int) -> Labels:
    """Return labels that tell only the root from the other joints."""
    return {joint: 1 if joint == root else 2 for edge in edges for joint in edge[:2]}


def refined(edges: Sequence[Edge], labels: Labels, deadline: Deadline) -> Labels:
    """Return new labels, each a hash of the old one with the colours and labels next to it."""
    sums = labels.copy()
    for one, other, sign in interruptible(edges, deadline):
        weight = _WEIGHTS[sign]
        sums[one] += weight * labels[other]
        sums[other] += weight * labels[one]
    return {joint: total * total % _PRIME for joint, total in sums.items()}


def shape_of(
    edges: Sequence[Edge], root: int, labels: Mapping[int, float], deadline: Deadline
) -> Shape:
    """Number the joints by a breadth-first walk that follows the labels and avoids the root."""
    near: dict[int, list[int]] = {joint: [] for joint in labels if joint != root}
    for one, other, _ in interruptible(edges, deadline):
        if one != root != other:
            near[one].append(other)
            near[other].append(one)
    label = labels.__getitem__
    order = [min(near, key=label)] if near else []
    number = {root: 0, **dict.fromkeys(order, 1)}
    for joint in order:
        near[joint].sort(key=label)
        for beyond in near[joint]:
            if beyond not in number:
                number[beyond] = len(number)
                order.append(beyond)
    limit = 2 * len(number)
    # Two numbers are known by their sum and product, whichever of them comes first.
    codes = []
    for one, other, sign in interruptible(edges, deadline):
        first = number[one]
        second = number[other]
        codes.append((first * second * limit + first + second) * 3 + sign)
    return array("q", [limit, *sorted(codes)]).tobytes(), tuple(order)


def knot_shape(edges: Sequence[Edge], root: int, joints: Iterable[int]) -> Shape:
    """Do `shape_of` by quicker labels than `refined` gives, since a search asks this so often.

    A joint's label counts the short walks from it, weighted by colour, that end at the root.
    """
    labels = dict.fromkeys(joints, 1.0)
    inner = []
    for one, other, sign in edges:
        if one != root != other:
            inner.append((one, other, 7.0 + 3 * sign))
        else:
            labels[one + other - root] += _WEIGHTS[sign]
    for _ in range(5):
        shorter = labels.copy()
        for one, other, weight in inner:
            labels[one] += weight * shorter[other]
            labels[other] += weight * shorter[one]
    return shape_of(edges, root, labels, NEVER)


def is_regular(edges: Sequence[Edge], root: int) -> bool:
    """Whether most joints look like two others or more, as far as two stones away."""
    labels = first_labels(edges, root)
    for _ in range(2):
        labels = refined(edges, labels, NEVER)
    alike = Counter(labels.values())
    return 2 * sum(count for count in alike.values() if count > 2) >= len(labels)


def negative_pairs(parts: Sequence[list[Edge]], deadline: Deadline) -> Iterator[tuple[int, int]]:
    """Yield the places of two parts of one shape, with white and black swapped. None comes twice.

    Such a pair is worth 0, since the second player can answer each move with its mirror image.
    """
    unpaired: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
    for place, part in enumerate(parts):
        deadline.check()
        negative = [(one, other, -sign) for one, other, sign in interruptible(part, deadline)]
        rivals = unpaired[_fingerprint(negative, deadline)]
        for rank in reversed(range(len(rivals))):
            if same_shape(negative, parts[rivals[rank]], deadline):
                yield rivals.pop(rank), place
                break
        else:
            unpaired[_fingerprint(part, deadline)].append(place)


def _fingerprint(part: list[Edge], deadline: Deadline) -> tuple[int, ...]:
    """Return what parts of one shape have in common, and few others."""
    labels = first_labels(part, GROUND)
    for _ in range(3):
        labels = refined(part, labels, deadline)
    return len(part), labels[GROUND], sum(labels.values())


def same_shape(one: list[Edge], other: list[Edge], deadline: Deadline) -> bool:
    """Whether renumbering the joints of one part is found to give the other.

    Labels are refined until they tell no more joints apart. If that is not enough, one of the
    joints that look alike is marked, and so in turn is each joint that might be its image.
    """
    trials = [iter([(_heights(one, deadline), _heights(other, deadline))])]
    rounds = _MAX_VISITS // (2 * len(one)) + 10
    while trials and rounds > 0:
        trial = next(trials[-1], None)
        if trial is None:
            trials.pop()
            continue
        ours, theirs = trial
        kinds_before = 0
        while rounds > 0:
            kinds = len(set(ours.values()))
            if kinds <= kinds_before or kinds == len(ours):
                break
            kinds_before = kinds
            deadline.check()
            rounds -= 1
            ours = refined(one, ours, deadline)
            theirs = refined(other, theirs, deadline)
        rounds -= 1
        if sorted(ours.values()) == sorted(theirs.values()):
            our_shape, _ = shape_of(one, GROUND, ours, deadline)
            their_shape, _ = shape_of(other, GROUND, theirs, deadline)
            if our_shape == their_shape:
                return True
            trials.append(_marked(ours, theirs, -len(trials)))
    return False


def _heights(part: list[Edge], deadline: Deadline) -> Labels:
    """Return labels to start from. Refining alone would climb a tall part one stone a round."""
    return distances(around_joints(part, deadline), GROUND, 1, EVERY_EDGE, deadline)


def _marked(ours: Labels, theirs: Labels, mark: int) -> Iterator[tuple[Labels, Labels]]:
    """Yield the labels, with `mark` on one of our joints and on each of theirs like it, in turn."""
    alike = Counter(ours.values())
    tied = next((joint for joint, label in ours.items() if alike[label] > 1), None)
    if tied is None:
        return
    for image, label in theirs.items():
        if label == ours[tied]:
            yield {**ours, tied: mark}, {**theirs, image: mark}
