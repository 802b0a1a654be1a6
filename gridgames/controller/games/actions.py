"""What can be done with a kept game, and forgetting them all. Each may raise InputError."""

from gridgames.controller.errors import CommandError, require
from gridgames.controller.events import Forgotten, LibraryChanged
from gridgames.controller.playing import actions, loading, playback
from gridgames.controller.playing.recent_games import RecentGames
from gridgames.controller.session import Session
from gridgames.model.match import Match
from gridgames.model.setup import Setup
from gridgames.play.notation.snapshot import read_match
from gridgames.storage.config import Feature
from gridgames.storage.library import KeptGame
from gridgames.storage.results_folder import refuse_while_playing

FORGET = (
    "Forget every kept game, every name, all progress and any class results on this account? "
    "This cannot be undone."
)
FORGOTTEN = "All games, names and progress are forgotten."
NOT_FORGOTTEN = "Nothing was forgotten."
NOT_OWN = "Grid Games deletes only files that it wrote. You can delete {name} in {folder} yourself."


def _read(session: Session, kept: KeptGame) -> Match:
    """Return a kept game's match."""
    return read_match(session.memory.library.read(kept))


def continue_game(session: Session, kept: KeptGame) -> None:
    """Put a game on the board as it was left."""
    loading.load(session, _read(session, kept), kept)


def replay(session: Session, kept: KeptGame) -> None:
    """Play a game back from its start."""
    match = _read(session, kept)
    match.look_at(0)
    loading.load(session, match, kept)
    playback.watch(session)


def review(session: Session, kept: KeptGame) -> None:
    """Put a game on the board, and have the coach go through it."""
    require(session.config, Feature.HINTS)
    continue_game(session, kept)
    session.table.pause()  # A new move would end the review.
    session.coach.start_review(session.match.game)


def save(session: Session, kept: KeptGame) -> None:
    """Save a copy of a game wherever the user chooses."""
    actions.save_game(session, "", _read(session, kept))


def delete(session: Session, kept: KeptGame) -> None:
    """Remove a game, after asking."""
    library = session.memory.library
    if not library.is_own(kept):
        raise CommandError(NOT_OWN.format(name=kept.name, folder=library.folder))
    if session.front_end.confirm("Delete this game? This cannot be undone."):
        session.keeper.delete(kept)
        session.events.publish(LibraryChanged())


def forget_everything(session: Session) -> None:
    """Leave nothing of this user for the next, after asking."""
    if not session.front_end.confirm(FORGET):
        session.tell(NOT_FORGOTTEN)
        return
    session.front_end.clear_class_tab()
    refuse_while_playing(session.memory.folder or session.config.usual_folder())
    session.history = RecentGames()
    loading.start(session, Setup.usual(session.config.rules()))
    session.memory.forget(session.config.usual_folder())
    session.events.publish(Forgotten())
    session.front_end.new_game()
    session.tell(FORGOTTEN)
