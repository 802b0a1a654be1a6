"""The one way in which a front end changes anything."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from pathlib import Path
from random import Random

from gridgames.controller.coach import Coach
from gridgames.controller.commands import Command, CommandError, read_command
from gridgames.controller.events import (
    Declined,
    Refused,
    Requested,
    SetAside,
    Started,
    StatusChanged,
    Told,
)
from gridgames.controller.filenames import FileNames
from gridgames.controller.match import Match
from gridgames.controller.movelist import check_length
from gridgames.controller.opponents import Opponents
from gridgames.controller.parsing import (
    UnreadableError,
    read_move,
    read_number,
    read_x_or_o,
    read_yes_or_no,
)
from gridgames.controller.saving import open_match, save_match
from gridgames.controller.setup import BOT, Setup
from gridgames.controller.sharing import is_game, read_game
from gridgames.model import Game, InputError, Move
from gridgames.model.events import Changed, Event, Publisher
from gridgames.model.text import counted, plain
from gridgames.storage.config import Config

KEPT_ASIDE = 20
HOW_TO_RESTORE = '"restore" brings back the game before.'
TURNED_OFF = {
    "undo": "Undo is turned off in this lab.",
    "hints": "Hints, analysis and review are turned off in this lab.",
    "computer": "Computer players and bots are turned off in this lab.",
}


class Controller:
    """Turns entries and clicks into changes of the match, and publishes what came of them."""

    def __init__(self, config: Config, chance: Random) -> None:
        """Stand ready with an empty board of the default game."""
        self.config = config
        self.events = Publisher()
        self.match: Match = Match(Setup.usual(config.rules()), Game(config.rules()))
        self.set_aside: deque[Callable[[], Match]] = deque(maxlen=KEPT_ASIDE)
        """What `restore` can bring back, the latest last. Earlier runs' are read on demand."""
        self.asking_symbol = False
        self.files = FileNames()
        self.opponents = Opponents(self.events, chance, self._make, self._forfeit)
        self.coach: Coach = Coach(self.events, self.match)
        self._chance = chance
        self.game.events.subscribe(self._relay)

    @property
    def game(self) -> Game:
        """The game on the board."""
        return self.match.game

    def _relay(self, event: Event) -> None:
        """Pass the model's news on, once the coach and the opponents have caught up with it."""
        if isinstance(event, Changed):
            self.coach.follow(self.match, event)
            self.hand_over()
        self.events.publish(event)

    def hand_over(self) -> None:
        """Let a program take its turn, except while earlier moves are being looked at."""
        if self.game.at_end:
            self.opponents.take_turn(self.match)
        else:
            self.opponents.cancel()

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """Publish a mistake that is raised inside the block as a refusal."""
        try:
            yield
        except InputError as error:
            self.events.publish(Refused(error))

    def tell(self, message: str) -> None:
        """Give the user some news."""
        self.events.publish(Told(plain(message)))

    # Entries

    def submit(self, text: str, *, pasted: bool = False) -> None:
        """Act on a line from the entry box or the terminal. Pasted text may be a whole game."""
        with self.refusing():
            check_length(text)
            if found := read_command(text):
                self.run(*found)
            elif is_game(text):
                self.paste(text)
            else:
                try:
                    self._answer(text)
                except UnreadableError:
                    if not pasted:
                        raise
                    self.paste(text)

    def _answer(self, text: str) -> None:
        """Take text as the answer to the question that is being asked."""
        if self.asking_symbol:
            chosen = read_x_or_o(text)
            symbols = (chosen, "O" if chosen == "X" else "X", *self.match.setup.symbols[2:])
            self.asking_symbol = False
            self._reseat(self.match.setup.with_symbols(symbols))
        elif not self.match.over:
            self._play(read_move(text, self.game.rules))
        elif read_yes_or_no(text):
            self.play_again()
        else:
            self.events.publish(Declined())

    def run(self, command: Command, argument: str = "") -> None:
        """Carry a command out, or pass it to the front end, or refuse it."""
        with self.refusing():
            if obstacle := self.obstacle(command):
                raise CommandError(obstacle)
            if command.action:
                command.action(self, argument)
            else:
                self.events.publish(Requested(command.word, argument))

    def offers(self, command: Command) -> bool:
        """Return whether the instructor has left a command on."""
        return not command.setting or getattr(self.config, command.setting)

    def obstacle(self, command: Command) -> str | None:
        """Return why a command cannot be used now, or None if it can."""
        if not self.offers(command):
            return TURNED_OFF[command.setting]
        return command.needs(self) if command.needs else None

    # Moves

    @property
    def awaits_person(self) -> bool:
        """Whether a typed or clicked move would be taken now."""
        return bool(self.coach.trial) or (not self.match.over and self.match.seat_to_move.is_human)

    @property
    def awaits_bot_file(self) -> bool:
        """Whether it is the turn of a bot whose file has not been named in this run."""
        seat = self.match.seat_to_move
        return not self.match.over and seat.plays == BOT and not seat.file

    @property
    def paused(self) -> bool:
        """Whether it is a program's turn, but it has not been told to move."""
        waiting = self.awaits_person or self.awaits_bot_file
        return not (self.match.over or waiting or self.opponents.busy)

    def play(self, move: Move) -> None:
        """Play a move that was clicked, or refuse it."""
        with self.refusing():
            self._play(move)

    def _play(self, move: Move) -> None:
        """Play a person's move, or raise InputError."""
        if self.coach.trial:
            self.coach.attempt(self.coach.trial, move)
        elif self.awaits_person or self.game.position.over:
            self._make(move)
        else:
            raise CommandError(f"It is {self.match.seat_to_move.symbol}'s turn, not yours.")

    def _make(self, move: Move) -> None:
        """Play anybody's move. The moves that it replaces are set aside."""
        game = self.game
        game.after(move)
        dropped = len(game.moves) - game.cursor
        if dropped:
            self._check_new_line()
            whole = copy(game)
            whole.go_to(len(whole.moves))
            self._put_aside(replace(self.match, game=whole, bookmark=None))
        self.match.forfeit, self.match.bookmark = "", None
        game.play(move)
        if dropped:
            self.tell(f'A new line starts here. "restore" brings back {counted(dropped, "move")}.')

    def _check_new_line(self) -> None:
        """Raise CommandError if playing from an earlier position is not allowed."""
        if not self.config.undo and not self.game.at_end:
            raise CommandError(f'{TURNED_OFF["undo"]} Type "last" to return to the game.')

    def _forfeit(self, reason: str) -> None:
        """End the game against the bot to move, leaving the position as it is."""
        if self.game.at_end:
            self.match.forfeit = reason
        self.events.publish(StatusChanged())
        if not self.game.at_end:
            self.tell(f"{self.match.seat_to_move.name} {reason}")

    def _human_turns(self, cursors: range) -> Iterator[int]:
        """Yield the cursors at which a person is to move: all, if only programs play."""
        setup, positions = self.match.setup, self.game.positions
        anybody = any(seat.is_human for seat in setup.seats)
        return (c for c in cursors if not anybody or setup.seat(positions[c].to_move).is_human)

    def undo_target(self) -> int | None:
        """Return the cursor that undo would go to, if there is one."""
        return next(self._human_turns(range(self.game.cursor - 1, -1, -1)), None)

    def undo(self) -> None:
        """Go back to the last human turn."""
        if (target := self.undo_target()) is not None:
            self.match.bookmark = None
            self.game.go_to(target)

    def redo(self) -> None:
        """Go forward to the next human turn."""
        end = len(self.game.moves)
        self.go_to(next(self._human_turns(range(self.game.cursor + 1, end)), end))

    def go_to(self, cursor: int) -> None:
        """Show the position after so many moves."""
        self.match.look_at(cursor)

    def go_to_typed(self, text: str) -> None:
        """Show the position after the move with a typed number, or raise InputError."""
        number = read_number(text, "move") if text else -1
        if not 0 <= number <= len(self.game.moves):
            raise CommandError(f'Type "goto" and a number from 0 to {len(self.game.moves)}.')
        self.go_to(number)

    def continue_here(self) -> None:
        """Let the program to move play from this position."""
        self._check_new_line()
        self.opponents.take_turn(self.match)
        self.events.publish(StatusChanged())

    # Whole games

    def start(self, setup: Setup) -> None:
        """Start a match."""
        self.load(Match.fresh(setup, self._chance))

    def play_again(self) -> None:
        """Start the next game of the match, keeping the score."""
        self.load(self.match.next_game(self.match.setup.starter(self._chance, self.game.first)))

    def load(self, match: Match) -> None:
        """Put a match on the board, and set the current one aside."""
        self._put_aside(self.match)
        self._swap_in(match)

    def restore(self) -> None:
        """Bring back what was last set aside. The current match goes to the back of the queue."""
        match = self.set_aside.pop()()
        if self._put_aside(self.match):
            self.set_aside.rotate()
        self._swap_in(match)
        self.tell('It is back. "restore" again steps through the others.')

    def _put_aside(self, match: Match) -> bool:
        """Keep a match for `restore` if there is anything in it, and return whether there is."""
        if match.has_begun:
            self.set_aside.append(lambda: match)
            self.events.publish(SetAside(match))
        return match.has_begun

    def _swap_in(self, match: Match) -> None:
        """Make a match the current one."""
        if not self.config.computer:
            match.setup = match.setup.without_computers()
        self.opponents.dismiss_bots()
        self.game.events.unsubscribe(self._relay)
        self.match, self.asking_symbol = match, False
        self.game.events.subscribe(self._relay)
        self._relay(Started(self.game.position))

    def paste(self, text: str, setup: Setup | None = None) -> None:
        """Load a copied game, or a list of moves under `setup` or the rules in force."""
        if not text.strip():
            raise CommandError("There are no moves to paste.")
        match = read_game(text, setup or self.match.setup)
        if match.setup == self.match.setup:
            same_game = match.game.moves == self.game.moves
            match.earlier = self.match.earlier if same_game else self.match.score
        self._load_and_say(match, f"Pasted {counted(len(match.game.moves), 'move')}.")

    def open(self, path: Path, setup: Setup | None = None) -> None:
        """Load a saved game, or a text file of moves under `setup` or the rules in force."""
        self._load_and_say(open_match(path, setup or self.match.setup), f"Opened {path.name}.")
        self.files.note(path, ".json")

    def _load_and_say(self, match: Match, news: str) -> None:
        """Load a match, and say how to get back an unfinished one that it replaces."""
        if self.match.in_progress:
            news += f" {HOW_TO_RESTORE}"
        self.load(match)
        self.tell(news)

    def save(self, path: Path) -> None:
        """Write the match to a file, or raise StorageError."""
        save_match(self.match, path)
        self.files.note(path, ".json")
        self.tell(f"Saved as {path}.")

    # Bots

    def seat_bot(self, file: Path) -> None:
        """Give a file to the first bot's seat in turn that lacks one, or else to the first."""
        setup, turn = self.match.setup, self.game.position.to_move
        bots = [player for player, seat in enumerate(setup.seats, 1) if seat.plays == BOT]
        player = min(bots, key=lambda p: (bool(setup.seat(p).file), (p - turn) % len(setup.seats)))
        self._reseat(setup.with_seat(player, setup.seat(player).taken_by(str(file.absolute()))))

    def reload_bots(self) -> None:
        """Read the bots' files again, and take back a forfeit."""
        self._reseat(self.match.setup)
        self.tell("The bots' files are read afresh.")

    def _reseat(self, setup: Setup) -> None:
        """Go on from this position with other players, or freshly loaded ones."""
        self.match.setup, self.match.forfeit = setup, ""
        self.opponents.dismiss_bots()
        self.hand_over()
        self.events.publish(StatusChanged())

    # Work in other processes

    @property
    def busy(self) -> bool:
        """Whether a job is out, so that `poll` needs calling."""
        return self.opponents.busy or self.coach.busy

    def poll(self) -> None:
        """Take in the moves and the advice that have come."""
        self.opponents.poll()
        self.coach.poll()

    def close(self) -> None:
        """End every process that was started."""
        self.opponents.close()
        self.coach.close()
