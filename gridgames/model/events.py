"""The observer pattern: frozen events, and the publisher that hands them to callbacks."""

from collections.abc import Callable
from dataclasses import dataclass

from gridgames.model.moves import Move
from gridgames.model.position import Position


@dataclass(frozen=True)
class Event:
    """Something that has already happened."""


@dataclass(frozen=True)
class Changed(Event):
    """The game's current position has changed."""

    position: Position


@dataclass(frozen=True)
class Played(Changed):
    """A new move was made from the position `before`."""

    move: Move
    before: Position


Observer = Callable[[Event], None]


class Publisher:
    """Calls each observer with each event, in the order that they subscribed."""

    def __init__(self) -> None:
        """Start with no observers."""
        self._observers: list[Observer] = []

    def subscribe(self, observer: Observer) -> None:
        """Call `observer` with every event from now on."""
        self._observers.append(observer)

    def unsubscribe(self, observer: Observer) -> None:
        """Stop calling `observer`."""
        self._observers.remove(observer)

    def publish(self, event: Event) -> None:
        """Call every observer with an event."""
        for observer in tuple(self._observers):
            observer(event)
