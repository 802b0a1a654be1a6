"""The picture of a whole board, and which of its cells are marked."""

from collections.abc import Mapping

from PIL import Image

from gridgames.model import Board, Cell, Game, Pop
from gridgames.view.art.sprites import Face, Mark, Sprites

Overrides = Mapping[Cell, Face]
"""The cells that show something other than their plain piece."""


def rim(cell: int) -> int:
    """Return the width of the frame around cells of some size."""
    return max(2, min(cell // 8, 16))


def marks(game: Game) -> dict[Cell, Face]:
    """Return the faces of the last move and of the winning line."""
    position, marked = game.position, {}
    if move := game.last_move:
        cell = move.cell(game.positions[game.cursor - 1].board)
        marked[cell] = Mark.POPPED if isinstance(move, Pop) else Mark.LAST
    if position.outcome:
        marked |= dict.fromkeys(position.outcome.cells, Mark.WINNING)
    return {cell: Face(position[cell], mark) for cell, mark in marked.items()}


def draw_board(board: Board, overrides: Overrides, sprites: Sprites) -> Image.Image:
    """Return the board in its frame."""
    size, edge = sprites.size, rim(sprites.size)
    width, height = len(board) * size + 2 * edge, len(board[0]) * size + 2 * edge
    image = Image.new("RGB", (width, height), sprites.palette.board)
    radius = edge * 2
    circle = sprites.corners(radius)
    for left in (0, radius):
        for top in (0, radius):
            quarter = circle.crop((left, top, left + radius, top + radius))
            image.paste(quarter, (width - radius if left else 0, height - radius if top else 0))
    for column, pieces in enumerate(board):
        for row, owner in enumerate(pieces):
            face = overrides.get((row, column)) or Face(owner)
            image.paste(sprites[face], (edge + column * size, edge + row * size))
    return image
