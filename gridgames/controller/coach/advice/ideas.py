"""The names of the ideas, and what each one means for the cells of a board."""

from gridgames.controller.coach.advice.places import number, opponent, row_of, said, stretch, where
from gridgames.engine.coach.ideas import Idea, Point
from gridgames.engine.coach.tactics import Threat
from gridgames.model import Drop, Place, Pop, column_name
from gridgames.model.setup import Setup
from gridgames.model.text import listed

_TITLES = {
    Idea.WIN: "a win in one",
    Idea.BLOCK: "a block",
    Idea.UNDERNEATH: "playing underneath",
    Idea.CENTRE: "the centre",
    Idea.OPEN_THREE: "an open three",
    Idea.TWO_THREATS: "two threats at once",
    Idea.STACKED_THREATS: "stacked threats",
    Idea.SEVEN_TRAP: "the seven trap",
    Idea.FORCING_CHAIN: "a forcing chain",
    Idea.LOWEST_THREAT: "the lowest threat",
    Idea.NO_SAFE_MOVE: "running out of safe moves",
    Idea.ODD_AND_EVEN: "odd and even rows",
    Idea.STOPPING_TWO_THREATS: "stopping two threats",
    Idea.CENTRE_AND_CORNERS: "centre and corners",
    Idea.WHAT_A_POP_MOVES: "what a pop moves",
    Idea.POP_TO_WIN: "a pop that wins",
    Idea.POP_TO_DEFEND: "a pop that defends",
    Idea.LOSING_POP: "a pop that loses",
    Idea.BOTH_LINES: "a line for both players",
    Idea.POPPED_BLOCK: "popping a block away",
}
DEFENCES = (Idea.BLOCK, Idea.POP_TO_DEFEND, Idea.STOPPING_TWO_THREATS, Idea.CENTRE_AND_CORNERS)
"""The ideas that are named after the remedy, and not after the danger."""


def title(idea: Idea) -> str:
    """Return an idea's name as it reads in a sentence, such as `an open three`."""
    return _TITLES[idea]


def describe(point: Point, setup: Setup) -> str:
    """Say how an idea shows on its board, in whole sentences."""
    if not point.threats:
        return (
            f"{said(point.lead_up[0])} lies on {point.open_lines} lines that can still be made, "
            "and no other move lies on more."
        )
    if not point.lead_up:
        return _one_move(point, setup)
    ending = _finish(point, setup) if point.finish else _structure(point, setup)
    return " ".join(filter(None, [_lead_up(point, setup), ending, _moral(point, setup)]))


def _nearly_complete(threat: Threat, setup: Setup) -> str:
    """Point out a line that one move completes."""
    owner, count = setup.seat(threat.player).symbol, number(len(threat.line) - 1)
    place, column = stretch(threat.line, setup.rules), column_name(threat.move.column)
    match threat.move:
        case Pop():
            return f"Popping {column} drops {owner}'s disc into a line {place}."
        case Place():
            return f"{owner} has {count} {place}, and needs only {said(threat.move)}."
        case Drop() if threat.line[0][1] == threat.line[-1][1]:
            return f"{owner} has {count} stacked {place}, and one more on top wins."
    return f"{owner} needs only column {column} for a line {place}."


def _one_move(point: Point, setup: Setup) -> str:
    """Describe an idea that turns on a single winning move."""
    threat, cause = point.threats[0], point.allowed_by
    owner, place = setup.seat(threat.player).symbol, stretch(threat.line, setup.rules)
    line = _nearly_complete(threat, setup)
    if point.idea is Idea.BOTH_LINES:
        return f"{line} It makes an opponent's line too, but the player who pops wins."
    if point.idea is Idea.POP_TO_DEFEND and cause:
        return f"{line} No drop stops that, but a pop does."
    if point.idea is Idea.POP_TO_DEFEND:
        return f"{line} The pop stops that, because it moves the column down."
    if cause is None or point.idea is Idea.BLOCK:
        return line
    column = column_name(cause.column)
    if isinstance(cause, Drop):
        return f"A disc in column {column} lets {owner} play on top of it, and win {place}."
    if point.is_own_goal:
        return f"Popping {column} moves the whole column down, and gives {owner} a line {place}."
    if threat.move == Drop(cause.column):
        return f"Popping {column} frees a cell in that column, where {owner} then wins {place}."
    return (
        f"Popping {column} moves the whole column down, and then {owner} completes a line "
        f"{place}, {where(threat.move)}."
    )


def _lead_up(point: Point, setup: Setup) -> str:
    """Tell the moves that bring the threats about."""
    player = point.threats[0].player
    winner, loser = setup.seat(player).symbol, opponent(setup, player)
    moves = [said(move) for move in point.lead_up]
    if len(moves) == 1:
        return f"{winner} plays {moves[0]}."
    if len(moves) == 3 and point.forcing:
        return f"{winner} plays {moves[0]}, which forces {moves[1]}, and then {moves[2]}."
    if len(moves) == 3:
        return f"{winner} plays {moves[0]}, and no answer helps: if {moves[1]}, then {moves[2]}."
    if point.forcing:
        return (
            f"{winner} plays {listed(moves[:-1:2], 'and')}, each with a threat that {loser} must "
            f"answer, and then {moves[-1]}."
        )
    return f"{winner} plays {listed(moves[::2], 'and then')} against the best defence."


def _finish(point: Point, setup: Setup) -> str:
    """Say why the threats cannot be met."""
    first, last = point.threats[0], point.threats[-1]
    winner, loser = setup.seat(first.player).symbol, opponent(setup, first.player)
    column, one, other = column_name(first.move.column), said(first.move), said(last.move)
    match point.finish:
        case Idea.OPEN_THREE:
            return f"That makes three, open at both {one} and {other}: {loser} can block only one."
        case Idea.TWO_THREATS:
            return f"That threatens to win with {one} or with {other}: {loser} cannot stop both."
        case Idea.STACKED_THREATS:
            return f"Now {loser} must block in column {column}, and {winner} wins right on top."
        case Idea.SEVEN_TRAP:
            return (
                f"Both strokes of a 7 now end in column {column}: "
                f"{loser} blocks one, and {winner} wins on top."
            )
        case Idea.POP_TO_WIN:
            return f"Now {loser} cannot stop {one}, which wins {stretch(first.line, setup.rules)}."
    return f"Now {loser} has no safe move, and must let {winner} win {where(last.move)}."


def _structure(point: Point, setup: Setup) -> str:
    """Say why a winning cell that is still out of reach will decide the game."""
    first, last = point.threats[0], point.threats[-1]
    winner, loser = setup.seat(first.player).symbol, opponent(setup, first.player)
    column, row = column_name(first.move.column), row_of(first.cell, setup.rules)
    match point.idea:
        case Idea.LOWEST_THREAT:
            return (
                f"{winner} then has a winning cell on {row} of column {column}, below {loser}'s on "
                f"{row_of(last.cell, setup.rules)}. A column fills from the bottom, so {winner}'s "
                "comes first."
            )
        case Idea.STACKED_THREATS:
            return (
                f"{winner} then has a winning cell on {row} of column {column}, and another right "
                f"above it. Once the column fills that far, {loser} can block only the lower."
            )
        case Idea.ODD_AND_EVEN if (setup.rules.rows - first.cell[0]) % 2:
            return (
                f"{winner} then has a winning cell on {row} of column {column}. Odd rows favour "
                f"whoever moved first: as the board fills, it is {loser} who has to play under it."
            )
        case Idea.ODD_AND_EVEN:
            return (
                f"{winner} then has a winning cell on {row} of column {column}. Even rows favour "
                f"whoever moved second: as the board fills, it is {loser} who has to play under it."
            )
    return (
        f"{winner} then has a winning cell on {row} of column {column}. {loser} must not play "
        "under it, but runs out of other moves first."
    )


def _moral(point: Point, setup: Setup) -> str:
    """Spell out an idea that the moves and threats alone do not show."""
    if point.idea is Idea.POPPED_BLOCK:
        winner = setup.seat(point.threats[0].player).symbol
        return f"A block is not safe in a column that {winner} can pop."
    if point.idea is Idea.WHAT_A_POP_MOVES:
        return "The pop moves the whole column down."
    if point.idea is Idea.CENTRE_AND_CORNERS:
        return "Take the centre, or a corner if it has gone."
    return ""
