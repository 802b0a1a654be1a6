"""Listing the files in a folder or a zip in the same way, and unpacking them within limits."""

import errno
import io
import os
import re
import shutil
import stat
import sys
import tempfile
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from gridgames.bots.messages import WINDOWS_DEVICES
from gridgames.language import N_, _
from gridgames.model import InputError
from gridgames.model.faults import Fault, FaultKind
from gridgames.model.text import plain
from gridgames.storage.files import StorageError, is_too_long

MB = 10**6
MOST_FILES = 50_000
LARGEST_DOWNLOAD = 2000 * MB
"""What a zip says that it holds, with the reports and videos that are never unpacked."""
MOST_UNPACKED = 500 * MB
STUDENTS_FILES = 1000
STUDENTS_BYTES = 50 * MB
DEEPEST_ZIP = 3
DEEPEST_FOLDER = 20
LONGEST_PATH = 500
LARGEST_INDEX = 8 * MB
LONGEST_TEXT = MB
LEADS_OUT = FaultKind.LEADS_OUT.fault()
TOO_MANY_FILES = FaultKind.MANY_FILES.fault(limit=f"{MOST_FILES:,}")
_TOO_DEEP = FaultKind.DEEP_FOLDER.fault(limit=DEEPEST_FOLDER)
_EMPTY = FaultKind.EMPTY.fault()

# What systems, editors and installers leave in a folder. It is nobody's work.
_CLUTTER = re.compile(r"\.[^.].*|__macosx|__pycache__|thumbs\.db|desktop\.ini|venv|site-packages")
_NOT_ON_WINDOWS = re.compile(rf'[<>:"|?*]|[. ]$|^(?=({WINDOWS_DEVICES}) *(\.|$))', re.I)
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EMFILE, errno.ENFILE, errno.ENOMEM)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)


class UnpackingError(InputError):
    """A file cannot be unpacked."""

    def __init__(self, reason: Fault) -> None:
        """Keep the reason. Whoever catches the error fills in the file's name."""
        super().__init__(str(reason))
        self.reason = reason


@dataclass(frozen=True)
class Item:
    """One file. If it has a `flaw`, that says why it must not be opened."""

    parts: tuple[str, ...]
    size: int
    opener: Callable[[], IO[bytes]]
    flaw: Fault | None = None
    zips: int = 0
    """How many zips it is inside."""

    @property
    def name(self) -> str:
        """The file's own name."""
        return self.parts[-1]

    @property
    def path(self) -> str:
        """Its folders and its name."""
        return "/".join(self.parts)

    @property
    def is_zip(self) -> bool:
        """Whether it is named as a zip."""
        return self.name.lower().endswith(".zip") and self.flaw is not LEADS_OUT

    @property
    def is_python(self) -> bool:
        """Whether it is named as Python, even if Notepad has added its own ending."""
        return self.name.lower().endswith((".py", ".py.txt")) and self.flaw is not LEADS_OUT

    def at(self, *parts: str) -> "Item":
        """Return the same file under another path."""
        return replace(self, parts=parts)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Open the file. Raise UnpackingError for its own faults, and StorageError for the PC's."""
        if self.flaw:
            raise UnpackingError(self.flaw)
        try:
            with self.opener() as file:
                yield file
        except _DAMAGE as error:
            raise UnpackingError(FaultKind.DAMAGED.fault()) from error
        except OSError as error:
            if error.errno in _NO_ROOM:
                message = _("Could not unpack the entries. {cause}.", cause=error.strerror)
                raise StorageError(message) from error
            raise UnpackingError(FaultKind.UNWRITABLE.fault(cause=error.strerror)) from error

    def text(self, limit: int = LONGEST_TEXT) -> str:
        """Return the start of the file to search in, or nothing if it cannot be read."""
        try:
            with self.open() as file:
                # Without its zeros, UTF-16 can be searched too.
                return file.read(limit).replace(b"\0", b"").decode("utf-8-sig", errors="ignore")
        except UnpackingError:
            return ""


def is_clutter(name: str) -> bool:
    """Return whether a file or folder is one that no student means to hand in."""
    return bool(_CLUTTER.fullmatch(name.lower()))


def fit_for_windows(name: str) -> str:
    """Return a name that a file may have on every system."""
    return _NOT_ON_WINDOWS.sub("_", name)


def on_disk(path: Path, *parts: str) -> Iterator[Item]:
    """Yield a file, or every file below a folder, with `parts` as its own path."""
    opener = partial(io.FileIO, path)
    try:
        status = path.lstat()
        if not stat.S_ISDIR(status.st_mode):
            # A link in a student's repository could point at the instructor's own files.
            flaw = None if stat.S_ISREG(status.st_mode) else FaultKind.NOT_A_FILE.fault()
            yield Item(parts, status.st_size, opener, flaw)
        elif len(parts) > DEEPEST_FOLDER:
            yield Item(parts, 0, opener, _TOO_DEEP)
        else:
            names = [name for name in sorted(os.listdir(path)) if not is_clutter(name)]  # noqa: PTH208
            if not names:
                yield Item((*parts, ""), 0, opener, _EMPTY)
            for name in names:
                yield from on_disk(path / name, *parts, tidy(name))
    except OSError as error:
        yield Item(parts, 0, opener, FaultKind.UNREADABLE_FILE.fault(cause=error.strerror))


def tidy(name: str) -> str:
    """Return a name with its accents as Windows writes them, not as a Mac does."""
    return unicodedata.normalize("NFC", plain(name))


class _LimitedReader(io.BufferedReader):
    """Refuses a large read. `zipfile` takes in a whole index at once, however long it is."""

    def read(self, size: int | None = -1) -> bytes:
        """Read, or raise UnpackingError."""
        if size and size > LARGEST_INDEX:
            raise UnpackingError(TOO_MANY_FILES)
        return super().read(size)


@contextmanager
def inside(item: Item) -> Iterator[list[Item]]:
    """Open a zip and give its files, or raise UnpackingError."""
    if item.zips >= DEEPEST_ZIP:
        raise UnpackingError(FaultKind.DEEP_ZIP.fault(limit=DEEPEST_ZIP))
    if item.size > (limit := STUDENTS_BYTES if item.zips else LARGEST_DOWNLOAD):
        raise UnpackingError(FaultKind.LARGE.fault(limit=f"{limit // MB:,}"))
    with item.open() as source, tempfile.TemporaryFile() as spare:
        if item.zips:  # Seeking inside another zip would unpack it again and again.
            shutil.copyfileobj(source, spare)
            spare.flush()
        number = (spare if item.zips else source).fileno()
        with _LimitedReader(io.FileIO(number, closefd=False)) as file, _zip_file(file) as archive:
            members = archive.infolist()
            if len(members) > MOST_FILES:
                raise UnpackingError(TOO_MANY_FILES)
            if sum(member.file_size for member in members) > LARGEST_DOWNLOAD:
                raise UnpackingError(
                    FaultKind.LARGE_UNPACKED.fault(limit=f"{LARGEST_DOWNLOAD // MB:,}")
                )
            yield _items(archive, item.zips + 1)


def _zip_file(file: IO[bytes]) -> zipfile.ZipFile:
    """Read a zip's index. Canvas and Macs write names in UTF-8 without saying so."""
    try:
        return zipfile.ZipFile(file, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(file, metadata_encoding=_windows_code_page())


def _windows_code_page() -> str:
    """Return the encoding of the names in a zip that Windows made: the PC's OEM code page.

    Western Europe's, 850, stands in on other systems and for America's, whose letters it has too.
    """
    if sys.platform == "win32":
        import ctypes

        if ctypes.windll.kernel32.GetOEMCP() not in (437, 65001):
            return "oem"
    return "cp850"


def _items(archive: zipfile.ZipFile, zips: int) -> list[Item]:
    """Return a zip's files without the clutter, and an item for each empty folder."""
    items, empty = [], set()
    for member in archive.infolist():
        path = member.filename.replace("\\", "/")
        names = [tidy(name) for name in path[:LONGEST_PATH].split("/") if name not in ("", ".")]
        parts, opener = tuple(names[: DEEPEST_FOLDER + 1]), partial(archive.open, member)
        if ".." in names or re.match(r"/.|[A-Za-z]:/", path):
            items.append(Item(("/".join(names),), 0, opener, LEADS_OUT, zips))
        elif not names or any(map(is_clutter, names)):
            continue
        elif path.endswith("/"):
            empty.add(parts)
        else:
            items.append(Item(parts, member.file_size, opener, _flaw(member, path), zips))
    for parts in [*empty, *(item.parts for item in items)]:
        empty.difference_update(parts[:depth] for depth in range(len(parts)))
    return items + [Item((*parts, ""), 0, io.BytesIO, _EMPTY, zips) for parts in sorted(empty)]


def _flaw(member: zipfile.ZipInfo, path: str) -> Fault | None:
    """Return why a file in a zip must not be unpacked, if there is a reason."""
    if path.count("/") > DEEPEST_FOLDER:
        return _TOO_DEEP
    if len(path) > LONGEST_PATH:
        return FaultKind.PATH_PAST_LIMIT.fault(limit=LONGEST_PATH)
    if stat.S_ISLNK(member.external_attr >> 16):
        return FaultKind.NOT_A_FILE.fault()
    if member.flag_bits & 1:
        return FaultKind.PASSWORD.fault()
    # Python unpacks the other kinds with no bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return FaultKind.COMPRESSION.fault()
    return None


def refuse_too_much_code(items: Iterable[Item]) -> None:
    """Raise InputError if the code is past the limit. Each student counts up to their own."""
    sizes: Counter[str] = Counter()
    for item in items:
        sizes[item.parts[0]] += item.size * item.is_python
    _check_limits(0, sum(min(size, STUDENTS_BYTES) for size in sizes.values()))


def _check_limits(files: int, size: int) -> None:
    """Raise InputError if so many files or bytes are more than a download may unpack to."""
    if files > MOST_FILES or size > MOST_UNPACKED:
        message = N_("The entries are past the limit of {files} files or {megabytes} MB in all.")
        raise InputError(_(message, files=f"{MOST_FILES:,}", megabytes=MOST_UNPACKED // MB))


class Unpacker:
    """Writes files below one folder, and keeps count of them against the download's limits."""

    def __init__(self, folder: Path) -> None:
        """Start the counts at zero."""
        self.folder = folder
        self._files = self._bytes = 0

    def count(self, files: int, size: int) -> None:
        """Count files and bytes that are about to be unpacked, or raise InputError."""
        self._files, self._bytes = self._files + files, self._bytes + size
        _check_limits(self._files, self._bytes)

    def write(self, item: Item, folder: str) -> str:
        """Unpack a file and return its path in `folder`, or raise UnpackingError."""
        path = "/".join(map(fit_for_windows, item.parts))
        target = self.folder / folder / path
        with item.open() as source:
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                file = target.open("xb")
            except OSError as error:
                if is_too_long(target, error):
                    raise UnpackingError(FaultKind.PATH_FOR_PC.fault()) from error
                raise
            with file:
                shutil.copyfileobj(source, file)
        return path
