"""A summary of each kept game, so that listing the games does not replay them all.

The file is only a cache. If it is missing, damaged or out of date, the games are read again.
"""

import os
from binascii import crc32
from pathlib import Path

import msgspec
from msgspec import Struct

from gridgames.model import Ending
from gridgames.model.origin import Origin
from gridgames.storage.files import Stamp, StorageError
from gridgames.storage.ownership import OwnFile
from gridgames.storage.saves import SavedSetup

_TITLE = b"gridgames-cache-5:"
# The keys of a game's rules also identify a cache whose title is damaged, or one of version 1.1.0,
# which had no title. That version's cache of no games is a single byte.
CACHE = OwnFile("kept-games.cache", rb"gridgames-cache-\d:|.*\x83\xa5rules\x84\xa4game|\x90\Z")


class Summary(Struct, frozen=True, array_like=True, gc=False):
    """A game's players with the score after it, how far it went, and its last board."""

    stamp: Stamp | None
    setup: SavedSetup
    draws: int
    moves: int
    reason: Ending | None
    winner: int | None
    board: tuple[bytes, ...]
    origin: Origin
    result: int | None
    """For the record: the winner or DRAW, even if the end was undone. None if it does not count."""
    loser: int | None
    """The player who resigned, ran out of time or forfeited."""

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.reason is not None

    @property
    def champion(self) -> int | None:
        """The player who won a match to a number of wins with this game, or None."""
        if not self.winner or self.origin is Origin.SIDE_LINE:
            return None
        wins = self.setup.players[self.winner - 1].wins
        return self.winner if wins == self.setup.first_to else None


def read_summaries(home: Path) -> dict[str, Summary]:
    """Return the summaries by the names of their games' files, or none if the cache is damaged."""
    try:
        header, _, body = CACHE.path_in(home).read_bytes().partition(b"\n")
        if header != _header(body):
            return {}
        summaries = msgspec.msgpack.decode(body, type=dict[bytes, Summary])
    except (OSError, StorageError, msgspec.DecodeError):
        return {}
    return {os.fsdecode(name): summary for name, summary in summaries.items()}


def encode_summaries(summaries: dict[str, Summary]) -> bytes:
    """Return the cache's content. Names are stored as bytes, since not all of them are UTF-8."""
    body = msgspec.msgpack.encode({os.fsencode(name): each for name, each in summaries.items()})
    return _header(body) + b"\n" + body


def _header(body: bytes) -> bytes:
    """Return the cache's first line, which holds a checksum of the rest."""
    return b"%b%08x" % (_TITLE, crc32(body))
