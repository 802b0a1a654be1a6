"""The third page: the standings as they fill in, for the instructor or presented to the class."""

from collections.abc import Callable
from pathlib import Path
from tkinter import filedialog

import ttkbootstrap as ttk

from gridgames.classroom.tournament.journal import GameRecord
from gridgames.classroom.tournament.privacy import aliases
from gridgames.classroom.tournament.standings import Standing
from gridgames.controller.classroom.class_tab import ClassTab
from gridgames.controller.commands import COMMANDS
from gridgames.model.text import plain
from gridgames.view.window.classroom import panel
from gridgames.view.window.classroom.page import MARGIN, TabPage
from gridgames.view.window.classroom.table import StandingsTable
from gridgames.view.window.kit.buttons import Button
from gridgames.view.window.kit.surfaces import Frame
from gridgames.view.window.kit.text import Line, Paragraph
from gridgames.view.window.screen import Screen
from gridgames.view.words import tournaments as words


class StandingsPage(TabPage):
    """A presentation has no reports and no faults, and starts without names."""

    def __init__(self, screen: Screen, desk: ClassTab, changed: Callable[[], object]) -> None:
        """Build the page for the desk's tournament."""
        super().__init__(screen, desk, changed)
        assert desk.tournament
        theme, px, presenting = self.theme, self.theme.px, self.host.presenting
        self.tournament, self.results = desk.tournament, desk.tournament.results
        self._shown: tuple[list[Standing], bool] | None = None
        self._named = not presenting or bool(self.results.comparison)
        self.configure(padding=(px(MARGIN), px(10), px(MARGIN), px(12)))
        self.columnconfigure(0, weight=1)
        self.rowconfigure(4, weight=1)
        self.buttons: dict[str, Button] = {}
        self._add_head(presenting)
        self._progress = ttk.Progressbar(self, maximum=1, length=1, bootstyle=f"@{self.paper}")
        self._progress.grid(row=1, columnspan=2, sticky="ew", pady=(px(8), px(4)))
        self.status = Paragraph(self, theme, font="small", colour=theme.palette.muted)
        self.status.grid(row=2, columnspan=2, sticky="ew", pady=(0, px(6)))
        self.verdict = Paragraph(self, theme, font="prompt")
        if self.results.comparison:
            self.verdict.grid(row=3, columnspan=2, sticky="ew", pady=(0, px(8)))
        self.table = StandingsTable(self, theme, self._pick)
        self.table.grid(row=4, column=0, sticky="nsew")
        self.panel = panel.EntryPanel(self, theme, self.results, self._replay, self._switch_view)
        if not presenting:
            self.columnconfigure(1, minsize=px(panel.WIDTH + 12))
            self.panel.grid(row=4, column=1, sticky="nsew", padx=(px(12), 0))
        self.home = self.table.rows

    def _add_head(self, presenting: bool) -> None:
        """Add the title and the buttons."""
        theme, head = self.theme, Frame(self, self.theme)
        head.grid(row=0, columnspan=2, sticky="ew")
        head.columnconfigure(0, weight=1)
        plan = self.results.plan
        title = plan.terms.rules.variant.title if presenting else plain(plan.title)
        Line(head, theme, title, "heading").grid(row=0, column=0, sticky="ew")
        actions: dict[str, Callable[[], object]] = {"Show names": self._switch_names}
        if not presenting:
            actions = {
                "Close": lambda: self.act(self.desk.put_away),
                "Stop": self._stop_or_go_on,
                "Save reports": self._save,
                "Present": lambda: self.host.run(COMMANDS["present"]),
            }
        for column, (text, action) in enumerate(actions.items(), 1):
            button = Button(
                head, theme, text, action, "primary" if text == "Present" else "outline"
            )
            button.grid(row=0, column=column, padx=(theme.px(6), 0))
            self.buttons[text] = button

    def refresh(self) -> None:
        """Show the progress, and the standings if they have changed."""
        desk, results, rows = self.desk, self.results, self.tournament.rows
        self._progress["value"] = 1 if results.finished else results.played / (results.total or 1)
        self.status.show(desk.doing or f"{self._state()} {words.outline(results.plan, rows)}")
        self.verdict.show(plain(words.verdict(results)))
        if self.host.presenting:
            self.buttons["Show names"].configure(text="Hide names" if self._named else "Show names")
        else:
            self.buttons["Close"].enable(not desk.playing)
            self.buttons["Stop"].configure(text="Stop" if desk.playing else "Go on")
            if results.finished:
                self.buttons["Stop"].grid_remove()
        if self._shown and self._shown[0] is rows and self._shown[1] == self._named:
            return
        self._shown = rows, self._named
        if self.host.presenting:
            hidden = {} if self._named else aliases(results.plan)
            self.table.show([row for row in rows if row.plays], None, hidden)
        else:
            bots = (row.index for row in rows if not row.entry.level)
            selected = next(bots, rows[0].index) if desk.selected is None else desk.selected
            desk.select(selected, shows_games=desk.shows_games)
            self.table.show(rows, selected, {})
            self.panel.show(selected, desk.shows_games)

    def _state(self) -> str:
        """Say how far the games have come."""
        results, left = self.results, self.tournament.seconds_left
        if (
            results.finished
            and not self.host.controller.user_data.folder
            and not self.host.presenting
        ):
            return "Finished. Nothing is remembered here, so save the reports before you quit."
        if results.finished:
            return f"Finished after {words.progress(results)}."
        if not self.desk.playing:
            return f"Stopped after {words.progress(results)}."
        if not results.checked:
            return f"Checking that each bot loads: {self.tournament.bots_checked} so far."
        if left is None:
            return f"{words.progress(results)}."
        about = "at most" if results.comparison else "about"
        return f"{words.progress(results)}, {about} {words.duration(left)} left."

    def _pick(self, entry: int) -> None:
        """Show an entry's report."""
        self.desk.select(entry, shows_games=self.desk.shows_games)
        if not self.host.presenting:
            self.act(lambda: self.panel.show(entry, self.desk.shows_games))

    def _switch_view(self, games: bool) -> None:
        """Show the entry's games, or its report."""
        self.desk.select(self.desk.selected or 0, shows_games=games)
        self._pick(self.desk.selected or 0)

    def _switch_names(self) -> None:
        """Show the class the names, or hide them."""
        self._named = not self._named
        self.refresh()

    def _stop_or_go_on(self) -> None:
        """Stop the games, or play those that are left."""
        self.act(self.desk.stop if self.desk.playing else self.desk.go_on)

    def _save(self) -> None:
        """Ask where to put the reports, and write them."""
        title = "Choose where to put the folder of reports"
        if name := filedialog.askdirectory(parent=self, title=title, mustexist=True):
            self.act(lambda: self.desk.save(Path(name)))

    def _replay(self, game: GameRecord, cursor: int | None) -> None:
        """Put a game on the board."""
        with self.host.user_action():
            self.desk.replay(game, cursor)
