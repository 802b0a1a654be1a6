"""The Class tab, which shows the page for whatever is on its desk."""

import tkinter as tk

from gridgames.controller.events import LibraryChanged
from gridgames.model import InputError
from gridgames.model.events import Event
from gridgames.view.window.classroom.page import TabPage
from gridgames.view.window.classroom.roster_page import RosterPage
from gridgames.view.window.classroom.source_page import SourcePage
from gridgames.view.window.classroom.standings_page import StandingsPage
from gridgames.view.window.screen import Screen, ScreenHost

POLL_MS = 100


class ClassScreen(Screen):
    """Choosing, then preparing, then ranking."""

    def __init__(self, parent: tk.Misc, host: ScreenHost) -> None:
        """Take up the desk as it was left."""
        super().__init__(parent, host)
        self.desk = self.controller.classroom
        self.page = self._build()
        self.follow()

    @property
    def presentable(self) -> bool:  # type: ignore[override]
        """Whether there are standings to present."""
        return self.desk.tournament is not None

    @property
    def home(self) -> tk.Widget:
        """The page's first widget."""
        return self.page.home

    @property
    def _kind(self) -> type[TabPage]:
        """The page that suits the desk."""
        return (
            StandingsPage if self.desk.tournament else RosterPage if self.desk.form else SourcePage
        )

    def _build(self) -> TabPage:
        """Return that page, in place."""
        page = self._kind(self, self.desk, self.follow)
        page.place(relwidth=1, relheight=1)
        return page

    def follow(self) -> None:
        """Take in what the desk's threads have done, for as long as any is at work."""
        desk = self.desk
        try:
            desk.poll()
            if type(self.page) is not self._kind:
                self._turn_page()
            self.page.refresh()
        except InputError as error:
            self.refuse(error)
            self.later("refresh", 0, self.page.refresh)
        finally:
            if desk.busy:
                self.later("poll", POLL_MS, self.follow)
        if news := desk.take_news():
            self.say(news)

    def _turn_page(self) -> None:
        """Put a new page in place of the old, once the click that asked for it is over."""
        old, self.page = self.page, self._build()
        self.update_idletasks()
        self.home.focus_set()
        old.place_forget()
        self.later(f"drop {old}", 0, old.destroy)

    def observe(self, event: Event) -> None:
        """Drop what has been forgotten."""
        if isinstance(event, LibraryChanged):
            if not self.desk.tournament and not self.desk.form:
                self._turn_page()
            self.follow()
