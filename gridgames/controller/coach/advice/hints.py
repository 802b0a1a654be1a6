"""A hint in words: the move and its idea, what that means on this board, and the outlook."""

from gridgames.controller.coach.advice.ideas import DEFENCES, describe, title
from gridgames.controller.coach.advice.places import opponent, said
from gridgames.controller.coach.advice.values import own_moves
from gridgames.controller.coach.coach import Coach
from gridgames.engine.coach.hints import Hint
from gridgames.engine.coach.ideas import Idea, Point
from gridgames.engine.coach.lookahead import SIGHT
from gridgames.model.setup import Setup
from gridgames.model.text import counted

LOOKING = "Looking for a hint..."


def current(coach: Coach, setup: Setup) -> str:
    """Return what the coach says of the position on the board, if anything."""
    if coach.hinting:
        return LOOKING
    return f"Hint: {hint(coach.hint, setup)}" if coach.hint else ""


def hint(found: Hint, setup: Setup) -> str:
    """Give a hint, with its idea by name if it has one."""
    return " ".join(hint_in_parts(found, setup))


def hint_in_parts(found: Hint, setup: Setup) -> tuple[str, str]:
    """Return a hint's move and idea, and then its reason."""
    move, point = said(found.value.move), found.point
    if not point:
        return f"Play {move}.", _bare(found, setup)
    reason = " ".join(filter(None, [_reason(found, point, setup), _outlook(found, setup)]))
    if point.allowed_by and point.idea not in DEFENCES:
        return f"Play {move}. The danger: {title(point.idea)}.", reason
    return f"Play {move}. The idea: {title(point.idea)}.", reason


def _reason(found: Hint, point: Point, setup: Setup) -> str:
    """Say what the idea means here, and for a danger, what it has to do with the move."""
    move, story = said(found.value.move), describe(point, setup)
    if point.allowed_by == found.value.move:
        return f"No move is safe, and {move} holds out as long as any. {story}"
    if point.allowed_by and point.lead_up:
        return f"After a move such as {said(point.allowed_by)}, {story}"
    if point.allowed_by and point.idea in (Idea.UNDERNEATH, Idea.LOSING_POP):
        return f"Keep away from {said(point.allowed_by)}. {story}"
    return story


def _outlook(found: Hint, setup: Setup) -> str:
    """Say how the game stands after the move, unless the idea has said it."""
    value, rival = found.value, opponent(setup, found.player)
    moves = own_moves(value, setup)
    if value.result == "win":
        if moves == 1:
            return ""
        if moves and moves <= SIGHT:
            return f"You can force a win in {moves} moves."
        if moves:
            return f"With perfect play, you win in {moves} moves."
        return "With perfect play, you win."
    if value.result == "loss":
        if found.point and found.point.allowed_by == value.move:
            return ""
        if moves and moves <= SIGHT:
            return f"Even so, {rival} can force a win in {counted(moves, 'move')}."
        return f"With perfect play, {rival} can still force a win."
    if value.result == "draw":
        return "With best play it is a draw."
    return "Beyond that, the choice is only the search's estimate."


def _bare(found: Hint, setup: Setup) -> str:
    """Give a hint that has only its value to go on."""
    value = found.value
    rival, moves = opponent(setup, found.player), own_moves(value, setup)
    match value.result:
        case "win" if moves:
            return f"It forces a win in {counted(moves, 'move')}."
        case "win":
            return "It forces a win."
        case "draw":
            return "It keeps the draw."
        case "loss" if moves:
            return f"It holds out longest, but with perfect play {rival} can force a win."
        case "loss":
            return f"It is one try, but with perfect play {rival} can force a win."
    return "It looks best, but that is the search's estimate and not a proof."
