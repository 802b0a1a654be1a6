"""One student's files: which of them are unpacked, under what names, and which is the bot."""

import re
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from gridgames.bots.files.naming import imported_by
from gridgames.bots.messages import WINDOWS_DEVICES
from gridgames.classroom.submissions.archives import (
    MB,
    STUDENTS_BYTES,
    STUDENTS_FILES,
    Item,
    Unpacker,
    UnpackingError,
    inside,
)
from gridgames.classroom.submissions.sites import Submission
from gridgames.model.faults import Fault, FaultKind

MOST_ZIPS = 20
_NOT_FOR_A_BOT = {  # data
    FaultKind.NOTEBOOK_FILE: "ipynb",
    FaultKind.ARCHIVE: "rar 7z tar tgz",
    FaultKind.DOCUMENT: "pdf doc docx odt rtf pages ppt pptx html htm",
    FaultKind.PICTURE: "png jpg jpeg gif heic mp4 mov",
}
_REASONS = {f".{end}": why.fault() for why, ends in _NOT_FOR_A_BOT.items() for end in ends.split()}
_PAST_LIMITS = FaultKind.PAST_LIMITS.fault(
    files=f"{STUDENTS_FILES:,}", megabytes=STUDENTS_BYTES // MB, zips=MOST_ZIPS
)
_COPY_MARK = re.compile(r"(?:-\d{1,3}| ?\(\d{1,3}\))+(?=(?:\.\w+)+$)")
_CHOOSES = re.compile(r"(?m)^(?:def +choose\b|choose *=|from .{1,80} import .{0,80}\bchoose\b)")
_IS_AN_AGENT = re.compile(r"(?m)^def +(?:\w{0,40}agent\w{0,40} *\(|\w+ *\( *obs|initial_state\b)")
_USUAL_NAMES = ("bot", "main", "agent", "submission", "player", "tictactoe")
_TEST_OR_HELPER = re.compile(r"(?i)_|test|.*_tests?$")
_NOT_THE_WORK = re.compile(
    r"(?i)(?<![a-z])(starter|example|sample|template|baseline|random|dice|old|backup)"
)
"""Words in the name of a bot that the course gave out, or that the student has moved on from."""


def is_a_bot(item: Item) -> bool:
    """Return whether a file reads like a bot, rather than like a helper."""
    return item.is_python and _bot_score(item.text()) > 0


def _bot_score(source: str) -> int:
    """Return 2 for a file with `choose`, 1 for another kind of bot, and otherwise 0."""
    return 2 if _CHOOSES.search(source) else 1 if _IS_AN_AGENT.search(source) else 0


class StudentFiles:
    """Unpacks a student's files, with those in their own zips, and says what was found."""

    def __init__(self, submission: Submission, unpacker: Unpacker, folder: str) -> None:
        """Write the files into a folder of their own."""
        self.bots: list[str] = []
        """The Python files, the likeliest bot first."""
        self.ambiguous = False
        """Whether more than one file could be the bot."""
        self.left_out = [FaultKind.EARLIER.fault().about(i.path) for i in submission.earlier]
        self.renamed: dict[str, str] = {}
        """The new path of each file whose own is not allowed on Windows."""
        self.fault: Fault | None = None
        self._unpacker = unpacker
        self._files = self._bytes = self._opened = 0
        with ExitStack() as self._open_zips:
            try:
                items = self._gather(submission)
            except UnpackingError as error:
                self.fault, past_limit = error.reason, FaultKind.PAST_LIMIT.fault()
                self.left_out = [past_limit.about(item.path) for item in submission.items[:5]]
                return
            self.bots, self.ambiguous = _likeliest_first(self._write(items, folder))
        if not self.bots:
            self.fault = _why_no_bot(items, self.left_out[len(submission.earlier) :])

    def _write(self, items: Iterable[Item], folder: str) -> dict[str, str]:
        """Unpack the files, and return the text of each Python file by its path."""
        sources = {}
        for item in items:
            try:
                path = self._unpacker.write(item, folder)
                if path != item.path:
                    self.renamed[item.path] = path
                if item.is_python:
                    sources[path] = item.text()
            except UnpackingError as error:
                self.left_out.append(error.reason.about(item.path))
        return sources

    def _gather(self, submission: Submission) -> list[Item]:
        """Return the files under their final names, or raise UnpackingError at a limit."""
        items = self._usable(submission.items)
        if submission.renumbered:
            items = self._newest(_without_marks(items, always=True))
        items = _without_marks(self._expand_zips(items), always=False)
        return self._newest([_as_python(item) for item in items])

    def _usable(self, items: Iterable[Item]) -> list[Item]:
        """Return the files that a bot may need, and count them against the limits."""
        usable = []
        for item in items:
            reason = item.flaw or _REASONS.get(PurePosixPath(item.name).suffix.lower())
            if not reason and item.size > STUDENTS_BYTES:
                reason = FaultKind.LARGE.fault(limit=STUDENTS_BYTES // MB)
            if not reason:
                usable.append(item)
            elif item.name:
                self.left_out.append(reason.about(item.path))
                self._files += 1
        size = sum(item.size for item in usable)
        self._files, self._bytes = self._files + len(usable), self._bytes + size
        self._opened += sum(item.is_zip for item in usable)
        if self._files > STUDENTS_FILES or self._bytes > STUDENTS_BYTES or self._opened > MOST_ZIPS:
            raise UnpackingError(_PAST_LIMITS)
        self._unpacker.count(len(usable), size)
        return usable

    def _expand_zips(self, items: Sequence[Item]) -> list[Item]:
        """Put each zip's files in its place. They come first, so that a loose file wins."""
        found: list[Item] = []
        for item in (item for item in items if item.is_zip):
            try:
                members = _without_outer_folders(self._open_zips.enter_context(inside(item)))
            except UnpackingError as error:
                self.left_out.append(error.reason.about(item.path))
            else:
                moved = (member.at(*item.parts[:-1], *member.parts) for member in members)
                found += self._expand_zips(self._usable(moved))
        return found + [item for item in items if not item.is_zip]

    def _newest(self, items: Iterable[Item]) -> list[Item]:
        """Keep the last file of each name, whatever its letter case, as Windows must."""
        kept: dict[str, Item] = {}
        for item in items:
            if older := kept.pop(item.path.casefold(), None):
                self.left_out.append(FaultKind.REPLACED.fault().about(older.path))
            kept[item.path.casefold()] = item
        return list(kept.values())


def _without_outer_folders(items: list[Item]) -> list[Item]:
    """Take off the folders that hold everything."""
    while len({i.parts[0] for i in items}) == 1 and all(len(i.parts) > 1 for i in items):
        items = [item.at(*item.parts[1:]) for item in items]
    return items


def _as_python(item: Item) -> Item:
    """Return a Python file with the ending that an import looks for."""
    return item.at(*item.parts[:-1], re.sub(r"(?i)\.py(\.txt|\.py)?$", ".py", item.name))


def _without_marks(items: Sequence[Item], *, always: bool) -> list[Item]:
    """Turn helper-1.py and book (2).txt back into the names that the code asks for."""
    if not any(_COPY_MARK.search(item.name) for item in items):
        return list(items)
    words = {word for i in items if i.is_python for word in re.findall(r"[\w-]+", i.text())}
    taken = {item.path for item in items}
    result = []
    for item in items:
        bare = item.at(*item.parts[:-1], _COPY_MARK.sub("", item.name))
        stem, bare_stem = item.name.partition(".")[0], bare.name.partition(".")[0]
        # Data such as layer-1.txt may really be called that.
        wanted = bare_stem in words and (stem == bare_stem or stem not in words)
        if always:
            result.append(bare if wanted or item.is_python or item.is_zip else item)
        else:
            result.append(bare if wanted and bare.path not in taken else item)
    return result


class _Signs(NamedTuple):
    """A sort key: the signs that a file is the student's bot, the strongest first."""

    could_be: bool
    """Whether it reads like a bot, and is not named as a test or a helper."""
    is_the_work: bool
    bot_score: int
    nearness: int
    has_a_usual_name: bool
    is_not_imported: bool


def _likeliest_first(sources: dict[str, str]) -> tuple[list[str], bool]:
    """Order Python files by how much each looks like the bot, and say if two could be it."""
    imported, signs = imported_by("\n".join(sources.values())), {}
    for path, source in sources.items():
        stem, bot_score = _module_name(path), _bot_score(source)
        signs[path] = _Signs(
            could_be=bot_score > 0 and not _TEST_OR_HELPER.match(stem),
            is_the_work=not _NOT_THE_WORK.search(path),
            bot_score=bot_score,
            nearness=-path.count("/"),
            has_a_usual_name=stem.lower() in _USUAL_NAMES,
            is_not_imported=stem not in imported,
        )
    # Among equals, the newest comes first.
    paths = sorted(signs, key=signs.__getitem__)[::-1]
    if len(paths) < 2:
        return paths, False
    best, second = signs[paths[0]], signs[paths[1]]
    return paths, best.could_be == second.could_be or not best.is_the_work


def _module_name(path: str) -> str:
    """Return the name by which the student knows an unpacked Python file."""
    return re.sub(rf"(?i)^_(?=({WINDOWS_DEVICES})$)", "", PurePosixPath(path).stem)


def _why_no_bot(items: Sequence[Item], left_out: Sequence[Fault]) -> Fault:
    """Return the fault that says what a student handed in instead of a Python file."""
    for left in left_out:
        if left.file.lower().endswith((".py", ".txt", ".zip", ".ipynb", ".rar", ".7z")):
            return replace(left, leaves_no_bot=True)
    names = [item.path for item in items] + [left.file for left in left_out]
    if len(names) > 3:
        return FaultKind.NO_PYTHON.fault(count=len(names))
    if names:
        return FaultKind.HOLDS_ONLY.fault(files=", ".join(names))
    return FaultKind.NO_FILES.fault()
