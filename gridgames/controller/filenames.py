"""Choosing a file: by a name that is typed after a command, or else in a dialog."""

import os
from pathlib import Path

from gridgames.controller.errors import CommandError
from gridgames.controller.front_end import FileKind, FrontEnd
from gridgames.language import _
from gridgames.model.text import plain
from gridgames.storage.files import Stamp, remove_stale_drafts, stamp_of


class FileNames:
    """A typed name may replace only a file that this run has used, since no dialog asks first."""

    def __init__(self, front_end: FrontEnd) -> None:
        """Use a front end's dialogs when no name is typed."""
        self._front_end = front_end
        self._used: dict[tuple[Path, str], Stamp | None] = {}

    def allow_replacing(self, path: Path, suffix: str) -> None:
        """Allow a file that was just opened or saved to be replaced by one of the same kind."""
        self._used[path.absolute(), suffix] = stamp_of(path)
        remove_stale_drafts(path.parent)

    def to_read(self, name: str, kind: FileKind) -> Path | None:
        """Return the file with a typed name, or else ask for one. None means cancelled."""
        return _path_of(name) if name else self._front_end.ask_file_to_read(kind)

    def to_write(self, name: str, kind: FileKind, stem: str) -> Path | None:
        """Return the file with a typed name, or else ask for one and suggest `stem`.

        Raise CommandError if the typed name is that of a file which must not be replaced.
        """
        suffix = kind.suffixes[0]
        if not name:
            return self._front_end.ask_file_to_write(kind, stem + suffix)
        path = _path_of(name)
        if not path.suffix:
            path = path.parent / (path.name + suffix)
        if not os.path.lexists(path):
            return path
        if (path, suffix) not in self._used:
            raise CommandError(_("{name} already exists. Choose another name.", name=path.name))
        if stamp_of(path) != self._used[path, suffix]:
            raise CommandError(
                _(
                    "{name} has been changed since it was last opened or saved here. "
                    "Choose another name.",
                    name=path.name,
                )
            )
        return path


def _path_of(name: str) -> Path:
    """Return a typed name as an absolute path."""
    # Unlike Path.expanduser, this leaves a name such as ~draft.json alone.
    return Path(os.path.expanduser(plain(name))).absolute()  # noqa: PTH111
