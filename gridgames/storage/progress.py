"""Which lessons, puzzles and own mistakes a user has done. It is described in docs/learn.md."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from gridgames.model import VARIANTS
from gridgames.storage.files import StorageError, mark_as_damaged, read_text, write_atomically
from gridgames.storage.ownership import EMPTY, OwnFile
from gridgames.storage.runs import try_to_lock
from gridgames.storage.saves import decode_json

VERSION = 1
# A newer version's file lacks this signature, and so is left alone.
PROGRESS = OwnFile(
    "progress.json",
    rb'\{"version":%d,"games":\{"(%b)":\{"[^"]+":\{"when":'
    % (VERSION, "|".join(VARIANTS).encode()),
)
_LOCK = OwnFile("progress.lock", EMPTY)
LOCK_SECONDS = 3
DAMAGED = "The record of lessons and puzzles was damaged, and is now in {}."
LEFT_ALONE = "Progress in lessons and puzzles cannot be kept in {}. {}"


class Result(Struct, frozen=True, gc=False):
    """How something went the last time. `when` is in milliseconds since 1970."""

    when: Annotated[int, Meta(ge=0, lt=10**15)]
    solved: bool


Results = dict[str, dict[str, Result]]
"""By game, and then by the key of a lesson's position, a puzzle or a mistake."""


class _File(Struct):
    """The whole file."""

    version: int
    games: Results


def merged(old: Results, new: Results) -> Results:
    """Return the later result of everything that either has."""
    both = {game: dict(results) for game, results in old.items()}
    for game, results in new.items():
        kept = both.setdefault(game, {})
        kept |= {key: r for key, r in results.items() if key not in kept or kept[key].when < r.when}
    return both


def read_results(home: Path, notify: Callable[[str], None]) -> Results:
    """Return the results in a user's folder, setting damaged ones aside, or raise StorageError."""
    path = PROGRESS.path_in(home)
    try:
        return decode_json(read_text(path), _File).games
    except StorageError as error:
        if isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
            return {}
        # A file that is out of reach is not damaged, and must not be written over.
        if isinstance(error.__cause__, OSError) or (aside := mark_as_damaged(path)) == path:
            raise
        notify(DAMAGED.format(aside))
        return {}


def add_results(home: Path, new: Results, notify: Callable[[str], None]) -> None:
    """Add to the file without losing what another window has put there, or raise StorageError."""
    with _taking_turns(_LOCK.path_in(home)):
        whole = _File(VERSION, merged(read_results(home, notify), new))
        write_atomically(PROGRESS.path_in(home), msgspec.json.encode(whole) + b"\n")


@contextmanager
def _taking_turns(lock: Path) -> Iterator[None]:
    """Wait for any other window to finish writing. Some network drives have no locks at all."""
    deadline = time.monotonic() + LOCK_SECONDS
    with lock.open("ab") as file:
        while not try_to_lock(file) and time.monotonic() < deadline:
            time.sleep(0.01)
        yield
