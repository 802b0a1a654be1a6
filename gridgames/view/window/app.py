"""The main window: it shows one screen at a time, and routes events and commands."""

from contextlib import suppress
from types import TracebackType
from typing import TYPE_CHECKING

from gridgames.controller.commands import COMMANDS, Command
from gridgames.controller.controller import Controller, Refusal
from gridgames.controller.events import (
    ActivityChanged,
    Declined,
    Started,
    StatusChanged,
    Told,
    Working,
)
from gridgames.controller.loading import HOW_TO_RESTORE
from gridgames.model import Move
from gridgames.model.events import Changed, Event
from gridgames.model.setup import Setup
from gridgames.view import wording
from gridgames.view.window.dialogs import confirm
from gridgames.view.window.menus import MenuBar, bind_shortcuts
from gridgames.view.window.play.screen import PlayScreen
from gridgames.view.window.shell import Shell

if TYPE_CHECKING:
    from gridgames.controller.form import Form
    from gridgames.view.window.sheet import Sheet
    from gridgames.view.window.start.screen import StartScreen

POLL_MS = 20


class Window(Shell):
    """Subscribes to a controller. It is empty until a game starts or `show_start` is called."""

    def __init__(self, controller: Controller) -> None:
        """Open the window, or raise NoDisplayError."""
        super().__init__(controller.memory)
        self.controller = controller
        self.screen: PlayScreen | StartScreen | None = None
        self.sheet: Sheet | None = None
        self._form: Form | None = None
        self._has_game = False
        self.menu_bar = MenuBar(self, controller, self.run, self._is_usable, self._switches)
        self.configure(menu=self.menu_bar)
        bind_shortcuts(self, self.run)
        self.bind("<Escape>", lambda _: self._escape())
        self.bind("<Prior>", lambda _: self.sheet and self.sheet.page.yview_scroll(-1, "pages"))
        self.bind("<Next>", lambda _: self.sheet and self.sheet.page.yview_scroll(1, "pages"))
        self.protocol("WM_DELETE_WINDOW", lambda: self.run(COMMANDS["quit"]))
        controller.events.subscribe(self._observe)

    # Screens

    def show_start(self) -> None:
        """Show the start screen. The game that was on the board waits behind it."""
        from gridgames.controller.form import Form

        self.controller.leave_match()
        if self._has_game:
            self._form = Form.of(self.controller.match.setup)
        else:
            self._form = Form.first(self.controller.config, self.memory.last_setup)
        if self.presenting:
            self.toggle_presentation()
        else:
            self._rebuild()

    def _start(self, setup: Setup) -> None:
        """Start the game that was set up."""
        self.memory.keep_setup(setup)
        unfinished = self.controller.match.in_progress
        self.controller.start(setup)
        if unfinished:
            start = wording.phrases(setup.rules).start
            self.say(f"{start}. {HOW_TO_RESTORE}" if start else HOW_TO_RESTORE)

    def _back_to_game(self) -> None:
        """Leave the start screen for the game that waits behind it."""
        self._form = None
        self.controller.return_to_match()
        self._rebuild()

    def _rebuild(self) -> None:
        """Replace the screen with a new one, keeping the text that was being typed."""
        self._close_sheet()
        old, controller = self.screen, self.controller
        if self._form:
            from gridgames.view.window.start.screen import StartScreen

            back = self._back_to_game if self._has_game else None
            self.screen = StartScreen(
                self, self.look, self._form, controller.config, self._start, back
            )
        else:
            self.screen = PlayScreen(
                self, self.look, controller, self.run, self._submit, self._click, self.presenting
            )
            bind_shortcuts(self.screen.box.entry, self.run)
        self.screen.take_over(old)
        self.screen.place(relwidth=1, relheight=1)
        self._set_title()
        # Only a mapped widget takes the focus at once, and a fast typist's next key is on its way.
        self.update_idletasks()
        self.screen.home.focus_set()
        if old:
            self.retire(old)
        self._show_notices()

    def restyle(self, **settings: object) -> None:
        """Change the theme or the zoom, and rebuild the screen to match."""
        self.change_look(**settings)
        self._rebuild()

    def toggle_presentation(self) -> None:
        """Enter or leave the full-screen view with only the board, the prompt and the box."""
        self.presenting = not self.presenting
        self.attributes("-fullscreen", self.presenting)
        self["menu"] = "" if self.presenting else self.menu_bar
        self.restyle()
        if self.presenting:
            self.say("F11 or Esc leaves the presentation view.")

    def open_sheet(self, title: str) -> "Sheet":
        """Lay an empty page of help over the screen, and return it."""
        from gridgames.view.window.sheet import Sheet

        assert self.screen
        self._close_sheet()
        self.sheet = Sheet(self.screen.stage, self.look, title, self._escape)
        return self.sheet

    def _close_sheet(self) -> None:
        """Take the page of help away, if there is one."""
        if self.sheet:
            self.retire(self.sheet)
            self.sheet = None

    def _escape(self) -> None:
        """Step out of whatever was entered last."""
        if self.sheet:
            self._close_sheet()
        elif self._form:
            if self._has_game:
                self._back_to_game()
        elif not self.controller.obstacle(COMMANDS["stop"]):
            self.controller.run(COMMANDS["stop"])
        elif self.presenting:
            self.toggle_presentation()
        self._refocus()

    def _set_title(self) -> None:
        """Put the status and the game in the title."""
        match = self.controller.match
        parts = (
            ["New game"] if self._form else [wording.status(match), match.setup.rules.variant.title]
        )
        self.title(" – ".join([*parts, wording.APP_NAME]))

    # Input

    def setup_in_force(self) -> Setup:
        """Return the set-up on the screen, or raise RulesError if the form has a mistake."""
        return self._form.setup() if self._form else self.controller.match.setup

    def prefill(self, text: str) -> None:
        """Put the start of a command in the entry box."""
        if isinstance(self.screen, PlayScreen):
            self.screen.box.set_text(text)

    def _submit(self, text: str, pasted: bool) -> bool:
        """Hand an entry to the controller, and return whether it was taken."""
        self.say("")
        return self._report(self.controller.submit(text, pasted=pasted))

    def _click(self, move: Move) -> None:
        """Hand a clicked move to the controller."""
        self._report(self.controller.click(move))

    def run(self, command: Command) -> None:
        """Run a command from a key, a menu or a button."""
        if self._suits_screen(command) and (command.word != "quit" or self._means_to_quit()):
            self.say("")
            self._report(self.controller.run(command))

    def _report(self, refusal: Refusal | None) -> bool:
        """Show a refusal if there is one, and return whether there is none."""
        if refusal:
            error, rules = refusal.error, self.controller.activity.game.rules
            self.say(str(error) if self._form else wording.refusal(error, rules), error=True)
        self._refocus()
        return not refusal

    def _refocus(self) -> None:
        """Give the focus back to the entry box. A field of the start screen keeps it."""
        focused = str(self.tk.call("focus", "-lastfor", self))
        if self.screen and not (self._form and focused.startswith(f"{self.screen}.")):
            self.screen.home.focus_set()

    def _suits_screen(self, command: Command) -> bool:
        """Return whether a command means anything on the screen that is showing."""
        return not self._form or command.anywhere

    def _is_usable(self, command: Command) -> bool:
        """Return whether a command's menu entry is enabled."""
        return self._suits_screen(command) and not self.controller.obstacle(command)

    def _switches(self) -> dict[str, bool]:
        """Return the state of each command that turns something on and off."""
        settings = self.memory.settings
        return {
            "analysis": self.controller.coach.analysing,
            "theme": settings.theme == "dark",
            "animation": settings.animation,
        }

    # Events

    def _observe(self, event: Event) -> None:
        """Act on what the controller has published."""
        match event:
            case Working():
                self.later("poll", POLL_MS, self._poll)
            case Told(message=message):
                self.say(message)
            case Declined():
                self.say('The board stays up. Type "y" for another game, or "new" to change it.')
            case _:
                self._follow(event)

    def _follow(self, event: Event) -> None:
        """Show a change in the game."""
        if isinstance(event, Started):
            self._has_game, self._form = True, None
        if isinstance(event, Changed | StatusChanged | ActivityChanged):
            self._close_sheet()
            self._set_title()
        if self._form:
            return
        if isinstance(self.screen, PlayScreen) and self.screen.setup == self.controller.match.setup:
            self.screen.observe(event, self.memory.settings.animation)
            self._show_notices()
        else:
            self._rebuild()

    def _poll(self) -> None:
        """Take in what other processes have finished, for as long as any is at work."""
        try:
            self.controller.poll()
        finally:
            if self.controller.busy:
                self.later("poll", POLL_MS, self._poll)

    def say(self, text: str, *, error: bool = False) -> None:
        """Show a message on the screen."""
        if self.screen:
            self.screen.say(text, error=error)

    def _show_notices(self) -> None:
        """Pass on any trouble with remembering."""
        if notices := self.memory.take_notices():
            self.say(" ".join(notices))

    def report_callback_exception(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """Show and log an unexpected error, and let the game go on."""
        if isinstance(error, KeyboardInterrupt):
            self.quit()
            return
        if isinstance(self.screen, PlayScreen):
            # It may have struck between a change of the game and the showing of it.
            with suppress(Exception):
                self._rebuild()
        self.say(wording.mishap(error, self.memory.log(error)), error=True)

    def _means_to_quit(self) -> bool:
        """Ask before a slip of the hand loses a game in a lab that remembers nothing."""
        if self.memory.folder or not self.controller.match.in_progress:
            return True
        return confirm(self, "This game is unfinished, and will not be remembered. Quit anyway?")

    def leave(self) -> None:
        """End the main loop, asking first if games that should have been kept would be lost."""
        at_risk = self.memory.folder and self.memory.library.unwritten()
        question = f"{wording.NOT_KEPT} My games can still save them elsewhere. Quit anyway?"
        if not at_risk or confirm(self, question):
            self.quit()
