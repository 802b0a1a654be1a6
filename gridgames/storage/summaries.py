"""What the list of games shows of each, remembered so that no game is replayed twice for it.

The file is only a cache. If it is missing, damaged or out of date, the games are read again.
"""

from pathlib import Path

import msgspec
from msgspec import Struct

from gridgames.storage.files import Stamp
from gridgames.storage.saves import SavedSetup

FILE_NAME = "kept-games.cache"


class Summary(Struct, frozen=True, array_like=True, gc=False):
    """A game's players with the score after it, how far it went, and its last board."""

    name: str
    stamp: Stamp | None
    setup: SavedSetup
    draws: int
    moves: int
    over: bool
    winner: int | None
    forfeited: bool
    board: tuple[bytes, ...]


def read_summaries(path: Path) -> dict[str, Summary]:
    """Return the summaries by the names of their games' files."""
    try:
        summaries = msgspec.msgpack.decode(path.read_bytes(), type=list[Summary])
    except (OSError, msgspec.DecodeError):
        return {}
    return {summary.name: summary for summary in summaries}


def encode_summaries(summaries: list[Summary]) -> bytes:
    """Return the cache's content."""
    return msgspec.msgpack.encode(summaries)
