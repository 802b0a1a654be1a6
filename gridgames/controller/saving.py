"""From a match to a saved game and back. Loading replays and checks every move."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from gridgames.controller.match import DRAW, Match
from gridgames.controller.movelist import fault_at_next_move
from gridgames.controller.parsing import read_move
from gridgames.controller.setup import LONGEST_NAME, Seat, Setup
from gridgames.controller.sharing import read_game
from gridgames.model import Game, InputError, Rules
from gridgames.model.text import plain
from gridgames.storage import saves
from gridgames.storage.files import LARGEST_FILE, StorageError, read_text, write_atomically
from gridgames.storage.saves import SavedGame, SavedPlayer, SavedRules, SavedSetup


def save_match(match: Match, path: Path) -> None:
    """Write a match to a file, or raise StorageError and leave the old file whole."""
    content = snapshot(match)()
    if len(content) > LARGEST_FILE:
        raise StorageError("This game is too long to fit the limit on saved games.")
    write_atomically(path, content)


def open_match(path: Path, setup: Setup) -> Match:
    """Read a saved game, or a text file of moves under `setup`, or raise StorageError."""
    try:
        text = read_text(path)
        if not text.strip():
            raise StorageError("It is empty.")
        if text.lstrip().startswith("{"):
            return match_from(saves.decode(text))
        if path.suffix.lower() == ".json":
            raise StorageError("It is not a Grid Games saved game.")
        return read_game(text, setup)
    except InputError as error:
        raise StorageError(f"Could not open {path.name}. {error}") from error


def snapshot(match: Match) -> Callable[[], bytes]:
    """Capture a match cheaply now, and return a function that encodes it, on any thread."""
    setup, earlier, forfeit = match.setup, match.earlier, match.forfeit
    moves, cursor, first = tuple(match.game.moves), match.standing, match.game.first

    def encode() -> bytes:
        """Return the saved game's bytes."""
        head = saved_setup(setup, earlier)
        return saves.encode(
            SavedGame(
                head.rules,
                head.players,
                head.starts,
                format=saves.FORMAT,
                version=saves.VERSION,
                first=setup.seat(first).symbol,
                moves=tuple(map(str, moves)),
                undone=len(moves) - cursor,
                draws=earlier[DRAW],
                forfeit=forfeit,
            )
        )

    return encode


def saved_setup(setup: Setup, wins: Counter[int]) -> SavedSetup:
    """Return a set-up as it is stored."""
    rules, starts = setup.rules, setup.starts
    return SavedSetup(
        SavedRules(rules.game, rules.rows, rules.columns, rules.line),
        tuple(
            SavedPlayer(seat.symbol, seat.name, seat.plays, wins[player])
            for player, seat in enumerate(setup.seats, 1)
        ),
        setup.seat(starts).symbol if isinstance(starts, int) else starts,
    )


def setup_from(saved: SavedSetup) -> Setup:
    """Return the set-up that was stored, or raise RulesError."""
    board = saved.rules
    rules = Rules(board.game.lower(), board.rows, board.columns, board.line, len(saved.players))
    seats = tuple(
        Seat(player.symbol.upper(), plain(player.name[: LONGEST_NAME + 1]), player.plays.lower())
        for player in saved.players
    )
    match saved.starts.lower():
        case "random" | "turns" as starts:
            return Setup(rules, seats, starts)
        case symbol:
            return Setup(rules, seats, Setup(rules, seats).player_with(symbol))


def match_from(saved: SavedGame) -> Match:
    """Return the match that was stored, or raise InputError."""
    setup = setup_from(saved)
    game = Game(setup.rules, first=setup.player_with(saved.first))
    try:
        for text in saved.moves:
            game.play(read_move(text, setup.rules))
    except InputError as error:
        raise fault_at_next_move(game, error) from error
    if saved.undone > len(saved.moves):
        raise StorageError('Its "undone" is more than the number of its moves.')
    if saved.forfeit and game.position.over:
        raise StorageError('It has a "forfeit", although its moves end the game.')
    game.go_to(len(saved.moves) - saved.undone)
    wins = {player: entry.wins for player, entry in enumerate(saved.players, 1)}
    return Match(setup, game, +Counter({DRAW: saved.draws, **wins}), plain(saved.forfeit[:1000]))
