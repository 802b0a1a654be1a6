"""Playing the match: a move is a move, and after the end the answer is yes or no."""

from typing import assert_never

from gridgames.controller.activity import Activity
from gridgames.controller.errors import TURNED_OFF, CommandError
from gridgames.controller.events import Declined
from gridgames.controller.playing import loading
from gridgames.controller.session import Session
from gridgames.model import Game, IllegalMoveError, Move
from gridgames.model.setup import Setup
from gridgames.play.notation.typed import read_yes_or_no
from gridgames.play.waiting import (
    BotsFile,
    GoAhead,
    PersonsMove,
    ProgramsMove,
    Replay,
    Waiting,
    YesOrNo,
)
from gridgames.storage.config import Feature
from gridgames.storage.saves import MOST_MOVES


class Playing(Activity):
    """The match at the table."""

    def __init__(self, session: Session) -> None:
        """Play whichever match the session's table has."""
        self._session = session

    @property
    def setup(self) -> Setup:
        """The match's rules and players."""
        return self._session.match.setup

    @property
    def game(self) -> Game:
        """The match's game."""
        return self._session.match.game

    @property
    def waiting(self) -> Waiting:
        """What the table is waiting for."""
        return self._session.table.waiting

    def enter(self, text: str) -> None:
        """Take a move, or after the end, the answer to "Play again?"."""
        if not isinstance(self.waiting, YesOrNo):
            super().enter(text)
        elif read_yes_or_no(text):
            loading.play_again(self._session)
        else:
            self._session.events.publish(Declined())

    def play(self, move: Move) -> None:
        """Play a person's move, or raise InputError."""
        match self._session.table.waiting:
            case PersonsMove():
                check_may_play_here(self._session)
                self._session.table.play(move)
            case YesOrNo():
                raise IllegalMoveError("The game is already over.")
            case ProgramsMove(player) | GoAhead(player) | BotsFile(player):
                raise CommandError(f"It is {self.setup.seat(player).symbol}'s turn, not yours.")
            case Replay():
                raise CommandError('This is a replay. "last" goes to the latest move.')
            case other:
                assert_never(other)

    def go_to(self, cursor: int) -> None:
        """Show the position after so many moves, without taking any back."""
        self._session.match.look_at(cursor)


def check_may_play_here(session: Session) -> None:
    """Raise CommandError if no move may follow the position on the board."""
    game = session.match.game
    if not game.at_end and not session.config.allows(Feature.UNDO):
        raise CommandError(f'{TURNED_OFF[Feature.UNDO]} Type "last" to return to the game.')
    if game.cursor >= MOST_MOVES:
        raise CommandError(f"This game has reached the limit of {MOST_MOVES:,} moves.")
