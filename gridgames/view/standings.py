"""A tournament's results as tables, JSON and CSV."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence

from gridgames.classroom.tournament import Standings

COLUMNS = ("rank", "name", "points", "wins", "draws", "losses", "forfeits", "file", "fault")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_CHANGED_BY_SPREADSHEETS = re.compile(rf"[\W\d].*|true|false|({_MONTHS})[a-z]*[ -]?\d+", re.I)


def records(standings: Standings) -> list[dict[str, object]]:
    """Return one record for each player, the best first."""
    return [
        {"rank": rank} | {column: getattr(row, column) for column in COLUMNS[1:]}
        for rank, row in standings.ranked()
    ]


def tables(standings: Standings) -> str:
    """Return the standings, the cross table, and each bot's first forfeit."""
    ranked = standings.ranked()
    rows = [row for _, row in ranked]
    totals = [["#", "Name", "Points", "Wins", "Draws", "Losses", "Forfeits"]] + [
        [str(rank), r.name, f"{r.points:g}", *map(str, (r.wins, r.draws, r.losses, r.forfeits))]
        for rank, r in ranked
    ]
    cross = [["", "Points against", *map(str, range(1, len(rows) + 1))]]
    for number, row in enumerate(rows, 1):
        points = (standings.points_against(row.name, other.name) for other in rows)
        cross.append([str(number), row.name, *("-" if p is None else f"{p:g}" for p in points)])
    faults = "\n".join(f"{row.name} forfeited: it {row.fault}." for row in rows if row.fault)
    return "\n\n".join(filter(None, [_aligned(totals), _aligned(cross), faults]))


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


def as_csv(standings: Standings) -> bytes:
    """Return the standings for a spreadsheet, with the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    writer.writerows(map(_as_text, record.values()) for record in records(standings))
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _as_text(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would take for a formula, number or date."""
    risky = (
        isinstance(value, str) and value[:1] != "/" and _CHANGED_BY_SPREADSHEETS.fullmatch(value)
    )
    return f"'{value}" if risky else value
