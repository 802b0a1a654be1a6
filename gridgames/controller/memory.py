"""What lasts from one run to the next: the unfinished game and the settings."""

from collections import Counter
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from gridgames.controller.controller import KEPT_ASIDE, Controller
from gridgames.controller.events import SetAside, StatusChanged
from gridgames.controller.match import Match
from gridgames.controller.saving import match_from, open_match, saved_setup, setup_from, snapshot
from gridgames.controller.setup import Setup
from gridgames.model import InputError
from gridgames.model.events import Changed, Event
from gridgames.storage import saves
from gridgames.storage.autosave import AutosaveSlot
from gridgames.storage.files import read_text, set_aside
from gridgames.storage.log import log_error
from gridgames.storage.settings import Settings, encode_settings, read_settings
from gridgames.storage.writer import BackgroundWriter

CANNOT_REMEMBER = "Grid Games cannot remember games or settings here: it cannot write to {}."


class Memory:
    """Keeps things in a folder. With no folder it reads and writes nothing."""

    def __init__(self, folder: Path | None) -> None:
        """Read the settings, and reserve an autosave file."""
        self.settings = Settings()
        self._folder = folder
        self._notices: list[str] = []
        self._slot: AutosaveSlot | None = None
        self._writer: BackgroundWriter | None = None
        self._complained = False
        if folder:
            self._read_settings(folder / "settings.json")
            try:
                self._slot = AutosaveSlot(folder / "autosave")
                self._writer = BackgroundWriter()
            except OSError:
                self._complain()

    def _read_settings(self, path: Path) -> None:
        """Take the settings from a file, or set it aside if it is damaged."""
        try:
            settings = read_settings(path)
            if settings.setup:
                setup_from(settings.setup)
            self.settings = settings
        except InputError as error:
            # A file that is missing or out of reach is not damaged.
            if not isinstance(error.__cause__, OSError):
                self._notices.append(
                    f"The settings were damaged, and are now in {set_aside(path)}."
                )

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
        if self._writer and self._folder and self.settings != before:
            path = self._folder / "settings.json"
            self._writer.write(path, partial(encode_settings, self.settings))

    @property
    def remembers(self) -> bool:
        """Whether the game is being autosaved."""
        return bool(self._writer and not self._writer.failure)

    @property
    def can_resume(self) -> bool:
        """Whether an earlier run left a game behind."""
        return bool(self._slot and self._slot.left_behind())

    def resume(self) -> Match | None:
        """Take over the newest game that an earlier run left unfinished."""
        while self._slot and self._slot.adopt():
            try:
                return match_from(saves.decode(read_text(self._slot.path)))
            except InputError as error:
                place = set_aside(self._slot.path)
                self._notices.append(f"An autosaved game was set aside as {place}. {error}")
        return None

    def follow(self, controller: Controller) -> None:
        """Autosave the controller's match, and let it restore what earlier runs set aside."""

        def observe(event: Event) -> None:
            """Save after a change."""
            if isinstance(event, Changed | StatusChanged):
                self._keep(controller.match)
            elif (
                isinstance(event, SetAside)
                and not event.match.finished
                and self._writer
                and self._slot
            ):
                self._writer.write(self._slot.new_place_aside(), snapshot(event.match))

        if self._slot:
            earlier = self._slot.games_aside(keep=KEPT_ASIDE)
            controller.set_aside.extend(
                partial(open_match, path, controller.match.setup) for path in earlier
            )
        controller.events.subscribe(observe)

    def _keep(self, match: Match) -> None:
        """Autosave a match. A finished game is not resumed, but can be restored with its score."""
        if self._writer and self._slot:
            content = snapshot(match) if match.has_begun else None
            if match.finished:
                self._writer.write(self._slot.finished, content)
            self._writer.write(self._slot.path, None if match.finished else content)

    def log(self, error: BaseException) -> Path | None:
        """Log an unexpected error, and return the log's path if it could be written."""
        return log_error(self._folder, error) if self._folder else None

    def take_notices(self) -> list[str]:
        """Return what the user should be told and has not been yet."""
        if self._writer and self._writer.failure:
            self._complain()
        notices, self._notices = self._notices, []
        return notices

    def _complain(self) -> None:
        """Say, once, that nothing can be written."""
        if not self._complained:
            self._complained = True
            self._notices.append(CANNOT_REMEMBER.format(self._folder))

    def close(self) -> None:
        """Finish writing, and leave the autosave for the next run."""
        if self._writer and self._slot:
            self._writer.close()
            self._slot.release()
