"""From the names that an instructor gives to a roster: levels, files, folders and zips."""

import glob
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from gridgames.bots.files.own_files import code_in
from gridgames.classroom.submissions.archives import (
    MOST_FILES,
    Item,
    TooMuchError,
    Unpacker,
    UnpackingError,
    fit_for_windows,
    inside,
    is_clutter,
    on_disk,
    refuse_too_much_code,
    tidy,
)
from gridgames.classroom.submissions.layouts import (
    by_folder,
    helpers_among,
    is_a_class,
    is_a_section,
    is_plain,
    loose_bots,
    stem_of,
    with_bots,
)
from gridgames.classroom.submissions.namesakes import classes_around, owners
from gridgames.classroom.submissions.roster import (
    ID_NUMBER,
    MOST_ENTRIES,
    Entry,
    Roster,
    Skipped,
    students_name,
    without_ids,
)
from gridgames.classroom.submissions.sharing import Shares, share_out
from gridgames.classroom.submissions.sites import Submission, by_student
from gridgames.classroom.submissions.student import is_a_bot, unpack
from gridgames.model import InputError
from gridgames.model.setup import Bot, Level, Seat
from gridgames.model.text import listed, normalize
from gridgames.storage.results_folder import JOURNAL, OWN_NAMES, STANDINGS, UNPACKED

_NOT_A_BOT = "is not a Python file"
_HELPER = "starts with _, so it is a helper and not an entry"
_DISPUTED = "is named by several entries, so none gets it. To share it, start its name with _"


def read_roster(
    names: Iterable[str], home: Path, results: Path | None = None, *, comparing: bool = False
) -> Roster:
    """Return the roster, with downloads unpacked below `home`, or raise InputError.

    The folder for `results` may be among the students' own, and is not taken for one.
    When `comparing`, the bots are two versions of one person's work.
    """
    sources = [source for name in names for source in _sources(name)]
    paths = [source for source in sources if isinstance(source, Path)]
    # A wildcard names a download's files one by one, and a student may have several.
    from_a_site = _from_a_site(paths)
    others = [path for path in paths if path not in from_a_site]
    classes = classes_around([path.resolve() for path in others if path.is_dir()])
    several_zips = sum(path.suffix.lower() == ".zip" for path in paths) > 1
    reader = _Reader(home, results, several_zips, comparing)
    reader.download([item for path in sorted(from_a_site) for item in _listing(path)], "")
    reader.roster.private |= {path.resolve() for path in from_a_site}
    for source in sources:
        if isinstance(source, Level):
            reader.entries.append(Entry(str(source), source))
        elif source in from_a_site:
            continue
        elif source.resolve().parent in classes:
            reader.among_students(source.resolve())
        else:
            reader.path(source)
    reader.share_folders()
    reader.name_by_folders()
    reader.withhold_results()
    reader.roster.add(reader.entries)
    return reader.roster


def _sources(name: str) -> Iterator[Level | Path]:
    """Yield what a name stands for. Wildcards are ours to expand, since cmd.exe does not."""
    if normalize(name) in list(Level):
        yield Level(normalize(name))
    elif os.path.isdir(name) or os.path.isfile(name):  # noqa: PTH112, PTH113
        yield Path(name)
    elif matches := sorted(glob.glob(name.replace("[", "[[]"))):  # noqa: PTH207
        yield from map(Path, matches)
    else:
        raise InputError(f'"{name}" is no file, folder or level ({listed(list(Level))}).')


def _from_a_site(paths: Sequence[Path]) -> set[Path]:
    """Return the paths whose names a course site has given them."""
    _, rest = by_student([Item((path.name,), 0, BytesIO) for path in paths])
    other_names = {item.name for item in rest}
    return {path for path in paths if path.name not in other_names}


def _listing(path: Path) -> list[Item]:
    """Return the files at a path, or raise TooMuchError."""
    items = list(islice(on_disk(path, tidy(path.name)), MOST_FILES + 1))
    if len(items) > MOST_FILES:
        raise TooMuchError(f"{path.name} holds more than the limit of {MOST_FILES:,} files.")
    return items


def _id_of(student: Submission) -> str:
    """Return the course site's id for a student, or else any number in their folder's name."""
    number = ID_NUMBER.search(student.name)
    return student.id or (number[0] if number else "")


class _Reader:
    """Works out the layout of each thing that is named, and collects its entries."""

    def __init__(
        self, home: Path, results: Path | None, several_zips: bool, comparing: bool
    ) -> None:
        """Start with nobody. Where `several_zips` are named, each may be a student's own."""
        self._several_zips, self._comparing = several_zips, comparing
        self.roster = Roster(home)
        self.entries: list[Entry] = []
        self._unpacker = Unpacker(home)
        self._results = (
            {results.resolve() / name for name in ("", *OWN_NAMES)} if results else set()
        )
        self._earlier_results: set[Path] = set()

    def path(self, path: Path) -> None:
        """Enter whatever is in a file or a folder, or raise InputError."""
        before = len(self.entries)
        if path.is_dir():
            self._folder(path)
        elif path.suffix.lower() == ".zip":
            self._zip(path)
        else:
            self._file(path)
        if len(self.entries) == before:
            kind = "folder" if path.is_dir() else "zip"
            raise InputError(f"The {kind} {path} holds no Python files.")

    def among_students(self, path: Path) -> None:
        """Enter something from a folder that is known to have a folder for each student."""
        if path in self._results:
            return
        if not path.name.startswith("_"):  # A loose bot beside it may import it.
            self.roster.private.add(path)
        items = _listing(path)
        if loose_bots(items):
            self._file(path)
        else:
            self._students([], items, [i for i in items if len(i.parts) == 1 and i.is_zip])

    def _zip(self, path: Path) -> None:
        """Enter a download, or one student's zip among others."""
        self.roster.private.add(path.resolve())
        item = next(on_disk(path.resolve(), tidy(path.name)))
        try:
            with inside(item) as items:
                if not self._several_zips or is_a_class(items):
                    self.download(items, path.stem)
                    return
        except UnpackingError as error:
            if not self._several_zips:
                raise InputError(f"{without_ids(path.name)} {error}.") from error
        self._student(Submission(path.stem, items=[item]))

    def share_folders(self) -> None:
        """Settle what each bot that runs where it is gets, if other entries are in its folder."""
        folders: dict[Path, list[int]] = {}
        for index, entry in enumerate(self.entries):
            if entry.file and not entry.unpacked:
                folders.setdefault(Path(entry.folder), []).append(index)
        taken: dict[Path, set[str]] = {}
        for path in self.roster.private:
            for place in (path, *path.parents[:-1]):
                taken.setdefault(place.parent, set()).add(place.name)
        for folder, indexes in folders.items():
            if len(taken[folder]) > 1:
                self._share_folder(folder, indexes, taken[folder])

    def _share_folder(self, folder: Path, indexes: list[int], taken: set[str]) -> None:
        """Share out one folder among its entries. The names that are `taken` are all private."""
        files = {self.entries[index].file for index in indexes}
        items = [item for file in files for item in on_disk(folder / file, file)]
        helpers = {helper.name for helper in helpers_among(items)}
        helpers |= {file for file in files if file.startswith("_")}  # A wildcard names these too.
        self.roster.private -= {folder / helper for helper in helpers}
        names = []
        with suppress(OSError):  # Its bots are then found not to load.
            names = [path.name for path in folder.iterdir() if not is_clutter(path.name)]
        shares = self._share(files - helpers, taken - files, names, lambda n: code_in(folder / n))
        for index in indexes:
            file = self.entries[index].file
            share = tuple(sorted(shares.of.get(file, [file])))
            self.entries[index] = replace(self.entries[index], share=share)
            self._deny(index, shares.denied.get(file, ()))

    def _deny(self, index: int, names: tuple[str, ...]) -> None:
        """Record the files that an entry names and does not get, and say so in the roster."""
        entry = self.entries[index]
        notes = [entry.note, *(without_ids(f"does not get {name}") for name in names[:3])]
        self.entries[index] = replace(entry, denied=names, note=", ".join(filter(None, notes)))

    def _share(
        self,
        bots: set[str],
        rivals: set[str],
        names: list[str],
        code_of: Callable[[str], Iterable[str]],
    ) -> Shares:
        """Share out some files, and correct the list of those that are left out."""
        shares = share_out(bots, rivals, names, code_of, one_author=self._comparing)
        given = {name for share in shares.of.values() for name in share if name[0] != "_"}
        settled = set(map(without_ids, given | shares.disputed))
        self.roster.skipped = [left for left in self.roster.skipped if left.file not in settled]
        for name in sorted(shares.disputed):
            self._skip(name, _DISPUTED)
        return shares

    def withhold_results(self) -> None:
        """Keep this tournament's results, and earlier ones, from every bot."""
        self.roster.private |= self._earlier_results | self._results

    def name_by_folders(self) -> None:
        """Give bots that run where they are their folders' names, if theirs would be no use."""
        files = {n: entry.path(self.roster.home) for n, entry in enumerate(self.entries)}
        students = owners(file for file in files.values() if file in self.roster.private)
        for n, file in files.items():
            if student := students.get(file):
                name = students_name(student.name)
                self.entries[n] = replace(self.entries[n], name=name, id=_id_of(student))

    def _file(self, path: Path) -> None:
        """Enter a file that runs where it is, under its own name."""
        path = path.resolve()
        name = Seat("X").taken_by(Bot(Path(f"{stem_of(path.name)}.py"))).name
        self.entries.append(Entry(name, folder=str(path.parent), file=path.name))
        self.roster.private.add(path)

    def _folder(self, folder: Path) -> None:
        """Enter a folder of bots where they are, or else treat it as a download."""
        try:
            found = [child for child in sorted(folder.iterdir()) if not is_clutter(child.name)]
        except OSError as error:
            raise InputError(f"Could not read the folder {folder}. {error.strerror}.") from error
        children = []
        for child in found:
            if any(os.path.exists(child / name) for name in (JOURNAL, STANDINGS)):  # noqa: PTH110
                self._earlier_results.add(child.resolve())
                self._skip(child.name, "holds a tournament's results")
            elif child.resolve() not in self._results:
                children.append(child)
        listings = {child: _listing(child) for child in children}
        items = [item for listing in listings.values() for item in listing]
        if not is_plain(items):
            self.roster.private |= {folder.resolve(), *(child.resolve() for child in children)}
            self.download(items, folder.resolve().name)
            return
        for child, listing in listings.items():
            if loose_bots(listing) and child.is_file():
                self._file(child)
            elif self._beside_bots(child.name, listing):
                self.roster.private.add(child.resolve())

    def _beside_bots(self, name: str, items: list[Item]) -> bool:
        """Account for a file or folder among plain bots, and return whether it is not theirs."""
        if folders := by_folder(items):
            private = bool(with_bots(folders))
            reason = "is a folder among loose bots, so it is not an entry"
        elif items[0].is_zip:
            self._student_or_section(Submission(stem_of(name), items=items))
            return True
        else:
            private = name.lower().endswith(".ipynb")
            reason = items[0].flaw or (_HELPER if name.startswith("_") else _NOT_A_BOT)
        self._skip(name, reason)
        return private

    def download(self, items: list[Item], title: str) -> None:
        """Enter a download's files, whichever layout they have."""
        refuse_too_much_code(items)
        submissions, rest = by_student(items)
        folders, loose = by_folder(rest), loose_bots(rest)
        zips = [item for item in rest if len(item.parts) == 1 and item.is_zip]
        if not submissions:
            if not loose and len(folders) + len(zips) == 1:
                self._go_inside(rest, folders, zips)
                return
            if is_plain(rest):
                self._packed_bots(rest, title)
                return
        self._students(submissions, rest, loose + zips)

    def _students(self, from_a_site: list[Submission], rest: list[Item], loose: list[Item]) -> None:
        """Enter a site's students, and one for each folder in the rest and for each loose file."""
        submissions = [
            *from_a_site,
            *(Submission(name, items=files) for name, files in by_folder(rest).items()),
            *(Submission(stem_of(item.name), items=[item]) for item in loose),
        ]
        for submission in sorted(submissions, key=lambda s: (s.name.casefold(), s.id)):
            self._student_or_section(submission)
        self._skip_strays(rest, loose)

    def _go_inside(
        self, items: list[Item], folders: dict[str, list[Item]], zips: list[Item]
    ) -> None:
        """Enter what is in the one folder or zip that holds everything."""
        self._skip_strays(items, zips)
        for name, files in folders.items():
            self.download(files, name)
        for item in zips:
            try:
                self._unpacker.count(1, item.size)
                with inside(item) as files:
                    self.download(files, stem_of(item.name))
            except UnpackingError as error:
                raise InputError(f"{without_ids(item.name)} {error}.") from error

    def _packed_bots(self, items: list[Item], title: str) -> None:
        """Enter loose Python files from a download: one student's project, or a bot each."""
        loose = loose_bots(items)
        if sum(map(is_a_bot, loose)) <= 1:
            self._student(Submission(title, items=items))
            return
        entered, helpers = {item.name for item in loose}, helpers_among(loose)
        things: dict[str, list[Item]] = {}
        for item in items:
            things.setdefault(item.parts[0], []).append(item)
        rivals = {
            n for n, files in things.items() if n not in entered and self._beside_bots(n, files)
        }
        shares = self._share(
            entered - {helper.name for helper in helpers},
            rivals,
            list(things),
            lambda name: (item.text() for item in things[name] if item.is_python),
        )
        for bot in loose:
            names = sorted(shares.of.get(bot.name, set()) - {bot.name})
            files = [item for name in names for item in things[name] if not item.flaw]
            self._student(Submission(stem_of(bot.name), items=[*files, bot]), only=bot)
            self._deny(len(self.entries) - 1, shares.denied.get(bot.name, ()))

    def _student_or_section(self, submission: Submission) -> None:
        """Enter one student, or all those of a download that lies beside others."""
        match submission:
            case Submission(id="", items=[item]) if item.is_zip and not item.zips:
                with suppress(UnpackingError), inside(item) as items:
                    if is_a_section(items):
                        self.download(items, submission.name)
                        return
            case Submission(id="", items=items) if is_a_section(items):
                self.download(items, submission.name)
                return
        self._student(submission)

    def _student(self, submission: Submission, only: Item | None = None) -> None:
        """Unpack a student's files, and give them a row. With `only`, the others are shared."""
        if len(self.entries) >= MOST_ENTRIES:
            raise TooMuchError(f"A tournament has at most {MOST_ENTRIES:,} entries.")
        folder, name = f"{UNPACKED}/{len(self.entries) + 1}", students_name(submission.name)
        found = unpack(submission, self._unpacker, folder)
        if only:
            own = f"{fit_for_windows(stem_of(only.name))}.py"
            found.bots, found.in_doubt = [bot for bot in found.bots if bot == own], False
            found.fault = found.fault or ("" if found.bots else "could not be unpacked")
        for file, reason in found.left_out:
            if not (only and file.startswith("_")):  # What is for all is listed once, elsewhere.
                self._skip(f"{name}/{file}", reason)
        notes = ["late"] * submission.late
        notes += ["more than one file could be the bot"] * found.in_doubt
        notes += [
            without_ids(f"{old} is called {new} here, since Windows forbids that name")
            for old, new in islice(found.renamed.items(), 3)
        ]
        self.entries.append(
            Entry(
                name,
                folder=folder,
                file=found.bots[0] if found.bots else "",
                choices=tuple(found.bots),
                id=_id_of(submission),
                note=", ".join(notes),
                fault=without_ids(found.fault),
            )
        )

    def _skip_strays(self, items: Iterable[Item], used: Iterable[Item]) -> None:
        """List the files that are in no student's folder."""
        names = {item.name for item in used}
        for item in items:
            if len(item.parts) == 1 and item.name not in names:
                self._skip(item.name, item.flaw or "belongs to no student")

    def _skip(self, file: str, reason: str) -> None:
        """List a file as left out."""
        self.roster.skipped.append(Skipped(without_ids(file), reason))
