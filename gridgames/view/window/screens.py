"""The table of screens. Each is imported only when it is opened, to keep the start quick."""

from collections.abc import Callable
from typing import NamedTuple

from gridgames.storage.config import Feature
from gridgames.view.window.screen import Screen, ScreenName


class Listing(NamedTuple):
    """A screen: how to get its class, its title in the tab bar if any, and what turns it off."""

    load: Callable[[], type[Screen]]
    tab: str = ""
    feature: Feature | None = None


def _game() -> type[Screen]:
    """Return the screen on which a game is played."""
    from gridgames.view.window.playing.screen import PlayScreen

    return PlayScreen


def _play() -> type[Screen]:
    """Return the start screen."""
    from gridgames.view.window.start.screen import StartScreen

    return StartScreen


def _learn() -> type[Screen]:
    """Return the lessons and the puzzles."""
    from gridgames.view.window.learn.screen import LearnScreen

    return LearnScreen


def _games() -> type[Screen]:
    """Return the list of kept games."""
    from gridgames.view.window.games.screen import GamesScreen

    return GamesScreen


def _class() -> type[Screen]:
    """Return the screen for a class's tournament."""
    from gridgames.view.window.classroom.screen import ClassScreen

    return ClassScreen


def _tree() -> type[Screen]:
    """Return the game tree."""
    from gridgames.view.window.tree.screen import TreeScreen

    return TreeScreen


SCREENS = {
    ScreenName.GAME: Listing(_game),
    ScreenName.START: Listing(_play, "Play"),
    ScreenName.LEARN: Listing(_learn, "Learn", Feature.HINTS),
    ScreenName.GAMES: Listing(_games, "My games"),
    ScreenName.CLASSROOM: Listing(_class, "Class", Feature.COMPUTER),
    ScreenName.TREE: Listing(_tree, feature=Feature.HINTS),
}
