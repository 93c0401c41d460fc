"""Who wins with every subset of a position's stones, by the rules alone and 64 subsets at a time.

A subset is a mask over the stones. Its six lowest bits say which bit of a word it has, and the
others which word. A stone that has lost the ground may stay in a subset, but is no move.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hackenbush import Player, Position, Stone
from hackenbush.rules import GROUND, can_take
from hackenbush_strategies.climber import climb

Words = NDArray[np.uint64]

_IN_WORD = 6
# For each of the first stones, the bits of a word whose subsets hold it.
_HOLDERS = [sum(1 << bit for bit in range(64) if bit >> index & 1) for index in range(_IN_WORD)]
_WORDS_AT_ONCE = 4096  # Few enough to stay in the processor's cache.


class Subset(NamedTuple):
    """The winning moves of a player, in the position without some stones."""

    missing: set[Stone]
    player: Player
    wins: list[Stone]


class AllSubsets:
    """Solves all subsets when it is made. The time and the memory double with each stone."""

    def __init__(self, position: Position) -> None:
        # The highest stones come first: they hold up the fewest others, so more words are spared.
        self._stones = [step.stone for step in reversed(climb(position))]
        self._moves = {
            player: [index for index, stone in enumerate(self._stones) if can_take(player, stone)]
            for player in Player
        }
        self._same_as = self._words_without_fallen()
        word_count = len(self._same_as)
        self._loses = {player: np.zeros(word_count, np.uint64) for player in Player}

        needed = np.flatnonzero(self._same_as == np.arange(word_count, dtype=np.int32))
        sizes = sum(needed >> bit & 1 for bit in range(len(self._stones) - _IN_WORD))
        for size in np.unique(sizes):  # A move leads to a smaller subset, so those go first.
            words = needed[sizes == size]
            for chunk in np.array_split(words, 1 + len(words) // _WORDS_AT_ONCE):
                self._solve(chunk)

    def without(self, count: int, max_wins: int) -> Iterator[Subset]:
        """Yield each subset that lacks so many stones, for a player with few winning moves in it.

        The answer holds only where no other stone has lost the ground.
        """
        stones = self._stones
        whole = (1 << len(stones)) - 1
        gaps = np.array(list(combinations(range(len(stones)), count)), dtype=np.int64)
        subsets = whole - (1 << gaps).sum(axis=1, keepdims=True)
        for player, moves in self._moves.items():
            after = subsets & ~(1 << np.array(moves))
            words = self._loses[player.opponent][self._same_as[after // 64]]
            loses = words >> (after % 64).astype(np.uint64) & np.uint64(1)
            all_wins = (loses == 1) & (after != subsets)
            counts = all_wins.sum(axis=1)
            few = (counts > 0) & (counts <= max_wins)
            for gap, wins in zip(gaps[few].tolist(), all_wins[few].tolist(), strict=True):
                winners = [stones[move] for move, won in zip(moves, wins, strict=True) if won]
                yield Subset({stones[index] for index in gap}, player, winners)

    def _words_without_fallen(self) -> NDArray[np.int32]:
        """Return for each word the one without the stones that stand in none of its subsets."""
        count = len(self._stones) - _IN_WORD
        # The fullest subset of each word tells, and those too are taken 64 at a time.
        groups = np.arange(1 << (count - _IN_WORD))
        always = [~np.zeros(len(groups), np.uint64)] * _IN_WORD
        standing = self._standing(always + _holders(groups, count))
        planes = np.zeros((4, 1 << count), np.uint8)  # The bytes of the answers.
        for bit, stands in enumerate(standing[_IN_WORD:]):
            flags = np.unpackbits(stands.view(np.uint8), bitorder="little")
            planes[bit // 8] |= flags * np.uint8(1 << bit % 8)
        return np.stack(list(planes), axis=1).view(np.int32).ravel()

    def _solve(self, words: NDArray[np.intp]) -> None:
        standing = self._standing(_holders(words, len(self._stones)))
        wins = {player: np.zeros(len(words), np.uint64) for player in Player}
        for player, moves in self._moves.items():
            for index in moves:
                if index >= _IN_WORD:
                    after = self._same_as[words ^ 1 << (index - _IN_WORD)]
                    wins[player] |= standing[index] & self._loses[player.opponent][after]

        # The other moves stay within a word. Each round settles the subsets with one more stone.
        by_other_words = dict(wins)
        for _ in range(_IN_WORD):
            for player, moves in self._moves.items():
                loses = ~wins[player.opponent]
                wins[player] = by_other_words[player].copy()
                for index in moves:
                    if index < _IN_WORD:
                        wins[player] |= standing[index] & loses << np.uint64(1 << index)
        for player in Player:
            self._loses[player][words] = ~wins[player]

    def _standing(self, held: Sequence[Words]) -> list[Words]:
        """Given for each stone the subsets that hold it, return those in which it stands."""
        links = [(*stone.ends, holders) for stone, holders in zip(self._stones, held, strict=True)]
        joints = 1 + max(other for _, other, _ in links)
        reached = np.zeros((joints, len(held[0])), np.uint64)
        reached[GROUND] = ~reached[GROUND]
        before = np.zeros_like(reached)
        while not np.array_equal(before, reached):
            before = reached.copy()
            links.reverse()  # Up and down in turn, since a way to the ground may do both.
            for one, other, holders in links:
                joined = holders & (reached[one] | reached[other])
                reached[one] |= joined
                reached[other] |= joined
        pairs = zip(self._stones, held, strict=True)
        return [holders & reached[stone.ends[0]] for stone, holders in pairs]


def _holders(words: NDArray[np.intp], stones: int) -> list[Words]:
    """Return for each stone the subsets of these words that hold it."""
    held = [np.full(len(words), holders, np.uint64) for holders in _HOLDERS]
    return held + [(-(words >> bit & 1)).view(np.uint64) for bit in range(stones - _IN_WORD)]
