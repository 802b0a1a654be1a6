"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_CHANGED_BY_SPREADSHEETS = re.compile(rf"[\W\d].*|true|false|({_MONTHS})[a-z]*[ -]?\d+", re.I)


class Key(str):
    """A student's id. It gets no apostrophe, so that it matches the gradebook's own CSV."""


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Return rows for a spreadsheet, with the byte order mark that Excel needs for UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _as_cell(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would take for a formula, number or date."""
    if not isinstance(value, str) or (isinstance(value, Key) and value[:1].isalnum()):
        return value
    return f"'{value}" if value[:1] != "/" and _CHANGED_BY_SPREADSHEETS.fullmatch(value) else value


def from_cell(cell: str) -> str:
    """Return a cell's text, without the apostrophe that protected it."""
    cell = cell.strip()
    return cell[1:] if _as_cell(cell[1:]) == cell else cell
