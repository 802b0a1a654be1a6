"""A review in words: its headings, the explanation of each flagged move, and its summary."""

from gridgames.controller.coach.advice.ideas import describe, sentences, title
from gridgames.controller.coach.advice.places import opponent, said
from gridgames.controller.coach.advice.values import own_moves
from gridgames.controller.coach.state import Review
from gridgames.engine.coach.deciding import Finish, Moment
from gridgames.engine.coach.ideas import Idea, Point
from gridgames.engine.coach.lookahead import MoveClass
from gridgames.engine.coach.plans import LONGEST_TOLD
from gridgames.engine.coach.review import Judgement
from gridgames.engine.coach.slips import Slip
from gridgames.language import N_, _, ngettext
from gridgames.model import Drop, Place
from gridgames.model.setup import Setup

MARKS = {"mistake": "?", "blunder": "??"}
LOOKING_BACK = N_("Looking at every move...")
NOTHING_FLAGGED = N_("No slips and no mistakes")
HIDDEN = N_("The answer is hidden while you try.")
_MISSED = {
    Idea.WIN: N_("a missed win"),
    Idea.BLOCK: N_("a missed block"),
    Idea.POP_TO_WIN: N_("a missed pop to win"),
    Idea.BOTH_LINES: N_("a missed win (a line for both players)"),
    Idea.POP_TO_DEFEND: N_("a missed pop to defend"),
    Idea.STOPPING_TWO_THREATS: N_("not stopping two threats"),
}


def kind(moment: Moment, review: Review) -> str:
    """Return a label that says what kind of flagged move this is."""
    if moment == review.decided:
        return _("What decided it")
    return _("A slip") if isinstance(moment, Slip) else _("Only perfect play could punish it")


def sections(review: Review) -> list[tuple[str, list[Moment]]]:
    """Return the flagged moves under their headings, the most instructive first."""
    lead: list[Moment] = [review.decided] if review.decided else []
    others = review.moments[len(lead) :]
    slips: list[Moment] = [each for each in others if isinstance(each, Slip)]
    parts = [
        (_("What decided the game"), lead),
        (_("Other slips") if isinstance(review.decided, Slip) else _("Slips"), slips),
        (_("Errors that only perfect play could punish"), others[len(slips) :]),
    ]
    return [(name, moments) for name, moments in parts if moments]


def note(moment: Moment) -> str:
    """Return the shortest name for a flagged move, to stand beside it in a list."""
    if isinstance(moment, Slip) and (moment.wins_in == 1 or not moment.allowed_win):
        return _("missed win")
    if isinstance(moment, Slip) and moment.idea in (Idea.BLOCK, Idea.POP_TO_DEFEND):
        return _("missed block")
    return "" if isinstance(moment, Judgement) else _(moment.point.idea.value)


def heading(moment: Moment) -> str:
    """Return a flagged move's number and its topic, such as `Move 7: a missed block`."""
    return _("Move {number}: {topic}", number=moment.number, topic=topic(moment))


def topic(moment: Moment) -> str:
    """Return a label that says what a flagged move is about, such as `a missed block`."""
    match moment:
        case Slip(idea=idea) if not moment.allowed_win and moment.point.lead_up:
            return _("a missed win ({idea})", idea=title(idea))
        case Slip(idea=Idea.POP_TO_WIN as idea) if moment.point.lead_up:
            return title(idea)  # The pop is the opponent's, so the player did not miss it.
        case Slip(idea=idea) if idea in _MISSED:
            return _(_MISSED[idea])
        case Judgement(point=Point(threats=())):
            return _("not taking the centre")
        case Judgement(point=None, verdict="blunder"):
            return _("a blunder") if moment.proven else _("a likely blunder")
        case Judgement(point=None):
            return _("a mistake") if moment.proven else _("a likely mistake")
    assert moment.point
    return title(moment.point.idea)


def explanations(moments: list[Moment], setup: Setup) -> list[str]:
    """Explain flagged moves that will be read together, without describing a threat twice."""
    texts, told = [], set()
    for moment in moments:
        if isinstance(moment, Slip):
            description = describe(moment.point, setup)
            texts.append(_slip(moment, setup, "" if description in told else description))
            told.add(description)
        elif isinstance(moment, Judgement) and len(moment.line) > LONGEST_TOLD + 1 and texts:
            texts.append(verdict(moment, setup))
        else:
            texts.append(explanation(moment, setup))
    return texts


def explanation(moment: Moment, setup: Setup) -> str:
    """Explain one flagged move, in sentences about its board."""
    match moment:
        case Slip():
            return _slip(moment, setup, describe(moment.point, setup))
        case Finish():
            return describe(moment.point, setup)
    return judgement(moment, setup)


def turning_point(found: Judgement, setup: Setup) -> str:
    """Return one line about any move of a review."""
    if found.slip:
        return _("Move {number}: {topic}.", number=found.number, topic=topic(found.slip))
    return _("Move {number}: {verdict}", number=found.number, verdict=verdict(found, setup))


def _slip(slip: Slip, setup: Setup, description: str) -> str:
    """Say what a slip did, then give the `description` of its idea, then say what was better."""
    player, move = setup.seat(slip.player).symbol, said(slip.move)
    if slip.best is MoveClass.WINS:
        better = said(slip.better)
        missed = _(
            "{player}'s {move} missed a win with {better}.", player=player, move=move, better=better
        )
        return sentences(
            missed, description, _("It also let an opponent win.") if slip.allowed_win else ""
        )
    if slip.wins_in and not slip.allowed_win:
        missed = ngettext(
            "{player}'s {move} missed a win in {count} move.",
            "{player}'s {move} missed a win in {count} moves.",
            slip.wins_in,
            player=player,
            move=move,
        )
        return sentences(missed, description or _remedy(slip, player))
    if slip.point.is_own_goal:
        text = N_("{player}'s {move} lost on the spot.")
    elif slip.played is MoveClass.ALLOWS_WIN:
        text = N_("{player}'s {move} let {rival} win at once.")
    else:
        text = N_("{player}'s {move} let {rival} force a win.")
    damage = _(
        text, player=player, move=move, rival=setup.seat(setup.rules.after(slip.player)).symbol
    )
    return sentences(damage, description, _remedy(slip, player))


def _remedy(slip: Slip, player: str) -> str:
    """Say what the player should have done instead of a slip."""
    move = said(slip.better)
    if slip.wins_in:
        return ngettext(
            "With {move}, {player} would have won in {count} move.",
            "With {move}, {player} would have won in {count} moves.",
            slip.wins_in,
            move=move,
            player=player,
        )
    if slip.best is MoveClass.ALLOWS_FORCED_WIN:
        return _("With {move}, {player} would have held out longer.", move=move, player=player)
    is_block = slip.idea is Idea.BLOCK and slip.better == slip.point.threats[0].move
    if is_block and isinstance(slip.better, Drop):
        return _("{player} had to block in column {column}.", player=player, column=move)
    if is_block and isinstance(slip.better, Place):
        return _("{player} had to block at {cell}.", player=player, cell=move)
    return _("Better was {move}.", move=move)


def judgement(found: Judgement, setup: Setup) -> str:
    """Say all that a review has found about a move."""
    if found.slip:
        return explanation(found.slip, setup)
    return sentences(verdict(found, setup), describe(found.point, setup) if found.point else "")


def verdict(found: Judgement, setup: Setup) -> str:
    """Give the reason for the verdict on a move that is no slip, and say if it is estimated."""
    reason = _error(found, setup) if found.is_error else _merit(found, setup)
    if found.proven:
        return reason
    return sentences(
        reason, _("(Estimated verdict.)") if found.best.proven else _("(An estimate.)")
    )


def _error(found: Judgement, setup: Setup) -> str:
    """Say what an error that is no slip gave away, and what the best move would have done."""
    player, move = setup.seat(found.player).symbol, said(found.played.move)
    rival, moves = opponent(setup, found.player), own_moves(found.played, setup)
    if found.played.result == "loss" and moves:
        damage = ngettext(
            "{player}'s {move} let {rival} force a win in {count} move.",
            "{player}'s {move} let {rival} force a win in {count} moves.",
            moves,
            player=player,
            move=move,
            rival=rival,
        )
    elif found.played.result == "loss":
        damage = _(
            "{player}'s {move} let {rival} force a win.", player=player, move=move, rival=rival
        )
    elif found.proven:
        damage = _("{player}'s {move} turned a win into a draw.", player=player, move=move)
    else:
        damage = _("{player}'s {move} probably lost ground.", player=player, move=move)
    return sentences(damage, _alternative(found, setup))


def _alternative(found: Judgement, setup: Setup) -> str:
    """Say what the best move would have done."""
    move, moves = said(found.best.move), own_moves(found.best, setup)
    match found.best.result:
        case "win" if moves:
            return ngettext(
                "{move} would have forced a win in {count} move.",
                "{move} would have forced a win in {count} moves.",
                moves,
                move=move,
            )
        case "win":
            return _("{move} would have forced a win.", move=move)
        case "draw":
            return _("{move} would have held the draw.", move=move)
    return _("{move} looks better.", move=move)


def _merit(found: Judgement, setup: Setup) -> str:
    """Say what a move that is no error did, and name a better win if there was one."""
    played, best = found.played, found.best
    if best.result == "loss" and found.proven:
        text = N_(
            "{player}'s {move} was no slip, though the game was already lost against perfect play."
        )
    elif played.result == "loss":
        text = N_("{player}'s {move} loses against perfect play, but the game already looked lost.")
    elif played.result == "draw":
        text = N_("{player}'s {move} kept the draw.")
    elif played.result == "win" and played.plies == 1:
        text = N_("{player}'s {move} won the game.")
    elif played.result == "win":
        text = N_("{player}'s {move} kept the win.")
    elif found.verdict == "best":
        text = N_("{player}'s {move} looks best.")
    else:
        text = N_("{player}'s {move} looks playable.")
    merit = _(text, player=setup.seat(found.player).symbol, move=said(played.move))
    is_surer = (best.plies and played.plies) or not found.proven
    if found.verdict == "good" and best.result == "win" and is_surer:
        return sentences(merit, _alternative(found, setup))
    return merit


def summary(review: Review) -> str:
    """Return a label that counts a review's slips and errors, or says how far it has got."""
    if not review.done:
        return ngettext(
            "Reviewing: {done} of {count} move",
            "Reviewing: {done} of {count} moves",
            review.total,
            done=len(review.judgements),
        )
    if not review.total:
        return _("No moves to review")
    slips, verdicts = len(review.slips), [found.verdict for found in review.errors]
    labels = [ngettext("{count} slip", "{count} slips", slips) if slips else _("No slips")]
    if mistakes := verdicts.count("mistake"):
        labels.append(ngettext("{count} mistake", "{count} mistakes", mistakes))
    if blunders := verdicts.count("blunder"):
        labels.append(ngettext("{count} blunder", "{count} blunders", blunders))
    if not verdicts:
        labels.append(_("no mistakes"))
    proven = all(found.proven for found in review.judgements.values())
    return ", ".join([*labels, _("all proven") if proven else _("partly estimated")])
