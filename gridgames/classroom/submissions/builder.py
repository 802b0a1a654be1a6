"""Adding students, files and the reasons for leaving files out to a roster."""

from itertools import islice
from pathlib import Path

from gridgames.classroom.submissions.archives import Item, Unpacker, fit_for_windows
from gridgames.classroom.submissions.layouts import stem_of
from gridgames.classroom.submissions.roster import (
    Entry,
    Roster,
    check_entry_count,
    students_name,
    without_ids,
)
from gridgames.classroom.submissions.sites import Submission
from gridgames.classroom.submissions.student import StudentFiles
from gridgames.model.faults import Fault, FaultKind
from gridgames.model.setup import Bot, Seat
from gridgames.storage.results_folder import UNPACKED

MOST_NOTES = 3
"""The most files that one kind of note is given for."""


class RosterBuilder:
    """Collects `entries`. They go into the roster at the end, when their names are final."""

    def __init__(self, home: Path, comparing: bool) -> None:
        """Unpack below `home`. When `comparing`, the bots are versions of one person's work."""
        self.roster, self.unpacker, self.comparing = Roster(home), Unpacker(home), comparing
        self.entries: list[Entry] = []

    def add_file(self, path: Path) -> None:
        """Enter a file that runs where it is, under its own name."""
        path = path.resolve()
        name = Seat("X").taken_by(Bot(Path(f"{stem_of(path.name)}.py"))).name
        self.entries.append(Entry(name, folder=str(path.parent), file=path.name))
        self.roster.private.add(path)

    def add_student(self, submission: Submission, only: Item | None = None) -> None:
        """Unpack and enter a student's files. If `only` is given, no other can be the bot."""
        check_entry_count(len(self.entries) + 1)
        folder, name = f"{UNPACKED}/{len(self.entries) + 1}", students_name(submission.name)
        found = StudentFiles(submission, self.unpacker, folder)
        if only:
            own = f"{fit_for_windows(stem_of(only.name))}.py"
            found.bots, found.ambiguous = [bot for bot in found.bots if bot == own], False
            if not found.bots:
                found.fault = found.fault or FaultKind.NOT_UNPACKED.fault()
        for left in found.left_out:
            # A shared helper is listed once, elsewhere.
            if not (only and left.file.startswith("_")):
                self.skip(f"{name}/{left.file}", left)
        notes = [FaultKind.LATE.fault()] * submission.late
        notes += [FaultKind.SEVERAL_BOTS.fault()] * found.ambiguous
        for old, new in islice(found.renamed.items(), MOST_NOTES):
            notes.append(FaultKind.RENAMED.fault(name=new).about(old).with_texts(without_ids))
        self.entries.append(
            Entry(
                name,
                folder=folder,
                file=found.bots[0] if found.bots else "",
                choices=tuple(found.bots),
                id=submission.gradebook_id,
                notes=tuple(notes),
                fault=found.fault and found.fault.with_texts(without_ids),
            )
        )

    def skip(self, file: str, reason: Fault) -> None:
        """List a file as left out."""
        self.roster.skipped.append(reason.about(without_ids(file)))
