"""Judging the moves of a game against the best that there were."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Literal

from gridgames.engine.clock import Clock
from gridgames.engine.coach.tactics import Threat, line_given_away, threats, win_on_top, wins_with
from gridgames.engine.values import MoveValue, Result
from gridgames.model import Game, Move

if TYPE_CHECKING:
    from gridgames.engine.analysis import Analyst

Verdict = Literal["best", "good", "mistake", "blunder"]

# An estimate blames a move only for a large fall, from a position that still had hope
# to one that is no longer clearly ahead.
MISTAKE_FALL, BLUNDER_FALL, CLEAR_LEAD = 0.5, 0.9, 0.5
_OPPOSITE: dict[Result, Result] = {"win": "loss", "draw": "draw", "loss": "win"}


class Fault(Enum):
    """What a bad move did, and what the judgement's threat is for each."""

    MISSED_WIN = auto()  # The player's own winning move.
    POPPED_LINE = auto()  # The line that the pop made for an opponent.
    LEFT_OPEN = auto()  # The next player's win, which was there already.
    PLAYED_UNDER = auto()  # The next player's win on top of the move.
    OPENED = auto()  # The next player's win, which the move made possible.


@dataclass(frozen=True)
class Judgement:
    """The verdict on the move with this `number`, counted from 1, that `player` made."""

    number: int
    player: int
    played: MoveValue
    best: MoveValue
    verdict: Verdict
    proven: bool
    fault: Fault | None = None
    threat: Threat | None = None

    @property
    def is_error(self) -> bool:
        """Whether the move is a mistake or a blunder."""
        return self.verdict in ("mistake", "blunder")


def review(
    analyst: "Analyst", game: Game, seconds: float, cancelled: Callable[[], bool] = lambda: False
) -> Iterator[Judgement]:
    """Judge every move, the last first, since late proofs help to prove what came before."""
    game = copy(game)
    reply: MoveValue | None = None
    for index in reversed(range(len(game.moves))):
        game.go_to(index)
        best, played = analyst.compare(game, game.moves[index], Clock(seconds, cancelled))
        if cancelled():
            return
        if not played.proven and reply and reply.result and game.rules.players == 2:
            plies = reply.plies + 1 if reply.plies else None
            played = MoveValue(played.move, _OPPOSITE[reply.result], plies)
            best = _better_informed(best, played)
        yield judge(game, best, played)
        reply = best


def _better_informed(best: MoveValue, played: MoveValue) -> MoveValue:
    """Return the best move's value, now that the played move's result is proven."""
    if played.result == "win" and not best.proven:
        return MoveValue(played.move, "win")  # Another move may win sooner.
    if best.move == played.move:
        # The search's choice fails, but that proves nothing about the other moves.
        return MoveValue(best.move, estimate=played.worth * CLEAR_LEAD)
    return best


def judge(game: Game, best: MoveValue, played: MoveValue) -> Judgement:
    """Judge a move in the game's current position, given its value and the best move's."""
    verdict, proven = _verdict(best, played, game.rules.players)
    best = played if verdict == "best" else best
    blamed = verdict in ("mistake", "blunder")
    fault, threat = _fault(game, played.move, best.move) if blamed else (None, None)
    player = game.position.to_move
    return Judgement(game.cursor + 1, player, played, best, verdict, proven, fault, threat)


def _verdict(best: MoveValue, played: MoveValue, players: int) -> tuple[Verdict, bool]:
    """Return the verdict, and whether it is proven."""
    proven = best.proven and (played.proven or best.result == "loss")
    if played.move == best.move:
        return "best", proven
    if proven and best.worth > played.worth:
        return "blunder" if played.result == "loss" else "mistake", True
    if not proven and (blame := _estimated_blame(best, played, players)):
        return blame, False
    as_good = played.proven == best.proven and played.rank >= best.rank
    return "best" if as_good else "good", proven


def _estimated_blame(best: MoveValue, played: MoveValue, players: int) -> Verdict | None:
    """Return `mistake` or `blunder` where the evidence is strong although it is no proof."""
    if played.result == "loss" and played.plies and played.plies <= players:
        return "blunder"  # It loses before the player's next turn, which the best move does not.
    fall = best.worth - played.worth
    if fall >= MISTAKE_FALL and best.worth > -CLEAR_LEAD and played.worth < CLEAR_LEAD:
        lost = fall >= BLUNDER_FALL and played.worth <= -CLEAR_LEAD
        return "blunder" if lost else "mistake"
    return "mistake" if best.result == "win" and best.plies == 1 else None


def _fault(game: Game, move: Move, best: Move) -> tuple[Fault | None, Threat | None]:
    """Find what a bad move overlooked, if it is as near as one move away."""
    position, after = game.position, game.after(move)
    if threat := line_given_away(position, move):
        return Fault.POPPED_LINE, threat
    if threat := wins_with(position, position.to_move, best):
        return Fault.MISSED_WIN, threat
    if wins := threats(after, after.to_move):
        if threat := win_on_top(position, move):
            return Fault.PLAYED_UNDER, threat
        was_there = wins_with(position, after.to_move, wins[0].move)
        return Fault.LEFT_OPEN if was_there else Fault.OPENED, wins[0]
    return None, None
