"""The coach's sentences."""

from typing import TYPE_CHECKING

from gridgames.controller.coach import Coach, Review
from gridgames.engine.coach.hints import Hint, Reason
from gridgames.engine.coach.review import Fault, Judgement
from gridgames.model import Drop, Move, Place, column_name
from gridgames.model.setup import Setup
from gridgames.model.text import counted

if TYPE_CHECKING:
    from gridgames.engine.values import Analysis, MoveValue

MARKS = {"mistake": "?", "blunder": "??"}
KEY = "Win 3, Loss 3: proven, in 3 of your moves. ~ is an estimate, -1 to +1."


def said(move: Move) -> str:
    """Return a move as it reads in a sentence."""
    return f"({move.row}, {move.column})" if isinstance(move, Place) else str(move)


def _sentence(text: str) -> str:
    """Return text with a capital and a full stop."""
    return f"{text[0].upper()}{text[1:]}."


def _where(move: Move) -> str:
    """Return how a threat is carried out, to follow a verb."""
    if isinstance(move, Drop):
        return f"in column {move}"
    if isinstance(move, Place):
        return f"at {said(move)}"
    return f"by popping {column_name(move.column)}"


def own_moves(value: "MoveValue", setup: Setup) -> int | None:
    """Return how many of the player's own moves a proven result takes, this one included."""
    return -(-value.plies // setup.rules.players) if value.plies else None


def label(value: "MoveValue", setup: Setup) -> str:
    """Return such as `Win 3` or `Draw` for a proof, and `~ +0.2` for an estimate."""
    if value.result is None:
        # An estimate never rounds up to a certainty, nor shows a sign on nothing.
        guess = max(-0.9, min(0.9, round(value.estimate, 1)))
        return f"~ {guess:+.1f}" if guess else "~ 0"
    return f"{value.result.title()} {own_moves(value, setup) or ''}".strip()


def ranked(analysis: "Analysis") -> "list[MoveValue]":
    """Return the values with the best move first."""
    return sorted(analysis.moves, key=lambda v: (v.move == analysis.best, v.rank), reverse=True)


def _opponent(setup: Setup, player: int) -> str:
    """Name whoever wins when this player loses."""
    return setup.seat(setup.rules.after(player)).symbol if len(setup.seats) == 2 else "the others"


def _forced_win(value: "MoveValue", setup: Setup) -> str:
    """Return `a win`, with its distance where that is known."""
    moves = own_moves(value, setup)
    return f"a win in {counted(moves, 'move')}" if moves else "a win"


def hint(found: Hint, setup: Setup, player: int) -> str:
    """Give a hint's reason in one sentence."""
    value, move = found.value, said(found.value.move)
    if found.reason is Reason.WINS_NOW:
        return _sentence(f"{move} wins now: it completes your line")
    loser = f"{_opponent(setup, player)} can"
    if found.reason is Reason.VALUE:
        outlook = {
            "win": f"forces {_forced_win(value, setup)}",
            "draw": "keeps the draw",
            "loss": f"{'holds out longest' if value.plies else 'is one try'}, "
            f"but {loser} force a win whatever you play",
            None: "looks best, but that is the search's estimate and not a proof",
        }
        return _sentence(f"{move} {outlook[value.result]}")
    outlook = {
        "win": f", and forces {_forced_win(value, setup)}",
        "draw": ", and keeps the draw",
        "loss": f", though {loser} still force a win",
        None: "; beyond that it is only the search's estimate",
    }
    return _sentence(f"{move} {_tactic(found, setup)}{outlook[value.result]}")


def _tactic(found: Hint, setup: Setup) -> str:
    """Say what a hinted move does, to follow the move."""
    threat = found.threats[0]
    owner = setup.seat(threat.player).symbol
    match found.reason:
        case Reason.TWO_THREATS:
            both = " and ".join(_where(each.move) for each in found.threats)
            return f"makes two threats at once, {both}"
        case Reason.BLOCKS if threat.move == found.value.move:
            return f"blocks the line that {owner} would complete there"
        case Reason.BLOCKS:
            return f"blocks the line that {owner} threatens to make {_where(threat.move)}"
        case Reason.AVOIDS_UNDER:
            return f"avoids playing under {owner}'s winning cell {_where(threat.move)}"
    column = column_name(threat.move.column)
    return f"avoids popping {column}, which would drop {owner}'s line into place"


def _damage(found: Judgement, setup: Setup) -> str:
    """Say what a bad move did, to follow the move."""
    if threat := found.threat:
        owner = setup.seat(threat.player).symbol
        match found.fault, threat.move:
            case Fault.POPPED_LINE, _:
                return f"dropped {owner}'s line into place"
            case Fault.PLAYED_UNDER, _:
                return f"let {owner} win right on top of it"
            case Fault.LEFT_OPEN, Drop():
                return f"left column {threat.move} open"
            case Fault.LEFT_OPEN, Place():
                return f"left {said(threat.move)} open"
            case Fault.LEFT_OPEN | Fault.OPENED, _:
                return f"let {owner} win {_where(threat.move)}"
        return "missed a winning move"
    if found.played.result == "loss":
        return f"let {_opponent(setup, found.player)} force a win"
    if found.proven:
        return "let the win slip to a draw"
    return "probably lost ground"


def _alternative(found: Judgement, setup: Setup) -> str:
    """Say what the best move would have done."""
    best = said(found.best.move)
    if found.best.result == "win":
        if found.best.plies == 1:
            return f"{best} would have won at once"
        return f"{best} would have forced {_forced_win(found.best, setup)}"
    if found.best.result == "draw":
        return f"{best} would have held the draw"
    return f"{best} looks better"


def judgement(found: Judgement, setup: Setup) -> str:
    """Give the reason for a move's verdict in one sentence."""
    move = f"{setup.seat(found.player).symbol}'s {said(found.played.move)}"
    if found.is_error:
        text = f"{move} {_damage(found, setup)}; {_alternative(found, setup)}"
    else:
        text = f"{move} {_merit(found)}"
        surer = (
            found.best.plies == 1 or (found.best.plies and found.played.plies) or not found.proven
        )
        if found.verdict == "good" and found.best.result == "win" and surer:
            text += f"; {_alternative(found, setup)}"
    return _sentence(text + _hedge(found))


def _hedge(found: Judgement) -> str:
    """Label a verdict that is not proven. The facts in its sentence may still be."""
    if found.proven:
        return ""
    return " (estimated verdict)" if found.best.proven else " (an estimate)"


def _merit(found: Judgement) -> str:
    """Say what a move that is not blamed did, to follow the move."""
    if found.best.result == "loss" and found.proven:
        return "is not to blame: the game was already lost against best play"
    if found.played.result == "loss":
        return "loses against best play, but the game already looked lost"
    if found.played.result == "draw":
        return "kept the draw"
    if found.played.result == "win":
        return "won the game" if found.played.plies == 1 else "kept the win"
    return "looks best" if found.verdict == "best" else "looks playable"


def mark(found: Judgement) -> str:
    """Return the word for a mistake or a blunder, hedged if it is not proven."""
    if not found.is_error:
        return ""
    return f"{MARKS[found.verdict]} {'' if found.proven else 'likely '}{found.verdict}"


def turning_point(found: Judgement, setup: Setup) -> str:
    """Return a line of a review."""
    return f"Move {found.number}: {judgement(found, setup)}"


def summary(review: Review) -> str:
    """Sum up a review, or say how far it has come."""
    if not review.done:
        return f"Reviewing: {len(review.judgements)} of {counted(review.total, 'move')}"
    if not review.total:
        return "No moves to review"
    verdicts = [found.verdict for found in review.errors]
    found = " and ".join(counted(verdicts.count(v), v) for v in MARKS if v in verdicts)
    proven = all(found.proven for found in review.judgements.values())
    return f"{found or 'No mistakes'}, {'all proven' if proven else 'partly estimated'}"


def trial(mistake: Judgement, attempt: Move | None, found: Judgement | None, setup: Setup) -> str:
    """Set the exercise, or say whether the attempt holds, without giving the answer away."""
    if not attempt:
        move = f"{setup.seat(mistake.player).symbol} played {said(mistake.played.move)}"
        return f'At move {mistake.number}, {move}. Find a better move, or type "stop".'
    if not found:
        return f"Checking {said(attempt)}..."
    move, hedge = said(attempt), _hedge(found)
    if attempt == mistake.played.move:
        return _sentence(f"{move} is the move that was played. Try another")
    if found.is_error:
        return _sentence(
            f"No, {move} does not hold: it would have {_damage(found, setup)}{hedge}. Try another"
        )
    outcome = {"win": "holds: it keeps the win", "draw": "holds the draw"}
    holds = outcome.get(found.played.result or "", "holds") if found.proven else "seems to hold"
    return _sentence(
        f'Yes, {move} {holds}{hedge}. "try" goes to the next mistake, and "stop" returns'
    )


def current(coach: Coach, setup: Setup, player: int) -> str:
    """Return what the coach says of the position on the board, if anything."""
    if coach.hinting:
        return "Looking for a hint..."
    return f"Hint: {hint(coach.hint, setup, player)}" if coach.hint else ""
