"""Each game's lessons (TOML) and puzzles (JSON), and how their moves are written."""

from collections.abc import Iterable
from pathlib import Path

from gridgames.model import Move, Rules
from gridgames.play.notation.typed import read_move

FOLDER = Path(__file__).parent


def unpack(text: str, rules: Rules) -> list[Move]:
    """Read moves that stand one to a word.

    >>> unpack("D -D", Rules.of("popout"))
    [Drop(column=3), Pop(column=3)]
    """
    return [read_move(word, rules) for word in text.split()]


def pack(moves: Iterable[Move]) -> str:
    """Write moves as they could be typed, one to a word: `D`, `-D` or `12`."""
    return " ".join(str(move).replace("pop ", "-").replace(" ", "") for move in moves)
