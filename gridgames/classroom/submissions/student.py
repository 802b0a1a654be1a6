"""One student's files: which of them are unpacked, under what names, and which is the bot."""

import re
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from msgspec.structs import replace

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
from gridgames.classroom.submissions.remarks import Remark, RemarkKind
from gridgames.classroom.submissions.sites import Submission

MOST_ZIPS = 20
_NOT_FOR_A_BOT = {  # data
    RemarkKind.NOTEBOOK: "ipynb",
    RemarkKind.ARCHIVE: "rar 7z tar tgz",
    RemarkKind.DOCUMENT: "pdf doc docx odt rtf pages ppt pptx html htm",
    RemarkKind.PICTURE: "png jpg jpeg gif heic mp4 mov",
}
_REASONS = {f".{end}": why.remark() for why, ends in _NOT_FOR_A_BOT.items() for end in ends.split()}
_PAST_LIMITS = RemarkKind.PAST_LIMITS.remark(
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


@dataclass
class Unpacked:
    """The result of unpacking a student's files."""

    bots: list[str] = field(default_factory=list)
    """The Python files, the likeliest bot first."""
    ambiguous: bool = False
    """Whether more than one file could be the bot."""
    left_out: list[tuple[str, Remark]] = field(default_factory=list)
    """Each file with its reason."""
    renamed: dict[str, str] = field(default_factory=dict)
    """The new path of each file whose own is not allowed on Windows."""
    fault: Remark | None = None


def is_a_bot(item: Item) -> bool:
    """Return whether a file reads like a bot, rather than like a helper."""
    return item.is_python and _bot_score(item.text()) > 0


def _bot_score(source: str) -> int:
    """Return 2 for a file with `choose`, 1 for another kind of bot, and otherwise 0."""
    return 2 if _CHOOSES.search(source) else 1 if _IS_AN_AGENT.search(source) else 0


def unpack(submission: Submission, unpacker: Unpacker, folder: str) -> Unpacked:
    """Write a student's files into a folder of their own."""
    result = Unpacked(left_out=[(i.path, RemarkKind.EARLIER.remark()) for i in submission.earlier])
    with ExitStack() as zips:
        try:
            items = _Gatherer(unpacker, zips, result).gather(submission)
        except UnpackingError as error:
            result.fault = error.reason
            result.left_out += [
                (i.path, RemarkKind.PAST_LIMIT.remark()) for i in submission.items[:5]
            ]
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
                result.left_out.append((item.path, error.reason))
    result.bots, result.ambiguous = _likeliest_first(sources)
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
        items = _without_marks(self._expand_zips(items), always=False)
        return self._newest([_as_python(item) for item in items])

    def _usable(self, items: Iterable[Item]) -> list[Item]:
        """Return the files that a bot may need, and count them against the limits."""
        usable = []
        for item in items:
            reason = item.flaw or _REASONS.get(PurePosixPath(item.name).suffix.lower())
            if not reason and item.size > STUDENTS_BYTES:
                reason = RemarkKind.LARGE.remark(limit=STUDENTS_BYTES // MB)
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
            raise UnpackingError(_PAST_LIMITS)
        self._unpacker.count(len(usable), size)
        return usable

    def _expand_zips(self, items: Sequence[Item]) -> list[Item]:
        """Put each zip's files in its place. They come first, so that a loose file wins."""
        found: list[Item] = []
        for item in (item for item in items if item.is_zip):
            try:
                members = _without_outer_folders(self._zips.enter_context(inside(item)))
            except UnpackingError as error:
                self._result.left_out.append((item.path, error.reason))
            else:
                moved = (member.at(*item.parts[:-1], *member.parts) for member in members)
                found += self._expand_zips(self._usable(moved))
        return found + [item for item in items if not item.is_zip]

    def _newest(self, items: Iterable[Item]) -> list[Item]:
        """Keep the last file of each name, whatever its letter case, as Windows must."""
        kept: dict[str, Item] = {}
        for item in items:
            if older := kept.pop(item.path.casefold(), None):
                self._result.left_out.append((older.path, RemarkKind.REPLACED.remark()))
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


def _why_no_bot(items: Sequence[Item], left_out: Sequence[tuple[str, Remark]]) -> Remark:
    """Return the fault that says what a student handed in instead of a Python file."""
    for path, reason in left_out:
        if path.lower().endswith((".py", ".txt", ".zip", ".ipynb", ".rar", ".7z")):
            return replace(RemarkKind.NO_BOT.remark(), cause=reason.about(path))
    names = [item.path for item in items] + [path for path, _ in left_out]
    if len(names) > 3:
        return RemarkKind.NO_PYTHON.remark(count=len(names))
    if names:
        return RemarkKind.HOLDS_ONLY.remark(files=", ".join(names))
    return RemarkKind.NO_FILES.remark()
