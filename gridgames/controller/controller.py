"""The one way in which a front end changes anything."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from gridgames.controller.activity import Activity
from gridgames.controller.commands import Command, read_command
from gridgames.controller.errors import TURNED_OFF, CommandError
from gridgames.controller.front_end import FrontEnd
from gridgames.controller.playing import loading
from gridgames.controller.playing.activity import Playing
from gridgames.controller.session import Session
from gridgames.controller.user_data import UserData
from gridgames.model import InputError, Move
from gridgames.model.match import Match
from gridgames.model.setup import Setup
from gridgames.play.events import StatusChanged
from gridgames.play.limits import PlayerLimits
from gridgames.play.notation.copied import is_game
from gridgames.play.notation.listed import check_length
from gridgames.play.notation.typed import UnreadableError
from gridgames.play.waiting import Waiting
from gridgames.storage.config import Config

AT_THE_BOARD = PlayerLimits()


class Refusal(Struct, frozen=True):
    """An entry, a click or a command changed nothing, for this reason."""

    error: InputError


class Controller:
    """Hands each line to a command or to the activity in hand, and returns what came of it."""

    def __init__(
        self, config: Config, memory: UserData, chance: Random, limits: PlayerLimits = AT_THE_BOARD
    ) -> None:
        """Stand ready with an empty board of the default game."""
        self._session = session = Session(config, memory, chance, limits)
        session.playing = Playing(session)
        self.config, self.memory = config, memory
        self.events, self.coach = session.events, session.coach

    def attach(self, front_end: FrontEnd) -> None:
        """Have a front end do what only a front end can."""
        self._session.front_end = front_end
        self._session.table.pace = front_end.pace

    # What the views show

    @property
    def match(self) -> Match:
        """The match at the table."""
        return self._session.match

    @property
    def activity(self) -> Activity:
        """What is on the board: the match, or something that stands in front of it."""
        return self._session.activity

    @property
    def in_match(self) -> bool:
        """Whether the board shows the match itself."""
        return self.activity is self._session.playing

    @property
    def move_in_view(self) -> int:
        """The number of the match's move that is being looked at, or 0 at the start."""
        return self.activity.number or self.match.game.cursor

    @property
    def waiting(self) -> Waiting:
        """What the app is waiting for."""
        return self.activity.waiting

    @property
    def speed(self) -> float:
        """How fast games are watched."""
        return self._session.table.speed

    def offers(self, command: Command) -> bool:
        """Return whether the instructor has left a command on."""
        return not command.feature or self.config.allows(command.feature)

    def obstacle(self, command: Command) -> str | None:
        """Return why a command cannot be used now, or None if it can."""
        if command.feature and not self.offers(command):
            return TURNED_OFF[command.feature]
        if not (command.in_terminal or self._session.front_end.has_window):
            return f'"{command.word}" is for the window.'
        unmet = (need for need in command.needs if not need.holds(self._session))
        return next((need.otherwise for need in unmet), None)

    # What the user does

    def submit(self, text: str, *, pasted: bool = False) -> Refusal | None:
        """Act on a line from the entry box or the terminal. Pasted text may be a whole game."""
        return self.do(lambda _: self._take_line(text, pasted))

    def _take_line(self, text: str, pasted: bool) -> None:
        """Act on a line, or raise InputError."""
        check_length(text)
        if found := read_command(text):
            self._carry_out(*found)
        elif is_game(text):
            loading.paste(self._session, text)
        else:
            try:
                self.activity.enter(text)
            except UnreadableError:
                if not pasted:
                    raise
                loading.paste(self._session, text)

    def click(self, move: Move) -> Refusal | None:
        """Act on a move that was clicked."""
        return self.do(lambda session: session.activity.play(move))

    def run(self, command: Command, argument: str = "") -> Refusal | None:
        """Carry out a command from a key, a menu or a button."""
        return self.do(lambda _: self._carry_out(command, argument))

    def _carry_out(self, command: Command, argument: str) -> None:
        """Carry out a command, or raise InputError."""
        if obstacle := self.obstacle(command):
            raise CommandError(obstacle)
        command.action(self._session, argument)

    def do(self, action: Callable[[Session], object]) -> Refusal | None:
        """Carry out any other of this package's actions, such as one behind a screen's button."""
        try:
            action(self._session)
        except InputError as error:
            return Refusal(error)
        return None

    def start(self, setup: Setup) -> None:
        """Start a match."""
        loading.start(self._session, setup)

    def load(self, match: Match) -> None:
        """Put a match on the board."""
        loading.load(self._session, match)

    def resume(self) -> bool:
        """Go on with a game that an earlier run left unfinished, and return whether one did."""
        return loading.resume(self._session)

    def look_at(self, cursor: int) -> None:
        """Show the match after so many moves."""
        self._session.match.look_at(cursor)
        self._session.return_to_match()

    def leave_match(self) -> None:
        """Have the match wait, with its programs paused, while another screen is showing."""
        self._session.return_to_match()
        self._session.table.pause()

    def return_to_match(self) -> None:
        """Take the match up again."""
        self._session.return_to_match()

    # Work in other processes

    @property
    def busy(self) -> bool:
        """Whether a job is out, so that `poll` needs calling."""
        return self._session.table.busy or self.coach.busy or self.activity.busy

    def poll(self) -> None:
        """Take in the moves and the advice that have come."""
        try:
            self._session.table.poll()
        except InputError as error:  # This PC cannot run a bot, so the game waits.
            self.events.publish(StatusChanged())
            self._session.tell(str(error))
        self.coach.poll()
        self.activity.poll()

    def close(self) -> None:
        """End every process that was started."""
        self._session.close()
