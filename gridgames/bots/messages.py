"""All that passes between us and a bot's process."""

import json
from typing import NamedTuple, get_args

from gridgames.model import Position, Rules

LOADING_SECONDS = 15.0
LONGEST_OUTPUT = 10_000
"""Bytes of a bot's printing that are kept in one game."""
WRITING_BYTES, WRITING_FILES = 50 * 10**6, 1000
"""The most that a guarded bot may have on the disk, in files that it has made or changed."""
WROTE_TOO_MUCH = f"wrote more than {WRITING_BYTES // 10**6} MB or {WRITING_FILES:,} files"
LONGEST_REASON = 500
LONGEST_TRACEBACK = 8_000
FAMILY_MARK = "GRIDGAMES_BOT"
"""An environment variable with the bot's process id, which the programs that it starts inherit."""


class BotTerms(NamedTuple):
    """A bot's seconds for a move and in reserve, and what it may reach."""

    seconds: float
    reserve: float
    guarded: bool
    engine: bool


class Load(NamedTuple):
    """Asks for a bot's file to be run, for one game that player `first` started."""

    file: str
    rules: Rules
    first: int
    terms: BotTerms
    seed: int
    neighbours: frozenset[str]
    """The modules in its folder that it does not get, to explain an import that fails."""


class Choose(NamedTuple):
    """Asks for a move, with so many seconds left in the reserve."""

    position: Position
    reserve: float


class Where(NamedTuple):
    """Asks which line the bot has reached."""


class Loaded(NamedTuple):
    """The file has run. Like every reply, this brings what was printed since the last."""

    printed: str
    guess: str
    """The function that will play, if nothing but its place in the file says that it should."""


class Moved(NamedTuple):
    """The bot's move, as it would be typed."""

    printed: str
    move: str


class Failed(NamedTuple):
    """The bot has made a fault. The `reason` follows its name."""

    printed: str
    reason: str
    traceback: str


class FoundDiskFull(NamedTuple):
    """As `Failed`, where the error says that the disk is full. That may not be the bot's fault."""

    printed: str
    reason: str
    traceback: str


class Reached(NamedTuple):
    """The answer to `Where`: words to put after a reason, and the calls that led there."""

    printed: str
    line: str
    traceback: str


Reply = Loaded | Moved | Failed | FoundDiskFull | Reached
_REPLIES = {kind.__name__: kind for kind in get_args(Reply)}


def encode(reply: Reply) -> bytes:
    """Return a reply as JSON, which unlike a pickle can hold no code."""
    return json.dumps([type(reply).__name__, *reply]).encode()


def decode(data: bytes) -> Reply | None:
    """Return the reply that `encode` was given, or None if these bytes are something else."""
    try:
        kind, *texts = json.loads(data)
        return _REPLIES[kind](*texts) if all(isinstance(text, str) for text in texts) else None
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
