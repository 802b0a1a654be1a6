"""Putting another game on the board: a new one, or one that is pasted, opened or was kept."""

from pathlib import Path

from gridgames.controller.errors import TURNED_OFF, CommandError
from gridgames.controller.notation.copied import read_game
from gridgames.controller.notation.saved import open_match
from gridgames.controller.session import Session
from gridgames.model import Game
from gridgames.model.match import Match
from gridgames.model.setup import Setup
from gridgames.model.text import counted
from gridgames.storage.config import Feature
from gridgames.storage.library import KeptGame

HOW_TO_RESTORE = '"restore" brings back the game before.'


def load(session: Session, match: Match, kept: KeptGame | None = None) -> None:
    """Put a match on the board. `kept` is its place in the library, if it came from there."""
    if not session.config.allows(Feature.COMPUTER):
        match.setup = match.setup.without_computers()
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
        raise CommandError("No game or moves have been dropped.")
    load(session, *found)
    session.tell('It is back. "restore" again steps through the others.')


def paste(session: Session, text: str) -> None:
    """Load a copied game, or a list of moves under the rules in force."""
    if not text.strip():
        raise CommandError("There are no moves to paste.")
    match, current = read_game(text, session.front_end.setup_in_force()), session.match
    if match.setup == current.setup:
        # The same game, cut short or played on, must not score a second time.
        shorter = min(len(match.game.moves), len(current.game.moves))
        same_game = _moves_in_common(match.game, current.game) == shorter
        match.earlier = current.earlier if same_game else current.score
    _bring_in(session, match, f"Pasted {counted(len(match.game.moves), 'move')}.")


def open_file(session: Session, path: Path) -> None:
    """Load a saved game, or a text file of moves under the rules in force."""
    _bring_in(session, open_match(path, session.front_end.setup_in_force()), f"Opened {path.name}.")
    session.files.note(path, ".json")


def _bring_in(session: Session, match: Match, news: str) -> None:
    """Load a match from outside, and say how to get back an unfinished one that it replaces."""
    if not session.config.allows(Feature.UNDO) and _takes_moves_back(match, session.match):
        raise CommandError(
            f"{TURNED_OFF[Feature.UNDO]} That would take back moves of the game on the board. "
            "Start a new game first."
        )
    if session.match.in_progress:
        news += f" {HOW_TO_RESTORE}"
    load(session, match)
    session.tell(news)


def _takes_moves_back(match: Match, current: Match) -> bool:
    """Return whether a match is the current one at an earlier point, or gone another way."""
    common = _moves_in_common(match.game, current.game)
    if common is None or common == len(current.game.moves):
        return False
    return common == len(match.game.moves) or (common > 0 and current.in_progress)


def _moves_in_common(one: Game, other: Game) -> int | None:
    """Count the moves with which two games both begin. None means other rules."""
    if one.rules != other.rules:
        return None
    pairs = enumerate(zip(one.moves, other.moves, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one.moves), len(other.moves)))
