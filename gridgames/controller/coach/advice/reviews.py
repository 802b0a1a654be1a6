"""A review in words: its headings, the story of each flagged move, and its verdicts."""

from gridgames.controller.coach.advice.ideas import describe, title
from gridgames.controller.coach.advice.places import opponent, said, where
from gridgames.controller.coach.advice.values import own_moves
from gridgames.controller.coach.coach import Review
from gridgames.engine.coach.deciding import Finish, Moment
from gridgames.engine.coach.ideas import Idea, Point
from gridgames.engine.coach.lookahead import MoveClass
from gridgames.engine.coach.plans import LONGEST_TOLD
from gridgames.engine.coach.review import Judgement
from gridgames.engine.coach.slips import Slip
from gridgames.model import Pop
from gridgames.model.setup import Setup
from gridgames.model.text import counted

MARKS = {"mistake": "?", "blunder": "??"}
LOOKING_BACK = "Looking at every move..."
NOTHING_FLAGGED = "No slips and no mistakes"
HIDDEN = "The answer is hidden while you try."
_MISSED = {
    Idea.WIN: "a missed win",
    Idea.BLOCK: "a missed block",
    Idea.POP_TO_WIN: "a missed pop to win",
    Idea.BOTH_LINES: "a missed win (a line for both players)",
    Idea.POP_TO_DEFEND: "a missed pop to defend",
    Idea.STOPPING_TWO_THREATS: "not stopping two threats",
}


def kind(moment: Moment, review: Review) -> str:
    """Say what kind of flagged move this is."""
    if moment == review.decided:
        return "What decided it"
    return "A slip" if isinstance(moment, Slip) else "Only perfect play could punish it"


def sections(review: Review) -> list[tuple[str, list[Moment]]]:
    """Return the flagged moves under their headings, the most instructive first."""
    lead: list[Moment] = [review.decided] if review.decided else []
    others = review.moments[len(lead) :]
    slips: list[Moment] = [each for each in others if isinstance(each, Slip)]
    parts = [
        ("What decided the game", lead),
        ("Other slips" if isinstance(review.decided, Slip) else "Slips", slips),
        ("Errors that only perfect play could punish", others[len(slips) :]),
    ]
    return [(name, moments) for name, moments in parts if moments]


def note(moment: Moment) -> str:
    """Return the shortest name for a flagged move, to stand beside it in a list."""
    if isinstance(moment, Slip) and (moment.wins_in == 1 or not moment.allowed_win):
        return "missed win"
    if isinstance(moment, Slip) and moment.idea in (Idea.BLOCK, Idea.POP_TO_DEFEND):
        return "missed block"
    return moment.point.idea.value if moment.point and not isinstance(moment, Judgement) else ""


def heading(moment: Moment) -> str:
    """Return a flagged move's number and its topic, such as `Move 7: a missed block`."""
    return f"Move {moment.number}: {topic(moment)}"


def topic(moment: Moment) -> str:
    """Say in a few words what a flagged move is about."""
    match moment:
        case Slip(idea=idea) if not moment.allowed_win and moment.point.lead_up:
            name = f"a missed win ({title(idea)})"
        case Slip(idea=idea):
            name = _MISSED[idea] if _was_missed(moment) else title(idea)
        case Judgement(point=Point(threats=())):
            name = "not taking the centre"
        case Finish(point=point) | Judgement(point=Point() as point):
            name = title(point.idea)
        case Judgement():
            name = f"a {moment.verdict}" if moment.proven else f"a likely {moment.verdict}"
    return name


def _was_missed(slip: Slip) -> bool:
    """Return whether a slip's idea is something that the player should have done."""
    return slip.idea in _MISSED and not (slip.idea is Idea.POP_TO_WIN and slip.point.lead_up)


def explanations(moments: list[Moment], setup: Setup) -> list[str]:
    """Tell the stories of flagged moves to be read together, without saying anything twice."""
    stories, told = [], set()
    for moment in moments:
        if isinstance(moment, Slip):
            story = describe(moment.point, setup)
            stories.append(_slip(moment, setup, "" if story in told else story))
            told.add(story)
        elif isinstance(moment, Judgement) and len(moment.line) > LONGEST_TOLD + 1 and stories:
            stories.append(verdict(moment, setup))
        else:
            stories.append(explanation(moment, setup))
    return stories


def explanation(moment: Moment, setup: Setup) -> str:
    """Tell the story of a flagged move, in sentences about its board."""
    match moment:
        case Slip():
            return _slip(moment, setup, describe(moment.point, setup))
        case Finish():
            return describe(moment.point, setup)
    return judgement(moment, setup)


def turning_point(found: Judgement, setup: Setup) -> str:
    """Return one line about any move of a review."""
    if found.slip:
        return f"{heading(found.slip)}."
    return f"Move {found.number}: {verdict(found, setup)}"


def _slip(slip: Slip, setup: Setup, story: str) -> str:
    """Say what a slip did, then the `story` of what there was to see, and what was better."""
    player = setup.seat(slip.player).symbol
    rival = setup.seat(setup.rules.after(slip.player)).symbol
    move, better, remedy = said(slip.move), said(slip.better), _remedy(slip, player)
    if slip.best is MoveClass.WINS:
        worse = "It also let an opponent win." if slip.allowed_win else ""
        parts = [f"{player}'s {move} missed a win with {better}.", story, worse]
    elif not slip.allowed_win:
        parts = [
            f"{player}'s {move} missed a win in {slip.wins_in} moves.",
            story or _remedy(slip, player),
        ]
    elif slip.point.is_own_goal:
        parts = [f"{player}'s {move} lost on the spot.", story, remedy]
    elif slip.played is MoveClass.ALLOWS_WIN:
        parts = [f"{player}'s {move} let {rival} win at once.", story, remedy]
    elif story:
        parts = [f"After {player}'s {move}, {story}", remedy]
    else:
        parts = [f"{player}'s {move} let {rival} force a win.", remedy]
    return " ".join(filter(None, parts))


def _remedy(slip: Slip, player: str) -> str:
    """Say what the player should have done instead."""
    better, threatened = said(slip.better), slip.point.threats[0].move
    is_block = slip.idea is Idea.BLOCK and slip.better == threatened != Pop(threatened.column)
    if slip.wins_in:
        return f"With {better}, {player} would have won in {slip.wins_in} moves."
    if slip.best is MoveClass.ALLOWS_FORCED_WIN:
        return f"With {better}, {player} would have held out longer."
    return f"{player} had to block {where(slip.better)}." if is_block else f"Better was {better}."


def judgement(found: Judgement, setup: Setup) -> str:
    """Say all that a review has found about a move."""
    if found.slip:
        return explanation(found.slip, setup)
    reason = verdict(found, setup)
    return f"{reason} {describe(found.point, setup)}" if found.point else reason


def verdict(found: Judgement, setup: Setup) -> str:
    """Give the reason for the verdict on a move that is no slip, in one sentence."""
    reason = _error(found, setup) if found.is_error else _merit(found, setup)
    if found.proven:
        return f"{reason}."
    return f"{reason} (estimated verdict)." if found.best.proven else f"{reason} (an estimate)."


def _error(found: Judgement, setup: Setup) -> str:
    """Say what an error that is no slip gave away."""
    move = f"{setup.seat(found.player).symbol}'s {said(found.played.move)}"
    rival, moves = opponent(setup, found.player), own_moves(found.played, setup)
    if found.played.result == "loss" and moves:
        damage = f"{move} let {rival} force a win in {counted(moves, 'move')}"
    elif found.played.result == "loss":
        damage = f"{move} let {rival} force a win"
    elif found.proven:
        damage = f"{move} turned a win into a draw"
    else:
        damage = f"{move} probably lost ground"
    return f"{damage}; {_alternative(found, setup)}"


def _alternative(found: Judgement, setup: Setup) -> str:
    """Say what the best move would have done."""
    best, moves = said(found.best.move), own_moves(found.best, setup)
    match found.best.result:
        case "win" if moves:
            return f"{best} would have forced a win in {counted(moves, 'move')}"
        case "win":
            return f"{best} would have forced a win"
        case "draw":
            return f"{best} would have held the draw"
    return f"{best} looks better"


def _merit(found: Judgement, setup: Setup) -> str:
    """Say what a move that is not blamed did."""
    move = f"{setup.seat(found.player).symbol}'s {said(found.played.move)}"
    if found.best.result == "loss" and found.proven:
        return f"{move} was no slip, though the game was already lost against perfect play"
    if found.played.result == "loss":
        return f"{move} loses against perfect play, but the game already looked lost"
    if found.played.result == "draw":
        merit = f"{move} kept the draw"
    elif found.played.result == "win":
        merit = f"{move} won the game" if found.played.plies == 1 else f"{move} kept the win"
    else:
        merit = f"{move} looks best" if found.verdict == "best" else f"{move} looks playable"
    is_surer = (found.best.plies and found.played.plies) or not found.proven
    if found.verdict == "good" and found.best.result == "win" and is_surer:
        return f"{merit}; {_alternative(found, setup)}"
    return merit


def summary(review: Review) -> str:
    """Sum up a review, or say how far it has come."""
    if not review.done:
        return f"Reviewing: {len(review.judgements)} of {counted(review.total, 'move')}"
    if not review.total:
        return "No moves to review"
    slips = counted(len(review.slips), "slip") if review.slips else "No slips"
    verdicts = [found.verdict for found in review.errors]
    errors = " and ".join(counted(verdicts.count(v), v) for v in MARKS if v in verdicts)
    proven = all(found.proven for found in review.judgements.values())
    return f"{slips}; {errors or 'no mistakes'}, {'all proven' if proven else 'partly estimated'}"
