"""The start screen's fields as typed, and their reading as a set-up."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from gridgames.controller.parsing import normalize, read_number
from gridgames.controller.setup import BOT, HUMAN, Seat, Setup, Starts, with_unique_bot_names
from gridgames.model import SYMBOLS, Rules, RulesError
from gridgames.model.text import plain
from gridgames.storage.config import Config

SIZES = ("columns", "rows", "line", "players")
CONNECT_TEN = {"columns": "16", "rows": "12", "line": "10"}


@dataclass
class Form:
    """The text of each field, by such keys as `rows` and `name 2`, and the choices made."""

    game: str
    starts: Starts
    texts: dict[str, str]
    bots: dict[int, Path] = field(default_factory=dict)

    @classmethod
    def of(cls, setup: Setup) -> Self:
        """Return the form that reads as a set-up. Unused seats get the symbols that are left."""
        form = cls(setup.rules.game, setup.starts, {})
        form.show_sizes(setup.rules)
        spare = [Seat(symbol) for symbol in SYMBOLS if symbol not in setup.symbols]
        for player, seat in enumerate([*setup.seats, *spare][: len(SYMBOLS)], 1):
            form.texts[f"symbol {player}"] = seat.symbol
            form.texts[f"name {player}"] = "" if seat.plays == BOT else seat.name
            # A bot whose file has not been named in this run gives its seat back.
            form.texts[f"plays {player}"] = (
                HUMAN if seat.plays == BOT and not seat.file else seat.plays
            )
            if seat.file:
                form.bots[player] = seat.file
        return form

    @classmethod
    def first(cls, config: Config, last: Setup | None) -> Self:
        """Return the form to open with: the last set-up, under the instructor's rules if any."""
        usual = Setup.usual(config.rules())
        setup = last or usual
        form = cls.of(setup if config.computer else setup.without_computers())
        if config.sets_rules:
            form.game, form.starts = usual.rules.game, usual.starts
            form.show_sizes(usual.rules)
        return form

    def show_sizes(self, rules: Rules) -> None:
        """Fill in the size fields."""
        self.texts |= {key: str(getattr(rules, key)) for key in SIZES}

    def rules(self) -> Rules:
        """Return the rules that the size fields give, or raise RulesError."""
        return Rules(self.game, **{key: read_number(self.texts[key], key) for key in SIZES})

    def setup(self) -> Setup:
        """Return the set-up that the form gives, or raise RulesError for the first bad field."""
        rules = self.rules()
        seats = [self._seat(player) for player in range(1, rules.players + 1)]
        if [seat.symbol for seat in seats[:2]] == ["O", "O"]:
            # Player 1 chose O, which leaves X.
            seats[1] = replace(seats[1], symbol="X")
        gone = isinstance(self.starts, int) and self.starts > rules.players
        return Setup(rules, with_unique_bot_names(seats), 1 if gone else self.starts)

    def _seat(self, player: int) -> Seat:
        """Read one player's fields."""
        symbol = normalize(self.texts[f"symbol {player}"]).upper()
        name = plain(self.texts[f"name {player}"]).strip()
        plays = self.texts[f"plays {player}"]
        if plays != BOT:
            return Seat(symbol, name, plays)
        try:
            return Seat(symbol).taken_by(str(self.bots[player]))
        except (KeyError, RulesError):
            raise RulesError(f"plays {player}", "Choose the bot's file again.") from None
