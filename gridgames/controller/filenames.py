"""File names that are typed after a command."""

import os
from pathlib import Path

from gridgames.controller.errors import CommandError
from gridgames.model.text import plain
from gridgames.storage.files import Stamp, remove_stale_drafts, stamp_of


class FileNames:
    """Reads typed names. With no dialog to ask, it protects whatever this run has not seen."""

    def __init__(self) -> None:
        """Know of no files yet."""
        self._seen: dict[tuple[Path, str], Stamp | None] = {}

    def note(self, path: Path, suffix: str) -> None:
        """Allow a file that was just opened or saved to be saved over by one of its kind."""
        self._seen[path.absolute(), suffix] = stamp_of(path)
        remove_stale_drafts(path.parent)

    def to_read(self, text: str) -> Path:
        """Return the path that was typed."""
        # Unlike Path.expanduser, this leaves a name such as ~draft.json alone.
        return Path(os.path.expanduser(plain(text))).absolute()  # noqa: PTH111

    def to_write(self, text: str, suffix: str) -> Path:
        """Return the path that was typed, with a suffix if it had none, or raise CommandError."""
        path = self.to_read(text)
        if not path.suffix:
            path = path.parent / (path.name + suffix)
        if not os.path.lexists(path):
            return path
        if (path, suffix) not in self._seen:
            raise CommandError(f"{path.name} already exists. Choose another name.")
        if stamp_of(path) != self._seen[path, suffix]:
            raise CommandError(
                f"{path.name} has been changed since it was last opened or saved here. "
                "Choose another name."
            )
        return path
