"""The values of small pieces, kept between questions and shared by all pieces of one shape."""

from collections.abc import Hashable, Sequence

from hackenbush.solver.pieces import Piece
from hackenbush.values.value import Split

PIECE_LIMIT = 60_000
_LARGEST_PIECE = 64
_FINEST_LOAD = 256

_values: dict[Hashable, Split] = {}


def shape_key(piece: Piece, loads: Sequence[Split]) -> Hashable:
    """A key that is free of joint numbers, or None for a piece too large to be worth keeping."""
    if len(piece.edges) > _LARGEST_PIECE or any(load[0][1] > _FINEST_LOAD for load in loads):
        return None
    if piece.row:
        return piece.row, loads[0]
    slot = {joint: place for place, joint in enumerate((piece.root, *piece.joints))}
    shape = bytes(
        [n for one, other, sign in piece.edges for n in (slot[one], slot[other], sign + 1)]
    )
    return shape, *loads


def recalled(key: Hashable) -> Split | None:
    return _values.get(key)


def remember(key: Hashable, value: Split) -> Split:
    if key is not None:
        if len(_values) >= PIECE_LIMIT:
            _values.clear()
        _values[key] = value
    return value


def forget_pieces() -> None:
    _values.clear()
