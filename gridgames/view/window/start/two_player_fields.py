"""The usual choices: a friend or the computer, the names, and X or O."""

from collections.abc import Mapping

from gridgames.language import _
from gridgames.model.setup import PERSON, Level
from gridgames.view.window.kit.choices import Choices, Option
from gridgames.view.window.kit.surfaces import Frame
from gridgames.view.window.start.fields import Fields
from gridgames.view.window.start.match_fields import MatchFields

HEADINGS, GAP = 112, 10
_AGAINST, _LEVEL, _YOU, _FRIEND, _MATCH = range(5)


class TwoPlayerFields(Fields):
    """The fields have the same height for either opponent, so that nothing above them moves."""

    def build(self) -> None:
        """Add the widgets, in the order that Tab goes through them."""
        theme, px, form = self.theme, self.theme.px, self.form
        self.columnconfigure(0, minsize=px(HEADINGS))
        self.columnconfigure(1, weight=1)
        if self.host.controller.config.computer:
            who = [Option(False, _("A friend")), Option(True, _("The computer"))]
            self.against = self.add(
                Choices(self, theme, who, self.has_computer, self._opponent_chosen)
            )
            self.heading(self, _("Play against")).grid(row=_AGAINST, sticky="w", pady=(0, px(GAP)))
            self.against.grid(row=_AGAINST, column=1, sticky="w", pady=(0, px(GAP)))
        levels = [Option(level, level.label, " ") for level in Level]
        self.levels = self.add(Choices(self, theme, levels, None, form.play_against))
        you, friend, placeholder = Frame(self, theme), Frame(self, theme), _("Name (optional)")
        self.seat_entry(you, "name", 1, placeholder, 30).pack(side="left")
        symbols = [Option("X", "X"), Option("O", "O")]
        self.symbols = self.add(
            Choices(you, theme, symbols, form.seats[0].symbol, form.take_symbol)
        )
        self.symbols.pack(side="left", fill="y", padx=px(8))
        self._friends_name = self.seat_entry(friend, "name", 2, placeholder, 30)
        self._friends_name.pack(side="left")
        terms = MatchFields(self, self)
        self.heading(terms, _("minutes + seconds a move"), "small").pack(side="left")
        self.heading(self, _("Match")).grid(row=_MATCH, sticky="w", pady=(0, px(GAP)))
        terms.grid(row=_MATCH, column=1, sticky="w", pady=(0, px(GAP)))
        self._rows = {
            _LEVEL: (self.heading(self, _("Level")), self.levels),
            _YOU: (self.heading(self, _("You")), you),
            _FRIEND: (self.heading(self, _("Your friend")), friend),
        }
        self._show_rows()

    @property
    def has_computer(self) -> bool:
        """Whether the opponent is the computer."""
        return isinstance(self.form.seats[1].plays, Level)

    def _opponent_chosen(self, computer: bool) -> None:
        """Put a friend or the computer in the second seat."""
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
                above = px(15 if row == _LEVEL else 8)
                heading.grid(row=row, column=0, sticky="nw", pady=(above, 0))
                field.grid(row=row, column=1, sticky="new", pady=(0, px(GAP)))

    def show_records(self, records: Mapping[Level, str]) -> None:
        """Write the record against each level under its name."""
        levels = [Option(level, level.label, records[level]) for level in Level]
        self.levels.show(levels, self.levels.value)
