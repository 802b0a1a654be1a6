"""What the board should show for the controller's present state."""

from gridgames.controller.controller import Controller
from gridgames.model import Cell
from gridgames.view.art.board import marks
from gridgames.view.art.sprites import Face, Mark
from gridgames.view.window.board import MOST_CAPTIONS, Caption, Scene


def scene_of(controller: Controller) -> Scene:
    """Return the position with its marks, its targets and the coach's advice."""
    coach, position = controller.coach, controller.game.position
    faces: dict[Cell, Face] = marks(controller.game)
    hinted = coach.hint.value.move if coach.hint else None
    if coach.hint:
        faces |= {cell: Face(position[cell], Mark.CITED) for cell in coach.hint.cells}
        cell = coach.hint.value.move.cell(position.board)
        # A caption needs the cell to itself.
        faces[cell] = Face(position[cell] if coach.analysing else position.to_move, Mark.HINT)
    if coach.trial and coach.trial.attempt:
        faces[coach.trial.attempt.cell(position.board)] = Face(position.to_move, Mark.PREVIEW)
    targets = position.legal_moves if controller.awaits_person else list
    return Scene(position, faces, targets, _captions(controller), hinted)


def _captions(controller: Controller) -> list[Caption]:
    """Return the analysis as captions, the best move's first."""
    if not (analysis := controller.coach.analysis):
        return []
    from gridgames.view import advice  # Late: two people playing never need it.

    # One more than can be shown tells the board that it is crowded.
    values = advice.ranked(analysis)[: MOST_CAPTIONS + 1]
    setup = controller.match.setup
    return [
        Caption(v.move, advice.label(v, setup), v.proven, best=v.rank == values[0].rank)
        for v in values
    ]
