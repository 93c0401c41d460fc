"""Parts that are each other's negatives: one shape, with white and black swapped.

Such a pair is worth 0, since the second player can answer each move with its mirror image.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from hackenbush.rules import GROUND
from hackenbush.solver.edges import Edge, around_joints, distances, interruptible
from hackenbush.solver.shapes import Labels, first_labels, refined, shape_of
from hackenbush.values.deadline import Deadline

# Stones to visit in comparing two parts, about a second's work. Then they are taken to differ.
_MAX_VISITS = 1_000_000


def negative_pairs(parts: Sequence[list[Edge]], deadline: Deadline) -> Iterator[tuple[int, int]]:
    """The places of parts that cancel, two at a time. No part is used twice."""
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
    """What parts of one shape have in common, and few others."""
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
        if not (trial := next(trials[-1], None)):
            trials.pop()
            continue
        ours, theirs = trial
        kinds = 0
        while rounds > 0 and kinds < (kinds := len(set(ours.values()))) < len(ours):
            deadline.check()
            rounds -= 1
            ours, theirs = refined(one, ours, deadline), refined(other, theirs, deadline)
        rounds -= 1
        if sorted(ours.values()) == sorted(theirs.values()):
            shape, _ = shape_of(one, GROUND, ours, deadline)
            if shape == shape_of(other, GROUND, theirs, deadline)[0]:
                return True
            trials.append(_marked(ours, theirs, -len(trials)))
    return False


def _heights(part: list[Edge], deadline: Deadline) -> Labels:
    """Labels to start from. Refining alone would climb a tall part one stone a round."""
    return distances(around_joints(part, deadline), GROUND, 1, -1, deadline)


def _marked(ours: Labels, theirs: Labels, mark: int) -> Iterator[tuple[Labels, Labels]]:
    """The labels, with `mark` on one of our joints and on each of theirs like it, in turn."""
    alike = Counter(ours.values())
    if tied := [joint for joint, label in ours.items() if alike[label] > 1]:
        for image, label in theirs.items():
            if label == ours[tied[0]]:
                yield {**ours, tied[0]: mark}, {**theirs, image: mark}
