"""The picture of a whole board, and which of its cells are marked."""

from collections.abc import Mapping, Sequence
from itertools import chain

from PIL import Image, ImageDraw

from gridgames.model import Board, Cell, Game, Line, Pop, Position
from gridgames.view.art.palette import HIGHLIGHT
from gridgames.view.art.sprites import TINY, CellMark, Face, Sprites

BAND = 0.4
"""The width, in cells, of the band that joins the pieces of a winning line."""

Overrides = Mapping[Cell, Face]
"""The cells that show something other than their plain piece."""


def rim(cell: int) -> int:
    """Return the width of the frame around cells of some size."""
    return max(2, min(cell // 8, 16))


def marks(game: Game) -> dict[Cell, Face]:
    """Return the cell of the last move with its mark, if there is one."""
    if not (move := game.last_move):
        return {}
    cell = move.cell(game.positions[game.cursor - 1].board)
    mark = CellMark.POPPED if isinstance(move, Pop) else CellMark.LAST
    return {cell: Face(game.position[cell], mark)}


def winning_lines(position: Position) -> tuple[Line, ...]:
    """Return the lines that have won the game, if any have."""
    return position.outcome.lines if position.outcome else ()


def draw_board(
    board: Board, overrides: Overrides, sprites: Sprites, lines: Sequence[Line] = ()
) -> Image.Image:
    """Return the board in its frame, with any winning `lines` joined and the rest faded."""
    size, edge = sprites.size, rim(sprites.size)
    width, height = len(board) * size + 2 * edge, len(board[0]) * size + 2 * edge
    image = Image.new("RGB", (width, height), sprites.palette.board)
    radius = edge * 2
    circle = sprites.corners(radius)
    for left in (0, radius):
        for top in (0, radius):
            quarter = circle.crop((left, top, left + radius, top + radius))
            image.paste(quarter, (width - radius if left else 0, height - radius if top else 0))
    winning = {(r, c): Face(board[c][r], CellMark.WINNING) for r, c in chain(*lines)}
    faces, usual = {**overrides, **winning}, CellMark.FADED if lines else None
    for column, pieces in enumerate(board):
        for row, owner in enumerate(pieces):
            face = faces.get((row, column)) or Face(owner, usual)
            image.paste(sprites[face], (edge + column * size, edge + row * size))
    for line in lines:
        _join(image, line, size)
    # The pieces go back on top of the band, unless they are too small to be read anyway.
    for (row, column), face in winning.items() if size >= TINY else ():
        image.paste(sprites[face], (edge + column * size, edge + row * size), sprites.opening)
    return image


def _join(image: Image.Image, line: Line, size: int) -> None:
    """Draw a smooth band from the first cell of a line to the last."""
    (row, column), (last_row, last_column) = line[0], line[-1]
    top, left = min(row, last_row), min(column, last_column)
    rows, columns = abs(last_row - row) + 1, abs(last_column - column) + 1
    shrink = 3 if max(rows, columns) * size < 1000 else 1
    cell = size * shrink
    ends = [((c - left + 0.5) * cell, (r - top + 0.5) * cell) for r, c in (line[0], line[-1])]
    mask = Image.new("L", (columns * cell, rows * cell))
    ImageDraw.Draw(mask).line(ends, 255, round(max(2, BAND * size) * shrink))
    image.paste(HIGHLIGHT, (rim(size) + left * size, rim(size) + top * size), mask.reduce(shrink))
