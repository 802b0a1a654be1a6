"""Parsing a whole list of moves, in the forms that docs/files.md lists."""

import re
from collections.abc import Iterator
from itertools import groupby

from gridgames.language import N_, _
from gridgames.model import Drop, Game, InputError, Move, Place, Pop, Rules, column_name
from gridgames.model.text import normalize_lines, quoted
from gridgames.play.notation import lookalikes, run_together
from gridgames.play.notation.episode import is_episode, read_episode
from gridgames.play.notation.typed import (
    MoveListError,
    UnreadableError,
    column_number,
    fault_at_next_move,
    has_one_digit_labels,
)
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
_PROGRAMS_LIST = re.compile(r"""(?=["']?\(|[^\[\]]*[\[\]])[-0-9\s,;"'()\[\]]*""")
_SQUARE = r"([a-z]{1,2})([0-9]{1,2})"
_DASHED = re.compile(r"([0-9]{1,2})-([0-9]{1,2})")
_MARKS = re.compile(r"(?<=[a-z0-9)])[?!+#]+")
_HALF = "1[/\N{FRACTION SLASH}]2"
_RESULT = re.compile(rf"(?<![^\s,;])(1-0|0-1|{_HALF}-{_HALF}|\*)[\s,;]*\Z")


def read_moves(text: str, rules: Rules, first: int = 1) -> Game:
    """Return the game that a list of moves makes, or raise MoveListError.

    >>> from gridgames import CONNECT_FOUR
    >>> [str(move) for move in read_moves("4435", CONNECT_FOUR).moves]
    ['D', 'D', 'C', 'E']
    """
    check_length(text)
    if text.lstrip().startswith("{") and is_episode(text):
        return read_episode(text)[0]
    text = normalize_lines(text)  # Line ends show how numbers are grouped.
    if address := _ADDRESS.fullmatch(text):
        text = address[1]
    text = text.removeprefix("array")  # As numpy prints a list.
    if _PROGRAMS_LIST.fullmatch(text) and text.count("(") == text.count(")"):
        text = text.replace("(", "[").replace(")", "]")  # A tuple is a list too.
    text = run_together.without_score(run_together.unwrapped(text, rules), rules)
    without_result = _RESULT.sub("", text)
    if complaint := lookalikes.why_not_moves(without_result if rules.gravity else text, rules):
        raise MoveListError(complaint)
    _check_runs(without_result, rules)
    game = Game(rules, first=first)
    moves = _column_moves(without_result, game) if rules.gravity else _cell_moves(text, game)
    try:
        for move in moves:
            game.play(move)
    except MoveListError:
        raise
    except InputError as error:
        if not isinstance(error, UnreadableError):  # A second game may overfill a column.
            run_together.check_lines_continue(without_result, rules)
        complaint = lookalikes.what_it_looks_like(text, rules)
        raise MoveListError(complaint) if complaint else fault_at_next_move(game, error) from error
    if text and not game.moves:
        raise MoveListError(_("It holds no moves."))
    run_together.check_lines_continue(without_result, rules)
    return game


def _check_runs(moves: str, rules: Rules) -> None:
    """Raise MoveListError if moves that are run together seem to be from several games."""
    words = _WORD.finditer(_MARKS.sub(" ", moves.replace("\n", " ").replace("pop ", "pop")))
    # A move number before a run shows that the same game goes on.
    for numbered, between in groupby(words, key=lambda word: bool(word["numbering"])):
        if not numbered:
            run_together.check_runs_stand_alone((word[0] for word in between), rules)


def check_length(text: str) -> None:
    """Raise MoveListError if the text is longer than any list may be."""
    if len(text) > LONGEST_LIST:
        raise MoveListError(
            _("That is longer than the limit of {limit:,} characters.", limit=LONGEST_LIST)
        )


def is_address(text: str) -> bool:
    """Return whether normalized text is a solver site's address."""
    return _ADDRESS.fullmatch(text) is not None


def _words(text: str) -> Iterator[str]:
    """Yield the words that make up moves, without separators, move numbers and marks such as ?!."""
    numbering = None
    for match in _WORD.finditer(_MARKS.sub(" ", text.replace("\n", " "))):
        if numbering and match["numbering"]:
            break
        numbering = match["numbering"]
        if numbering and not match.start() and numbering.rstrip(".)").lstrip("0") not in ("", "1"):
            raise UnreadableError(
                _(
                    "The list starts at {number}, and lacks its first moves.",
                    number=quoted(numbering),
                )
            )
        if match["pair"]:
            yield from re.split(r"[ ,]+", match["pair"])
        elif not numbering:
            yield match[0]
    if numbering:
        # It may as well be a column with a full stop after it.
        raise UnreadableError(
            _("{word} looks like a move number, but no move follows.", word=quoted(numbering))
        )


def _column_moves(text: str, game: Game) -> Iterator[Move]:
    """Yield drops and pops. The game must have played each before the next is asked for."""
    numbered, leftmost, words = None, _leftmost_column(text, game.rules), _words(text)
    for word in words:
        if word in ("pop", "drop", "-"):
            column = next(words, "")
            if not column:
                raise UnreadableError(_("{word} needs a column after it.", word=quoted(word)))
            word = column if word == "drop" else f"pop{column}"  # data
        digits = _NUMBERED.fullmatch(word)
        if numbered is not None and numbered != bool(digits) and (digits or word.isalpha()):
            raise UnreadableError(
                _(
                    "{word} mixes letters with numbers. Name every column the same way, "
                    'and put a dot after move numbers: "1. D".',
                    word=quoted(word),
                )
            )
        numbered = bool(digits)
        if digits:
            yield from _numbered_moves(digits, leftmost, game.rules)
        else:
            yield from _lettered_moves(word, game)


def _leftmost_column(text: str, rules: Rules) -> int:
    """Return the number of the leftmost column. People count from 1, but a program may not."""
    if not _PROGRAMS_LIST.fullmatch(text):
        return 1
    numbers = set(re.findall("[0-9]" if rules.columns < 10 else "[0-9]+", text))
    if "0" in numbers:
        return 0
    if not numbers or any(len(number) > 2 or int(number) >= rules.columns for number in numbers):
        return 1
    raise MoveListError(
        _(
            "A program's list may count columns from 0 or from 1, and this one fits both. "
            "If it counts from 1, leave out the brackets. "
            "If it counts from 0, write letters: A for 0, B for 1, and so on."
        )
    )


def _numbered_moves(word: re.Match[str], leftmost: int, rules: Rules) -> Iterator[Move]:
    """Yield the moves in `4` or, where columns have one digit, `4435`."""
    kind = Pop if word["pop"] else Drop
    for digits in word["digits"] if rules.columns < 10 else [word["digits"]]:
        if len(digits) > 2 or not 0 <= int(digits) - leftmost < rules.columns:
            raise UnreadableError(
                _(
                    "There is no column {word}. Numbered columns run from {first} to {last}, "
                    "and need separators from 10 up.",
                    word=quoted(digits),
                    first=leftmost,
                    last=rules.columns - 1 + leftmost,
                )
            )
        yield kind(int(digits) - leftmost)
        kind = Drop


def _lettered_moves(word: str, game: Game) -> Iterator[Move]:
    """Yield the moves in `d`, `pd`, `d1` or, where P is no column, `ddce`."""
    rules, start = game.rules, 0
    while start < len(word):
        if rules.columns <= run_together.COLUMNS_BEFORE_P:
            match = _RUN_TOGETHER.match(word, start)
        else:
            match = _LETTERED.fullmatch(word)
        if not match or (len(word) > 2 and column_number(match["column"]) >= rules.columns):
            raise UnreadableError(
                _(
                    "{word} is not a move. Columns run from A to {last}, "
                    'and a list looks like "D, D, C".',
                    word=quoted(word),
                    last=column_name(rules.columns - 1),
                )
            )
        move = (Pop if match["pop"] else Drop)(column_number(match["column"]))
        if match["row"]:
            _check_row(move, int(match["row"]), game)
        yield move
        start = match.end()


def _check_row(move: Move, row: int, game: Game) -> None:
    """Raise InputError unless the move is legal and is played in `row`, from the bottom."""
    game.after(move)
    actual = game.rules.rows - move.cell(game.position.board)[0]
    if row != actual:
        message = N_("{move} is played in row {actual} from the bottom, not row {row}.")
        raise UnreadableError(_(message, move=move, actual=actual, row=row))


def _cell_moves(text: str, game: Game) -> Iterator[Move]:
    """Yield the moves in `1 2`, `1-2`, `12` or, counted as on a chess board, `c2` and `c2b3`."""
    rules, result = game.rules, _RESULT.search(text)
    moves = text[: result.start()] if result else text
    words = _words(moves)
    for word in words:
        if re.fullmatch(f"(?:{_SQUARE})+", word):
            yield from (_square(square, rules) for square in re.finditer(_SQUARE, word))
        elif dashed := _DASHED.fullmatch(word):
            yield Place(int(dashed[1]), int(dashed[2]))
        elif has_one_digit_labels(rules) and re.fullmatch(r"(?:[0-9]{2})+", word):
            yield from (Place(int(word[i]), int(word[i + 1])) for i in range(0, len(word), 2))
        else:
            yield Place(_coordinate(word), _coordinate(next(words, "")))
    # 1-0 and 0-1 are results and cells too. The list's other moves tell which.
    last = _DASHED.fullmatch(result[1]) if result else None
    if last and not game.position.over and not re.search(_SQUARE, moves):
        if game.moves and not _DASHED.search(moves):
            message = N_(
                '{word} may be a cell or the result. Write it as "{cell}", or leave it out.'
            )
            raise UnreadableError(_(message, word=quoted(last[0]), cell=f"{last[1]} {last[2]}"))
        yield Place(int(last[1]), int(last[2]))


def _square(square: re.Match[str], rules: Rules) -> Move:
    """Return the move on a square such as `c2`."""
    row, column = rules.rows - int(square[2]), column_number(square[1])
    if not (0 <= row < rules.rows and column < rules.columns):
        raise UnreadableError(_("{square} is off the board.", square=quoted(square[0])))
    return Place(row, column)


def _coordinate(word: str) -> int:
    """Return a word as a row or column number, or raise UnreadableError."""
    if not re.fullmatch(r"-?[0-9]{1,9}", word):
        not_whole = _("{word} is not a whole number.", word=quoted(word))
        cause = not_whole if word else _("The column is missing.")
        raise UnreadableError(" ".join([cause, _('A list looks like "1 1, 0 0, 2 2".')]))
    return int(word)
