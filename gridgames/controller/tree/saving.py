"""Saving a picture of the tree."""

from gridgames.controller.front_end import FileKind
from gridgames.controller.playing.actions import file_to_write
from gridgames.controller.session import Session
from gridgames.storage.files import write_atomically

PICTURE = FileKind("Save the tree as a picture", "Pictures", (".png",))


def save_picture(session: Session, stem: str, content: bytes) -> None:
    """Ask where a picture of the tree should go, suggesting a name, and save it there."""
    if path := file_to_write(session, "", PICTURE, stem):
        write_atomically(path, content)
        session.tell(f"Saved the picture as {path}.")
