"""What the Class tab is in the middle of. It outlives the screen, so games go on behind others."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, TypeVar

from gridgames.classroom.submissions.reading import read_roster
from gridgames.classroom.submissions.roster import Roster, without_ids
from gridgames.classroom.tournament.journal import GameRecord
from gridgames.classroom.tournament.results import Results
from gridgames.classroom.tournament.saved_results import SavedResults, copy_out, shelved
from gridgames.controller.classroom.background import BackgroundTournament
from gridgames.controller.classroom.form import TournamentForm
from gridgames.controller.playing.playing import Playing
from gridgames.controller.session import Session
from gridgames.language import N_, _
from gridgames.model import InputError
from gridgames.model.setup import Level
from gridgames.storage.files import StorageError, unique_name
from gridgames.storage.ownership import folder_in, paths_for
from gridgames.storage.results_folder import CLASS_RESULTS, JOURNAL, STANDINGS
from gridgames.storage.scratch import ScratchFolder

Done = TypeVar("Done")
TRUST_AGAIN = N_("This tournament runs its bots without the guard, with all your rights. Go on?")


class ClassTab:
    """Holds a `form` before a tournament, or the `tournament` itself. Slow work is on threads."""

    def __init__(self, session: Session, playing: Playing) -> None:
        """Start with neither."""
        self._session, self._playing, self._home = session, playing, session.user_data.folder
        self.form: TournamentForm | None = None
        self.tournament: BackgroundTournament | None = None
        self.doing = ""
        """What the user is waiting for, other than games."""
        self._news = ""
        self.selected: int | None = None
        self.shows_games = False
        self._unpacked = ExitStack()
        """Deletes the files of the download that is on the form."""
        self._spare: ScratchFolder | None = None
        self._threads = ThreadPoolExecutor(2)
        self._jobs: dict[Future[Any], Callable[[Any], object]] = {}
        self._games_job: Future[None] | None = None

    @property
    def busy(self) -> bool:
        """Whether `poll` needs calling."""
        return bool(self._jobs)

    @property
    def playing(self) -> bool:
        """Whether games are being played."""
        return self._games_job in self._jobs

    def earlier(self) -> list[SavedResults]:
        """Return the tournaments that are kept in the user's folder, or only for this run."""
        shelves = [self._spare.path] if self._spare else []
        shelves += paths_for(self._home, CLASS_RESULTS) if self._home else []
        return [kept for shelf in shelves for kept in shelved(shelf)]

    def poll(self) -> None:
        """Take in the work that is done, or raise what went wrong with it."""
        if self.tournament and not (self.tournament.results.folder / JOURNAL).exists():
            self.put_away()  # Another run has forgotten everything.
        for job in [job for job in self._jobs if job.done()]:
            then = self._jobs.pop(job)
            if job is not self._games_job:
                self.doing = ""
            then(job.result())

    def _start(self, doing: str, work: Callable[[], Done], then: Callable[[Done], object]) -> None:
        """Have some work done on a thread, and `then` called with its result by `poll`."""
        if self.doing:
            raise InputError(f"Wait a moment. {self.doing}")
        self.doing = doing
        self._jobs[self._threads.submit(work)] = then

    def read(self, paths: Sequence[Path], *, comparing: bool = False) -> None:
        """Make the roster of a download, or of two bots."""
        rules = self._session.config.rules()
        names = [without_ids(path.name) for path in paths]
        title = " against ".join(names) if len(names) <= 2 else f"{len(names)} files"

        def work() -> Roster:
            """Return the roster."""
            self._unpacked.close()
            scratch = self._unpacked.enter_context(closing(ScratchFolder()))
            given = [str(path.absolute()) for path in paths]
            roster = read_roster(given, scratch.path, comparing=comparing)
            roster.hide_ids()
            if comparing and len(roster.entries) == 2 and paths[0].stem == paths[1].stem:
                roster.rename({0: "The new bot", 1: "The old bot"})
            return roster

        def then(roster: Roster) -> None:
            """Go on to the form."""
            levels = set() if comparing else {Level.EASY, Level.MEDIUM}
            self.form, self.selected = TournamentForm(title, roster, rules, comparing, levels), None

        self._start("Reading the files...", work, then)

    def begin(self) -> None:
        """Start the tournament on the form, or raise InputError."""
        assert self.form
        if home := self._home:  # A bot may be saved in the user's folder, beside earlier results.
            self.form.roster.private.update(paths_for(home.resolve(), CLASS_RESULTS))
        plan = self.form.plan()
        name, unpacked = unique_name(), self.form.roster.home

        def work() -> BackgroundTournament:
            """Set up the tournament's folder. A home that cannot be written must not stop it."""
            try:
                if home:
                    folder = folder_in(home, CLASS_RESULTS) / name
                    return BackgroundTournament(Results.create(folder, plan, unpacked))
            except StorageError as error:
                self._news = (
                    f"{error} These results last only until you quit, unless you save them."
                )
            self._spare = self._spare or ScratchFolder()
            return BackgroundTournament(Results.create(self._spare.path / name, plan, unpacked))

        def then(tournament: BackgroundTournament) -> None:
            """Show it, and play."""
            self._show(tournament)
            self._start_games()

        self._start("Starting...", work, then)

    def open(self, folder: Path) -> None:
        """Show earlier results. No bot is run."""
        self._start(
            "Opening the results...", lambda: BackgroundTournament(Results(folder)), self._show
        )

    def _show(self, tournament: BackgroundTournament) -> None:
        """Put a tournament in place of the form."""
        self.form, self.tournament, self.selected = None, tournament, None
        self._unpacked.close()

    def go_on(self) -> None:
        """Play the games that are left.

        Ask before honouring `trust`, since anybody may have written the results.
        """
        assert self.tournament
        trust = self.tournament.results.plan.terms.trust
        if not trust or self._session.front_end.confirm(_(TRUST_AGAIN)):
            self._start_games()

    def _start_games(self) -> None:
        """Start playing on a thread, unless that is under way."""
        if (tournament := self.tournament) and not self.playing:
            tournament.prepare()
            self._games_job = self._threads.submit(self._play, tournament)
            self._jobs[self._games_job] = lambda _: None

    def _play(self, tournament: BackgroundTournament) -> None:
        """Play, and then bring up to date any reports that the folder already has."""
        try:
            tournament.run()
        finally:
            if (tournament.results.folder / STANDINGS).exists():
                self._session.front_end.window.save_reports(tournament.results, tournament.rows)

    def select(self, entry: int, *, shows_games: bool) -> None:
        """Choose whose report or games to show."""
        self.selected, self.shows_games = entry, shows_games

    def replay(self, game: GameRecord, cursor: int | None) -> None:
        """Put one of the tournament's games on the board, after `cursor` moves if that is given."""
        assert self.tournament
        self._playing.load(self.tournament.results.match(game))
        if cursor is not None:
            self._session.match.look_at(cursor)

    def take_news(self) -> str:
        """Return the message that the user has not yet been shown, if there is one."""
        news, self._news = self._news, ""
        return news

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
            self._session.front_end.window.save_reports(copy, copy.standings.ranked())
            return copy.folder

        def then(folder: Path) -> None:
            """Say where they are."""
            self._news = f"Saved the reports, the class's page and {STANDINGS} in {folder}."

        self._start("Saving the reports...", work, then)

    def put_away(self) -> None:
        """Return to the first page."""
        self.stop()
        self.form = self.tournament = None
        if not self.doing:
            self._unpacked.close()

    def forget(self) -> None:
        """End all the work in hand, and delete the students' files and this run's own results."""
        self.stop()
        wait(self._jobs)
        self._jobs.clear()
        self.doing = self._news = ""
        self.put_away()
        if self._spare:
            self._spare.close()
        self._spare = None

    def close(self) -> None:
        """End the games, and delete what was only for this run."""
        self.forget()
        self._threads.shutdown()
