"""The start screen: choose a game, name the players, and press Enter."""

import tkinter as tk
from collections.abc import Callable

import ttkbootstrap as ttk

from gridgames.controller.form import CONNECT_TEN, Form
from gridgames.controller.notation.typed import read_size
from gridgames.model import RulesError
from gridgames.model.rules import PLAYERS, SIZES
from gridgames.model.setup import Setup, Starts
from gridgames.storage.config import Config
from gridgames.view import wording
from gridgames.view.window.look import Look, on_enter, wrap_to_width
from gridgames.view.window.start.cards import Cards
from gridgames.view.window.start.fields import Key, PlayerFields, SizeFields

WIDTH = 680


class StartScreen(ttk.Frame):
    """Edits a form, and hands over its set-up once that has no mistake."""

    def __init__(
        self,
        parent: tk.Misc,
        look: Look,
        form: Form,
        config: Config,
        start: Callable[[Setup], None],
        back: Callable[[], None] | None,
    ) -> None:
        """Call `start` with the set-up. `back`, if given, returns to the game that was left."""
        super().__init__(parent)
        self.form, self._look, self._config, self._start = form, look, config, start
        self._players = 0
        self._first_field: Key | None = None
        px = look.px
        self._scroller = ttk.ScrolledFrame(self, padding=px(12), takefocus=False)
        self._scroller.pack(fill="both", expand=True)
        self._scroller.columnconfigure((0, 2), weight=1)
        self._scroller.columnconfigure(1, minsize=px(WIDTH))
        self._body = body = ttk.Frame(self._scroller)
        body.grid(row=0, column=1, sticky="ew")
        body.columnconfigure(0, weight=1)
        ttk.Label(body, text=wording.APP_NAME, font="Title").grid(row=0, pady=(px(14), px(18)))
        self.cards = Cards(body, look, form.game, self._game_chosen)
        self.cards.grid(row=1, sticky="ew", pady=(0, px(18)))
        self.players = PlayerFields(body, look, form, self._edited)
        self._build_choices()
        self.sizes = SizeFields(body, look, form, self._edited)
        self.sizes.build()
        self._build_footer(back)
        self._edited()
        for widget in (*self.cards.buttons.values(), *self.sizes.widgets.values(), self._starts):
            self._enlist(widget)
        self._scroller.container.bind("<Configure>", self._fit_scrollbar, add=True)
        self._scroller.bind("<Configure>", self._fit_scrollbar, add=True)

    @property
    def home(self) -> tk.Widget:
        """The widget that has the focus at first."""
        return self._fields[self._first_field] if self._first_field else self.cards.current

    @property
    def _fields(self) -> dict[Key, tk.Widget]:
        """The entry fields, by their keys in the form."""
        return {**self.sizes.widgets, **self.players.widgets}

    def take_over(self, old: object) -> None:
        """Carry on in the field that had the focus on the screen that this one replaces."""
        if isinstance(old, StartScreen):
            self._show_sizes(bool(old.sizes.winfo_manager()))
            focused = str(self.tk.call("focus", "-lastfor", self))
            self._first_field = next((k for k, f in old._fields.items() if str(f) == focused), None)
            if isinstance(field := self.home, ttk.Entry):
                field.icursor("end")

    @property
    def stage(self) -> tk.Widget:
        """The area that a sheet of help covers."""
        return self._scroller.container

    def _build_choices(self) -> None:
        """Add who starts, the switch for the size fields, and Connect 10."""
        px, row = self._look.px, ttk.Frame(self._body)
        row.grid(row=3, sticky="ew", padx=px(6), pady=px(8))
        ttk.Label(row, text="Starts", width=9).pack(side="left")
        self._starts = ttk.Combobox(row, state="readonly", width=12)
        self._starts.bind("<<ComboboxSelected>>", self._starter_chosen)
        self._starts.pack(side="left")
        self.more = self._look.button(row, "Board and players", "sliders")
        self.more.configure(command=lambda: self._show_sizes(not self.sizes.winfo_manager()))
        self.connect_ten = self._look.button(row, "Connect 10", "grid-3x3-gap")
        self.connect_ten.configure(command=self._choose_connect_ten)
        self.connect_ten.pack(side="right")
        self.more.pack(side="right")

    def _build_footer(self, back: Callable[[], None] | None) -> None:
        """Add the summary, the Start button and the way back, where they never scroll away."""
        px, footer = self._look.px, ttk.Frame(self, padding=self._look.px(12))
        footer.pack(side="bottom", fill="x", before=self._scroller.container)
        ttk.Separator(self).pack(side="bottom", fill="x", before=self._scroller.container)
        self.start_button = self._look.button(footer, "Start (Enter)", "play-fill", style="")
        self.start_button.configure(command=self.submit)
        self.start_button.pack(side="right", ipadx=px(12), ipady=px(5))
        if back:
            button = self._look.button(footer, "Back to the game (Esc)", style="outline")
            button.configure(command=back)
            button.pack(side="right", padx=px(10), ipady=px(5))
        self.message = ttk.Label(footer)
        self.message.pack(side="left", fill="x", expand=True, padx=(0, px(10)))
        wrap_to_width(self.message)

    def _enlist(self, widget: tk.Widget) -> None:
        """Have Enter in a field start the game, and the field come into view with the focus."""
        on_enter(widget, self.submit)
        widget.bind("<FocusIn>", lambda _: self._scroll_to(widget), add=True)

    def _scroll_to(self, widget: tk.Widget) -> None:
        """Scroll a field into view, with room for a complaint under it."""
        whole, seen = self._scroller.winfo_height(), self._scroller.container.winfo_height()
        top = widget.winfo_rooty() - self._scroller.winfo_rooty()
        bottom = top + widget.winfo_height() + self._look.px(48)
        first = (self._scroller.yview() or (0, 0))[0] * whole
        if whole > seen and not (first <= top and bottom <= first + seen):
            self._scroller.yview_moveto((bottom - seen) / whole)

    def _fit_scrollbar(self, event: object) -> None:
        """Show the scroll bar only when there is something to scroll to."""
        if self._scroller.winfo_reqheight() > self._scroller.container.winfo_height():
            self._scroller.show_scrollbars()
        else:
            self._scroller.hide_scrollbars()

    def _show_sizes(self, shown: bool) -> None:
        """Bring out or tuck away the size fields."""
        if shown:
            self.sizes.grid(row=4, sticky="ew", padx=self._look.px(6), pady=(0, self._look.px(6)))
        else:
            self.sizes.grid_forget()

    def _game_chosen(self, game: str) -> None:
        """Switch to a game's usual board and starter, keeping the players."""
        if game != self.form.game:
            usual = Setup.usual(self._config.rules(game))
            players = self.form.sizes["players"]
            self.form.game, self.form.starts = game, usual.starts
            self.form.show_sizes(usual.rules)
            if usual.rules.players == PLAYERS[0]:
                self.form.sizes["players"] = players
            self.sizes.reload()

    def _choose_connect_ten(self) -> None:
        """Set up Pop Out with a line of ten."""
        self.cards.choose("popout")
        self.form.sizes |= CONNECT_TEN
        self.sizes.reload()
        self._show_sizes(True)
        self.cards.current.focus_set()

    def _starters(self) -> dict[Starts, str]:
        """Return the choices of who starts."""
        players: dict[Starts, str] = {p: f"Player {p}" for p in range(1, self._players + 1)}
        return {**players, "random": "At random", "turns": "Taking turns"}

    def _starter_chosen(self, event: object) -> None:
        """Take the choice of who starts."""
        self.form.starts = list(self._starters())[self._starts.current()]
        self._starts.selection_clear()

    def _edited(self) -> None:
        """Follow a change: one row for each player, and a summary of the game."""
        self.sizes.forgive()
        self.players.forgive()
        try:
            players = read_size(self.form.sizes["players"], "players")
        except RulesError:
            players = 0
        players = players if players in PLAYERS else self._players or PLAYERS[0]
        if players != self._players:
            self._build_players(players)
        starters = self._starters()
        self._starts.configure(values=list(starters.values()))
        self._starts.set(starters.get(self.form.starts, starters[1]))
        self.say("")

    def _build_players(self, players: int) -> None:
        """Replace the players' rows."""
        self._players = players
        self.players.destroy()
        self.players = PlayerFields(self._body, self._look, self.form, self._edited)
        self.players.build(players, self._config.computer)
        self.players.grid(row=5, sticky="ew", padx=self._look.px(6))
        for widget in self.players.widgets.values():
            self._enlist(widget)

    def say(self, text: str, *, error: bool = False) -> None:
        """Show news beside the Start button, or else the game that it would start."""
        palette = self._look.palette
        colour = palette.error if error else palette.text if text else palette.muted
        self.message.configure(text=text or self._summary(), foreground=colour)

    def _summary(self) -> str:
        """Describe the game that the form holds, if it holds one."""
        try:
            rules = self.form.rules()
        except RulesError:
            return ""
        return f"{rules.variant.title}, {wording.size(rules)}, {rules.players} players"

    def submit(self) -> None:
        """Start the game, or explain the first mistake beside its field."""
        try:
            setup = self.form.setup()
        except RulesError as error:
            if error.field in SIZES:
                self._show_sizes(True)
            fields = self.sizes if error.field in SIZES else self.players
            fields.complain((error.field, error.player), str(error))
        else:
            self._start(setup)
