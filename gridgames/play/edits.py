"""Noticing that a bot's author has saved one of its files."""

from collections.abc import Sequence
from pathlib import Path

from gridgames.storage.files import stamp_of


class Edits:
    """Remembers the dates and sizes that a bot's files had when it was loaded."""

    def __init__(self, files: Sequence[Path]) -> None:
        """Record each file's date and size. The first file is the bot's main one."""
        self.bot = files[0]
        self._stamps = {file: stamp_of(file) for file in files}

    def saved_file(self) -> Path | None:
        """Return a file that has been saved since, if any has."""
        # Some editors delete a file just before they write it.
        changed = (file for file, was in self._stamps.items() if stamp_of(file) not in (was, None))
        return next(changed, None)
