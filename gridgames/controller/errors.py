"""Refusing what is understood, but cannot be done now."""

from gridgames.model import InputError
from gridgames.storage.config import Config, Feature

TURNED_OFF = {
    Feature.UNDO: "Undo is turned off in this lab.",
    Feature.HINTS: "Hints, review, lessons and the game tree are turned off in this lab.",
    Feature.COMPUTER: "Computer players and bots are turned off in this lab.",
}


class CommandError(InputError):
    """A command is understood, but cannot be carried out now."""


def require(config: Config, feature: Feature) -> None:
    """Raise CommandError if the instructor has turned a feature off."""
    if not config.allows(feature):
        raise CommandError(TURNED_OFF[feature])
