"""What the Class tab is in the middle of. It outlives the screen, so games go on behind others."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, TypeVar

from gridgames.classroom.background import Background
from gridgames.classroom.form import Form
from gridgames.classroom.results import STANDINGS, Results
from gridgames.classroom.roster import Roster, without_ids
from gridgames.classroom.shelf import copy_out
from gridgames.classroom.submissions.reading import read_roster
from gridgames.controller.memory import CLASS_RESULTS
from gridgames.model import InputError, Rules
from gridgames.model.setup import Level
from gridgames.storage.files import StorageError, unique_name
from gridgames.view.pages.saving import save_reports

Done = TypeVar("Done")


class Desk:
    """Holds a `form` before a tournament, or the `tournament` itself. Slow work is on threads."""

    def __init__(self) -> None:
        """Start with neither."""
        self.form: Form | None = None
        self.tournament: Background | None = None
        self.doing = ""
        """What the user is waiting for, other than games."""
        self.news = ""
        self.selected: int | None = None
        self.shows_games = False
        self._scratch = TemporaryDirectory(prefix="gridgames-", ignore_cleanup_errors=True)
        self._threads = ThreadPoolExecutor(2)
        self._jobs: dict[Future[Any], Callable[[Any], object]] = {}
        self._playing: Future[None] | None = None

    @property
    def busy(self) -> bool:
        """Whether `poll` needs calling."""
        return bool(self._jobs)

    @property
    def playing(self) -> bool:
        """Whether games are being played."""
        return self._playing in self._jobs

    def shelf(self, home: Path | None) -> Path:
        """Return where tournaments are kept: only for this run, if nothing is remembered."""
        return (home or Path(self._scratch.name)) / CLASS_RESULTS

    def poll(self) -> None:
        """Take in the work that is done, or raise what went wrong with it."""
        for job in [job for job in self._jobs if job.done()]:
            then = self._jobs.pop(job)
            if job is not self._playing:
                self.doing = ""
            then(job.result())

    def _start(self, doing: str, work: Callable[[], Done], then: Callable[[Done], object]) -> None:
        """Have some work done on a thread, and `then` called with its result by `poll`."""
        if self.doing:
            raise InputError(f"Wait a moment. {self.doing}")
        self.doing = doing
        self._jobs[self._threads.submit(work)] = then

    def read(self, paths: Sequence[Path], rules: Rules, *, comparing: bool) -> None:
        """Make the roster of a download, or of two bots."""
        names = [without_ids(path.name) for path in paths]
        title = " against ".join(names) if len(names) <= 2 else f"{len(names)} files"

        def work() -> Roster:
            """Return the roster."""
            home = Path(mkdtemp(dir=self._scratch.name))
            roster = read_roster([str(path.absolute()) for path in paths], home)
            roster.hide_ids()
            if comparing and len(roster.entries) == 2 and paths[0].stem == paths[1].stem:
                roster.rename({0: "The new bot", 1: "The old bot"})
            return roster

        def then(roster: Roster) -> None:
            """Go on to the form."""
            levels = set() if comparing else {Level.EASY, Level.MEDIUM}
            self.form, self.selected = Form(title, roster, rules, comparing, levels), None

        self._start("Reading the files...", work, then)

    def begin(self, home: Path | None) -> None:
        """Start the tournament on the form, or raise InputError."""
        assert self.form
        plan = self.form.plan()
        name, unpacked = unique_name(), self.form.roster.home

        def work() -> Background:
            """Set up the tournament's folder. A home that cannot be written must not stop it."""
            try:
                return Background(Results.create(self.shelf(home) / name, plan, unpacked))
            except StorageError as error:
                self.news = f"{error} These results last only until you quit, unless you save them."
                return Background(Results.create(self.shelf(None) / name, plan, unpacked))

        def then(tournament: Background) -> None:
            """Show it, and play."""
            self._show(tournament)
            self.go_on()

        self._start("Starting...", work, then)

    def open(self, folder: Path) -> None:
        """Show earlier results. No bot is run."""
        self._start("Opening the results...", lambda: Background(Results(folder)), self._show)

    def _show(self, tournament: Background) -> None:
        """Put a tournament in place of the form."""
        self.form, self.tournament, self.selected = None, tournament, None

    def go_on(self) -> None:
        """Play the games that are left."""
        if (tournament := self.tournament) and not self.playing:
            tournament.prepare()
            self._playing = self._threads.submit(_play, tournament)
            self._jobs[self._playing] = lambda _: None

    def stop(self) -> None:
        """Stop playing. The games that have ended are kept."""
        if self.tournament:
            self.tournament.stop()

    def save(self, parent: Path) -> None:
        """Write the reports into a new folder, with all that is needed to open them again."""
        assert self.tournament
        results = self.tournament.results

        def work() -> Path:
            """Write from the copy, which stands still while games go on."""
            copy = Results(copy_out(results, parent))
            save_reports(copy, copy.standings.ranked(), copy.folder)
            return copy.folder

        def then(folder: Path) -> None:
            """Say where they are."""
            self.news = f"Saved the reports, the class's page and {STANDINGS} in {folder}."

        self._start("Saving the reports...", work, then)

    def put_away(self) -> None:
        """Return to the first page."""
        self.stop()
        self.form = self.tournament = None

    def close(self) -> None:
        """End the games, and remove what was unpacked."""
        self.stop()
        self._threads.shutdown()
        self._scratch.cleanup()


def _play(tournament: Background) -> None:
    """Play, and bring up to date any reports that the folder already has."""
    tournament.run()
    if ((folder := tournament.results.folder) / STANDINGS).exists():
        save_reports(tournament.results, tournament.rows, folder)
