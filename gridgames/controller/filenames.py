"""File names that are typed after a command."""

import os
from pathlib import Path

from gridgames.controller.commands import CommandError
from gridgames.model.text import plain


class FileNames:
    """Reads typed names. With no dialog to ask, it protects files that this run has not used."""

    def __init__(self) -> None:
        """Know of no files yet."""
        self._used: set[tuple[Path, str]] = set()

    def note(self, path: Path, suffix: str) -> None:
        """Allow a file that the user has opened or saved to be saved over by one of its kind."""
        self._used.add((path.absolute(), suffix))

    def to_read(self, text: str) -> Path:
        """Return the path that was typed, or raise CommandError."""
        if not text:
            raise CommandError("Type the file's name after the command.")
        # Unlike Path.expanduser, this leaves a name such as ~draft.json alone.
        return Path(os.path.expanduser(plain(text))).absolute()  # noqa: PTH111

    def to_write(self, text: str, suffix: str) -> Path:
        """Return the path that was typed, with a suffix if it had none, or raise CommandError."""
        path = self.to_read(text)
        if not path.suffix:
            path = path.parent / (path.name + suffix)
        if (path, suffix) not in self._used and os.path.lexists(path):
            raise CommandError(f"{path.name} already exists. Choose another name.")
        return path
