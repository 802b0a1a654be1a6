"""One-move tactics, found by playing moves on the model, so that what is said of them is true."""

from dataclasses import dataclass, replace

from gridgames.model import Cell, Drop, Move, Position


@dataclass(frozen=True)
class Threat:
    """A move that would win at once for `player`, and the cells of the line that it makes."""

    player: int
    move: Move
    cells: frozenset[Cell]


def threats(position: Position, player: int) -> list[Threat]:
    """List the moves that would win at once if it were this player's turn."""
    if sum(pieces.count(player) for pieces in position.board) < position.rules.line - 1:
        return []
    turn = replace(position, to_move=player)
    outcomes = ((move, turn.play(move).outcome) for move in turn.legal_moves())
    return [
        Threat(player, move, outcome.cells)
        for move, outcome in outcomes
        if outcome and outcome.winner == player
    ]


def wins_with(position: Position, player: int, move: Move) -> Threat | None:
    """Return the threat that one move is, if it would be legal for the player and win at once."""
    turn = replace(position, to_move=player)
    outcome = turn.play(move).outcome if move in turn.legal_moves() else None
    return Threat(player, move, outcome.cells) if outcome and outcome.winner == player else None


def win_on_top(position: Position, move: Move) -> Threat | None:
    """Return the next player's win in the cell above a drop, if the drop gives them one."""
    if not isinstance(move, Drop):
        return None
    after = position.play(move)
    return wins_with(after, after.to_move, move)


def line_given_away(position: Position, move: Move) -> Threat | None:
    """Return the line that a move completes for another player, as only a pop can."""
    outcome = position.play(move).outcome
    if outcome and outcome.winner and outcome.winner != position.to_move:
        return Threat(outcome.winner, move, outcome.cells)
    return None
