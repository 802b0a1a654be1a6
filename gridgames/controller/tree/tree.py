"""Opening the game tree for the position on the board, and saving a picture of it."""

from gridgames.controller.playing.export import PICTURE, PICTURE_SAVED
from gridgames.controller.session import Session
from gridgames.controller.tree.explorer import TreeExplorer
from gridgames.language import N_, _
from gridgames.play.notation.typed import UnreadableError, whole_number
from gridgames.storage.files import write_atomically

TREE_PICTURE = PICTURE._replace(title=N_("Save the tree as a picture"))


class GameTree:
    """Holds the tree's `explorer` from `open` to `close`."""

    def __init__(self, session: Session) -> None:
        """Start with no tree open."""
        self._session = session
        self.explorer: TreeExplorer | None = None

    def open(self, typed_depth: str = "") -> None:
        """Show the tree below the position on the board, to a typed depth if there is one."""
        explorer = TreeExplorer(self._session.activity.setup, self._session.activity.game)
        if typed_depth:
            if (depth := whole_number(typed_depth)) is None:
                raise UnreadableError(_('Type "tree" by itself, or with a depth, as in "tree 3".'))
            explorer.set_depth(depth)
        self.explorer = explorer
        self._session.front_end.show_tree()

    def close(self) -> None:
        """Drop the tree, since a deep one takes much memory."""
        self.explorer = None

    def save_picture(self, stem: str, content: bytes) -> None:
        """Ask where a picture of the tree should go, suggesting `stem`, and write it there."""
        if path := self._session.files.to_write("", TREE_PICTURE, stem):
            write_atomically(path, content)
            self._session.tell(_(PICTURE_SAVED, path=path))
