"""Who meets whom, and from which opening."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice, permutations
from math import ceil, log2
from random import Random

from gridgames.model import Game, Move, Rules

LARGEST_ROUND_ROBIN = 60

Group = tuple[int, ...]
"""Two players who meet, or three where the number in a Swiss round is odd."""


@dataclass(frozen=True)
class Fixture:
    """One game to be played: its number, its players with the starter first, and its opening."""

    number: int
    players: tuple[int, int]
    opening: tuple[Move, ...]
    seed: int
    for_points: bool = True


def usual_rounds(players: int) -> int | None:
    """Return the Swiss rounds for a class, or None if it is small enough for a round robin."""
    return ceil(log2(players)) + 7 if players > LARGEST_ROUND_ROBIN else None


class Draw:
    """Numbers the games, and gives each its opening and its seed."""

    def __init__(self, rules: Rules, games: int, seed: int) -> None:
        """Give each player `games` games in a group."""
        self._rules, self._games = rules, games
        self._chance, self._numbers = Random(seed), count(1)

    def fixtures(self, groups: Iterable[Group], *, for_points: bool = True) -> Iterator[Fixture]:
        """Yield the games. Everybody plays both sides of an opening, so none gains by its luck."""
        for group in groups:
            for index in range(len(group) * self._games // 2):
                turn = index % len(group)
                if turn == 0:
                    opening = self._opening()
                players = group[turn], group[(turn + 1) % len(group)]
                seed = self._chance.getrandbits(32)
                yield Fixture(next(self._numbers), players, opening, seed, for_points)

    def _opening(self) -> tuple[Move, ...]:
        """Return two random moves near the middle, or one on a board that two could decide."""
        rules, game = self._rules, Game(self._rules)
        for _ in range(2 if rules.rows * rules.columns > 16 else 1):
            board = game.position.board
            near = [
                move
                for move in game.position.legal_moves()
                if abs(move.column - rules.columns // 2) <= 3
                and (rules.gravity or abs(move.cell(board)[0] - rules.rows // 2) <= 3)
            ]
            game.play(self._chance.choice(near))
        return tuple(game.moves)


def evenly(fixtures: Iterator[Fixture], players: int) -> Iterator[Fixture]:
    """Reorder a round robin so that all have played about as often, whenever it is looked at."""
    while batch := list(islice(fixtures, LARGEST_ROUND_ROBIN**2)):
        # Among the pairs with one sum, each player appears at most once.
        yield from sorted(batch, key=lambda fixture: sum(fixture.players) % players)


def swiss(
    players: Sequence[int], rounds: int, points: Callable[[int], float], seed: int
) -> Iterator[list[Group]]:
    """Yield each round's groups. A round's `points` must be in before the next is asked for."""
    chance = Random(seed)
    met: set[tuple[int, int]] = set()
    for number in range(rounds):
        order = chance.sample(players, len(players))
        # Games between equals push all scores towards a half. Drawing the first half of the
        # rounds by lot spreads the points out, and in simulations ranks more truly.
        if number >= rounds // 2:
            order.sort(key=points, reverse=True)
        groups = _pair_off(order, lambda one, other: (one, other) in met)
        met.update(pair for group in groups for pair in permutations(group, 2))
        yield groups


def _pair_off(ranked: Sequence[int], have_met: Callable[[int, int], bool]) -> list[Group]:
    """Pair each player with the next whom they have not met, as far as that can be done."""
    waiting, pairs = list(ranked), []
    while len(waiting) > 1:
        one = waiting.pop(0)
        other = next((p for p in waiting if not have_met(one, p)), waiting[0])
        waiting.remove(other)
        pairs.append((one, other))
        if have_met(one, other):
            _swap_partners(pairs, have_met)
    groups: list[Group] = list(pairs)
    # Nobody has a bye, whose points would be a gift: the odd one out joins a pair.
    for odd in waiting:
        host = min(reversed(groups), key=lambda pair: sum(have_met(odd, p) for p in pair))
        groups[groups.index(host)] = (odd, *host)
    return groups


def _swap_partners(pairs: list[tuple[int, int]], have_met: Callable[[int, int], bool]) -> None:
    """Undo the last pair's rematch, by an exchange with the nearest pair that allows one."""
    one, other = pairs[-1]
    for index in reversed(range(len(pairs) - 1)):
        for first, second in (pairs[index], pairs[index][::-1]):
            if not have_met(first, one) and not have_met(second, other):
                pairs[index], pairs[-1] = (first, one), (second, other)
                return
