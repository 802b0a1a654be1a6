"""Wins in one move, and how to avoid allowing one. These need no search, and so no clock."""

from gridgames.engine.search.board import FastBoard
from gridgames.engine.search.limits import NO_MOVE
from gridgames.model import Move, Position


def endings(board: FastBoard, position: Position) -> dict[Move, int]:
    """Return the moves that end the game at once, each with its winner, or 0 for a draw.

    The board must stand at the position, as it must for the other functions here.
    """
    if not board.pops and board.empties > 1 and not board.can_win(board.mover):
        return {}
    found = {}
    for move in position.legal_moves():
        code = board.encode(move)
        board.play(code)
        if board.winner or board.drawn():
            found[move] = board.winner
        board.undo(code)
    return found


def winning_moves(board: FastBoard, position: Position) -> list[Move]:
    """List the moves that win at once."""
    return [move for move, winner in endings(board, position).items() if winner == board.mover]


def safest_moves(board: FastBoard, position: Position) -> list[Move]:
    """List the moves that win at once, or else those that leave the fewest wins in one.

    With several rivals, stopping the next to move comes first, then the one after, and so on.
    """
    if wins := winning_moves(board, position):
        return wins
    rivals = [(board.mover + seat) % board.players + 1 for seat in range(board.players - 1)]
    cells = (board.winning_cell(rival) for rival in rivals)
    block = next((cell for cell in cells if cell != NO_MOVE), NO_MOVE)
    if not board.gravity:
        return position.legal_moves() if block == NO_MOVE else [board.decode(block)]
    dangers = {move: _danger(board, board.encode(move), rivals) for move in position.legal_moves()}
    least = min(dangers.values())
    safest = [move for move, danger in dangers.items() if danger == least]
    if any(least) and block != NO_MOVE and board.decode(block) in safest:
        return [board.decode(block)]  # When nothing helps, block anyway: they may miss the other.
    return safest


def _danger(board: FastBoard, move: int, rivals: list[int]) -> list[bool]:
    """Return whether a move loses at once, and then whether each rival could win after it."""
    board.play(move)
    lost = board.winner != 0
    goes_on = not lost and not board.drawn()
    danger = [lost, *(goes_on and board.can_win(rival) for rival in rivals)]
    board.undo(move)
    return danger
