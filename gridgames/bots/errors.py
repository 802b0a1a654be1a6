"""The two ways in which running a bot can fail: by its own fault, or by this PC's."""

from gridgames.bots.messages import LONGEST_REASON, LONGEST_TRACEBACK
from gridgames.model import InputError
from gridgames.model.text import plain, shortened


class ForfeitError(Exception):
    """A bot has lost the game by its own fault. The message follows its name."""

    def __init__(self, reason: str, traceback: str = "") -> None:
        """Keep the reason and the traceback through the bot's own files, both as plain text."""
        super().__init__(plain(shortened(reason, 2 * LONGEST_REASON)))
        self.traceback = plain_lines(traceback[-LONGEST_TRACEBACK:])


class MachineError(InputError):
    """This PC cannot run a bot, for example because its disk is full. Nobody loses by it."""

    def __init__(self, cause: str) -> None:
        """Keep the system's own words for the cause."""
        super().__init__(f"This PC could not run a bot, and nobody has lost by it. {cause}")


def plain_lines(text: str) -> str:
    """Return text with its lines and columns, but nothing that could command a terminal."""
    return "".join(f"{plain(line.expandtabs())}\n" for line in text.splitlines())
