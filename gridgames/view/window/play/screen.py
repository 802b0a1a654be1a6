"""The screen on which a game is played."""

import tkinter as tk
from collections.abc import Callable

import ttkbootstrap as ttk

from gridgames.controller.commands import COMMANDS
from gridgames.controller.controller import Controller
from gridgames.controller.events import (
    ActivityChanged,
    AdviceChanged,
    Printed,
    Started,
    StatusChanged,
)
from gridgames.controller.waiting import Answer, BotsFile, GoAhead, YesOrNo
from gridgames.model import Move
from gridgames.model.events import Changed, Event, Played
from gridgames.view import wording
from gridgames.view.window.board import BoardView
from gridgames.view.window.box import MoveBox
from gridgames.view.window.look import Look
from gridgames.view.window.play.sidebar import WIDE, Sidebar
from gridgames.view.window.scene import scene_of
from gridgames.view.window.toolbar import CommandButtons, Run

TOOLS = {
    "new": ("New", "plus-lg"),
    "undo": ("Undo", "arrow-counterclockwise"),
    "redo": ("Redo", "arrow-clockwise"),
    "hint": ("Hint", "lightbulb"),
    "rules": ("Rules", "question-circle"),
}
# The buttons that can stand beside the box. Play does what Enter does.
OFFERS = {
    "play": ("Play", ""),
    "again": ("Play again", ""),
    "review": ("Review", "outline"),
    "reload": ("Reload", "outline"),
    "bot": ("Bot's file...", "outline"),
    "continue": ("Continue", ""),
}
BOX_WIDTH = 640
TALL_BOARD = 24


class PlayScreen(ttk.Frame):
    """The board, the entry box, and unless `presenting`, the toolbar and the sidebar."""

    def __init__(
        self,
        parent: tk.Misc,
        look: Look,
        controller: Controller,
        run: Run,
        submit: Callable[[str, bool], bool],
        click: Callable[[Move], None],
        presenting: bool,
    ) -> None:
        """Build the screen for the controller's present set-up."""
        super().__init__(parent)
        self.setup = controller.match.setup
        self._look, self._controller = look, controller
        self._news: tuple[str, bool] | None = None
        self._advice = ""
        self._offered: list[str] = []
        self._offers: dict[str, ttk.Button] = {}
        self._buttons = CommandButtons(look, controller, run)
        px = look.px
        self.columnconfigure(0, weight=1)
        self.rowconfigure(2, weight=1)
        self.board = BoardView(self, look, self.setup.symbols, scene_of(controller), click)
        # A tall board needs all the height that there is, so the box goes beside it.
        tall = self.setup.rules.rows >= TALL_BOARD
        self.board.grid(row=2, rowspan=1 + tall, sticky="nsew", padx=px(12), pady=px(8))
        self.columnconfigure(1, minsize=px(WIDE) if tall else 0)
        self.box = MoveBox(self._footer(column=int(tall)), look, submit)
        self.box.grid(row=0, column=1, sticky="ew")
        self.sidebar: Sidebar | None = None
        if not presenting:
            self._build_header()
            self.sidebar = Sidebar(self, look, controller, run)
            self.sidebar.grid(
                row=2, rowspan=2 - tall, column=1, sticky="nsew", padx=(0, px(12)), pady=px(10)
            )
        self.refresh()

    @property
    def home(self) -> tk.Widget:
        """The widget that gets the focus back after every action."""
        return self.box.entry

    @property
    def stage(self) -> tk.Widget:
        """The area that a sheet of help covers."""
        return self.board

    def take_over(self, old: object) -> None:
        """Carry on with what was typed and printed on the screen that this one replaces."""
        if isinstance(old, PlayScreen):
            self.box.take_over(old.box)
            if self.sidebar and old.sidebar and old.sidebar.printed:
                self.sidebar.add_printed(old.sidebar.printed.get("1.0", "end - 1 chars"))

    def _footer(self, column: int) -> ttk.Frame:
        """Return a frame that keeps the entry box centred and no wider than is easy to read."""
        footer = ttk.Frame(self)
        margins = (0, self._look.px(12)) if column else self._look.px(16)
        footer.grid(row=3, column=column, sticky="ew", padx=margins, pady=(0, self._look.px(4)))
        footer.columnconfigure((0, 2), weight=1)

        def resized(event: "tk.Event[tk.Misc]") -> None:
            """Give the box its width."""
            footer.columnconfigure(1, minsize=min(event.width, self._look.px(BOX_WIDTH)))

        footer.bind("<Configure>", resized)
        return footer

    def _build_header(self) -> None:
        """Add the game's name and the toolbar."""
        px, rules = self._look.px, self.setup.rules
        header = ttk.Frame(self, padding=(px(14), px(7)))
        header.grid(row=0, columnspan=2, sticky="ew")
        ttk.Separator(self).grid(row=1, columnspan=2, sticky="ew")
        tools = ttk.Frame(header)
        tools.pack(side="right")
        for word, (text, icon) in TOOLS.items():
            if self._controller.offers(COMMANDS[word]):
                self._buttons.add(tools, word, text, icon).pack(side="left")
        ttk.Label(header, text=rules.variant.title, font="Title").pack(side="left")
        size = ttk.Label(header, text=wording.size(rules), foreground=self._look.palette.muted)
        size.pack(side="left", padx=px(10), pady=(px(4), 0))

    def _offer(self, word: str) -> ttk.Button:
        """Return a button that can stand beside the box, making it when it is first needed."""
        if word not in self._offers:
            text, style = OFFERS[word]
            if word in COMMANDS:
                button = self._buttons.add(self.box.buttons, word, text, style=style)
            else:
                button = self._look.button(self.box.buttons, text, style=style)
                button.configure(command=self.box.submit, width=6, takefocus=False)
            self._offers[word] = button
        return self._offers[word]

    def observe(self, event: Event, animate: bool) -> None:
        """Show what an event has changed."""
        match = self._controller.match
        if self.sidebar:
            if isinstance(event, Played | Started):
                since = match.game.cursor if isinstance(event, Played) else 0
                self.sidebar.history.rewrite(match, since)
            elif isinstance(event, Printed):
                self.sidebar.add_printed(event.text)
        if isinstance(event, Changed | StatusChanged | ActivityChanged):
            self._news = None
        if isinstance(event, Changed | StatusChanged | ActivityChanged | AdviceChanged):
            self.refresh()
        if isinstance(event, Played) and animate:
            self.board.animate(event)

    def say(self, text: str, *, error: bool = False) -> None:
        """Show news under the box until something else happens."""
        self._news = (text, error) if text else None
        self._show_message()

    def refresh(self) -> None:
        """Show the controller's state."""
        controller, match = self._controller, self._controller.match
        self.board.show(scene_of(controller))
        prompt = wording.prompt(controller.waiting, self.setup)
        if isinstance(controller.waiting, YesOrNo):
            prompt = f"{wording.result(match)} {prompt}"
        self.box.prompt.configure(text=prompt)
        self._show_offers()
        self._show_message()
        self._buttons.refresh()
        if self.sidebar:
            self.sidebar.refresh()

    def _show_offers(self) -> None:
        """Put the buttons that suit the moment beside the box."""
        controller = self._controller
        match controller.waiting:
            case YesOrNo():
                mend = "reload" if controller.match.seat_to_move.file else "bot"
                words = [mend if controller.match.forfeited else "review", "again"]
                words = [word for word in words if not controller.obstacle(COMMANDS[word])]
            case GoAhead():
                words = ["continue"]
            case BotsFile():
                words = ["bot"]
            case _:
                words = ["play"]
        if words != self._offered:
            for word in self._offered:
                self._offer(word).pack_forget()
            self._offered = words
            for word in words:
                self._offer(word).pack(side="left", fill="y", padx=(self._look.px(8), 0))

    def _show_message(self) -> None:
        """Show the news, or else the coach's words, or else a note on the game."""
        advice = self._coach_says()
        if advice != self._advice and advice:
            self._news = None
        self._advice, match = advice, self._controller.match
        if self._news:
            self.box.say(self._news[0], error=self._news[1])
        elif advice:
            self.box.say(advice)
        elif isinstance(self._controller.waiting, YesOrNo):
            self.box.say(wording.ending(match), error=match.forfeited)
        else:
            start = wording.phrases(self.setup.rules).start
            self.box.say(
                wording.browsing(match) or wording.last_move(match.setup, match.game) or start,
                muted=True,
            )

    def _coach_says(self) -> str:
        """Return the hint, the activity's remark, or the review of the move just shown."""
        coach, game = self._controller.coach, self._controller.activity.game
        if isinstance(waiting := self._controller.waiting, Answer) and not (
            coach.hinting or coach.hint
        ):
            return waiting.remark
        if not (coach.hinting or coach.hint or coach.review):
            return ""
        from gridgames.controller import advice  # Late: two people playing never need it.

        found = coach.review.judgements.get(game.cursor) if coach.review else None
        verdict = advice.turning_point(found, self.setup) if found and not game.at_end else ""
        return advice.current(coach, self.setup, game.position.to_move) or verdict
