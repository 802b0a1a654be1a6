"""Where each card goes: in the fewest columns, with every parent above its own children."""

from collections import defaultdict

from gridgames.controller.tree.cards import NodeCard

FAMILY_GAP = 0.25
"""Between cousins, in columns."""


def columns_of(top: NodeCard) -> dict[NodeCard, float]:
    """Return each card's column, counted from 0.

    Packing to the left is narrow but lopsided, and so is packing to the right. Half-way between
    the two is as narrow, and has parents in the middle.
    """
    left, right = _packed(top, 1), _packed(top, -1)
    last = max(*left.values(), *right.values())
    return {card: (left[card] + last - right[card]) / 2 for card in left}


def _packed(top: NodeCard, direction: int) -> dict[NodeCard, float]:
    """Return each card's least distance from the left edge (1) or from the right edge (-1)."""
    places: dict[NodeCard, float] = {}
    free = defaultdict[int, float](float)  # For each row, where the next card may go.

    def place(card: NodeCard, row: int, at_least: float) -> None:
        """Place a card and all below it."""
        column, children = max(free[row], at_least), card.children[::direction]
        for number, child in enumerate(children, 1):
            # The last child must come out no earlier than its parent.
            place(child, row + 1, column - (len(children) - number))
        if children:
            column = max(column, places[children[0]])
            free[row + 1] += FAMILY_GAP
        places[card], free[row] = column, column + 1

    place(top, 0, 0)
    return places
