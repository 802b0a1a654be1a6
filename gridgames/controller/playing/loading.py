"""Putting another game on the board: a new one, or one that is pasted, opened or was kept."""

from pathlib import Path

from gridgames.controller.errors import TURNED_OFF, CommandError
from gridgames.controller.playing.recent_games import moves_in_common
from gridgames.controller.session import Session
from gridgames.model import Game
from gridgames.model.match import Match
from gridgames.model.setup import Setup
from gridgames.model.text import counted
from gridgames.play.notation.copied import read_game
from gridgames.play.notation.saved import open_match
from gridgames.storage.config import Feature
from gridgames.storage.library import KeptGame

HOW_TO_RESTORE = '"restore" brings back the game before.'


def load(session: Session, match: Match, kept: KeptGame | None = None) -> None:
    """Put a match on the board. `kept` is its place in the library, if it came from there."""
    if not session.config.allows(Feature.COMPUTER):
        match.setup = match.setup.without_computers()
    session.history.add(match)
    session.keeper.turn_to(match, kept)
    session.table.load(match)


def start(session: Session, setup: Setup) -> None:
    """Start a match."""
    load(session, Match.fresh(setup, session.chance))


def play_again(session: Session) -> None:
    """Start the next game of the match, keeping the score."""
    load(session, session.match.next_game(session.chance))


def resume(session: Session) -> bool:
    """Go on with the newest game that an earlier run left unfinished, if there is one."""
    if found := session.memory.take_unfinished():
        load(session, *found)
    return found is not None


def restore(session: Session) -> None:
    """Bring back the latest other game or line, or if one was just brought back, the next."""
    if not (found := session.keeper.next_to_restore()):
        raise CommandError("There is no other game to bring back.")
    load(session, *found)
    session.tell('It is back. "restore" again steps through the others.')


def paste(session: Session, text: str) -> None:
    """Load a copied game, or a list of moves under the rules in force."""
    if not text.strip():
        raise CommandError("There are no moves to paste.")
    match = read_game(text, session.front_end.setup_in_force())
    original = session.history.original_of(match.game)
    if original and original.setup == match.setup:
        match.earlier = original.earlier  # It takes that game's place, and cannot score twice.
    elif match.setup == session.match.setup:
        match.earlier = session.match.score
    _bring_in(session, match, f"Pasted {counted(len(match.game.moves), 'move')}.")


def open_file(session: Session, path: Path) -> None:
    """Load a saved game, or a text file of moves under the rules in force."""
    _bring_in(session, open_match(path, session.front_end.setup_in_force()), f"Opened {path.name}.")
    session.files.note(path, ".json")


def _bring_in(session: Session, match: Match, news: str) -> None:
    """Load a match from outside, and say how to get back an unfinished one that it replaces."""
    if not session.config.allows(Feature.UNDO) and _takes_moves_back(session, match.game):
        raise CommandError(f"{TURNED_OFF[Feature.UNDO]} That would take back moves just played.")
    if match.forfeited:
        news += f" It ended in a forfeit: {match.seat_to_move.symbol} {match.forfeit}."
    if session.match.in_progress:
        news += f" {HOW_TO_RESTORE}"
    load(session, match)
    session.tell(news)


def _takes_moves_back(session: Session, game: Game) -> bool:
    """Return whether a game is one of this run's at an earlier point, or gone another way."""
    original = session.history.original_of(game)
    if not original and session.match.in_progress and moves_in_common(game, session.match.game):
        original = session.match
    return bool(original and moves_in_common(game, original.game) != len(original.game.moves))
