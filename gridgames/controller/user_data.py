"""What lasts from one run to the next: the library of games, and the settings."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from gridgames.language import N_, _
from gridgames.model import InputError
from gridgames.model.match import Match
from gridgames.model.setup import Setup
from gridgames.model.text import plain
from gridgames.play.notation.snapshot import read_match, saved_setup, setup_from
from gridgames.storage.files import (
    StorageError,
    mark_as_damaged,
    remove_stale_drafts,
    write_atomically,
)
from gridgames.storage.library import KeptGame, Library
from gridgames.storage.log import log_error
from gridgames.storage.ownership import OwnFile
from gridgames.storage.scratch import delete_abandoned
from gridgames.storage.settings import SETTINGS, Settings, encode_settings, read_settings
from gridgames.storage.writer import BackgroundWriter

FORGET = N_(
    "Forget every kept game, every name, all progress and any class results on this account? "
    "This cannot be undone."
)
FORGOTTEN = N_("All games, names and progress are forgotten.")
NOT_FORGOTTEN = N_("Nothing was forgotten.")
CANNOT_REMEMBER = N_(
    "Grid Games cannot remember games or settings here: it cannot write to {path}."
)
UNEXPECTED = N_("Something could not be remembered, because of an unexpected error ({error}).")


class UserData:
    """The files in the user's folder. With no folder it reads and writes nothing."""

    def __init__(self, folder: Path | None, *, paused: bool = False) -> None:
        """Read the settings, and open the library. If `paused`, writes wait for `start_writing`."""
        self.folder = folder
        self.settings = Settings()
        self._notices: list[str] = []
        self._told_of_failure = False
        self._told_of_error = False
        self._writer = BackgroundWriter(self._report)
        self.library = Library(folder, self._writer)
        if folder:
            with suppress(StorageError):
                self._read_settings(SETTINGS.path_in(folder))
            self._writer.do("tidy", lambda: remove_stale_drafts(folder))
        self._writer.do("scratch", delete_abandoned)
        if not paused:
            self.start_writing()

    def start_writing(self) -> None:
        """Start the thread that writes the files."""
        self._writer.start()

    def _read_settings(self, path: Path) -> None:
        """Read the settings from a file, or rename it if it is damaged."""
        try:
            settings = read_settings(path)
            if settings.setup:
                setup_from(settings.setup)
            self.settings = settings
        except InputError as error:
            # A file that is missing or out of reach is not damaged.
            if not isinstance(error.__cause__, OSError):
                moved = mark_as_damaged(path)
                self.notify(_("The settings were damaged, and are now in {path}.", path=moved))

    @property
    def last_setup(self) -> Setup | None:
        """The set-up that was last chosen on the start screen."""
        return setup_from(self.settings.setup) if self.settings.setup else None

    def keep_setup(self, setup: Setup, *, starts_chosen: bool = False) -> None:
        """Remember a set-up for the next start, and whether the players chose who starts."""
        self.change(setup=saved_setup(setup, Counter()), starts_chosen=starts_chosen)

    def change(self, **changes: object) -> None:
        """Change some settings, and remember them."""
        before, self.settings = self.settings, replace(self.settings, **changes)
        if (now := self.settings) != before:
            self.write(SETTINGS, lambda: encode_settings(now))

    def write(self, file: OwnFile, encode: Callable[[], bytes]) -> None:
        """Write a file on the writer's thread, if there is a folder."""
        self.update(file, lambda folder: write_atomically(file.path_in(folder), encode()))

    def update(self, file: OwnFile, task: Callable[[Path], None]) -> None:
        """Call `task` with the folder on the writer's thread, to bring `file` up to date."""
        if folder := self.folder:
            self._writer.do(file, lambda: task(folder))

    def take_unfinished(self) -> tuple[Match, KeptGame] | None:
        """Take over the newest game or match that an earlier run left unfinished on its board."""
        while kept := self.library.take_unfinished():
            try:
                match = read_match(self.library.read(kept))
            except InputError as error:
                notice = _("The unfinished game in {name} cannot be opened.", name=kept.name)
                self.notify(f"{notice} {error}")
            else:
                if match.has_more_to_play:
                    return match, kept
        self.library.note_unfinished(None)
        return None

    def forget(self, usual_folder: Path) -> None:
        """Remove every game, name and record of progress, or raise StorageError.

        With no folder of its own, it removes what earlier runs left in `usual_folder`.
        """
        from gridgames.storage.forgetting import remove_personal_files  # Late: it is seldom needed.

        for game in self.library.games():
            self.library.delete(game)
        self.change(setup=None, starts_chosen=False)
        self._writer.flush()
        remove_personal_files(self.folder or usual_folder)

    def log(self, error: BaseException) -> Path | None:
        """Log an unexpected error, and return the log's path if it could be written."""
        return log_error(self.folder, error) if self.folder else None

    def _report(self, error: BaseException) -> None:
        """Log an unexpected error in writing. The user is told only of the first."""
        self.log(error)
        if not self._told_of_error:
            self._told_of_error = True
            self.notify(_(UNEXPECTED, error=type(error).__name__))

    def notify(self, notice: str) -> None:
        """Queue a message for the user about a problem with their files."""
        self._notices.append(plain(notice))

    def take_notices(self) -> list[str]:
        """Return the queued messages, and empty the queue."""
        if self._writer.has_failed and not self._told_of_failure:
            self._told_of_failure = True
            self.notify(_(CANNOT_REMEMBER, path=self.folder))
        notices, self._notices = self._notices, []
        return notices

    def close(self) -> None:
        """Finish writing, and leave the unfinished game for the next run."""
        self.library.close()
        self._writer.close()
