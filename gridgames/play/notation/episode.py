"""A Kaggle ConnectX episode: JSON with a `configuration`, and `steps` that hold each `action`."""

from msgspec import Struct

from gridgames.language import _
from gridgames.model import Drop, Game, IllegalMoveError, InputError, Rules
from gridgames.model.faults import Fault, FaultKind
from gridgames.play.notation.typed import MoveListError, fault_at_next_move
from gridgames.storage.saves import decode_json

# Kaggle's statuses for an agent that failed. ConnectX also writes "Invalid column: 3".
_FORFEITS = {
    "ERROR": FaultKind.KAGGLE_ERROR.fault(),
    "TIMEOUT": FaultKind.KAGGLE_TIMEOUT.fault(),
    "INVALID": FaultKind.KAGGLE_INVALID.fault(),
}


class _Configuration(Struct):
    """The board, with Kaggle's defaults."""

    rows: int = 6
    columns: int = 7
    inarow: int = 4


class _Observation(Struct):
    """What an agent was shown. Only the first agent's has the board."""

    board: list[int] | None = None


class _Agent(Struct):
    """One agent's part of a step. The one that was waiting has an action too, which is 0."""

    action: object = None
    status: str = ""
    observation: _Observation | None = None


class _EpisodeFile(Struct):
    """A whole game. Its first step is the empty board."""

    configuration: _Configuration
    steps: list[tuple[_Agent, _Agent]]
    name: str = "connectx"


class _Keys(Struct):
    """Enough of any JSON object to tell an episode from a saved game."""

    configuration: object = None
    format: object = None


def is_episode(text: str) -> bool:
    """Return whether a JSON object is an episode, or raise StorageError if it is no JSON."""
    keys = decode_json(text, _Keys)
    return keys.configuration is not None and keys.format is None


def read_episode(text: str) -> tuple[Game, Fault | None]:
    """Return an episode's game and the fault that ended it, if any, or raise InputError."""
    episode = decode_json(text, _EpisodeFile)
    if episode.name != "connectx":
        raise MoveListError(_("This is a Kaggle episode of another game than ConnectX."))
    if episode.steps and any(agent.action for agent in episode.steps[0]):
        raise MoveListError(_("This episode's first step must be the empty board, with no action."))
    board = episode.configuration
    game = Game(Rules("connect4", board.rows, board.columns, board.inarow))
    for number, step in enumerate(episode.steps):
        mover = game.position.to_move - 1
        # An agent that fails loses without moving, and Kaggle ends the episode there.
        if fault := _fault_of(step[mover]):
            return game, None if game.position.over else fault
        if _fault_of(step[1 - mover]):
            raise MoveListError(_("This episode ended because an agent failed out of its turn."))
        try:
            if number:
                _play(game, step[mover].action, step[0].observation)
        except InputError as error:
            raise fault_at_next_move(game, error) from error
    return game, None


def _fault_of(agent: _Agent) -> Fault | None:
    """Return what an agent did wrong in a step, if anything."""
    return _FORFEITS.get(agent.status.upper().partition(" ")[0])


def _play(game: Game, action: object, shown: _Observation | None) -> None:
    """Play an action, or raise InputError if it does not make the board that Kaggle recorded."""
    if type(action) is not int or not 0 <= action < game.rules.columns:
        raise IllegalMoveError(
            _("The action is no column from 0 to {last}.", last=game.rules.columns - 1)
        )
    rows = zip(*game.after(Drop(action)).board, strict=True)
    if shown and shown.board and shown.board != [owner for row in rows for owner in row]:
        raise IllegalMoveError(_("The episode's board does not match its actions."))
    game.play(Drop(action))
