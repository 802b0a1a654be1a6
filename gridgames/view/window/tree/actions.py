"""The one table of what can be done on the tree's screen. It feeds the keys and the menu."""

from collections.abc import Callable
from typing import NamedTuple

from gridgames.controller.tree.explorer import TreeExplorer
from gridgames.engine.minimax.plan import Order


class Action(NamedTuple):
    """Something to do, with its key as people know it, and all its keys as `keysym_of` does."""

    label: str
    key: str
    keysyms: str
    change: Callable[[TreeExplorer], object] | None = None
    """What it does to the tree. One that has none is the screen's own business."""


def _other_order(explorer: TreeExplorer) -> None:
    """Switch between the two orders."""
    explorer.set_order(Order.CENTRE if explorer.wanted.order is Order.PLAIN else Order.PLAIN)


# A presenter's remote control sends Page Down and Page Up.
# fmt: off
MENU = (
    {
        "step": Action("Step forward", "Space", "space next", lambda e: e.browser.forward()),
        "back": Action("Step back", "B", "b prior", lambda e: e.browser.back()),
        "skip": Action("Finish this branch", "F", "f", lambda e: e.browser.skip()),
        "cut": Action("Next cut-off", "C", "c", lambda e: e.browser.to_cut(+1)),
        "uncut": Action("Previous cut-off", "X", "x", lambda e: e.browser.to_cut(-1)),
        "start": Action("First step", "Home", "home", lambda e: e.browser.go_to(0)),
        "result": Action("Result", "End", "end", lambda e: e.browser.go_to(e.browser.last_step)),
        "run": Action("Run or pause", "R", "r"),
        "speed": Action("Change the speed", "V", "v"),
    },
    {
        "toggle": Action("Open or close the branch", "Enter", "return kp_enter",
                         lambda e: e.browser.toggle()),
        "all": Action("Open all below it", "A", "a", lambda e: e.browser.open_all()),
        "root": Action("Make it the root", "T", "t", TreeExplorer.make_root),
        "unroot": Action("Root one move earlier", "Backspace", "backspace", TreeExplorer.root_up),
    },
    {
        "deeper": Action("Deeper", "+", "+ = kp_add", lambda e: e.deepen(+1)),
        "shallower": Action("Less deep", "-", "- kp_subtract", lambda e: e.deepen(-1)),
        "end": Action("To the end of the game", "E", "e", TreeExplorer.to_the_end),
        "pruning": Action("Pruning on or off", "P", "p",
                          lambda e: e.set_pruning(not e.wanted.pruning)),
        "order": Action("Plain order or centre first", "O", "o", _other_order),
    },
    {
        "picture": Action("Save as a picture...", "S", "s"),
        "worksheet": Action("Save as a worksheet...", "W", "w"),
    },
)
ACTIONS = {name: action for group in MENU for name, action in group.items()} | {
    "left": Action("Select to the left", "Left", "left", lambda e: e.browser.sideways(-1)),
    "right": Action("Select to the right", "Right", "right", lambda e: e.browser.sideways(+1)),
    "up": Action("Select the parent", "Up", "up", lambda e: e.browser.up()),
    "down": Action("Select the best child", "Down", "down", lambda e: e.browser.down()),
    "menu": Action("All actions and their keys", "M", "m ? menu app"),
    "cancel": Action("Cancel the search", "Esc", "", TreeExplorer.cancel),
    "leave": Action("Back to the game", "Esc", ""),
}
# fmt: on
BY_KEYSYM = {keysym: name for name, action in ACTIONS.items() for keysym in action.keysyms.split()}
