"""What Enter would do with the text in the box, worked out without doing it."""

from msgspec import Struct

from gridgames.model import Move, Place, Rules
from gridgames.model.text import normalize
from gridgames.play.notation.typed import UnreadableError, read_move


class WouldPlay(Struct, frozen=True):
    """The entry is a move that can be played."""

    move: Move


class WouldRefuse(Struct, frozen=True):
    """The entry would be refused. `move` is given if it names a place on the board."""

    reason: str
    move: Move | None = None


Preview = WouldPlay | WouldRefuse | None
"""None is for all other text, such as a command or the beginning of a move."""


def is_on_board(move: Move, rules: Rules) -> bool:
    """Return whether the game has this kind of move, and the board has its place."""
    row = move.row if isinstance(move, Place) else 0
    return type(move) in rules.kinds and 0 <= row < rules.rows and 0 <= move.column < rules.columns


def move_named(text: str, rules: Rules) -> Move | None:
    """Return the move on the board that the text names, legal or not, or None."""
    try:
        move = read_move(text, rules)
    except UnreadableError:
        return None
    return move if is_on_board(move, rules) else None


def begins_move(text: str, rules: Rules) -> bool:
    """Return whether more typing can make the text a move.

    >>> from gridgames import TIC_TAC_TOE
    >>> begins_move("(1,", TIC_TAC_TOE), begins_move("7", TIC_TAC_TOE)
    (True, False)
    """
    if rules.gravity:
        return any(word.startswith(normalize(text)) for word in ("drop", "pop", "-"))
    return any(move_named(text + ending, rules) for ending in (" 0", ")", " 0)", "0 0)"))
