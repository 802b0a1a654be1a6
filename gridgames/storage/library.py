"""Every game that has been played, each in a saved-game file of its own."""

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from gridgames.storage import files
from gridgames.storage.files import Stamp, StorageError, stamp_of
from gridgames.storage.migration import move_autosaves
from gridgames.storage.ownership import folder_in, has_signature
from gridgames.storage.runs import Run
from gridgames.storage.saves import LARGEST_SAVE, SIGNATURE, in_every_version
from gridgames.storage.writer import BackgroundWriter

FOLDER = "kept-games"
_GIVEN_NAME = re.compile(r"[0-9]{8}-[0-9]{6}(-[0-9]{4,})?-[0-9a-f]{8}\.json")


class _Version(NamedTuple):
    """A game as it was at some moment. It is encoded only when it is needed."""

    changed_ns: int
    encode: Callable[[], bytes]


class KeptGame(Struct, eq=False):
    """One game in the library: its file's name, and that file's stamp when last seen."""

    name: str
    stamp: Stamp | None = None
    latest: _Version | None = None
    written: _Version | None = None

    @property
    def is_written(self) -> bool:
        """Whether the file holds the latest version."""
        return self.latest is self.written

    @property
    def changed_ns(self) -> int:
        """When the game last changed, in nanoseconds since 1970."""
        if self.latest and not self.is_written:
            return self.latest.changed_ns
        return self.stamp.changed_ns if self.stamp else 0


class Library:
    """Keeps games in a folder. With no folder, or if writing fails, they stay in memory."""

    def __init__(self, home: Path | None, writer: BackgroundWriter) -> None:
        """Open the library without reading it, so that its size never slows the start."""
        self.folder = home / FOLDER if home else None
        self._writer = writer
        self._in_memory: set[KeptGame] = set()
        self._numbers = count(1)
        self._run: Run | None = None
        self._unfinished: KeptGame | None = None
        if home:
            try:
                self.folder = folder_in(home, FOLDER)
                self._run = Run(home)
                writer.do(self._run.tidy, self._run.tidy)
                self.folder.mkdir(exist_ok=True)
                move_autosaves(home, self.folder)
            except (OSError, StorageError):
                writer.has_failed = True

    def new_entry(self) -> KeptGame:
        """Return an entry for a new game. It has no file until it is written."""
        return KeptGame(self._new_name())

    def _new_name(self) -> str:
        """Return a file name that sorts after this run's others."""
        moment, _, suffix = files.unique_name().rpartition("-")
        return f"{moment}-{next(self._numbers):04}-{suffix}.json"

    def write(self, game: KeptGame, encode: Callable[[], bytes]) -> None:
        """Store a new version of a game. `encode` gives its file's content, when needed."""
        game.latest = _Version(time.time_ns(), encode)
        self._in_memory = {each for each in self._in_memory if not each.is_written} | {game}
        if self.folder:
            self._writer.do(game, partial(self._write, self.folder, game, game.latest))

    def _write(self, folder: Path, game: KeptGame, version: _Version) -> None:
        """Write a game's file. This runs on the writer's thread."""
        if stamp_of(folder / game.name) != game.stamp or not (game.written or self.is_own(game)):
            # Another app has added moves to this game, or somebody else wrote its file.
            game.name, game.stamp = self._new_name(), None
            if self._run and game is self._unfinished:
                self._run.note(game.name)
        folder.mkdir(parents=True, exist_ok=True)
        files.write_atomically(folder / game.name, version.encode())
        game.stamp, game.written = stamp_of(folder / game.name), version

    def delete(self, game: KeptGame) -> None:
        """Remove a game, unless another app has added moves to it or somebody else wrote it."""
        self._in_memory.discard(game)
        if self.folder:
            self._writer.do(game, partial(self._delete, self.folder, game))

    def _delete(self, folder: Path, game: KeptGame) -> None:
        """Remove a game's file. This runs on the writer's thread."""
        if game.stamp and stamp_of(folder / game.name) == game.stamp and self.is_own(game):
            (folder / game.name).unlink()

    def is_own(self, game: KeptGame) -> bool:
        """Return whether a game has no file, or one that has the app's signature."""
        if not (self.folder and game.stamp):
            return True
        path = self.folder / game.name
        try:
            return has_signature(path, SIGNATURE) or not os.path.lexists(path)
        except OSError:
            return False

    def was_a_game(self, game: KeptGame) -> bool:
        """Return whether a file that does not open has the name or the signature of a kept game."""
        return bool(_GIVEN_NAME.fullmatch(game.name)) or self.is_own(game)

    def unwritten(self) -> list[KeptGame]:
        """Finish writing, and list the games that would be lost if the app ended now."""
        self._writer.flush()
        return [game for game in self._in_memory if not game.is_written]

    def games(self) -> list[KeptGame]:
        """List every game, the newest first."""
        games = {game.name: game for game in self.unwritten()}
        if self.folder:
            with suppress(OSError), os.scandir(self.folder) as entries:
                for entry in entries:
                    if entry.name.endswith(".json") and (stamp := stamp_of(entry)):
                        games.setdefault(entry.name, KeptGame(entry.name, stamp))
        return sorted(games.values(), key=lambda game: (game.changed_ns, game.name), reverse=True)

    def read(self, game: KeptGame) -> str:
        """Return a game's text in the saved-game format, or raise StorageError."""
        if game.latest and not game.is_written:
            return game.latest.encode().decode()
        assert self.folder
        game.stamp = stamp_of(self.folder / game.name)
        return files.read_text(self.folder / game.name, LARGEST_SAVE)

    def find(self, content: bytes) -> KeptGame | None:
        """Return the newest game that is saved as exactly this, in any version of the format."""
        contents = in_every_version(content)
        for game in self.games():
            # Most games are ruled out by their size, without being read.
            if not game.is_written or (game.stamp and game.stamp.size in map(len, contents)):
                with suppress(StorageError):
                    if self.read(game).encode() in contents:
                        return game
        return None

    def tidy(self) -> None:
        """Remove the half-written files that killed runs have left."""
        if self.folder:
            self._writer.do(self.folder, partial(files.remove_stale_drafts, self.folder))

    # The game to resume in the next run

    def note_unfinished(self, game: KeptGame | None) -> None:
        """Record which unfinished game is on the board, so that the next run can resume it."""
        self._unfinished = game
        if run := self._run:
            self._writer.do(run, lambda: run.note(game.name if game else None))

    @property
    def has_unfinished(self) -> bool:
        """Whether an earlier run has left a game on its board."""
        return bool(self._run and self._run.left_behind())

    def is_left_unfinished(self, game: KeptGame) -> bool:
        """Return whether an earlier run has left this game on its board."""
        return bool(self._run and game.name in self._run.left_behind().values())

    def take_unfinished(self) -> KeptGame | None:
        """Take over the newest game that an earlier run has left on its board."""
        self._writer.flush()
        while self._run and self.folder and (name := self._run.take_over(self.folder)):
            if stamp := stamp_of(self.folder / name):
                return KeptGame(name, stamp)
        return None

    def close(self) -> None:
        """Finish writing, and let a later run resume the game on the board."""
        self._writer.flush()
        if self._run:
            self._run.release()
