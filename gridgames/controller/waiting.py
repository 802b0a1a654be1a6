"""What the app is waiting for. It is always exactly one of these, and views `match` on it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PersonsMove:
    """A person's move in the match."""

    player: int


@dataclass(frozen=True)
class ProgramsMove:
    """The move of the computer or a bot, which is thinking."""

    player: int


@dataclass(frozen=True)
class GoAhead:
    """The word for a program to move. It is its turn, but it has been paused."""

    player: int


@dataclass(frozen=True)
class BotsFile:
    """The file of the bot whose turn it is, which has not been named in this run."""

    player: int


@dataclass(frozen=True)
class Replay:
    """The next of the moves that were played before. It comes by itself if `running`."""

    running: bool


@dataclass(frozen=True)
class XOrO:
    """Player 1's choice of a symbol."""


@dataclass(frozen=True)
class YesOrNo:
    """Whether to play again, now that the game is over."""


@dataclass(frozen=True)
class Answer:
    """The answer to an activity's own `question`. Views show its `remark` beside that."""

    question: str
    remark: str = ""
    takes_moves: bool = True


Waiting = PersonsMove | ProgramsMove | GoAhead | BotsFile | Replay | XOrO | YesOrNo | Answer
