"""What is said during an exercise, and while a line is shown."""

from gridgames.controller.coach.advice.ideas import DEFENCES, describe, title
from gridgames.controller.coach.advice.places import opponent, said
from gridgames.controller.coach.advice.values import own_moves
from gridgames.engine.coach.attempts import Aim, Goal, Ruling, TryResult
from gridgames.engine.coach.deciding import Finish, Moment
from gridgames.engine.coach.ideas import Point
from gridgames.model import Game, Move
from gridgames.model.setup import Setup
from gridgames.model.text import counted

MOVES_LISTED = 6
SEARCHING = "Working out the line..."
ANOTHER_GO = "Press Enter to try again."
YOUR_GO = "Press Enter to play it yourself."
CORRECTION = "That advice was an estimate, and a longer look proves it wrong."


def question(goal: Goal, setup: Setup, player: int) -> str:
    """Set the task."""
    symbol = setup.seat(player).symbol
    match goal.aim:
        case Aim.WIN:
            return f"{symbol} to move. Win in {counted(goal.moves, 'move')}."
        case Aim.DEFEND:
            return f"{symbol} to move. Don't let {opponent(setup, player)} win."
    return f"{symbol} to move. Find a move that gives nothing away."


def another_go(moment: Moment, move: Move, setup: Setup) -> str:
    """Introduce a flagged move as an exercise, without giving its idea away."""
    player = setup.seat(moment.player).symbol
    if isinstance(moment, Finish) and not moment.point.is_own_goal:
        return f"At move {moment.number}, {player} began the win. Can you play it out?"
    return f"At move {moment.number}, {player} played {said(move)}. Find a better move."


def checking(move: Move, goal: Goal, falls_short: bool) -> str:
    """Say what is known of a try while the search looks further."""
    if falls_short:
        return f"{said(move)} does not win in {counted(goal.moves, 'move')}. Looking further..."
    return f"Checking {said(move)}..."


def remark(ruling: Ruling, goal: Goal, setup: Setup, player: int) -> str:
    """Say what a try was worth, without giving the answer away."""
    value, move = ruling.value, said(ruling.value.move)
    rival, moves = opponent(setup, player), own_moves(value, setup)
    wanted = counted(goal.moves, "move")
    if ruling.mark is TryResult.RIGHT:
        answer = f" {rival} answers {said(ruling.reply)}." if ruling.reply else ""
        return f"Yes, {move}.{answer}"
    if ruling.mark is TryResult.SLOWER:
        if moves:
            return f"{move} wins too, but takes {moves} moves. Can you win in {wanted}?"
        return f"{move} wins too, but more slowly. Can you win in {wanted}?"
    if ruling.point and len(ruling.point.lead_up) > 1:
        danger = title(ruling.point.finish or ruling.point.idea)
        return f"Not {move}: {rival} then forces a win in {moves} moves, ending with {danger}."
    if ruling.point:
        return f"Not {move}. {describe(ruling.point, setup)}"
    if goal.aim is Aim.WIN and len(ruling.line) == 2:
        return (
            f"Not {move}: {rival} answers {said(ruling.line[1])}, and there is no win in {wanted}."
        )
    if goal == Goal(Aim.WIN, 1):
        return f"Not {move}: it does not complete a line."
    if value.result == "loss":
        return f"Not {move}: with perfect play, {rival} can then force a win."
    if value.result == "draw":
        return f"Not {move}: with best play, that is only a draw."
    return f"Probably not {move}: the search estimates that it loses ground."


def success(last: Ruling, goal: Goal, point: Point | None, game: Game, setup: Setup) -> str:
    """Say that the point is made, and name it."""
    move = said(last.value.move)
    if game.position.winner and not last.reply:
        praise = f"Yes, {move} wins."
    elif game.position.over and not game.position.winner:
        praise = f"Yes, {move}. The game is a draw."
    elif goal.aim is Aim.DEFEND:
        lost = last.value.result == "loss"
        praise = f"Yes, {move} holds out longest." if lost else f"Yes, {move} stops it."
    elif last.value.result == "win":
        praise = f"Yes, {move} keeps the win."
    elif last.value.result == "draw":
        praise = f"Yes, {move} holds the draw."
    elif last.value.result == "loss":
        praise = f"Yes, {move} is as good as any, though the game is lost against perfect play."
    else:
        praise = f"Yes, {move} seems to hold, by the search's estimate."
    if point and point.allowed_by and point.idea not in DEFENCES:
        return f"{praise} The danger was {title(point.idea)}."
    return f"{praise} The idea: {title(point.idea)}." if point else praise


def numbers(game: Game, start: int, setup: Setup) -> str:
    """Say what the numbered pieces of a line show."""
    place = f"After move {start}." if start else "From the start."
    end, left = game.positions[-1], len(game.moves) - game.cursor
    if end.winner and left > MOVES_LISTED:
        return f"{place} Step on to see how {setup.seat(end.winner).symbol} wins."
    if end.winner:
        return f"{place} The numbers show how {setup.seat(end.winner).symbol} wins."
    if end.over:
        return f"{place} The numbers show how the game is drawn."
    return f"{place} The numbers show how play could go on."


def numbered_moves(game: Game, start: int, setup: Setup) -> str:
    """List a line's latest moves, since a pop leaves no piece to carry its number."""
    steps = zip(game.positions[start : game.cursor], game.moves[start:], strict=False)
    moves = [
        f"{number}: {setup.seat(before.to_move).symbol} plays {said(move)}."
        for number, (before, move) in enumerate(steps, 1)
    ]
    return "  ".join(moves[-MOVES_LISTED:])
