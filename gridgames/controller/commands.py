"""The one table of commands, which feeds the entry box, the menus, the toolbar and the help."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from gridgames.controller.parsing import UnreadableError, normalize, read_number
from gridgames.controller.setup import BOT
from gridgames.model import InputError

if TYPE_CHECKING:
    from gridgames.controller.controller import Controller

Check = Callable[["Controller"], str | None]
"""Returns why a command cannot be used now, or None if it can."""


class CommandError(InputError):
    """A command is understood, but cannot be carried out now."""


class Command(NamedTuple):
    """Something to do other than a move. With no `action`, it is the front end's to carry out."""

    word: str
    label: str
    key: str
    action: Callable[["Controller", str], None] | None = None
    needs: Check | None = None
    argument: str = ""
    setting: str = ""
    """The instructor's setting that can turn it off."""
    in_terminal: bool = True


def _needs(holds: Callable[["Controller"], object], otherwise: str) -> Check:
    """Return a check that gives the reason `otherwise` unless something holds."""
    return lambda c: None if holds(c) else otherwise


_EARLIER = _needs(lambda c: c.game.cursor, "This is the start of the game.")
_LATER = _needs(lambda c: not c.game.at_end, "This is the latest move.")
_MOVES = _needs(lambda c: c.game.moves, "No move has been played yet.")
_ENDED = _needs(lambda c: c.match.over, 'This game is not over. "new" starts another.')
_GOING = _needs(lambda c: not c.game.position.over, 'The game is over. Try "review".')
_UNDO = _needs(lambda c: c.undo_target() is not None, "There is no move to undo.")
_REDO = _needs(lambda c: not c.game.at_end, "There is no move to redo.")
_SET_ASIDE = _needs(lambda c: c.set_aside, "No game or moves have been dropped.")
_PAUSED = _needs(lambda c: c.paused, "No computer player is waiting to move.")
_REVIEW = _needs(lambda c: c.coach.review, 'There is no review open. "review" starts one.')
_BOTS = _needs(lambda c: any(s.file for s in c.match.setup.seats), "No bot's file is loaded.")
_BOT_SEAT = _needs(
    lambda c: any(s.plays == BOT for s in c.match.setup.seats), "No seat is a bot's."
)


def _reviewable(controller: "Controller") -> str | None:
    """Return why there can be no review now. A new move would end it."""
    return "Wait for the computer's move." if controller.opponents.busy else _MOVES(controller)


def _move_number(text: str) -> int | None:
    """Return the move number that follows a command, if one does."""
    return read_number(text, "move") if text else None


# fmt: off
MENUS = {
    "Game": (
        Command("new", "New game", "Ctrl+N"),
        Command("again", "Play again", "F4", lambda c, _: c.play_again(), _ENDED),
        Command("restore", "Bring back a dropped game or line", "Ctrl+B",
                lambda c, _: c.restore(), _SET_ASIDE),
        Command("open", "Open...", "Ctrl+O", argument="FILE"),
        Command("save", "Save...", "Ctrl+S", argument="FILE"),
        Command("bot", "Choose the bot's file...", "Ctrl+Shift+O", None, _BOT_SEAT, "FILE",
                "computer"),
        Command("reload", "Reload the bots", "F5", lambda c, _: c.reload_bots(), _BOTS,
                setting="computer"),
        Command("quit", "Quit", "Ctrl+Q"),
    ),
    "Moves": (
        Command("undo", "Undo", "Ctrl+Z", lambda c, _: c.undo(), _UNDO, setting="undo"),
        Command("redo", "Redo", "Ctrl+Y", lambda c, _: c.redo(), _REDO, setting="undo"),
        Command("first", "Go to the start", "Ctrl+Home", lambda c, _: c.go_to(0), _EARLIER),
        Command("back", "One move back", "Ctrl+Left",
                lambda c, _: c.go_to(c.game.cursor - 1), _EARLIER),
        Command("forward", "One move forward", "Ctrl+Right",
                lambda c, _: c.go_to(c.game.cursor + 1), _LATER),
        Command("last", "Go to the latest move", "Ctrl+End",
                lambda c, _: c.go_to(len(c.game.moves)), _LATER),
        Command("goto", "Go to a move...", "Ctrl+G", None, _MOVES, "NUMBER"),
        Command("continue", "Let the computer move", "F9", lambda c, _: c.continue_here(), _PAUSED,
                setting="computer"),
    ),
    "Share": (
        Command("copy", "Copy the moves", "Ctrl+Shift+C"),
        Command("board", "Copy the board as text", "Ctrl+Shift+B"),
        Command("picture", "Save the board as a picture...", "Ctrl+P", argument="FILE"),
        Command("paste", "Paste a game", "Ctrl+Shift+V", argument="LIST"),
    ),
    "Coach": (
        Command("hint", "Hint", "Ctrl+H", lambda c, _: c.coach.ask_hint(), _GOING, setting="hints"),
        Command("analysis", "Analysis", "Ctrl+E", lambda c, _: c.coach.toggle_analysis(),
                setting="hints"),
        Command("review", "Review the game", "Ctrl+R", lambda c, _: c.coach.start_review(),
                _reviewable, setting="hints"),
        Command("try", "Try a mistake again", "Ctrl+T",
                lambda c, text: c.coach.try_again(_move_number(text)), _REVIEW, "NUMBER", "hints"),
        Command("stop", "Stop trying, or close the review", "Ctrl+K", lambda c, _: c.coach.stop(),
                _REVIEW, setting="hints"),
    ),
    "View": (
        Command("present", "Presentation view", "F11", in_terminal=False),
        Command("bigger", "Zoom in", "Ctrl++", in_terminal=False),
        Command("smaller", "Zoom out", "Ctrl+-", in_terminal=False),
        Command("normal", "Normal size", "Ctrl+0", in_terminal=False),
        Command("theme", "Dark theme", "F7", in_terminal=False),
        Command("animation", "Animation", "F8", in_terminal=False),
    ),
    "Help": (
        Command("help", "Commands and shortcuts", "F1"),
        Command("rules", "Rules", "F2"),
    ),
}
# fmt: on
COMMANDS = {command.word: command for menu in MENUS.values() for command in menu}


def read_command(text: str) -> tuple[Command, str] | None:
    """Return the command that the text starts with and what follows it, or None."""
    word, *rest = text.lstrip("\ufeff").split(maxsplit=1) or [""]
    command = COMMANDS.get(normalize(word[:20]))
    if not command:
        return None
    argument = "".join(rest).strip()
    if argument and not command.argument:
        raise UnreadableError(f'Type "{command.word}" by itself.')
    # Windows puts quotation marks around a path that is copied or dragged.
    return command, argument.strip('"')
