"""A new row in VARIANTS is all that the commands need to show and play a game."""

import io

import pytest

from gridgames.cli import main
from gridgames.model import VARIANTS, Drop, Place, Pop
from gridgames.model.rules import Variant


@pytest.mark.parametrize(
    ("kinds", "moves", "turn", "win"),
    [
        ((Drop,), "a b a b a", "Player 1: Which column would", "Player 1 (X) wins!"),
        ((Drop, Pop), "a b a b a", 'type a column A-D to drop, or "pop A"', "Player 1 (X) wins!"),
        ((Place,), "00 10 01 11 02", "Player #1(X) enter your move", "Player #1 wins!"),
    ],
)
def test_a_new_game_has_the_phrases_of_its_moves(kinds, moves, turn, win, monkeypatch, capsys):
    name = "".join(kind.__name__.lower() for kind in kinds)  # Grids are cached by their rules.
    monkeypatch.setitem(VARIANTS, name, Variant("Three Up", kinds, rows=4, columns=4, line=3))
    monkeypatch.setattr("sys.stdin", io.StringIO(moves.replace(" ", "\n")))
    assert main(["play", name, "--terminal"]) == 0
    played = capsys.readouterr().out
    assert played.startswith("Let's play Three Up\n")
    assert turn in played
    assert win in played
    assert main(["show", name, moves]) == 0
    assert win in capsys.readouterr().out
    assert main(["analyze", name, moves.split()[0], "--seconds", "0.02"]) == 0
    assert "(O) to move" in capsys.readouterr().out
