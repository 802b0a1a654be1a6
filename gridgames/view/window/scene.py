"""What the board should show for the controller's present state."""

from gridgames.controller.controller import Controller
from gridgames.controller.waiting import Answer, PersonsMove, Waiting
from gridgames.model import Cell
from gridgames.view.art.board import marks
from gridgames.view.art.sprites import Face, Mark
from gridgames.view.window.board import MOST_CAPTIONS, Caption, Scene


def scene_of(controller: Controller) -> Scene:
    """Return the position with its marks, its targets and the coach's advice."""
    coach, activity = controller.coach, controller.activity
    position, pointers = activity.game.position, activity.pointers
    faces: dict[Cell, Face] = marks(activity.game)
    suggested = coach.hint.value.move if coach.hint else pointers.suggested
    for cell in coach.hint.cells if coach.hint else pointers.cited:
        faces[cell] = Face(position[cell], Mark.CITED)
    if suggested:
        cell = suggested.cell(position.board)
        # A caption needs the cell to itself.
        faces[cell] = Face(position[cell] if coach.shows_analysis else position.to_move, Mark.HINT)
    if pointers.tried:
        faces[pointers.tried.cell(position.board)] = Face(position.to_move, Mark.PREVIEW)
    targets = position.legal_moves if _takes_moves(activity.waiting) else list
    return Scene(position, faces, targets, _captions(controller), suggested)


def _takes_moves(waiting: Waiting) -> bool:
    """Return whether a clicked move would be taken."""
    match waiting:
        case PersonsMove() | Answer(takes_moves=True):
            return True
    return False


def _captions(controller: Controller) -> list[Caption]:
    """Return the analysis as captions, the best move's first."""
    if not (analysis := controller.coach.analysis):
        return []
    from gridgames.controller import advice  # Late: two people playing never need it.

    # One more than can be shown tells the board that it is crowded.
    values = advice.ranked(analysis)[: MOST_CAPTIONS + 1]
    setup = controller.match.setup
    return [
        Caption(v.move, advice.label(v, setup), v.proven, best=v.rank == values[0].rank)
        for v in values
    ]
