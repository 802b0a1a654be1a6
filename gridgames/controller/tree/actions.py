"""What the command `tree` and the keys of its screen do to the session."""

from gridgames.controller.actions import file_to_write
from gridgames.controller.front_end import FileKind
from gridgames.controller.notation.typed import UnreadableError, whole_number
from gridgames.controller.session import Session
from gridgames.controller.tree.exploring import Exploring
from gridgames.storage.files import write_atomically

PICTURE = FileKind("Save the tree as a picture", "Pictures", (".png",))


def explore(session: Session, depth: str) -> Exploring:
    """Return the tree below the position on the board, to a typed depth if there is one."""
    exploring = Exploring(session.activity.setup, session.activity.game)
    if depth:
        if (number := whole_number(depth)) is None:
            raise UnreadableError('Type "tree" by itself, or with a depth, as in "tree 3".')
        exploring.set_depth(number)
    return exploring


def save_picture(session: Session, stem: str, content: bytes) -> None:
    """Ask where a picture of the tree should go, suggesting a name, and save it there."""
    if path := file_to_write(session, "", PICTURE, stem):
        write_atomically(path, content)
        session.tell(f"Saved the picture as {path}.")
