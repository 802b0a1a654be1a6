"""The first page: a class's download, two bots to compare, or earlier results."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from tkinter import filedialog

import ttkbootstrap as ttk

from gridgames.controller.front_end import FileKind
from gridgames.language import N_, _
from gridgames.model.text import plain
from gridgames.view.window import dialogs
from gridgames.view.window.classroom.page import MARGIN, TabPage
from gridgames.view.window.kit.buttons import Button
from gridgames.view.window.kit.rows import Row, RowList
from gridgames.view.window.kit.surfaces import Card, Frame
from gridgames.view.window.kit.text import Label, Line, Paragraph
from gridgames.view.window.screen import Screen
from gridgames.view.words import tournaments as words

DOWNLOAD = FileKind(N_("Choose the course site's download"), N_("Zip files"), (".zip",))
NEW_BOT = FileKind(N_("Choose the new bot"), N_("Python files"), (".py",))
OLD_BOT = NEW_BOT._replace(title=N_("Choose the bot to compare it with"))
RESULTS = FileKind(N_("Choose tournament.jsonl in the results' folder"), N_("Results"), (".jsonl",))


class SourcePage(TabPage):
    """Two cards to start from, over the list of earlier tournaments."""

    def __init__(self, screen: Screen, changed: Callable[[], object]) -> None:
        """Build the page."""
        super().__init__(screen, changed)
        theme, px = self.theme, self.theme.px
        self.configure(padding=px(MARGIN))
        self.columnconfigure((0, 1), weight=1, uniform="cards")
        self.rowconfigure(3, weight=1)
        buttons = self._card(
            0,
            _("Rank a class"),
            _(
                "Take the download from Canvas, Moodle, Blackboard or Gradescope as it is, "
                "or a folder of bots. You see the roster before any code runs."
            ),
        )
        self.home = Button(buttons, theme, _("Choose a zip"), self._choose_zip, "primary")
        self.home.pack(side="left")
        Button(buttons, theme, _("A folder"), self._choose_folder).pack(
            side="left", padx=(px(8), 0)
        )
        buttons = self._card(
            1,
            _("Is my new bot better?"),
            _("Two files play each other until it is clear which is the better."),
        )
        Button(buttons, theme, _("Choose two bots"), self._choose_bots).pack(side="left")

        head = Frame(self, theme)
        head.grid(row=1, columnspan=2, sticky="ew", pady=(px(16), px(2)))
        Label(head, theme, _("Earlier results"), "strong").pack(side="left")
        Button(head, theme, _("Open from a folder"), self._choose_results, "link").pack(
            side="right"
        )
        self._note = Line(head, theme, colour=theme.palette.muted)
        self._note.pack(fill="x", expand=True, padx=px(12))
        ttk.Separator(self).grid(row=2, columnspan=2, sticky="ew")
        self._kept = self.tab.earlier()
        self.earlier = RowList(self, theme, 36, self._draw, activated=self._open)
        self.earlier.open_by_click()
        self.earlier.grid(row=3, columnspan=2, sticky="nsew", pady=(px(4), 0))
        self.earlier.show(len(self._kept))

    def _card(self, column: int, title: str, text: str) -> Frame:
        """Add a card, and return the row for its buttons."""
        theme, px = self.theme, self.theme.px
        card = Card(self, theme, padding=16)
        card.grid(row=0, column=column, sticky="nsew", padx=(px(8), 0) if column else (0, px(8)))
        Line(card, theme, title, "heading").pack(fill="x")
        Paragraph(card, theme, text, colour=theme.palette.muted).pack(
            fill="x", pady=(px(6), px(12))
        )
        buttons = Frame(card, theme)
        buttons.pack(side="bottom", fill="x")
        return buttons

    def refresh(self) -> None:
        """Say what is being read."""
        self._note.show(self.tab.doing or ("" if self._kept else _("None yet")))

    def _draw(self, row: Row) -> None:
        """Draw an earlier tournament."""
        kept, px, muted = self._kept[row.index], self.theme.px, self.theme.palette.muted
        plan, half = kept.plan, row.width * 0.4
        about = f"{plan.terms.rules.variant.title}, {words.entries(len(plan.entries))}"
        about = about if kept.finished else " ".join([_("Unfinished."), about])
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(kept.changed))
        row.text(px(10), plain(plan.title), half - px(20))
        row.text(half, about, row.width - half - px(135), "small", muted)
        row.text(row.width - px(10), when, font="small", colour=muted, anchor="e")

    def _open(self, index: int) -> None:
        """Open an earlier tournament."""
        self.act(lambda: self.tab.open(self._kept[index].folder))

    def read(self, paths: Sequence[Path], *, comparing: bool = False) -> None:
        """Go on to the roster of some files."""
        self.act(lambda: self.tab.read(paths, comparing=comparing))

    def _choose_zip(self) -> None:
        """Ask for a download."""
        if path := dialogs.ask_file_to_read(self, DOWNLOAD):
            self.read([path])

    def _choose_folder(self) -> None:
        """Ask for a folder of students' work."""
        title = _("Choose the folder of bots, or of students' folders")
        if name := filedialog.askdirectory(parent=self, title=title, mustexist=True):
            self.read([Path(name)])

    def _choose_bots(self) -> None:
        """Ask for two bots, which may be in different folders."""
        if (new := dialogs.ask_file_to_read(self, NEW_BOT)) and (
            old := dialogs.ask_file_to_read(self, OLD_BOT)
        ):
            self.read([new, old], comparing=True)

    def _choose_results(self) -> None:
        """Ask for results that were saved, or written by the command line."""
        if path := dialogs.ask_file_to_read(self, RESULTS):
            self.act(lambda: self.tab.open(path.parent))
