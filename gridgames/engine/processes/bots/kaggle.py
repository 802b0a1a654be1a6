"""Calling an agent that was written for Kaggle's ConnectX."""

import inspect
import operator
from collections.abc import Callable
from typing import Any

from gridgames.engine.processes.bots.loading import BotFault
from gridgames.model import EMPTY, Drop, Position, Rules


class Record(dict[str, Any]):
    """A dictionary whose keys are also its attributes."""

    def __getattr__(self, name: str) -> Any:
        """Return the value of the key `name`."""
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        """Set the key `name`."""
        self[name] = value


def adapt(
    agent: Callable[..., object], rules: Rules, first: int, seconds: float, overage: float
) -> Callable[[Position], Drop]:
    """Return a `choose` function that asks a ConnectX agent, in a game that `first` started."""
    if not rules.gravity or rules.pops or rules.players != 2:
        raise BotFault("is a ConnectX agent, which can only play two-player Connect Four")
    marks = {EMPTY: 0, first: 1, rules.after(first): 2}
    wants_configuration = len(inspect.signature(agent).parameters) != 1

    def choose(position: Position) -> Drop:
        """Ask the agent for a column."""
        board = [marks[owner] for row in zip(*position.board, strict=True) for owner in row]
        observation = Record(
            board=board,
            mark=marks[position.to_move],
            step=len(board) - board.count(0),
            remainingOverageTime=overage,
        )
        configuration = Record(
            rows=rules.rows,
            columns=rules.columns,
            inarow=rules.line,
            actTimeout=seconds,
            timeout=seconds,
        )
        answer: Any = (
            agent(observation, configuration) if wants_configuration else agent(observation)
        )
        if not hasattr(answer, "__index__") or not 0 <= operator.index(answer) < rules.columns:
            raise BotFault(f"returned {answer!r:.40}, not a column from 0 to {rules.columns - 1}")
        return Drop(operator.index(answer))

    return choose
