"""The limits on the computer and the bots in a match."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from gridgames.bots.files.own_files import BotFiles

RESERVE_MOVES = 3


@dataclass(frozen=True)
class PlayerLimits:
    """The time that programs get, and what bots may reach. The defaults are for the board."""

    computer_seconds: float = 1.0
    bot_seconds: float = 5.0
    """A bot's processor time for a move."""
    reserve: float | None = None
    """The seconds by which a bot may overrun in a whole game. None is three moves' worth."""
    trust: bool = False
    """Whether bots run in their real folders with no guard."""
    engine: bool = True
    """Whether bots may use `analyze` and the opening book."""
    given: "Mapping[Path, BotFiles] | None" = None  # data
    """In a tournament, the files that each bot gets, by its own file. At the board it is None."""

    @classmethod
    def in_tournament(
        cls,
        seconds: float,
        given: "Mapping[Path, BotFiles]",  # data
        reserve: float | None = None,
        trust: bool = False,
    ) -> Self:
        """Return a tournament's limits."""
        return cls(seconds, seconds, reserve, trust, engine=False, given=given)

    @property
    def reserve_seconds(self) -> float:
        """The reserve with which a bot starts a game."""
        return RESERVE_MOVES * self.bot_seconds if self.reserve is None else self.reserve
