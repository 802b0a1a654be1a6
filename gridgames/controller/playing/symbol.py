"""Choosing X or O, which the terminal asks of Connect Four's Player 1."""

from gridgames.controller.errors import CommandError
from gridgames.controller.playing.activity import Playing
from gridgames.controller.session import Session
from gridgames.model import Move
from gridgames.play.notation.typed import read_x_or_o
from gridgames.play.waiting import Waiting, XOrO


class ChoosingSymbol(Playing):
    """Shows the match, and holds it up until Player 1 has a symbol."""

    @property
    def waiting(self) -> Waiting:
        """The choice."""
        return XOrO()

    def enter(self, text: str) -> None:
        """Give Player 1 the symbol that was typed, and Player 2 the other."""
        chosen = read_x_or_o(text)
        symbols = (chosen, "O" if chosen == "X" else "X", *self.setup.symbols[2:])
        self._session.table.reseat(self.setup.with_symbols(symbols))
        self._session.return_to_match()

    def play(self, move: Move) -> None:
        """Refuse a move."""
        raise CommandError("Choose X or O first.")


def ask_for_symbol(session: Session) -> None:
    """Ask Player 1 for a symbol, if the game has that question and no start screen has asked."""
    if session.match.setup.rules.variant.symbol_is_chosen and not session.front_end.has_window:
        session.begin(ChoosingSymbol(session))
