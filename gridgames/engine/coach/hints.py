"""Why a move is good: the plainest reason that is true of the position."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from gridgames.engine.coach.tactics import Threat, line_given_away, threats, win_on_top, wins_with
from gridgames.engine.values import MoveValue
from gridgames.model import Cell, Game, Move, Pop, Position


class Reason(Enum):
    """The kinds of reason, and what a hint's threats are for each."""

    WINS_NOW = auto()  # The move itself.
    TWO_THREATS = auto()  # Two moves that would win next turn.
    BLOCKS = auto()  # The opponent's win that it stops.
    AVOIDS_UNDER = auto()  # The opponent's win on top of another drop.
    AVOIDS_POP = auto()  # The pop that would complete an opponent's line.
    VALUE = auto()  # None: the move's proven or estimated value is the reason.


@dataclass(frozen=True)
class Hint:
    """A move with its value, the reason for it, and the threats that the reason speaks of."""

    value: MoveValue
    reason: Reason
    threats: tuple[Threat, ...] = ()

    @property
    def cells(self) -> frozenset[Cell]:
        """The cells that the reason speaks of."""
        return frozenset(cell for threat in self.threats for cell in threat.cells)


def explain(game: Game, value: MoveValue) -> Hint:
    """Return the hint for a move in the game's current position."""
    if value.result == "loss" and value.plies == 2:
        # Every move loses at once, so show the one that a learner would expect: a block.
        position = game.position
        blocks = {
            threat.move for threat in threats(position, position.rules.after(position.to_move))
        }
        drops = (m for m in position.legal_moves() if m in blocks and not isinstance(m, Pop))
        value = replace(value, move=next(drops, value.move))
    reason, found = next(_reasons(game.position, game.after(value.move), value), (Reason.VALUE, ()))
    return Hint(value, reason, found)


def _reasons(
    position: Position, after: Position, value: MoveValue
) -> Iterator[tuple[Reason, tuple[Threat, ...]]]:
    """Yield the tactical reasons that hold, the most telling first."""
    player, move = position.to_move, value.move
    if after.outcome:
        if after.winner == player:
            yield Reason.WINS_NOW, (Threat(player, move, after.outcome.cells),)
        return
    safe = not threats(after, after.to_move)
    made = threats(after, player) if safe else []
    if len(made) >= 2 and not threats(position, player):
        yield Reason.TWO_THREATS, tuple(made[:2])
    for threat in _blocked(position, after):
        yield Reason.BLOCKS, (threat,)
    if safe and value.result != "win" and position.rules.gravity:
        yield from _traps(position, move)


def _blocked(position: Position, after: Position) -> Iterator[Threat]:
    """Yield the opponents' wins that a move has stopped, the soonest first."""
    opponent = after.to_move
    while opponent != position.to_move:
        for threat in threats(position, opponent):
            if not wins_with(after, opponent, threat.move):
                yield threat
        opponent = position.rules.after(opponent)


def _traps(position: Position, chosen: Move) -> Iterator[tuple[Reason, tuple[Threat, ...]]]:
    """Yield the other moves that would hand the game to an opponent."""
    for move in position.legal_moves():
        if move == chosen:
            continue
        if threat := win_on_top(position, move):
            yield Reason.AVOIDS_UNDER, (threat,)
        elif threat := line_given_away(position, move):
            yield Reason.AVOIDS_POP, (threat,)
