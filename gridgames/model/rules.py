"""What never changes during a game: the board's size, the line, the players and the moves."""

from dataclasses import dataclass
from typing import Self

from gridgames.language import N_, _
from gridgames.model.board import SYMBOLS, column_name
from gridgames.model.errors import RulesError, Size
from gridgames.model.moves import Drop, Move, Place, Pop
from gridgames.model.text import listed

SIZES: tuple[Size, ...] = ("columns", "rows", "line", "players")
SIDES = range(3, 51)
PLAYERS = range(2, len(SYMBOLS) + 1)
SHORTEST_LINE = 3


@dataclass(frozen=True)
class Variant:
    """One of the games, with the board and the start that it usually has."""

    english_title: str
    """The title in a copied game, which must paste back in any language."""
    kinds: tuple[type[Move], ...]
    rows: int
    columns: int
    line: int
    random_start: bool = False
    symbol_is_chosen: bool = False

    @property
    def title(self) -> str:
        """The game's title in the user's language."""
        return _(self.english_title)


VARIANTS = {
    "connect4": Variant(
        N_("Connect Four"), (Drop,), rows=6, columns=7, line=4, symbol_is_chosen=True
    ),
    "popout": Variant(N_("Pop Out"), (Drop, Pop), rows=6, columns=7, line=4, random_start=True),
    "tictactoe": Variant(N_("Tic-tac-toe"), (Place,), rows=3, columns=3, line=3),
}


@dataclass(frozen=True, slots=True)
class Rules:
    """A game on a board of some size. Anything out of range raises RulesError."""

    game: str
    rows: int
    columns: int
    line: int
    players: int = 2

    def __post_init__(self) -> None:
        """Refuse settings that are out of range."""
        _variant(self.game)
        _check_range("rows", self.rows, SIDES, N_("Rows must be from {low} to {high}."))
        _check_range("columns", self.columns, SIDES, N_("Columns must be from {low} to {high}."))
        _check_range("players", self.players, PLAYERS, N_("Players must be from {low} to {high}."))
        lines = range(SHORTEST_LINE, max(self.rows, self.columns) + 1)
        message = N_("Here the line must be from {low} to {high}.")
        if lines[-1] < self.line <= SIDES[-1]:
            message = N_(
                "A line of {number} needs at least {number} rows or columns. "
                "Here the line must be from {low} to {high}."
            )
        _check_range("line", self.line, lines, message)

    @classmethod
    def of(
        cls,
        game: str,
        *,
        rows: int | None = None,
        columns: int | None = None,
        line: int | None = None,
        players: int | None = None,
    ) -> Self:
        """Return a game's usual rules, with the changes given.

        >>> Rules.of("popout", rows=8)
        Rules(game='popout', rows=8, columns=7, line=4, players=2)
        """
        usual = _variant(game)
        return cls(
            game,
            usual.rows if rows is None else rows,
            usual.columns if columns is None else columns,
            usual.line if line is None else line,
            PLAYERS[0] if players is None else players,
        )

    @property
    def variant(self) -> Variant:
        """The game that these rules are for."""
        return VARIANTS[self.game]

    @property
    def kinds(self) -> tuple[type[Move], ...]:
        """The kinds of move allowed."""
        return self.variant.kinds

    @property
    def gravity(self) -> bool:
        """Whether pieces fall down their column."""
        return Drop in self.kinds

    @property
    def pops(self) -> bool:
        """Whether discs can leave the board, so that a position can come back."""
        return Pop in self.kinds

    def after(self, player: int) -> int:
        """Return the player whose turn follows this player's."""
        return player % self.players + 1

    def heading(self, column: int) -> str:
        """Return a column's label, as it is typed in a move."""
        return column_name(column) if self.gravity else str(column)


def _check_range(field: Size, number: int, allowed: range, message: str) -> None:
    """Raise RulesError with `message` unless a setting is in its range."""
    if number not in allowed:
        raise RulesError(field, _(message, number=number, low=allowed[0], high=allowed[-1]))


def _variant(game: str) -> Variant:
    """Look a game up by name, or raise RulesError."""
    if game not in VARIANTS:
        raise RulesError("game", _("The game must be {games}.", games=listed(list(VARIANTS))))
    return VARIANTS[game]


CONNECT_FOUR = Rules.of("connect4")
POP_OUT = Rules.of("popout")
TIC_TAC_TOE = Rules.of("tictactoe")
