"""Run these on Tk 8.6 and on Tk 9, which report the wheel and the touchpad differently."""

import tkinter as tk
from types import SimpleNamespace

import pytest

from gridgames import Rules
from gridgames.view.window.wheel import SWIPE_PER_NOTCH, Swipe

LARGE = Rules.of("tictactoe", rows=50, columns=50, line=5)


def packed(right, down):
    return (-right << 16) | (-down & 0xFFFF)


def corner(board):
    return board.layout.first_row, board.layout.first_column


def test_a_touchpads_small_movements_add_up_to_notches():
    across, down = [], []
    swipe = Swipe(across.append, down.append)
    for _ in range(2 * SWIPE_PER_NOTCH + 1):
        swipe.moved(SimpleNamespace(delta=packed(0, 1)))
    assert (across, down) == ([], [1, 1])
    swipe.moved(SimpleNamespace(delta=packed(-3 * SWIPE_PER_NOTCH, -SWIPE_PER_NOTCH - 1)))
    assert (across, down) == ([-1, -1, -1], [1, 1, -1])


@pytest.mark.skipif(tk.TkVersion < 9, reason="Tk 8.6 reports a touchpad as a wheel")
def test_a_touchpad_scrolls_and_zooms_a_large_board(user):
    board = user(LARGE).screen.board
    (row, column), cell = corner(board), board.layout.cell
    board.event_generate("<TouchpadScroll>", delta=packed(0, SWIPE_PER_NOTCH))
    assert corner(board) == (row + 3, column)
    board.event_generate("<TouchpadScroll>", delta=packed(SWIPE_PER_NOTCH, -SWIPE_PER_NOTCH))
    assert corner(board) == (row, column + 3)
    board.event_generate("<Shift-TouchpadScroll>", delta=packed(0, -SWIPE_PER_NOTCH))
    assert corner(board) == (row, column)
    board.event_generate("<Control-TouchpadScroll>", delta=packed(0, SWIPE_PER_NOTCH))
    assert board.layout.cell < cell


def test_the_wheel_scrolls_and_zooms_a_large_board(user):
    board = user(LARGE).screen.board
    (row, column), cell = corner(board), board.layout.cell
    board.event_generate("<MouseWheel>", delta=-120)
    board.event_generate("<Shift-MouseWheel>", delta=-120)
    assert corner(board) == (row + 3, column + 3)
    board.event_generate("<Control-MouseWheel>", delta=-120)
    assert board.layout.cell < cell
