"""The two ways in which running a bot can fail: by its own fault, or by this PC's."""

from gridgames.language import _
from gridgames.model import InputError
from gridgames.model.faults import Fault


class ForfeitError(Exception):
    """A bot has lost the game by its own fault."""

    def __init__(self, fault: Fault) -> None:
        """Keep the fault, cleaned, since it may come from the bot's process."""
        self.fault = fault.cleaned()
        super().__init__(self.fault)


class MachineError(InputError):
    """This PC cannot run a bot, for example because its disk is full. Nobody loses by it."""

    def __init__(self, cause: str) -> None:
        """Make the message. The `cause` is a whole sentence."""
        super().__init__(
            _("This PC could not run a bot, and nobody has lost by it. {cause}", cause=cause)
        )
