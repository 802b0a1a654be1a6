"""Which files are a bot's own, and the private copy of them that it gets in a tournament."""

import os
import re
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

LONGEST_SOURCE = 2_000_000
"""Bytes of a Python file that are searched for the names of other files."""
SCRATCH_PREFIX = "gridgames-bot-"
STALE_SECONDS = 24 * 60 * 60
_NEVER = re.compile(r"\..*|__pycache__|__MACOSX|.*\.exe|standings\.csv|\d+-.*-vs-.*\.(json|log)")
"""These may hold classmates' code, as `.git` does, or results, or programs that no bot may run."""
_OURS = frozenset(
    Path(path).resolve() for path in (Path(__file__).parents[3], sys.prefix, sys.executable)
)
"""Grid Games itself, which may well lie in the same folder as the bots."""


class Size(NamedTuple):
    """The most that is copied."""

    files: int
    megabytes: int

    def takes(self, files: Iterator[Path]) -> list[Path] | None:
        """Return the files, or None if they are too many or too large."""
        some = list(islice(files, self.files + 1))
        size = sum(file.stat().st_size for file in some)
        return some if len(some) <= self.files and size <= self.megabytes * 10**6 else None


WHOLE_FOLDER = Size(files=200, megabytes=20)
"""A larger folder is one such as Downloads. Of that, a bot gets only what its code names."""
NAMED_FILES = Size(files=2000, megabytes=500)


class TooLargeError(Exception):
    """A bot's own files are more than is copied."""


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Make an empty folder that only this user can open, and delete it afterwards."""
    _delete_stale_copies(tempfile.gettempdir())
    with (
        suppress(RecursionError),  # A bot can nest folders too deep to delete.
        tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, ignore_cleanup_errors=True) as folder,
    ):
        yield Path(folder).resolve()


@lru_cache(maxsize=1)
def _delete_stale_copies(home: str) -> None:
    """Delete, once in a run, the copies that were left by a run that was killed."""
    for folder in Path(home).glob(f"{SCRATCH_PREFIX}*"):
        with suppress(OSError, RecursionError):
            if time.time() - folder.lstat().st_mtime > STALE_SECONDS:
                shutil.rmtree(folder)


def copy_own_files(file: Path, withheld: frozenset[Path], target: Path) -> None:
    """Copy a bot's file and its own files into `target`, or raise TooLargeError or OSError."""
    left_out = _with_their_folders(withheld)
    beside = list(_children(file.parent, left_out))
    files = WHOLE_FOLDER.takes(_files_in(beside, left_out))
    if files is None:
        files = NAMED_FILES.takes(_named_by(file, beside, left_out))
    if files is None:
        raise TooLargeError
    shutil.copyfile(file, target / file.name)
    for source in files:
        copy = target / source.relative_to(file.parent)
        copy.parent.mkdir(parents=True, exist_ok=True)
        with suppress(PermissionError):  # A file that we may not read is no use to the bot.
            shutil.copyfile(source, copy)


def code_files(file: Path) -> list[Path]:
    """Return a bot's file, and the Python files beside it that it seems to use."""
    helpers = [path for path in _children(file.parent, frozenset()) if path.suffix == ".py"]
    return list(dict.fromkeys([file, *_named_by(file, helpers, frozenset())]))


def neighbours(file: Path, withheld: frozenset[Path]) -> frozenset[str]:
    """Return the names, as modules, of what is withheld from a bot's folder."""
    return _names_by_folder(withheld).get(file.parent, frozenset())


@lru_cache(maxsize=1)
def _names_by_folder(withheld: frozenset[Path]) -> dict[Path, frozenset[str]]:
    """Sort what is withheld by its folder, once for a whole tournament."""
    names = defaultdict(set)
    for path in withheld:
        names[path.parent].add(path.stem)
    return {folder: frozenset(stems) for folder, stems in names.items()}


@lru_cache(maxsize=1)
def _with_their_folders(withheld: frozenset[Path]) -> frozenset[str]:
    """Return what is withheld, and the folders that hold it, such as another entry's."""
    paths = (place for path in withheld | _OURS for place in (path, *path.parents))
    return frozenset(map(os.path.normcase, paths))


def _children(folder: Path, left_out: frozenset[str]) -> Iterator[Path]:
    """Yield a folder's files and folders. A link is neither, since it could lead anywhere."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if _NEVER.fullmatch(entry.name) or os.path.normcase(entry) in left_out:
                continue
            path = Path(entry)
            if entry.is_file(follow_symlinks=False) or (entry.is_dir() and path.resolve() == path):
                yield path


def _files_in(paths: list[Path], left_out: frozenset[str]) -> Iterator[Path]:
    """Yield the files among some paths, and those in the folders among them."""
    waiting = list(paths)
    while waiting:
        path = waiting.pop()
        if not path.is_dir():
            yield path
        elif not os.path.lexists(path / "standings.csv"):
            waiting += _children(path, left_out)


def _named_by(file: Path, beside: list[Path], left_out: frozenset[str]) -> Iterator[Path]:
    """Yield those of the files beside a bot that its code, or its helpers' code, has a name of."""
    unread, unnamed = [file], set(beside)
    while unread:
        try:
            with unread.pop().open(encoding="utf-8", errors="replace") as source:
                code = source.read(LONGEST_SOURCE)
        except OSError:
            continue
        words = set(re.findall(r"\w+", code))
        named = [p for p in unnamed if _is_named(p, words, code)]
        unnamed.difference_update(named)
        for found in _files_in(named, left_out):
            yield found
            if found.suffix == ".py":
                unread.append(found)


def _is_named(path: Path, words: set[str], code: str) -> bool:
    """Return whether some code has a module's or a folder's name, or another file's whole name."""
    if path.suffix in (".py", "") and path.stem.isidentifier():
        return path.stem in words
    return path.name in code
