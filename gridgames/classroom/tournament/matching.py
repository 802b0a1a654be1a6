"""Pairing everybody off where only some pairs are allowed: Edmonds's blossom algorithm."""

from collections import deque
from collections.abc import Callable, Sequence

Allowed = Callable[[int, int], bool]


def perfect_matching(players: Sequence[int], allowed: Allowed) -> list[tuple[int, int]] | None:
    """Return allowed pairs that hold every player once, or None if there are no such pairs.

    >>> perfect_matching([1, 2, 3, 4], lambda one, other: {one, other} != {3, 4})
    [(1, 4), (2, 3)]
    """
    partner: dict[int, int] = {}
    for player in players:
        if player in partner:
            continue
        free = (p for p in players if p != player and p not in partner and allowed(player, p))
        if (other := next(free, None)) is not None:
            partner[player], partner[other] = other, player
        elif not _AlternatingTree(player, players, allowed, partner).augment():
            return None
    place = {player: index for index, player in enumerate(players)}
    return [(one, partner[one]) for one in players if place[one] < place[partner[one]]]


class _AlternatingTree:
    """A search from a player with no partner, along new pairs and present pairs in turn.

    A path that ends at another free player is augmenting: to swap its new pairs for its present
    ones gives both ends a partner. The outer players are those from whom a new pair may go on.
    """

    def __init__(
        self, root: int, players: Sequence[int], allowed: Allowed, partner: dict[int, int]
    ) -> None:
        """Start at `root`. The search changes `partner` if it succeeds."""
        self._players, self._allowed, self._partner = players, allowed, partner
        self._came_from: dict[int, int] = {}
        self._base = {player: player for player in players}
        self._outer, self._queue = {root}, deque([root])

    def augment(self) -> bool:
        """Give the root a partner without leaving anybody else alone, if that can be done."""
        while self._queue:
            one = self._queue.popleft()
            for other in reversed(self._players):
                if self._base[one] == self._base[other] or not self._allowed(one, other):
                    continue
                if other in self._outer:
                    self._shrink_blossom(one, other)
                elif other not in self._came_from:
                    self._came_from[other] = one
                    if other not in self._partner:
                        self._swap_pairs(other)
                        return True
                    self._add_outer(self._partner[other])
        return False

    def _add_outer(self, player: int) -> None:
        """Have the search go on from a player, once."""
        if player not in self._outer:
            self._outer.add(player)
            self._queue.append(player)

    def _bases_to_root(self, player: int) -> list[int]:
        """Return the bases of the blossoms on the way from an outer player to the root."""
        bases = [self._base[player]]
        while bases[-1] in self._partner:
            bases.append(self._base[self._came_from[self._partner[bases[-1]]]])
        return bases

    def _shrink_blossom(self, one: int, other: int) -> None:
        """Treat the odd cycle that two outer players close as one player, its base.

        A path can go round the cycle either way, so every player on it becomes outer.
        """
        above = set(self._bases_to_root(one))
        base = next(each for each in self._bases_to_root(other) if each in above)
        inside = self._link_back(one, other, base) | self._link_back(other, one, base)
        for player in self._players:
            if self._base[player] in inside:
                self._base[player] = base
                self._add_outer(player)

    def _link_back(self, player: int, before: int, base: int) -> set[int]:
        """Note the other way round for one side of a blossom, and return the bases on that side."""
        passed = set()
        while self._base[player] != base:
            self._came_from[player] = before
            before = self._partner[player]
            passed |= {self._base[player], self._base[before]}
            player = self._came_from[before]
        return passed

    def _swap_pairs(self, end: int | None) -> None:
        """Make the new pairs on the path from a free player back to the root."""
        while end is not None:
            one = self._came_from[end]
            left_alone = self._partner.get(one)
            self._partner[one], self._partner[end] = end, one
            end = left_alone
