"""Choosing a move with the arrow keys."""

from enum import Enum

from gridgames.model import Drop, Game, Move, Place, Pop, Rules


class Arrow(Enum):
    """An arrow key, as the rows and the columns that it goes by."""

    LEFT = (0, -1)
    RIGHT = (0, 1)
    UP = (-1, 0)
    DOWN = (1, 0)


def moves_the_choice(arrow: Arrow, rules: Rules) -> bool:
    """Return whether an arrow leads from one move to another. With only drops, two do not."""
    return arrow in (Arrow.LEFT, Arrow.RIGHT) or rules.pops or not rules.gravity


def first_choice(game: Game, player: int, arrow: Arrow) -> Move:
    """Return the move nearest to the player's last one, or to the middle. Down prefers a pop."""
    rules, board = game.rules, game.position.board
    earlier = reversed(range(game.cursor))
    last = next((game.moves[n] for n in earlier if game.positions[n].to_move == player), None)
    column = last.column if last else rules.columns // 2
    if rules.gravity:
        pops = Pop.legal(board, player) if rules.pops and arrow is Arrow.DOWN else ()
        choices: list[Move] = list(pops or Drop.legal(board, player))
        return min(choices, key=lambda choice: abs(choice.column - column))
    row = last.row if isinstance(last, Place) else rules.rows // 2
    free = Place.legal(board, player)
    return min(free, key=lambda place: (place.row - row) ** 2 + (place.column - column) ** 2)


def next_choice(game: Game, player: int, move: Move, arrow: Arrow) -> Move:
    """Return the move that an arrow leads to from another. At an edge it is the same move."""
    rules, board, (down, right) = game.rules, game.position.board, arrow.value
    if isinstance(move, Place):
        # Taken cells are not skipped, or a free cell with only diagonal neighbours is out of reach.
        row, column = move.row + down, move.column + right
        return Place(row, column) if 0 <= row < rules.rows and 0 <= column < rules.columns else move
    kind = type(move) if right else Pop if arrow is Arrow.DOWN else Drop
    choices: list[Move] = list(kind.legal(board, player))
    if right:
        choices = [choice for choice in choices if (choice.column - move.column) * right > 0]
    return min(choices, key=lambda c: abs(c.column - move.column), default=kind(move.column))
