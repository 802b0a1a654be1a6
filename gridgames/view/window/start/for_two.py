"""The usual choices: a friend or the computer, the names, and X or O."""

from collections.abc import Mapping

from gridgames.model.setup import PERSON, Level
from gridgames.view.window.kit.choices import Choices, Option
from gridgames.view.window.kit.fields import TextField
from gridgames.view.window.kit.surfaces import Frame
from gridgames.view.window.start.fields import Fields

NAME = "Name (optional)"
HEADINGS, GAP = 112, 10
_AGAINST, _LEVEL, _YOU, _FRIEND = range(4)


class ForTwo(Fields):
    """It is as high for a friend as for the computer, so that choosing moves nothing above."""

    def build(self) -> None:
        """Add the widgets, in the order that Tab goes through them."""
        theme, px, form = self.theme, self.theme.px, self.form
        self.columnconfigure(0, minsize=px(HEADINGS))
        self.columnconfigure(1, weight=1)
        if self.host.controller.config.computer:
            who = [Option(False, "A friend"), Option(True, "The computer")]
            self.against = self.add(Choices(self, theme, who, self.has_computer, self._against))
            self.heading(self, "Play against").grid(row=_AGAINST, sticky="w", pady=(0, px(GAP)))
            self.against.grid(row=_AGAINST, column=1, sticky="w", pady=(0, px(GAP)))
        levels = [Option(level, level.title(), " ") for level in Level]
        self.levels = self.add(Choices(self, theme, levels, None, form.play_against))
        you, friend = Frame(self, theme), Frame(self, theme)
        self.seat_entry(you, "name", 1, NAME, 30).pack(side="left")
        symbols = [Option("X", "X"), Option("O", "O")]
        self.symbols = self.add(
            Choices(you, theme, symbols, form.seats[0].symbol, form.take_symbol)
        )
        self.symbols.pack(side="left", fill="y", padx=px(8))
        self._friends_name: TextField = self.seat_entry(friend, "name", 2, NAME, 30)
        self._friends_name.pack(side="left")
        self._rows = {
            _LEVEL: (self.heading(self, "Level"), self.levels),
            _YOU: (self.heading(self, "You"), you),
            _FRIEND: (self.heading(self, "Your friend"), friend),
        }
        self._show_rows()

    @property
    def has_computer(self) -> bool:
        """Whether the opponent is the computer."""
        return isinstance(self.form.seats[1].plays, Level)

    def _against(self, computer: bool) -> None:
        """Take the choice of a friend or the computer."""
        self.form.play_against(self.form.level if computer else PERSON)
        self._friends_name.set(self.form.seats[1].name)
        self._show_rows()

    def _show_rows(self) -> None:
        """Show the levels, or else the friend's name."""
        px, hidden = self.theme.px, _FRIEND if self.has_computer else _LEVEL
        if isinstance(plays := self.form.seats[1].plays, Level):
            self.levels.show(self.levels.options, plays)
        level = self.levels.buttons[0]  # Tk measures the row around it only later.
        both = level.winfo_reqheight() + self._friends_name.winfo_reqheight() + 2 * px(GAP)
        pitch = 0 if self.has_computer else both // 2
        for row, (heading, field) in self._rows.items():
            self.rowconfigure(row, minsize=0 if row == hidden else pitch)
            if row == hidden:
                heading.grid_forget()
                field.grid_forget()
            else:
                heading.grid(
                    row=row, column=0, sticky="nw", pady=(px(15 if row == _LEVEL else 8), 0)
                )
                field.grid(row=row, column=1, sticky="new", pady=(0, px(GAP)))

    def show_records(self, records: Mapping[Level, str]) -> None:
        """Write the record against each level under its name."""
        levels = [Option(level, level.title(), records[level]) for level in Level]
        self.levels.show(levels, self.levels.value)
