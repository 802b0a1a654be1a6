"""Recognising positions that are the same but for a symmetry."""

from gridgames.model import Position


def canonical_form(position: Position) -> bytes:
    """Return bytes that do not change when the board is mirrored or turned, or X and O swap."""
    rules, mover = position.rules, position.to_move
    from_mover = [0, *((seat - mover) % rules.players + 1 for seat in range(1, rules.players + 1))]
    columns = [bytes(from_mover[owner] for owner in column) for column in position.board]
    views = [columns]
    if not rules.gravity:
        if rules.rows == rules.columns:
            views.append([bytes(row) for row in zip(*columns, strict=True)])
        views += [[column[::-1] for column in view] for view in views]
    return min(b"".join(view[::way]) for view in views for way in (1, -1))
