"""What only a front end can do. The window and the terminal each have their own way."""

from pathlib import Path
from typing import NamedTuple, Protocol

from gridgames.controller.activity import Activity
from gridgames.model.match import Match
from gridgames.model.setup import Setup


class FileKind(NamedTuple):
    """A kind of file to ask for: a title for the dialog, and its suffixes, the usual one first."""

    title: str
    label: str
    suffixes: tuple[str, ...]


class WindowControls(Protocol):
    """What only the window has."""

    def show_screen(self, name: str, subject: object = None) -> None:
        """Pause the match, end any activity, and show a screen with whatever it is to be about."""

    def toggle_presentation(self) -> None:
        """Enter or leave the full-screen view."""

    def zoom_by(self, step: int) -> None:
        """Go to the next larger (+1) or smaller (-1) zoom, or raise CommandError."""

    def zoom_to_normal(self) -> None:
        """Return to 100%."""

    def toggle_theme(self) -> None:
        """Switch between the light and the dark theme."""

    def toggle_animation(self) -> None:
        """Turn the animation on or off."""


class FrontEnd(Protocol):
    """The controller calls these. Each may raise InputError, which refuses the command."""

    @property
    def pace(self) -> float:
        """The least seconds that a program's turn takes, so that people can follow it."""

    @property
    def has_window(self) -> bool:
        """Whether this is the window, and not the terminal."""

    @property
    def window(self) -> WindowControls:
        """The window's own controls. The terminal raises CommandError."""

    def setup_in_force(self) -> Setup:
        """Return the set-up under which a bare list of moves is read."""

    def new_game(self) -> None:
        """Let the players start afresh."""

    def leave(self) -> None:
        """End the app."""

    def clear_class_tab(self) -> None:
        """Stop any tournament, and drop the students' names and files that are in hand."""

    def confirm(self, question: str) -> bool:
        """Ask a question, and return whether the answer is yes."""

    def ask_file_to_read(self, kind: FileKind) -> Path | None:
        """Ask for a file that exists, and return it unless the user cancels."""

    def ask_file_to_write(self, kind: FileKind, name: str) -> Path | None:
        """Ask where to write, suggesting a name, and return it unless the user cancels."""

    def ask_move_number(self, last: int) -> None:
        """Have the user type `goto` and a number up to `last`."""

    def copy(self, text: str, news: str) -> None:
        """Hand text to the user: on the clipboard, with the `news` of that, or else printed."""

    def pasted_text(self) -> str:
        """Return what the user has to paste."""

    def draw_picture(self, match: Match) -> bytes:
        """Return the board as a PNG file."""

    def show_help(self) -> None:
        """List the commands."""

    def show_rules(self) -> None:
        """Show the rules in force."""

    def show_games(self) -> None:
        """List the games that are kept."""

    def show_tree(self, depth: str) -> None:
        """Show the game tree below the position on the board, to a typed depth if any."""

    def show_learning(self, exercise: Activity, briefing: str) -> None:
        """Take up a lesson or a puzzle. The `briefing` is for a front end with no screen for it."""

    def show_text(self, title: str, text: str) -> None:
        """Show a page. Blank lines part paragraphs, `# ` starts a heading, and code is indented."""
