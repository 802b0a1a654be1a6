"""What the coach says during an exercise, and while it shows a line of moves."""

from gridgames.controller.coach.advice.ideas import announce, describe, sentences, title
from gridgames.controller.coach.advice.places import opponent, said
from gridgames.controller.coach.advice.values import own_moves
from gridgames.engine.coach.attempts import Aim, Goal, Ruling, TryResult
from gridgames.engine.coach.deciding import Finish, Moment
from gridgames.engine.coach.ideas import Point
from gridgames.language import N_, _, ngettext
from gridgames.model import Game, Move
from gridgames.model.setup import Setup

MOVES_LISTED = 6
SEARCHING = N_("Working out the line...")
ANOTHER_GO = N_("Press Enter to try again.")
YOUR_GO = N_("Press Enter to play it yourself.")
CORRECTION = N_("That advice was an estimate, and a longer look proves it wrong.")


def question(goal: Goal, setup: Setup, player: int) -> str:
    """Say who is to move in an exercise, and what they must do."""
    return sentences(*question_in_parts(goal, setup, player))


def question_in_parts(goal: Goal, setup: Setup, player: int) -> tuple[str, str]:
    """Return the two sentences of `question`, for a worksheet to put on separate lines."""
    match goal.aim:
        case Aim.WIN:
            task = ngettext("Win in {count} move.", "Win in {count} moves.", goal.moves)
        case Aim.DEFEND:
            task = _("Don't let {rival} win.", rival=opponent(setup, player))
        case Aim.HOLD:
            task = _("Find a move that gives nothing away.")
    return _("{player} to move.", player=setup.seat(player).symbol), task


def another_go(moment: Moment, move: Move, setup: Setup) -> str:
    """Introduce a flagged move as an exercise, without giving its idea away."""
    if isinstance(moment, Finish) and not moment.point.is_own_goal:
        text = N_("At move {number}, {player} began the win. Can you play it out?")
    else:
        text = N_("At move {number}, {player} played {move}. Find a better move.")
    return _(text, number=moment.number, player=setup.seat(moment.player).symbol, move=said(move))


def checking(move: Move, goal: Goal, falls_short: bool) -> str:
    """Say that a try is being searched. It `falls_short` if it is known not to win in time."""
    if falls_short:
        return ngettext(
            "{move} does not win in {count} move. Looking further...",
            "{move} does not win in {count} moves. Looking further...",
            goal.moves,
            move=said(move),
        )
    return _("Checking {move}...", move=said(move))


def remark(ruling: Ruling, goal: Goal, setup: Setup, player: int) -> str:
    """Say whether a try was right, slower or wrong, without giving the answer away."""
    move, rival = said(ruling.value.move), opponent(setup, player)
    if ruling.mark is TryResult.WRONG:
        return _why_wrong(ruling, goal, setup, rival)
    if ruling.mark is TryResult.RIGHT and ruling.reply:
        reply = said(ruling.reply)
        return _("Yes, {move}. {rival} answers {reply}.", move=move, rival=rival, reply=reply)
    if ruling.mark is TryResult.RIGHT:
        return _("Yes, {move}.", move=move)
    if moves := own_moves(ruling.value, setup):
        slower = ngettext(
            "{move} wins too, but takes {count} move.",
            "{move} wins too, but takes {count} moves.",
            moves,
            move=move,
        )
    else:
        slower = _("{move} wins too, but more slowly.", move=move)
    again = ngettext("Can you win in {count} move?", "Can you win in {count} moves?", goal.moves)
    return sentences(slower, again)


def _why_wrong(ruling: Ruling, goal: Goal, setup: Setup, rival: str) -> str:
    """Say why a try was wrong."""
    move, point = said(ruling.value.move), ruling.point
    if point and len(point.lead_up) > 1:
        return ngettext(
            "Not {move}: {rival} then forces a win in {count} move. The finish: {idea}.",
            "Not {move}: {rival} then forces a win in {count} moves. The finish: {idea}.",
            len(ruling.line) // 2,
            move=move,
            rival=rival,
            idea=title(point.finish or point.idea),
        )
    if point:
        return sentences(_("Not {move}.", move=move), describe(point, setup))
    if goal.aim is Aim.WIN and len(ruling.line) == 2:
        return ngettext(
            "Not {move}: {rival} answers {reply}, and there is no win in {count} move.",
            "Not {move}: {rival} answers {reply}, and there is no win in {count} moves.",
            goal.moves,
            move=move,
            rival=rival,
            reply=said(ruling.line[1]),
        )
    if goal == Goal(Aim.WIN, 1):
        return _("Not {move}: it does not complete a line.", move=move)
    if ruling.value.result == "loss":
        return _(
            "Not {move}: with perfect play, {rival} can then force a win.", move=move, rival=rival
        )
    if ruling.value.result == "draw":
        return _("Not {move}: with best play, that is only a draw.", move=move)
    return _("Probably not {move}: the search estimates that it loses ground.", move=move)


def success(last: Ruling, goal: Goal, point: Point | None, game: Game, setup: Setup) -> str:
    """Say that an exercise is solved, given the ruling on its last move, and name its idea."""
    result = last.value.result
    if game.position.winner and not last.reply:
        praise = N_("Yes, {move} wins.")
    elif game.position.over and not game.position.winner:
        praise = N_("Yes, {move}. The game is a draw.")
    elif goal.aim is Aim.DEFEND:
        praise = (
            N_("Yes, {move} holds out longest.")
            if result == "loss"
            else N_("Yes, {move} stops it.")
        )
    elif result == "win":
        praise = N_("Yes, {move} keeps the win.")
    elif result == "draw":
        praise = N_("Yes, {move} holds the draw.")
    elif result == "loss":
        praise = N_("Yes, {move} is as good as any, though the game is lost against perfect play.")
    else:
        praise = N_("Yes, {move} seems to hold, by the search's estimate.")
    return sentences(_(praise, move=said(last.value.move)), announce(point) if point else "")


def numbers(game: Game, start: int, setup: Setup) -> str:
    """Say what the numbered pieces show, for a line that begins after `start` moves."""
    end, left = game.positions[-1], len(game.moves) - game.cursor
    if end.winner and left > MOVES_LISTED:
        caption = _("Step on to see how {winner} wins.", winner=setup.seat(end.winner).symbol)
    elif end.winner:
        caption = _("The numbers show how {winner} wins.", winner=setup.seat(end.winner).symbol)
    elif end.over:
        caption = _("The numbers show how the game is drawn.")
    else:
        caption = _("The numbers show how play could go on.")
    return sentences(
        _("After move {number}.", number=start) if start else _("From the start."), caption
    )


def numbered_moves(game: Game, start: int, setup: Setup) -> str:
    """List a line's latest moves, since a pop leaves no piece to carry its number."""
    steps = zip(game.positions[start : game.cursor], game.moves[start:], strict=False)
    text = N_("{number}: {player} plays {move}.")
    moves = [
        _(text, number=number, player=setup.seat(before.to_move).symbol, move=said(move))
        for number, (before, move) in enumerate(steps, 1)
    ]
    return "  ".join(moves[-MOVES_LISTED:])
