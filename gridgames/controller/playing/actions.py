"""What the commands do, where that is more than one call. Each may raise InputError."""

from pathlib import Path

from gridgames.controller.errors import CommandError
from gridgames.controller.front_end import FileKind
from gridgames.controller.playing import loading
from gridgames.controller.playing.activity import check_may_play_here
from gridgames.controller.session import Session
from gridgames.model.match import Match
from gridgames.model.setup import Bot
from gridgames.play.notation.copied import write_game
from gridgames.play.notation.saved import save_match
from gridgames.play.notation.typed import UnreadableError, read_player, whole_number
from gridgames.storage.files import write_atomically

HOW_TO_GO_TO = 'Type "goto" and a number from 0 to {last}.'
GAME_TO_OPEN = FileKind("Open a game", "Games", (".json", ".txt"))
GAME_TO_SAVE = FileKind("Save the game", "Saved games", (".json",))
PICTURE = FileKind("Save the board as a picture", "Pictures", (".png",))
BOT = FileKind("Choose a bot: its code will run", "Python files", (".py",))


def file_to_read(session: Session, name: str, kind: FileKind) -> Path | None:
    """Return the file whose name was typed, or else ask for one."""
    return session.files.to_read(name) if name else session.front_end.ask_file_to_read(kind)


def file_to_write(session: Session, name: str, kind: FileKind, stem: str) -> Path | None:
    """Return the file whose name was typed, or else ask for one, suggesting `stem`."""
    if name:
        return session.files.to_write(name, kind.suffixes[0])
    return session.front_end.ask_file_to_write(kind, stem + kind.suffixes[0])


def move_number(text: str) -> int | None:
    """Return the move number that follows a command, if anything does."""
    if text and whole_number(text) is None:
        raise UnreadableError("Move must be a whole number.")
    return whole_number(text)


def open_game(session: Session, name: str) -> None:
    """Open a saved game or a text file of moves."""
    if path := file_to_read(session, name, GAME_TO_OPEN):
        loading.open_file(session, path)


def save_game(session: Session, name: str, match: Match | None = None) -> None:
    """Save a match, by default the one at the table."""
    match = match or session.match
    if path := file_to_write(session, name, GAME_TO_SAVE, match.setup.rules.game):
        save_match(match, path)
        session.files.note(path, ".json")
        session.tell(f"Saved as {path}.")


def save_picture(session: Session, name: str) -> None:
    """Save the board that is showing as a picture."""
    shown = _shown(session)
    if path := file_to_write(session, name, PICTURE, shown.setup.rules.game):
        write_atomically(path, session.front_end.draw_picture(shown))
        session.files.note(path, ".png")
        session.tell(f"Saved the picture as {path}.")


def copy_moves(session: Session, argument: str) -> None:
    """Copy the game, up to the position that is showing."""
    session.front_end.copy(write_game(_shown(session)), "The moves are on the clipboard.")


def copy_board(session: Session, argument: str) -> None:
    """Copy the board that is showing, as text."""
    board = session.activity.game.position.diagram(session.activity.setup.symbols)
    session.front_end.copy(f"{board}\n", "The board is on the clipboard.")


def _shown(session: Session) -> Match:
    """Return the game on the board as a match of its own, whatever the activity."""
    return Match(session.activity.setup, session.activity.game)


def paste(session: Session, text: str) -> None:
    """Load the moves that follow the command, or else those that the user has to paste."""
    loading.paste(session, text or session.front_end.pasted_text())


def go_to(session: Session, text: str) -> None:
    """Show the position after the move with a typed number, or ask for the number."""
    last, number = len(session.activity.game.moves), move_number(text)
    if number is None:
        session.front_end.ask_move_number(last)
    elif 0 <= number <= last:
        session.activity.go_to(number)
    else:
        raise CommandError(HOW_TO_GO_TO.format(last=last))


def let_program_move(session: Session, argument: str) -> None:
    """Let the program whose turn it is play from the position on the board."""
    check_may_play_here(session)
    session.table.resume()


def seat_bot(session: Session, name: str) -> None:
    """Give a file to the first bot's seat in turn that lacks one, or else to the first."""
    if not (file := file_to_read(session, name, BOT)):
        return
    setup, turn = session.match.setup, session.match.game.position.to_move
    bots = [player for player, seat in enumerate(setup.seats, 1) if isinstance(seat.plays, Bot)]
    player = min(bots, key=lambda p: (bool(setup.seat(p).file), (p - turn) % len(setup.seats)))
    setup = setup.with_player(player, read_player(str(file)))
    session.return_to_match()
    session.table.reseat(setup)


def reload_bots(session: Session, argument: str) -> None:
    """Read the bots' files again, and take back a forfeit."""
    session.return_to_match()
    session.table.reseat(session.match.setup)
    session.tell("The bots' files are read afresh.")
