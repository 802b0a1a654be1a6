"""Writing all that is handed on: the CSV, the page for the class and each student's report."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from gridgames.classroom.results import CLASS_PAGE, REPORTS, STANDINGS, Results, file_stem
from gridgames.classroom.standings import Standing
from gridgames.classroom.submissions.archives import fit_for_windows
from gridgames.storage.files import StorageError, write_atomically
from gridgames.view.pages.overview import class_page
from gridgames.view.pages.student import student_page
from gridgames.view.standings import for_gradebook


def save_reports(results: Results, rows: Sequence[Standing], folder: Path) -> None:
    """Write them into a folder, or raise InputError."""
    try:
        (folder / REPORTS).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"Could not make the folder {folder}. {error.strerror}.") from error
    files = _report_files(results)
    write_atomically(folder / STANDINGS, for_gradebook(rows, files))
    write_atomically(folder / CLASS_PAGE, class_page(results, rows, files))
    for row in rows:
        if row.index in files:
            write_atomically(folder / files[row.index], student_page(results, row))


def _report_files(results: Results) -> dict[int, str]:
    """Give each bot's report a file of its own, even where two names differ only in their marks."""
    files, taken = {}, set()
    for index, entry in enumerate(results.plan.entries):
        if not entry.level:
            stem = fit_for_windows(file_stem(entry.name))
            stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
            stem = next(stem for stem in stems if stem.casefold() not in taken)
            taken.add(stem.casefold())
            files[index] = f"{REPORTS}/{stem}.html"
    return files
