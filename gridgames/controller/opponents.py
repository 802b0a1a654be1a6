"""Taking the turns of the seats that programs play."""

from collections.abc import Callable
from random import Random
from time import monotonic, sleep
from typing import TYPE_CHECKING

from gridgames.controller.events import Printed, Working
from gridgames.controller.match import Match
from gridgames.controller.setup import BOT, Seat
from gridgames.model import Move
from gridgames.model.events import Publisher

if TYPE_CHECKING:
    from gridgames.controller.players import Player

COMPUTER_SECONDS = 1.0
BOT_SECONDS = 5.0


class Opponents:
    """Asks the program whose turn it is, and hands its move or its forfeit on."""

    def __init__(
        self,
        events: Publisher,
        chance: Random,
        play: Callable[[Move], None],
        forfeit: Callable[[str], None],
    ) -> None:
        """Call `play` with each move, or `forfeit` with the reason why none came."""
        self.pause = 0.0
        """The least time that a turn takes, so that people can follow it."""
        self._events, self._chance = events, chance
        self._play, self._forfeit = play, forfeit
        self._computer: Player | None = None
        self._bots: dict[str, Player] = {}
        self._turn: Match | None = None
        self._thinker: Player | None = None
        self._move: Move | None = None
        self._not_before = 0.0

    @property
    def busy(self) -> bool:
        """Whether a program is taking its turn."""
        return bool(self._turn or self._thinker)

    def take_turn(self, match: Match) -> None:
        """Give the turn to the program whose it is, unless it is a bot without a file."""
        self.cancel()
        seat = match.seat_to_move
        if match.over or seat.is_human or (seat.plays == BOT and not seat.file):
            return
        # The asking is left to `poll`, so that the move before is painted first.
        self._turn = match
        self._not_before = monotonic() + self.pause
        self._events.publish(Working())

    def _player(self, seat: Seat) -> "Player":
        """Return the program for a seat. All computer seats share one process."""
        from gridgames.controller.players import Bot, Computer  # Late: two people never need it.

        if not seat.file:
            self._computer = self._computer or Computer(COMPUTER_SECONDS, self._chance)
            return self._computer
        if seat.symbol not in self._bots:
            self._bots[seat.symbol] = Bot(seat.file, BOT_SECONDS, self._chance)
        return self._bots[seat.symbol]

    def poll(self) -> None:
        """Play the move if it has come and the pause is over."""
        if self._turn:
            match, self._turn = self._turn, None
            self._thinker = self._player(match.seat_to_move)
            self._thinker.ask(match.game, match.seat_to_move)
        if self._thinker and not self._move:
            self._collect(self._thinker)
        if self._move and monotonic() >= self._not_before:
            move = self._move
            self.cancel()
            self._play(move)

    def _collect(self, thinker: "Player") -> None:
        """Fetch the thinker's move and printing, or have it forfeit."""
        from gridgames.engine.bots.process import ForfeitError

        try:
            try:
                self._move = thinker.poll()
            finally:
                if printed := thinker.take_printed():
                    self._events.publish(Printed(printed))
        except Exception as error:
            thinker.close()
            self.cancel()
            if not isinstance(error, ForfeitError):
                raise
            self._forfeit(str(error))

    def wait(self, seconds: float) -> None:
        """Wait until there may be something to `poll`."""
        if self._move:
            sleep(seconds)
        elif self._thinker:
            self._thinker.wait(seconds)

    def cancel(self) -> None:
        """Stop the turn. Its move will never land."""
        if self._thinker:
            self._thinker.cancel()
        self._turn = self._thinker = self._move = None

    def dismiss_bots(self) -> None:
        """End the bots' processes, so that their files are loaded afresh."""
        self.cancel()
        while self._bots:
            self._bots.popitem()[1].close()

    def close(self) -> None:
        """End every process."""
        self.dismiss_bots()
        if self._computer:
            self._computer.close()
