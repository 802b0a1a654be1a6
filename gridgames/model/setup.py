"""The set-up of a game: the rules, who sits in each seat, and who starts."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from random import Random
from typing import Literal, Self

from gridgames.language import N_, _
from gridgames.model.board import SYMBOLS
from gridgames.model.errors import RulesError
from gridgames.model.rules import Rules
from gridgames.model.text import listed, normalize, numbered, plain, quoted, shortened
from gridgames.model.time_control import TimeControl

LONGEST_NAME = 40
FIRST_TO = range(1, 100)

Starts = int | Literal["random", "turns"]
"""The player who starts every game, or how one is chosen."""


@dataclass(frozen=True)
class Person:
    """Somebody at the keyboard."""

    def __str__(self) -> str:
        """Return the word for a person in saved games and on the command line."""
        return "human"


class Level(StrEnum):
    """How well the computer plays, from the weakest up. The values are typed and saved."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @property
    def label(self) -> str:
        """The level's name in the user's language, where it stands alone: "Easy"."""
        return (_("Easy"), _("Medium"), _("Hard"), _("Expert"))[list(Level).index(self)]

    @property
    def word(self) -> str:
        """The level's name in the user's language, inside other text: "Computer (easy)"."""
        return (_("easy"), _("medium"), _("hard"), _("expert"))[list(Level).index(self)]


@dataclass(frozen=True)
class Bot:
    """A student's program. In a game that was opened, it waits for its `file` to be named."""

    file: Path | None = None

    def __str__(self) -> str:
        """Return the word for a bot in saved games, which never hold its file."""
        return "bot"


Plays = Person | Level | Bot
PERSON = Person()


@dataclass(frozen=True)
class Seat:
    """One player: their symbol, the name that they gave, and who makes their moves."""

    symbol: str
    name: str = ""
    plays: Plays = PERSON

    @property
    def is_human(self) -> bool:
        """Whether a person makes this seat's moves."""
        return self.plays == PERSON

    @property
    def file(self) -> Path | None:
        """The bot's file, if this is a bot's seat and its file has been named."""
        return self.plays.file if isinstance(self.plays, Bot) else None

    def taken_by(self, plays: Plays) -> "Seat":
        """Return the seat with another player in it. A bot is named after its file."""
        if isinstance(plays, Bot) and plays.file:
            # Four characters are left for a number, in case two files have one name.
            return Seat(self.symbol, shortened(plain(plays.file.stem), LONGEST_NAME - 4), plays)
        return Seat(self.symbol, "" if isinstance(self.plays, Bot) else self.name, plays)


@dataclass(frozen=True)
class Setup:
    """The rules, a seat for each player, and the terms of the match. A mistake is a RulesError."""

    rules: Rules
    seats: tuple[Seat, ...]
    starts: Starts = 1
    first_to: int | None = None
    """The wins that take the match. With None, the score just goes on."""
    clock: TimeControl | None = None

    def __post_init__(self) -> None:
        """Check the length of the match, and each seat."""
        if self.first_to is not None and self.first_to not in FIRST_TO:
            message = N_("A match is played to a number of wins from {low} to {high}.")
            raise RulesError("first_to", _(message, low=FIRST_TO[0], high=FIRST_TO[-1]))
        for player, seat in enumerate(self.seats, 1):
            if not re.fullmatch("[A-Z0-9]", seat.symbol):
                raise RulesError("symbol", _("A symbol is one letter (A-Z) or digit."), player)
            if seat.symbol in self.symbols[: player - 1]:
                message = _("{symbol} is taken. Choose another.", symbol=seat.symbol)
                raise RulesError("symbol", message, player)
            if len(seat.name) > LONGEST_NAME:
                message = _("A name has at most {most} letters.", most=LONGEST_NAME)
                raise RulesError("name", message, player)

    @classmethod
    def usual(cls, rules: Rules) -> Self:
        """Return the set-up with unnamed people in every seat."""
        seats = tuple(map(Seat, SYMBOLS[: rules.players]))
        return cls(rules, seats, "random" if rules.variant.random_start else 1)

    @property
    def symbols(self) -> tuple[str, ...]:
        """The players' symbols, in seat order."""
        return tuple(seat.symbol for seat in self.seats)

    @property
    def has_person(self) -> bool:
        """Whether anybody but programs is playing."""
        return any(seat.is_human for seat in self.seats)

    @property
    def fixed_starter(self) -> int:
        """The player who starts when a random start is not wanted: the chosen one, or Player 1."""
        return self.starts if isinstance(self.starts, int) else 1

    def seat(self, player: int) -> Seat:
        """Return a player's seat."""
        return self.seats[player - 1]

    def player_with(self, symbol: str) -> int:
        """Return the player who has a symbol, or raise RulesError."""
        wanted = normalize(symbol).upper()
        if wanted not in self.symbols:
            message = N_("No player has the symbol {symbol}. Use {symbols}.")
            raise RulesError(
                "symbol", _(message, symbol=quoted(symbol), symbols=listed(self.symbols))
            )
        return self.symbols.index(wanted) + 1

    def with_seat(self, player: int, seat: Seat) -> Self:
        """Return the set-up with one seat changed."""
        seats = (*self.seats[: player - 1], seat, *self.seats[player:])
        return replace(self, seats=with_unique_bot_names(seats))

    def with_player(self, player: int, plays: Plays) -> Self:
        """Return the set-up with somebody else in one seat."""
        return self.with_seat(player, self.seat(player).taken_by(plays))

    def with_symbols(self, symbols: Sequence[str]) -> Self:
        """Return the set-up with the same players under other symbols."""
        pairs = zip(self.seats, symbols, strict=True)
        return replace(self, seats=tuple(replace(seat, symbol=s) for seat, s in pairs))

    def without_computers(self) -> Self:
        """Return the set-up with a person in every seat."""
        return replace(self, seats=tuple(Seat(seat.symbol, seat.name) for seat in self.seats))

    def starter(self, chance: Random, previous: int | None = None) -> int:
        """Choose who starts a game, given who started the one before.

        In a match to a number of wins the starts alternate, so `starts` decides only the first.
        """
        if previous and (self.starts == "turns" or self.first_to):
            return self.rules.after(previous)
        starts = Setup.usual(self.rules).starts if self.starts == "turns" else self.starts
        return starts if isinstance(starts, int) else chance.randint(1, self.rules.players)


def with_unique_bot_names(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    """Return the seats, with a number added to each bot's name that is already in use."""
    taken: set[str] = set()
    result = []
    for seat in seats:
        if not seat.is_human and seat.name:
            name = next(name for name in numbered(seat.name) if name.casefold() not in taken)
            taken.add(name.casefold())
            seat = replace(seat, name=name)
        result.append(seat)
    return tuple(result)
