from itertools import combinations
from math import dist

import pytest
from PIL import ImageChops, ImageColor

from gridgames import CONNECT_FOUR, TIC_TAC_TOE, read_moves
from gridgames.model import SYMBOLS
from gridgames.view.art.board import draw_board, marks, rim, winning_lines
from gridgames.view.art.palette import ADVICE, HIGHLIGHT, INK, PALETTES, PIECES
from gridgames.view.art.sprites import CellMark, Face, Sprites
from tests.view.colour import contrast, lab


@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
def test_text_reads_on_every_background(palette):
    for ink in (palette.text, palette.muted, palette.accent, palette.error, palette.good):
        for paper in (
            palette.page,
            palette.field,
            palette.hole,
            palette.panel,
            palette.tint,
            palette.hover,
        ):
            assert contrast(ink, paper) >= 4.5
    assert contrast(palette.on_accent, palette.accent) >= 4.5
    assert contrast(HIGHLIGHT, palette.board) >= 4.5


@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
def test_pieces_stand_out_from_the_board_and_from_each_other(palette):
    for colour in (*PIECES, ADVICE):
        assert contrast(colour, palette.board) >= 3
        assert contrast(colour, INK) >= 4.5
    for one, other in combinations((*PIECES, palette.hole), 2):
        assert dist(lab(one), lab(other)) >= 25, (one, other)


@pytest.mark.parametrize("size", [10, 24, 80])
def test_eight_players_differ_by_shape_alone(size):
    sprites = Sprites(PALETTES["light"], size, SYMBOLS, discs=True)

    def ink(owner):
        paper = ImageColor.getcolor(PIECES[owner - 1], "L")
        return sprites[Face(owner)].convert("L").point(lambda grey: 255 * (grey < paper * 0.6))

    for one, other in combinations(range(1, 9), 2):
        assert ImageChops.difference(ink(one), ink(other)).histogram()[255] >= size * size * 0.02


@pytest.mark.parametrize(
    ("rules", "moves"), [(CONNECT_FOUR, "abababa"), (TIC_TAC_TOE, "0 0, 0 1, 1 1, 0 2, 2 2")]
)
def test_a_winning_line_leaves_its_symbols_as_they_were(rules, moves):
    game, sprites = read_moves(moves, rules), Sprites(PALETTES["light"], 60, SYMBOLS, rules.gravity)
    picture = draw_board(game.position.board, marks(game), sprites, winning_lines(game.position))
    for row, column in game.position.outcome.cells:
        x, y = rim(60) + column * 60, rim(60) + row * 60
        symbol = picture.crop((x + 15, y + 15, x + 45, y + 45))
        assert symbol == sprites[Face(1)].crop((15, 15, 45, 45))


def test_every_mark_looks_different_without_colour():
    sprites = Sprites(PALETTES["dark"], 40, SYMBOLS, discs=True)
    captioned = CellMark.WINS, CellMark.WINS_BEST, CellMark.CITED, None
    faces = {Face(0, mark) for mark in captioned} | {Face(1, number=n) for n in (1, 2)}
    faces |= {Face(1, mark) for mark in (None, *CellMark) if mark not in captioned[:2]}
    looks = {sprites[face].convert("L").tobytes() for face in faces}
    assert len(looks) == len(faces)
