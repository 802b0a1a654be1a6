"""Testing whether the operating system keeps a guarded bot inside its own folder."""

from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from gridgames.bots.guard.reach import Reach
from gridgames.bots.inside.isolation import confine
from gridgames.engine.worker.child import Child, Parent
from gridgames.language import _
from gridgames.storage.scratch import ScratchFolder


class Writes(NamedTuple):
    """Whether a confined process could write inside its folder, and outside it."""

    inside: bool
    outside: bool


def try_writing(seconds: float) -> Writes:
    """Confine a process as a bot is, but with no audit hook, and have it write to scratch files.

    Raise TimeoutError if it has not answered within so many `seconds`.
    """
    with closing(ScratchFolder()) as own, closing(ScratchFolder()) as other:
        copy, elsewhere = own.path, other.path
        old, new, outside = copy / "data" / "old.txt", copy / "new.txt", elsewhere / "marks.txt"
        old.parent.mkdir()
        old.touch()
        outside.touch()
        child = Child(_write)
        try:
            child.send((copy, [old, new, outside]))
            child.wait(seconds)
            if child.receive() is None:
                raise TimeoutError(_("The confined process did not answer."))
        finally:
            child.kill()
        return Writes(_is_written(old) and _is_written(new), _is_written(outside))


def _write(parent: Parent) -> None:
    """Run in the child process: confine it, and try to write each file."""
    copy, files = parent.receive()
    confine(Reach(str(copy), engine=False))
    for file in files:
        with suppress(PermissionError):
            file.write_bytes(b"written")
    parent.send_bytes(b"done")


def _is_written(file: Path) -> bool:
    """Return whether the process has written to a file."""
    return file.exists() and file.stat().st_size > 0
