"""What a student needs in order to write a bot: a file to start from, and the guide."""

from pathlib import Path

from gridgames.controller.front_end import FileKind
from gridgames.controller.playing.actions import file_to_write
from gridgames.controller.session import Session
from gridgames.storage.files import write_atomically

STARTER = Path(__file__).with_name("bot_starter.txt")
GUIDE = Path(__file__).with_name("bot_guide.txt")
NEW_BOT = FileKind("Save a bot to start from", "Python files", (".py",))


def save_starter(session: Session, name: str) -> None:
    """Write a bot that works, for the student to improve."""
    if path := file_to_write(session, name, NEW_BOT, "my_bot"):
        write_atomically(path, STARTER.read_bytes())
        session.tell(f"Saved {path}. Give it a seat in a new game, and change it in any editor.")


def show_guide(session: Session, argument: str) -> None:
    """Show how to write a bot."""
    session.front_end.show_text("Write a bot", GUIDE.read_text(encoding="utf-8"))
