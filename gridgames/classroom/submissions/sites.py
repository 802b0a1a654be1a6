"""Sorting a download's files by student, from the names that the course sites give them."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from gridgames.classroom.submissions.archives import Item
from gridgames.classroom.submissions.roster import ID_NUMBER

# lastfirst_LATE_USER_FILE_bot.py. Typed text and links have no number of their own.
# A name with no Latin letters may be left out.
_CANVAS = re.compile(
    r"(?:(?:LATE_)?anon_(?P<anon>[^\W_]+)|(?:(?P<name>.*?)_)??(?:LATE_|late_)?(?P<id>\d+))"
    r"_(?:(?P<number>\d+)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)
# Full Name_ID_assignsubmission_file, as a folder or in front of the file's name.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
# Assignment_user_attempt_TIME_bot.py, with "attempt" in the site's language.
_BLACKBOARD = re.compile(
    r"(?P<head>.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_RECEIPT = re.compile(r"[^:\n]*:\s*(?P<name>.*?) ?\((?P<id>[^()\n]+)\)")
GRADESCOPE_LIST = "submission_metadata.yml"
GRADESCOPE_FOLDER = "submission_"
_LONGEST_FILE_NAME = 255


@dataclass
class Submission:
    """One student's files, under the names that the student gave them, the newest last."""

    name: str
    id: str = ""
    items: list[Item] = field(default_factory=list)
    earlier: list[Item] = field(default_factory=list)
    """The files of attempts before the latest."""
    renumbered: bool = False
    """Whether the site adds -1, -2 and so on to a file that is handed in again."""
    late: bool = False

    @property
    def gradebook_id(self) -> str:
        """The course site's id for the student, or else any number in their folder's name."""
        number = ID_NUMBER.search(self.name)
        return self.id or (number[0] if number else "")


def by_student(items: Sequence[Item]) -> tuple[list[Submission], list[Item]]:
    """Return what a course site says is each student's, and the files that are left over."""
    found: list[Submission] = []
    rest = list(items)
    for site in (_moodle, _blackboard, _gradescope, _canvas):
        submissions, rest = site(rest)
        found += submissions
    return found, rest


def _matching(
    pattern: re.Pattern[str], items: Iterable[Item]
) -> tuple[list[tuple[re.Match[str], Item]], list[Item]]:
    """Split files by whether their outermost name has a site's form."""
    matched, rest = [], []
    for item in items:
        if len(item.parts[0]) <= _LONGEST_FILE_NAME and (found := pattern.fullmatch(item.parts[0])):
            matched.append((found, item))
        else:
            rest.append(item)
    return matched, rest


def _moodle(items: list[Item]) -> tuple[list[Submission], list[Item]]:
    """Sort Moodle's files."""
    matched, rest = _matching(_MOODLE, items)
    students: dict[tuple[str, str], Submission] = {}
    for found, item in matched:
        who = found["name"], found["id"] or ""
        parts = (*filter(None, [found["file"]]), *item.parts[1:]) or ("unnamed",)
        students.setdefault(who, Submission(*who)).items.append(item.at(*parts))
    return list(students.values()), rest


def _canvas(items: list[Item]) -> tuple[list[Submission], list[Item]]:
    """Sort Canvas's files, unless they are only bots with names such as search_2_8_fast.py."""
    matched, rest = _matching(_CANVAS, items)
    named = [(found, item) for found, item in matched if found["name"] or found["anon"]]
    # Only code counts, since a bot's data may well be called weights_100_5000_final.npy.
    code = [found for found, item in named if item.is_python or item.is_zip]
    long_numbers = any(len(f["id"] or f["anon"]) >= 3 and len(f["number"] or "") >= 4 for f in code)
    several_students = len({f["name"] or f["anon"] for f, _ in named}) > 1
    if not (long_numbers or (several_students and not any(item.is_python for item in rest))):
        return [], items
    students: dict[str, Submission] = {}
    for found, item in sorted(matched, key=lambda pair: int(pair[0]["number"] or 0)):
        user = found["id"] or found["anon"]
        student = students.setdefault(user, Submission(found["name"] or "", user, renumbered=True))
        student.items.append(item.at(found["file"] or found["typed"], *item.parts[1:]))
        student.late = "LATE_" in found[0][: found.start("id" if found["id"] else "anon")]
    return list(students.values()), rest


def _blackboard(items: list[Item]) -> tuple[list[Submission], list[Item]]:
    """Sort Blackboard's files. Only the receipt of an attempt has the student's name."""
    matched, rest = _matching(_BLACKBOARD, items)
    latest = dict(sorted((found["head"], found["time"]) for found, _ in matched))
    # Both the assignment and the user may have underscores, but all share the assignment.
    assignment = os.path.commonprefix(list(latest)).rfind("_") + 1  # noqa: RUF071
    students = {head: Submission(head[assignment:], head[assignment:]) for head in latest}
    for found, item in matched:
        student = students[found["head"]]
        if found["file"]:
            files = student.items if found["time"] == latest[found["head"]] else student.earlier
            files.append(item.at(found["file"], *item.parts[1:]))
        elif receipt := _RECEIPT.match(item.text(300)):
            student.name, student.id = receipt["name"], receipt["id"]
    return list(students.values()), rest


def _gradescope(items: list[Item]) -> tuple[list[Submission], list[Item]]:
    """Sort Gradescope's folders, whose students are named in a list beside them."""
    listing = next((item for item in items if item.path == GRADESCOPE_LIST), None)
    folders = (item.parts[0] for item in items if len(item.parts) > 1)
    if not listing or not any(folder.startswith(GRADESCOPE_FOLDER) for folder in folders):
        return [], items
    from gridgames.classroom.submissions.gradescope import read_submitters  # Late: PyYAML is slow.

    students = {}
    for folder, people in read_submitters(listing).items():
        names = " and ".join(name for name, _ in people if name)  # data: it is the entry's name
        students[folder] = Submission(names, " ".join(sid for _, sid in people if sid))
    rest = []
    for item in items:
        if len(item.parts) > 1 and item.parts[0] in students:
            students[item.parts[0]].items.append(item.at(*item.parts[1:]))
        elif item is not listing:
            rest.append(item)
    return list(students.values()), rest
