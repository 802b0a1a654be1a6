"""Reading a whole list of moves, in the forms that people have them in."""

import re
from collections.abc import Iterator

from gridgames.controller.notation.typed import (
    UnreadableError,
    column_number,
    has_one_digit_labels,
)
from gridgames.model import Drop, Game, InputError, Move, Place, Pop, Rules, column_name
from gridgames.model.text import normalize, quoted
from gridgames.storage.files import LARGEST_FILE

LONGEST_LIST = LARGEST_FILE
_ADDRESS = re.compile(r"(?:https?://|www\.|[a-z0-9.-]{1,80}/)\S*?[?&]pos=([^&#\s]*)\S*")
_WORD = re.compile(
    r"""
      \(\ ?(?P<pair>-?[0-9]+[\ ,]+-?[0-9]+)\ ?\)        # (1, 2)
    | (?P<numbering>[0-9]+(?:\)|\.+(?![0-9])))          # 1. or 1), but not 1.5
    | [^\ ,;"'\[\]]+
    """,
    re.VERBOSE,
)
_LETTERED = re.compile(r"(?P<pop>pop|p|-)??(?P<column>a?[a-z])(?P<row>[0-9]{1,2})?")
_RUN_TOGETHER = re.compile(r"(?P<pop>pop|p|-)?(?P<column>[a-z])(?P<row>[0-9]{1,2})?")
_NUMBERED = re.compile(r"(?P<pop>pop|-)?(?P<digits>[0-9]+)")
_COLUMNS_BEFORE_P = 15


class MoveListError(InputError):
    """A list of moves has a fault. The message names the move's number and the cause."""


def read_moves(text: str, rules: Rules, first: int = 1) -> Game:
    """Return the game that a list of moves makes, or raise MoveListError.

    >>> from gridgames import CONNECT_FOUR
    >>> [str(move) for move in read_moves("4435", CONNECT_FOUR).moves]
    ['D', 'D', 'C', 'E']
    """
    check_length(text)
    game = Game(rules, first=first)
    words = _words(normalize(text))
    try:
        for move in _column_moves(words, game) if rules.gravity else _cell_moves(words, rules):
            game.play(move)
    except InputError as error:
        raise fault_at_next_move(game, error) from error
    return game


def fault_at_next_move(game: Game, error: InputError) -> MoveListError:
    """Return the complaint about the move that should have come next."""
    return MoveListError(f"Refused at move {game.cursor + 1}: {error}")


def check_length(text: str) -> None:
    """Raise MoveListError if the text is longer than any list may be."""
    if len(text) > LONGEST_LIST:
        raise MoveListError(f"That is longer than the limit of {LONGEST_LIST:,} characters.")


def is_address(text: str) -> bool:
    """Return whether normalized text is a solver site's address."""
    return _ADDRESS.fullmatch(text) is not None


def _words(text: str) -> Iterator[str]:
    """Yield the words that make up moves, without separators and move numbers."""
    if address := _ADDRESS.fullmatch(text):
        text = address[1]
    numbering = None
    for match in _WORD.finditer(text):
        if numbering and match["numbering"]:
            break
        numbering = match["numbering"]
        if match["pair"]:
            yield from re.split(r"[ ,]+", match["pair"])
        elif not numbering:
            yield match[0]
    if numbering:
        # It may as well be a column with a full stop after it.
        raise UnreadableError(f"{quoted(numbering)} looks like a move number, but no move follows.")


def _column_moves(words: Iterator[str], game: Game) -> Iterator[Move]:
    """Yield drops and pops. The game must have played each before the next is asked for."""
    numbered = None
    for word in words:
        if word in ("pop", "drop", "-"):
            column = next(words, "")
            if not column:
                raise UnreadableError(f"{quoted(word)} needs a column after it.")
            word = column if word == "drop" else f"pop{column}"
        digits = _NUMBERED.fullmatch(word)
        if numbered is not None and numbered != bool(digits) and (digits or word.isalpha()):
            raise UnreadableError(
                f"{quoted(word)} mixes letters with numbers. Name every column the same way, "
                'and put a dot after move numbers: "1. D".'
            )
        numbered = bool(digits)
        yield from _numbered_moves(digits, game.rules) if digits else _lettered_moves(word, game)


def _numbered_moves(word: re.Match[str], rules: Rules) -> Iterator[Move]:
    """Yield the moves in `4` or, where columns have one digit, `4435`."""
    kind = Pop if word["pop"] else Drop
    for digits in word["digits"] if rules.columns < 10 else [word["digits"]]:
        if len(digits) > 2 or not 1 <= int(digits) <= rules.columns:
            raise UnreadableError(
                f"There is no column {quoted(digits)}. "
                f"Numbered columns run from 1 to {rules.columns}, and need separators from 10 up."
            )
        yield kind(int(digits) - 1)
        kind = Drop


def _lettered_moves(word: str, game: Game) -> Iterator[Move]:
    """Yield the moves in `d`, `pd`, `d1` or, where P is no column, `ddce`."""
    rules, start = game.rules, 0
    while start < len(word):
        if rules.columns <= _COLUMNS_BEFORE_P:
            match = _RUN_TOGETHER.match(word, start)
        else:
            match = _LETTERED.fullmatch(word)
        if not match or (len(word) > 2 and column_number(match["column"]) >= rules.columns):
            raise UnreadableError(
                f"{quoted(word)} is not a move. Columns run from A to "
                f'{column_name(rules.columns - 1)}, and a list looks like "D, D, C".'
            )
        move = (Pop if match["pop"] else Drop)(column_number(match["column"]))
        if match["row"]:
            _check_row(move, int(match["row"]), game)
        yield move
        start = match.end()


def _check_row(move: Move, row: int, game: Game) -> None:
    """Refuse a move that is written with another row than the one that it is played in."""
    game.after(move)
    actual = game.rules.rows - move.cell(game.position.board)[0]
    if row != actual:
        raise UnreadableError(f"{move} is played in row {actual} from the bottom, not row {row}.")


def _cell_moves(words: Iterator[str], rules: Rules) -> Iterator[Move]:
    """Yield the moves in `1 2`, `12` or, counted as on a chess board, `c2`."""
    for word in words:
        if square := re.fullmatch(r"([a-z]{1,2})([0-9]{1,2})", word):
            row, column = rules.rows - int(square[2]), column_number(square[1])
            if not (0 <= row < rules.rows and column < rules.columns):
                raise UnreadableError(f"{quoted(word)} is off the board.")
            yield Place(row, column)
        elif has_one_digit_labels(rules) and re.fullmatch(r"(?:[0-9]{2})+", word):
            yield from (Place(int(word[i]), int(word[i + 1])) for i in range(0, len(word), 2))
        else:
            yield Place(_index(word), _index(next(words, "")))


def _index(word: str) -> int:
    """Return the row or column that a word gives."""
    if not re.fullmatch(r"-?[0-9]{1,9}", word):
        cause = f"{quoted(word)} is not a whole number." if word else "The column is missing."
        raise UnreadableError(f'{cause} A list looks like "1 1, 0 0, 2 2".')
    return int(word)
