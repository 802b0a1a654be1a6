"""Reading version 1 of the journal, which Grid Games 1.1.0 wrote with English in it.

A tournament that goes on gets new lines after its old ones, so each line is known by its shape.
"""

import hashlib
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from gridgames.classroom.submissions.remarks import RemarkKind
from gridgames.classroom.submissions.roster import Entry
from gridgames.model.faults import FaultKind


def migrate(line: Any) -> None:
    """Change a line's JSON to the current form. What is damaged is left for msgspec to name."""
    match line:
        case {"version": 1, "plan": {"entries": list(entries), "skipped": list(skipped)} as plan}:
            plan["sources"] = [plan.get("title")]
            for entry in entries:
                match entry:
                    case {"note": str(text)}:
                        entry["notes"] = [to_builtins(RemarkKind.OLD_NOTE.remark(text=text))]
                _make_remark(entry, "fault", RemarkKind.OLD_FAULT)
            for file in skipped:
                _make_remark(file, "reason", RemarkKind.OLD_REASON)
        case {"faults": dict(faults)}:
            for fault in faults.values():
                _migrate_fault(fault)
        case {"sides": list(sides)}:
            for side in sides:
                match side:
                    case {"conduct": {"slip": {"number": number}} as conduct}:
                        conduct["slip"] = number  # The report works out the rest.
                _migrate_fault(isinstance(side, dict) and side.get("fault"))


def _make_remark(parent: Any, key: str, kind: RemarkKind) -> None:
    """Replace the English under a key, if there is any, by a remark that holds it as text."""
    if isinstance(parent, dict) and isinstance(text := parent.get(key), str):
        parent[key] = to_builtins(kind.remark(text=text))


def _migrate_fault(fault: Any) -> None:
    """Turn a bot's fault that has an English `reason` into one that holds it as text."""
    match fault:
        case {"reason": str(text)}:
            fault.update(vars(FaultKind.TEXT.fault(text=text)) | fault)


def fingerprint(entry: Entry, home: Path) -> str:
    """Return the digest of an entry's files as version 1 made it, from fewer of the files."""
    if not entry.file:
        return ""
    folder, found = home / entry.folder, hashlib.sha256()
    try:
        for name in entry.choices or [entry.file, *sorted(p.name for p in folder.glob("_*.py"))]:
            with (folder / name).open("rb") as file:
                found.update(hashlib.file_digest(file, "sha256").digest())
    except OSError:
        return ""
    return found.hexdigest()[:16]
