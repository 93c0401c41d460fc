"""The one position type, for rows, trees and graphs."""

import operator
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence, Set
from functools import cached_property
from itertools import accumulate
from typing import Any, Literal, get_args

from hackenbush import notebook
from hackenbush.messages import HackenbushError, excerpt
from hackenbush.rules import assembly, python_graphs
from hackenbush.rules.assembly import (
    NO_ANNOTATIONS,
    Annotations,
    Contents,
    OwnJoints,
    Place,
    Summand,
)
from hackenbush.rules.graph import Walk
from hackenbush.rules.key import MAX_CACHED_STONES, KeyCache, part_keys
from hackenbush.rules.stone import GROUND, Color, Edge, Player, Stone, forbidden_color, signs_of

Shape = Literal["rows", "trees", "graphs"]

SHAPES: tuple[str, ...] = get_args(Shape)
KINDS = (*SHAPES, "neutral")


class IllegalMoveError(HackenbushError, ValueError):
    """The rules do not allow this move here."""


class Position:
    """Stones that stand on the ground. Immutable and hashable; `parse` makes one from text.

    Positions add, subtract and negate, as games do. Stones that do not make a position raise
    `TypeError` or `ValueError`.
    """

    # What a search uses at every move is in slots, which are quicker than cached properties.
    __slots__ = (
        "__dict__",
        "__weakref__",
        "_annotations",
        "_hash",
        "_key",
        "_start",
        "_stone_hashes",
        "_stones",
    )
    _start: "Position | None"  # Where the moves that led here began. Its `_key_cache` is shared.
    _key: str | None
    _hash: int  # The sum of the stones' hashes. It is set when `_stone_hashes` is.
    _stone_hashes: Mapping[str, int] | None

    _fresh = False  # Whether the stones are known to need no renaming.

    def __init__(self, stones: Iterable[Stone] = (), places: Mapping[int, Place] | None = None):
        if (isinstance(stones, str) and stones) or not isinstance(stones, Iterable):
            raise _wrong_type("Position", "an iterable of Stones", stones)
        if places and not isinstance(places, Mapping):
            raise _wrong_type("Position", "one iterable of Stones, then a Mapping", places)
        self._stones = tuple(stones)
        self._annotations = Annotations(places or {})
        self._start = None
        self._key = None
        self._stone_hashes = None
        if self._stones:
            self._check()

    @staticmethod
    def from_edges(
        edges: Iterable[Sequence[Any]], ground: Hashable | list[Any] | Set[Any] = GROUND
    ) -> "Position":
        """The position with a stone for each `(joint, joint, color)`, or `NotationError`.

        A joint is anything hashable, and a list or a set as `ground` is several joints. A colour
        is a `Color`, or a word or letter of the notation. If no edge has one, all are neutral.
        """
        return _holding(python_graphs.from_edges(edges, ground))

    @staticmethod
    def from_networkx(graph: Any, ground: Hashable | list[Any] | Set[Any] = None) -> "Position":
        """The position with a stone for each edge of a networkx graph, in its attribute `color`.

        By default the ground is the graph's own attribute `ground`, or else the node 0.
        """
        return _holding(python_graphs.from_networkx(graph, ground))

    def to_networkx(self) -> Any:
        """A `networkx.MultiGraph`. Each edge has its stone's name as its key, and a `color`.

        The nodes are those of `joints`, unless that would merge two joints. Then they are numbers.
        """
        own_joints = [self.joints(stone) for stone in self._stones]
        return python_graphs.to_networkx(self._stones, own_joints)

    def _check(self) -> None:
        for stone in self._stones:
            _check_stone(stone)
        for index, stone in enumerate(self._stones):
            if self._indexes[stone.name] != index:
                raise ValueError(
                    f"Two stones are named {stone.name}. Stones from different positions cannot be "
                    "mixed, since their joints would merge. Add the positions with + instead."
                )
        if -1 in self._walk.first:
            floating = self._stones[self._walk.first.index(-1)]
            raise ValueError(f"Stone {floating.name} has no path to the ground, which is joint 0.")

    @property
    def stones(self) -> tuple[Stone, ...]:
        """Every stone, in name order."""
        return self._stones

    @property
    def parts(self) -> tuple["Position", ...]:
        """The pieces that meet only at the ground. Their stones keep their names."""
        return self._parts or ((self,) if self._stones else ())

    @property
    def key(self) -> str:
        """A text that ignores names and the order of parts, and is equal only for the same game."""
        if self._key is None:
            if self._start and len(self._start._stones) <= MAX_CACHED_STONES:
                keys = self._start._key_cache.part_keys(self._stones)
            else:
                keys = part_keys(self._stones, self._walk)
            self._key = "/".join(sorted(keys))
        return self._key

    def stone(self, name: str) -> Stone:
        """The stone of that name, or `IllegalMoveError`."""
        try:
            return self._stones[self._indexes[name]]
        except (KeyError, TypeError):
            if isinstance(name, str):
                raise no_such_stone(name) from None
            raise TypeError(f'stone() takes a name like "a1", not {type(name).__name__}.') from None

    def joints(self, stone: Stone) -> tuple[Any, Any]:
        """`stone.ends`, under the names that were given to `from_edges` or `from_networkx`."""
        self._index(stone)  # It refuses a stone that is not here.
        return self._annotations.joints.get(stone.name, stone.ends)

    def moves(self, player: Player) -> tuple[Stone, ...]:
        """The stones that `player` may take, in name order."""
        forbidden = forbidden_color(player if type(player) is Player else Player(player))
        return tuple([stone for stone in self._stones if stone.color is not forbidden])

    def falls(self, stone: Stone) -> tuple[Stone, ...]:
        """`stone` and all that goes with it, in name order."""
        return tuple([self._stones[index] for index in self._walk.falls(self._index(stone))])

    def play(self, stone: Stone) -> "Position":
        """The position after `stone` is taken, or `IllegalMoveError` if it is not here."""
        stones = self._stones
        gone = self._walk.falls(self._index(stone))
        if gone[-1] - gone[0] + 1 == len(gone):  # They stand together, so two slices are left.
            left = stones[: gone[0]] + stones[gone[-1] + 1 :]
            after = unchecked_position(left, self._annotations)
        else:
            after = without(self, {stones[index].name for index in gone})
        after._start = self._start or self
        hashes = self._stone_hashes
        if hashes:
            total = self._hash
            for index in gone:
                total -= hashes[stones[index].name]
            after._hash = total
            after._stone_hashes = hashes
        return after

    def _index(self, stone: Stone) -> int:
        if not isinstance(stone, Stone):
            raise IllegalMoveError("A move is a Stone, not {given}.", given=excerpt(repr(stone)))
        here = self.stone(stone.name)
        if here is not stone and here != stone:
            raise IllegalMoveError("That {name} belongs to another position.", name=stone.name)
        return self._indexes[stone.name]

    @cached_property
    def _indexes(self) -> dict[str, int]:
        return {stone.name: index for index, stone in enumerate(self._stones)}

    @cached_property
    def _walk(self) -> Walk:
        return Walk([stone.ends for stone in self._stones])

    @cached_property
    def _parts(self) -> tuple["Position", ...]:
        """The parts, or () if there is only one: holding itself would be a reference cycle."""
        parts = self._walk.parts()
        if len(parts) < 2:
            return ()
        positions = []
        for part in parts:
            stones = [self._stones[index] for index in part]
            positions.append(unchecked_position(stones, self._annotations))
        return tuple(positions)

    @property
    def _contents(self) -> Contents:
        return Contents(self._stones, self._annotations, self._fresh)

    @cached_property
    def _key_cache(self) -> KeyCache:
        return KeyCache(self._stones, self._walk)

    def __neg__(self) -> "Position":
        return _holding(assembly.negate(self._contents))

    def __add__(self, other: "Position") -> "Position":
        if not isinstance(other, Position):
            return NotImplemented
        return _holding(assembly.add(self._contents, other._contents))

    def __radd__(self, other: Literal[0]) -> "Position":
        """Let `sum()`, which starts from 0, add positions."""
        return self if type(other) is int and other == 0 else NotImplemented

    def __sub__(self, other: "Position") -> "Position":
        return self + -other if isinstance(other, Position) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return self._stones == other._stones if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        # A sum, so that `play` can pass it on for the cost of the stones that fall.
        if self._stone_hashes is None:
            hashes = {stone.name: _stone_hash(stone) for stone in self._stones}
            self._hash = sum(hashes.values())
            self._stone_hashes = hashes
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        # In columns, a large position pickles ten times as fast as stone by stone.
        columns = (
            [stone.name for stone in self._stones],
            [stone.color for stone in self._stones],
            [stone.ends for stone in self._stones],
        )
        places, joints, summands = self._annotations
        # As plain tuples, so that a stored pickle names no class that may move.
        plain_summands = [tuple(summand) for summand in summands]
        return _from_columns, (columns, dict(places), dict(joints), plain_summands)

    def __repr__(self) -> str:
        if len(self._stones) > 100:
            return f"<Position of {len(self._stones)} stones>"
        return f"<Position {self.key or 'empty'}>"

    def _repr_svg_(self) -> str | None:
        """The picture that a notebook shows, or None if it would be too large to be of use."""
        return notebook.draw(self)


def _holding(contents: Contents) -> Position:
    position = unchecked_position(contents.stones, contents.annotations)
    position._fresh = contents.fresh
    return position


def _stone_hash(stone: Stone) -> int:
    # Colours count, or all the colourings of one shape would collide in a table. It is a text
    # because sums of the hashes of tuples collide too, and short because small ints add faster.
    return hash(f"{stone.name} {stone.color._value_}") % 2**25


def _check_stone(stone: object) -> None:
    if not isinstance(stone, Stone):
        raise TypeError(f"A Position is made of Stones, not {type(stone).__name__}.")
    if not isinstance(stone.color, Color):
        raise TypeError(f"The color of {stone.name} must be a Color, not {stone.color!r}.")
    try:
        one, other = map(operator.index, stone.ends)
    except (TypeError, ValueError):
        raise TypeError(f"The ends of {stone.name} must be two ints, not {stone.ends!r}.") from None
    if one < 0 or other < 0:
        raise ValueError(f"The ends of {stone.name} must be 0 or more, not {stone.ends!r}.")


def _from_columns(
    columns: tuple[list[Any], ...],
    places: Mapping[int, Place],
    joints: Mapping[str, OwnJoints] | None = None,
    summands: Iterable[tuple[Any, ...]] = (),
) -> Position:
    """Rebuild a pickled position. Stored pickles name this function, so it must stay here."""
    annotations = Annotations(places, joints or {}, tuple(map(Summand._make, summands)))
    return unchecked_position(map(Stone, *columns), annotations)


def eigenvalue(position: Position) -> int:
    """White stones minus black stones: the obvious guess at who is ahead, and often wrong."""
    require_position("eigenvalue", position)
    return sum(signs_of(position.stones))


def move_eigenvalues(position: Position, player: Player) -> dict[Stone, int]:
    """Each move of `player`, in name order, with the eigenvalue that it leaves. One pass."""
    require_position("move_eigenvalues", position)
    forbidden = forbidden_color(Player(player))
    walk = position._walk
    signs = signs_of(position.stones)
    # What falls with a bridge is a slice of the walk, so it is a difference of running totals.
    before = [0, *accumulate([signs[index] for index in walk.order])]
    total = before[-1]
    left = {}
    for index, stone in enumerate(position.stones):
        if stone.color is forbidden:
            continue
        if walk.bridge[index]:
            left[stone] = total - (before[walk.last[index]] - before[walk.first[index]])
        else:
            left[stone] = total - signs[index]
    return left


# The other packages use what follows. They are not methods, so as to stay out of the public API.


def unchecked_position(
    stones: Iterable[Stone], annotations: Annotations = NO_ANNOTATIONS
) -> Position:
    """Make a position without the checks of `Position`, from stones known to pass them."""
    position = object.__new__(Position)
    position._stones = tuple(stones)
    position._annotations = annotations
    position._start = None
    position._key = None
    position._stone_hashes = None
    return position


def assemble(edges: Sequence[Edge], places: Mapping[int, Place] | None = None) -> Position:
    """Make a position of `edges`, named in the order given, or raise `FloatingStoneError`.

    Joints may be any numbers from 1, with 0 for the ground.
    """
    return _holding(assembly.name_edges(edges, places))


def renamed(position: Position) -> Position:
    """`position` as it would be named if it were written down and read again."""
    if position._fresh:
        return position
    return _holding(assembly.rename(position._contents))


def fresh_names(position: Position) -> dict[Stone, Stone]:
    """Each stone of `position`, and what it becomes in `renamed(position)`."""
    by_part = [stone for part in position.parts for stone in part.stones]
    return dict(zip(by_part, renamed(position).stones, strict=True))


def labelled_sum(summands: Iterable[tuple[str, Position]]) -> Position:
    """The positions side by side, each under its label when the sum is drawn."""
    labelled = [(label, position._contents) for label, position in summands]
    return _holding(assembly.extend(Contents(), labelled))


def require_position(function: str, given: object) -> None:
    """Raise `TypeError`, in the name of a public function, unless `given` is a Position."""
    if not isinstance(given, Position):
        raise _wrong_type(function, "a Position", given)


def _wrong_type(function: str, expected: str, given: object) -> TypeError:
    sentence = f"{function}() takes {expected}, not {type(given).__name__}."
    if isinstance(given, str):
        text = f'"{given}"' if excerpt(given) == given and '"' not in given else "text"
        sentence += f" Use parse({text}) to make one."
    return TypeError(sentence)


def no_such_stone(name: str) -> IllegalMoveError:
    return IllegalMoveError("There is no stone {name} on the board.", name=excerpt(name))


def without(position: Position, names: Collection[str]) -> Position:
    """`position` less the stones named. The caller must include all that falls with them."""
    left = [stone for stone in position.stones if stone.name not in names]
    return unchecked_position(left, position._annotations)


def walk_of(position: Position) -> Walk:
    """The walk over `position.stones`, made once for each position."""
    return position._walk


def places_of(position: Position) -> Mapping[int, Place]:
    """Where the position's text put its joints, fallen ones included."""
    return position._annotations.picture()


def summands_of(position: Position) -> tuple[Summand, ...]:
    """The summands of a sum that has pictures or labels, fallen ones included. Else none."""
    return position._annotations.summands


def has_neutral(position: Position) -> bool:
    return any(stone.color is Color.NEUTRAL for stone in position.stones)


def shape_of(position: Position) -> Shape:
    """The simplest of rows, trees and graphs that covers every part."""
    walk = position._walk
    if not all(walk.bridge):
        return "graphs"
    feet = [joint for joint in walk.foot if joint != GROUND]
    return "rows" if len(feet) == len(set(feet)) else "trees"


def kind_of(position: Position) -> str:
    """Which of `KINDS` a position is."""
    return "neutral" if has_neutral(position) else shape_of(position)
