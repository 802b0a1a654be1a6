"""What is settled before play: the rules, who sits in each seat, and who starts."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from random import Random
from typing import Literal, Self

from gridgames.controller.parsing import normalize
from gridgames.model import SYMBOLS, Rules, RulesError
from gridgames.model.text import listed, plain, quoted, shortened

HUMAN, BOT = "human", "bot"
LEVELS = ("easy", "medium", "hard", "expert")
LONGEST_NAME = 40

Starts = int | Literal["random", "turns"]
"""The player who starts every game, or how one is chosen."""


@dataclass(frozen=True)
class Seat:
    """One player. `plays` is HUMAN, a level or BOT; a bot with no `file` waits for one."""

    symbol: str
    name: str = ""
    plays: str = HUMAN
    file: Path | None = None

    @property
    def is_human(self) -> bool:
        """Whether a person makes this seat's moves."""
        return self.plays == HUMAN

    def taken_by(self, who: str) -> "Seat":
        """Return the seat played by `human`, a level or a bot's file, or raise RulesError."""
        if (word := normalize(who)) in (HUMAN, *LEVELS):
            return Seat(self.symbol, "" if self.plays == BOT else self.name, word)
        file = Path(who)
        if not is_file(file):
            choices = listed([HUMAN, *LEVELS, "a bot's Python file"])
            raise RulesError("plays", f'There is no level or file "{who}". Choose {choices}.')
        return Seat(self.symbol, shortened(plain(file.stem), LONGEST_NAME - 4), BOT, file.resolve())


@dataclass(frozen=True)
class Setup:
    """The rules, one seat for each player, and who starts. A mistake raises RulesError."""

    rules: Rules
    seats: tuple[Seat, ...]
    starts: Starts = 1

    def __post_init__(self) -> None:
        """Check each seat. A fault's field is such as `name 2`."""
        for player, seat in enumerate(self.seats, 1):
            if not re.fullmatch("[A-Z0-9]", seat.symbol):
                raise RulesError(f"symbol {player}", "A symbol is one letter (A-Z) or digit.")
            if seat.symbol in self.symbols[: player - 1]:
                raise RulesError(f"symbol {player}", f"{seat.symbol} is taken. Choose another.")
            if len(seat.name) > LONGEST_NAME:
                raise RulesError(f"name {player}", f"A name has at most {LONGEST_NAME} letters.")
            if seat.plays not in (HUMAN, BOT, *LEVELS):
                choices = listed([HUMAN, *LEVELS, BOT])
                raise RulesError(f"plays {player}", f"A player is {choices}.")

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
    def starts_lists(self) -> int:
        """The player who makes the first move of a bare list."""
        return self.starts if isinstance(self.starts, int) else 1

    def seat(self, player: int) -> Seat:
        """Return a player's seat."""
        return self.seats[player - 1]

    def player_with(self, symbol: str) -> int:
        """Return the player who has a symbol, or raise RulesError."""
        wanted = normalize(symbol).upper()
        if wanted not in self.symbols:
            raise RulesError(
                "symbol", f"No player has the symbol {quoted(symbol)}. Use {listed(self.symbols)}."
            )
        return self.symbols.index(wanted) + 1

    def with_seat(self, player: int, seat: Seat) -> Self:
        """Return the set-up with one seat changed."""
        seats = (*self.seats[: player - 1], seat, *self.seats[player:])
        return replace(self, seats=with_unique_bot_names(seats))

    def with_symbols(self, symbols: Sequence[str]) -> Self:
        """Return the set-up with the same players under other symbols."""
        pairs = zip(self.seats, symbols, strict=True)
        return replace(self, seats=tuple(replace(seat, symbol=s) for seat, s in pairs))

    def without_computers(self) -> Self:
        """Return the set-up with a person in every seat."""
        return replace(self, seats=tuple(Seat(seat.symbol, seat.name) for seat in self.seats))

    def starter(self, chance: Random, previous: int | None = None) -> int:
        """Choose who starts a game, given who started the one before."""
        if self.starts == "random":
            return chance.randint(1, self.rules.players)
        if self.starts == "turns":
            return self.rules.after(previous) if previous else 1
        return self.starts


def with_unique_bot_names(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    """Return the seats, with a number added to each bot's name that is already in use."""
    taken: set[str] = set()
    result = []
    for seat in seats:
        if not seat.is_human and seat.name:
            candidates = (seat.name if n == 1 else f"{seat.name}-{n}" for n in count(1))
            name = next(name for name in candidates if name.casefold() not in taken)
            taken.add(name.casefold())
            seat = replace(seat, name=name)
        result.append(seat)
    return tuple(result)


def is_file(path: Path) -> bool:
    """Return whether a file is there. A name that the system rejects is no file."""
    try:
        return path.is_file()
    except OSError:
        return False
