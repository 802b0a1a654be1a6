"""One student's files: which of them are unpacked, under what names, and which is the bot."""

import re
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from gridgames.bots.files.naming import WINDOWS_DEVICES, imported_by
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
from gridgames.model.text import listed

MOST_ZIPS = 20
_NOT_FOR_A_BOT = {
    "is a notebook, which must be exported as a .py file": "ipynb",
    "is a kind of archive that cannot be opened here, and needs to be a zip": "rar 7z tar tgz",
    "is a document, not part of a program": "pdf doc docx odt rtf pages ppt pptx html htm",
    "is a picture or a video, not part of a program": "png jpg jpeg gif heic mp4 mov",
}
_REASONS = {f".{end}": why for why, ends in _NOT_FOR_A_BOT.items() for end in ends.split()}
_COPY_MARK = re.compile(r"(?:-\d{1,3}| ?\(\d{1,3}\))+(?=(?:\.\w+)+$)")
_CHOOSES = re.compile(r"(?m)^(?:def +choose\b|choose *=|from .{1,80} import .{0,80}\bchoose\b)")
_IS_AN_AGENT = re.compile(r"(?m)^def +(?:\w{0,40}agent\w{0,40} *\(|\w+ *\( *obs|initial_state\b)")
_USUAL_NAMES = ("bot", "main", "agent", "submission", "player", "tictactoe")
_TEST_OR_HELPER = re.compile(r"(?i)_|test|.*_tests?$")
_NOT_THE_WORK = re.compile(
    r"(?i)(?<![a-z])(starter|example|sample|template|baseline|random|dice|old|backup)"
)
"""Words in the name of a bot that the course gave out, or that the student has moved on from."""


@dataclass
class Unpacked:
    """What came of a student's files."""

    bots: list[str] = field(default_factory=list)
    """The Python files, the likeliest bot first."""
    in_doubt: bool = False
    left_out: list[tuple[str, str]] = field(default_factory=list)
    """Each file with its reason."""
    renamed: dict[str, str] = field(default_factory=dict)
    """The new path of each file whose own is not allowed on Windows."""
    fault: str = ""


def is_a_bot(item: Item) -> bool:
    """Return whether a file reads like a bot, rather than like a helper."""
    return item.is_python and _promise(item.text()) > 0


def _promise(source: str) -> int:
    """Return 2 for a file with `choose`, 1 for another kind of bot, and otherwise 0."""
    return 2 if _CHOOSES.search(source) else 1 if _IS_AN_AGENT.search(source) else 0


def unpack(submission: Submission, unpacker: Unpacker, folder: str) -> Unpacked:
    """Write a student's files into a folder of their own."""
    result = Unpacked(left_out=[(i.path, "is from an earlier attempt") for i in submission.earlier])
    with ExitStack() as zips:
        try:
            items = _Gatherer(unpacker, zips, result).gather(submission)
        except UnpackingError as error:
            result.fault = str(error)
            result.left_out += [(item.path, "is past the limit") for item in submission.items[:5]]
            return result
        sources = {}
        for item in items:
            try:
                path = unpacker.write(item, folder)
                if path != item.path:
                    result.renamed[item.path] = path
                if item.is_python:
                    sources[path] = item.text()
            except UnpackingError as error:
                result.left_out.append((item.path, str(error)))
    result.bots, result.in_doubt = _likeliest_first(sources)
    if not result.bots:
        result.fault = _why_no_bot(items, result.left_out[len(submission.earlier) :])
    return result


class _Gatherer:
    """Collects the files to unpack, with those in the student's own zips."""

    def __init__(self, unpacker: Unpacker, zips: ExitStack, result: Unpacked) -> None:
        """Keep open zips on `zips`, and note what is left out in `result`."""
        self._unpacker, self._zips, self._result = unpacker, zips, result
        self._files = self._bytes = self._opened = 0

    def gather(self, submission: Submission) -> list[Item]:
        """Return the files under their final names, or raise UnpackingError at a limit."""
        items = self._usable(submission.items)
        if submission.renumbered:
            items = self._newest(_without_marks(items, always=True))
        items = _without_marks(self._opened_up(items), always=False)
        return self._newest([_as_python(item) for item in items])

    def _usable(self, items: Iterable[Item]) -> list[Item]:
        """Return the files that a bot may need, and count them against the limits."""
        usable = []
        for item in items:
            reason = item.flaw or _REASONS.get(PurePosixPath(item.name).suffix.lower())
            if not reason and item.size > STUDENTS_BYTES:
                reason = f"is larger than the limit of {STUDENTS_BYTES // MB} MB"
            if not reason:
                usable.append(item)
            elif item.name:
                self._result.left_out.append((item.path, reason))
                self._files += 1
        size = sum(item.size for item in usable)
        self._files, self._bytes = self._files + len(usable), self._bytes + size
        self._opened += sum(item.is_zip for item in usable)
        if self._files > STUDENTS_FILES or self._bytes > STUDENTS_BYTES or self._opened > MOST_ZIPS:
            self._result.left_out.clear()
            raise UnpackingError(
                f"is past a student's limit of {STUDENTS_FILES:,} files, "
                f"{STUDENTS_BYTES // MB} MB or {MOST_ZIPS} zips"
            )
        self._unpacker.count(len(usable), size)
        return usable

    def _opened_up(self, items: Sequence[Item]) -> list[Item]:
        """Put each zip's files in its place. They come first, so that a loose file prevails."""
        found: list[Item] = []
        for item in (item for item in items if item.is_zip):
            try:
                members = _without_outer_folders(self._zips.enter_context(inside(item)))
            except UnpackingError as error:
                self._result.left_out.append((item.path, str(error)))
            else:
                moved = (member.at(*item.parts[:-1], *member.parts) for member in members)
                found += self._opened_up(self._usable(moved))
        return found + [item for item in items if not item.is_zip]

    def _newest(self, items: Iterable[Item]) -> list[Item]:
        """Keep the last file of each name, whatever its letter case, as Windows must."""
        kept: dict[str, Item] = {}
        for item in items:
            if older := kept.pop(item.path.casefold(), None):
                self._result.left_out.append((older.path, "has another version, which is used"))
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
    """What says that a file is the student's bot. They sort by the strongest sign first."""

    could_be: bool
    """Whether it reads like a bot, and is not named as a test or a helper."""
    is_the_work: bool
    promise: int
    nearness: int
    has_a_usual_name: bool
    stands_alone: bool


def _likeliest_first(sources: dict[str, str]) -> tuple[list[str], bool]:
    """Order Python files by how much each looks like the bot, and say if two could be it."""
    imported, signs = imported_by("\n".join(sources.values())), {}
    for path, source in sources.items():
        stem, promise = _module_name(path), _promise(source)
        signs[path] = _Signs(
            could_be=promise > 0 and not _TEST_OR_HELPER.match(stem),
            is_the_work=not _NOT_THE_WORK.search(path),
            promise=promise,
            nearness=-path.count("/"),
            has_a_usual_name=stem.lower() in _USUAL_NAMES,
            stands_alone=stem not in imported,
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


def _why_no_bot(items: Sequence[Item], left_out: Sequence[tuple[str, str]]) -> str:
    """Say what a student handed in instead of a Python file."""
    for path, reason in left_out:
        if path.lower().endswith((".py", ".txt", ".zip", ".ipynb", ".rar", ".7z")):
            return f"has no bot: {path} {reason}"
    names = [item.path for item in items] + [path for path, _ in left_out]
    if len(names) > 3:
        return f"holds {len(names)} files, and none is Python"
    return f"holds only {listed(names, 'and')}" if names else "holds no files"
