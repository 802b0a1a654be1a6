"""The roster as a spreadsheet, in which an instructor corrects it without the window."""

import csv
import io
from pathlib import Path

from gridgames.classroom.spreadsheet import as_csv, from_cell
from gridgames.classroom.submissions.roster import Roster, without_ids
from gridgames.language import _, in_english
from gridgames.model import InputError
from gridgames.model.text import normalize, quoted
from gridgames.storage.files import StorageError, read_text, write_atomically

NEEDED = ("entry", "name", "bot", "plays")
_ANSWERS = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


def write_roster(roster: Roster, path: Path) -> None:
    """Write a row for each entry, or raise StorageError."""
    rows: list[tuple[str, ...]] = [(*NEEDED, "note", "choices")]
    for e in roster.entries:
        with in_english():
            note = " ".join(map(str, [e.fault] if e.fault else e.notes))
        rows.append(
            (e.name, e.name, e.file, "no" if e.fault else "yes", note, " | ".join(e.choices))
        )
    write_atomically(path, as_csv(rows))


def correct(roster: Roster, path: Path) -> None:
    """Change the roster as the file says, or raise StorageError."""
    places = {normalize(entry.name): index for index, entry in enumerate(roster.entries)}
    names = {}
    line = 0
    try:
        for line, row in _rows(read_text(path)):  # noqa: B007
            if (index := places.pop(normalize(row["entry"]), None)) is None:
                name = quoted(row["entry"])
                raise InputError(_("No entry is called {name}, or it has two rows.", name=name))
            if (playing := _ANSWERS.get(normalize(row["plays"]))) is None:
                answer = quoted(row["plays"])
                raise InputError(_('"plays" must be yes or no, not {answer}.', answer=answer))
            if row["bot"]:
                roster.choose_file(index, row["bot"])
            roster.set_playing(index, playing)
            names[index] = row["name"] or roster.entries[index].name
        line = 0
        roster.rename(names)
        if places:
            name = roster.entries[min(places.values())].name
            raise InputError(
                _('{name} has no row. To leave an entry out, put no under "plays".', name=name)
            )
    except (InputError, csv.Error) as error:
        file = without_ids(path.name)
        failure = _("Could not use {file}.", file=file)
        if line:
            failure = _("Could not use line {line} of {file}.", line=line, file=file)
        raise StorageError(f"{failure} {error}") from error


def _rows(text: str) -> list[tuple[int, dict[str, str]]]:
    """Return the rows below the heading, each with its line, or raise InputError."""
    for separator in ",;\t":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        for cells in reader:
            if set(NEEDED) <= set(heads := list(map(normalize, cells))):
                blank = dict.fromkeys(NEEDED, "")
                return [
                    (reader.line_num, blank | dict(zip(heads, map(from_cell, row), strict=False)))
                    for row in reader
                    if "".join(row).strip()
                ]
    raise InputError(_("It has no heading with the columns {names}.", names=", ".join(NEEDED)))
