"""A tournament's roster and results as tables, JSON and CSV."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

from gridgames.classroom.spreadsheet import Key, as_csv
from gridgames.classroom.submissions.roster import Entry, Skipped, without_ids
from gridgames.classroom.tournament.results import Results
from gridgames.classroom.tournament.standings import Standing
from gridgames.language import in_english
from gridgames.model.text import plain
from gridgames.view.words import tournaments as words

HEADINGS = ("#", "Name", "Points", "Wins", "Draws", "Losses", "Forfeits", "Rating")
LARGEST_CROSS_TABLE = 60


@in_english()
def record(row: Standing) -> dict[str, object]:
    """Return a row as it stands in JSON."""
    return {
        "rank": row.rank,
        "name": row.entry.name,
        "points": row.score.points,
        "wins": row.score.wins,
        "draws": row.score.draws,
        "losses": row.score.losses,
        "forfeits": row.forfeits,
        "file": _file(row.entry),
        "fault": str(row.fault or ""),
        "rating": row.rating.value if row.rating else None,
        "margin": row.rating.margin if row.rating else None,
    }


def _file(entry: Entry) -> str:
    """Return the path of a bot that was given as a file, or its name among a student's files."""
    if entry.unpacked:
        return without_ids(entry.file)
    return str(Path(entry.folder, entry.file)) if entry.file else ""


def for_gradebook(rows: Sequence[Standing], reports: dict[int, str]) -> bytes:
    """Return the standings as CSV, with the course site's ids and each report's file."""
    records = [
        record(row) | {"id": Key(row.entry.id), "report": reports.get(row.index, "")}
        for row in rows
    ]
    return as_csv([records[0], *(found.values() for found in records)])


def cells(row: Standing) -> list[str]:
    """Return a row's text under each of the HEADINGS."""
    score = row.score
    counts = map(str, (score.wins, score.draws, score.losses, row.forfeits))
    rank, points = str(row.rank), words.points(score.points)
    return [rank, row.entry.name, points, *counts, words.rating(row.rating)]


def cross_table(results: Results, rows: Sequence[Standing]) -> list[list[str]]:
    """Return each player's points against each, or nothing if there are too many to read."""
    rows = [row for row in rows if row.plays]
    if not 0 < len(rows) <= LARGEST_CROSS_TABLE:
        return []
    table = [["", "Points against", *map(str, range(1, len(rows) + 1))]]
    for number, row in enumerate(rows, 1):
        scores = (results.standings.against[row.index].get(other.index) for other in rows)
        points = (words.points(score.points) if score else "-" for score in scores)
        table.append([str(number), row.entry.name, *points])
    return table


def tables(results: Results, rows: Sequence[Standing]) -> str:
    """Return the standings, the cross table, each bot's first fault, and any verdict."""
    faults = "\n".join(
        f"{row.entry.name} {'forfeited' if row.plays else 'did not play'}. {row.fault}"
        for row in rows
        if row.fault
    )
    totals = _aligned([HEADINGS, *map(cells, rows)])
    parts = totals, _aligned(cross_table(results, rows)), faults, words.verdict(results)
    return "\n\n".join(filter(None, parts))


def roster(entries: Sequence[Entry], skipped: Sequence[Skipped]) -> str:
    """List the students of a download with their bots, and the files that are left out."""
    students = [entry for entry in entries if entry.unpacked]
    width = max((_width(entry.name) for entry in students), default=0)
    lines = ["Entries:"] * bool(students)
    for entry in students:
        found = entry.fault or without_ids(entry.file) + (f" ({entry.note})" if entry.note else "")
        lines.append(f"  {entry.name}{' ' * (width - _width(entry.name))}  {found}")
    lines += ["Left out:"] * bool(skipped)
    lines += [f"  {left.file} {left.reason}" for left in skipped]
    return "".join(f"{plain(line)}\n" for line in lines)


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    """Return a table with its second column, the names, on the left and numbers on the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(index: int, cell: str) -> str:
        """Return a cell at its column's width."""
        gap = " " * (widths[index] - _width(cell))
        return cell + gap if index == 1 else gap + cell

    return "\n".join("  ".join(padded(*cell) for cell in enumerate(row)) for row in rows)


def _width(text: str) -> int:
    """Return the columns that text takes in a terminal."""
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide - sum(unicodedata.combining(c) > 0 for c in text)
