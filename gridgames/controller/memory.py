"""What lasts from one run to the next: the library of games, and the settings."""

import shutil
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from gridgames.controller.notation.snapshot import read_match, saved_setup, setup_from
from gridgames.model import InputError
from gridgames.model.match import Match
from gridgames.model.setup import Setup
from gridgames.storage import library, migration, runs, summaries
from gridgames.storage.files import (
    StorageError,
    mark_as_damaged,
    remove_stale_drafts,
    write_atomically,
)
from gridgames.storage.library import KeptGame, Library
from gridgames.storage.log import log_error
from gridgames.storage.settings import Settings, encode_settings, read_settings
from gridgames.storage.writer import BackgroundWriter

CANNOT_REMEMBER = "Grid Games cannot remember games or settings here: it cannot write to {}."
SETTINGS = "settings.json"
CLASS_RESULTS = "class-results"
# Only these are ever removed, since the folder may be a student's own drive.
PERSONAL = (
    f"{library.FOLDER}/*",
    f"{runs.FOLDER}/*.txt",
    f"{migration.OLD_FOLDER}/*.json",
    f"{migration.OLD_FOLDER}/*.damaged",
    f"{migration.OLD_FOLDER}/aside",
    summaries.FILE_NAME,
    "settings-*.damaged",
    "progress.json",
    "progress-*.damaged",
    "errors.log*",
)


class Memory:
    """Keeps things in a folder. With no folder it reads and writes nothing."""

    def __init__(self, folder: Path | None) -> None:
        """Read the settings, and open the library."""
        self.folder = folder
        self.settings = Settings()
        self._notices: list[str] = []
        self._complained = False
        self._writer = BackgroundWriter()
        self.library = Library(folder, self._writer)
        if folder:
            self._read_settings(folder / SETTINGS)
            self._writer.do("tidy", lambda: _remove_drafts(folder))

    def _read_settings(self, path: Path) -> None:
        """Take the settings from a file, or rename it if it is damaged."""
        try:
            settings = read_settings(path)
            if settings.setup:
                setup_from(settings.setup)
            self.settings = settings
        except InputError as error:
            # A file that is missing or out of reach is not damaged.
            if not isinstance(error.__cause__, OSError):
                self.notify(f"The settings were damaged, and are now in {mark_as_damaged(path)}.")

    @property
    def last_setup(self) -> Setup | None:
        """The set-up that was last chosen on the start screen."""
        return setup_from(self.settings.setup) if self.settings.setup else None

    def keep_setup(self, setup: Setup) -> None:
        """Remember a set-up for the next start."""
        self.change(setup=saved_setup(setup, Counter()))

    def change(self, **changes: object) -> None:
        """Change some settings, and remember them."""
        before, self.settings = self.settings, replace(self.settings, **changes)
        if (now := self.settings) != before:
            self.write(SETTINGS, lambda: encode_settings(now))

    def write(self, name: str, encode: Callable[[], bytes]) -> None:
        """Have a file in the folder written soon, if there is a folder."""
        self.update(name, lambda path: write_atomically(path, encode()))

    def update(self, name: str, task: Callable[[Path], None]) -> None:
        """Have a task bring a file in the folder up to date soon, if there is a folder."""
        if folder := self.folder:
            self._writer.do(name, lambda: task(folder / name))

    def take_unfinished(self) -> tuple[Match, KeptGame] | None:
        """Take over the newest game that an earlier run left unfinished on its board."""
        while kept := self.library.take_unfinished():
            try:
                match = read_match(self.library.read(kept))
            except InputError as error:
                self.notify(f"The unfinished game in {kept.name} cannot be opened. {error}")
            else:
                if not match.finished:
                    return match, kept
        self.library.note_unfinished(None)
        return None

    def forget(self, usual_folder: Path) -> None:
        """Remove every game, name and record of progress, or raise StorageError.

        With no folder of its own, it removes what `usual_folder` has from the time before.
        """
        for game in self.library.games():
            self.library.delete(game)
        self.change(setup=None)
        self._writer.flush()
        _remove_personal_files(self.folder or usual_folder)

    def log(self, error: BaseException) -> Path | None:
        """Log an unexpected error, and return the log's path if it could be written."""
        return log_error(self.folder, error) if self.folder else None

    def notify(self, notice: str) -> None:
        """Have the user told of some trouble with what is remembered."""
        self._notices.append(notice)

    def take_notices(self) -> list[str]:
        """Return what the user should be told and has not been yet."""
        if self._writer.has_failed and not self._complained:
            self._complained = True
            self.notify(CANNOT_REMEMBER.format(self.folder))
        notices, self._notices = self._notices, []
        return notices

    def close(self) -> None:
        """Finish writing, and leave the unfinished game for the next run."""
        self.library.close()
        self._writer.close()


def _remove_personal_files(folder: Path) -> None:
    """Remove all that tells of the folder's user, or raise StorageError."""
    try:
        for path in (path for pattern in PERSONAL for path in folder.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
        # Of the settings, only the last set-up has names in it.
        with suppress(InputError):
            if (settings := read_settings(folder / SETTINGS)).setup:
                (folder / SETTINGS).unlink()
                write_atomically(folder / SETTINGS, encode_settings(replace(settings, setup=None)))
    except OSError as error:
        raise StorageError(f"Could not remove {error.filename}. {error.strerror}.") from error


def _remove_drafts(folder: Path) -> None:
    """Remove what killed runs have left half written, outside the library."""
    remove_stale_drafts(folder)
    remove_stale_drafts(folder / runs.FOLDER)
