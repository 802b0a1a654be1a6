"""Choosing the puzzle that suits a player next, from their results alone."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from gridgames.controller.learn.puzzles import Puzzle
from gridgames.storage.progress import Result

# Three solved puzzles lead one level up, and two missed ones one level down.
POINTS_A_LEVEL, FOR_SOLVING, FOR_MISSING = 6, 2, 3
COMES_BACK_AFTER = 3
"""A missed puzzle returns after so many others, or else on another day."""
ANOTHER_DAY_MS = 12 * 60 * 60 * 1000
CANDIDATES = 3


def history(puzzles: Sequence[Puzzle], results: Mapping[str, Result]) -> list[Puzzle]:
    """List the puzzles that have been tried, the latest last."""
    tried = (puzzle for puzzle in puzzles if puzzle.id in results)
    return sorted(tried, key=lambda puzzle: results[puzzle.id].when)


def top_level(puzzles: Sequence[Puzzle]) -> int:
    """Return the level of the hardest puzzles. A puzzle's level is its depth."""
    return max(puzzle.depth for puzzle in puzzles)


def level(puzzles: Sequence[Puzzle], results: Mapping[str, Result]) -> int:
    """Return the level that a player has worked up to, from 1."""
    points, most = 0, top_level(puzzles) * POINTS_A_LEVEL - 1
    for puzzle in history(puzzles, results):
        # Solving an easier puzzle says nothing new, and nor does missing a harder one.
        harder_by = puzzle.depth - (1 + points // POINTS_A_LEVEL)
        if results[puzzle.id].solved and harder_by >= 0:
            points = min(most, points + FOR_SOLVING * (1 + harder_by))
        elif not results[puzzle.id].solved and harder_by <= 0:
            points = max(0, points - FOR_MISSING)
    return 1 + points // POINTS_A_LEVEL


def next_puzzle(
    puzzles: Sequence[Puzzle],
    wanted: Sequence[Puzzle],
    results: Mapping[str, Result],
    just_seen: Collection[str],
    now: int,
    chance: Random,
) -> Puzzle:
    """Choose among the `wanted` of a game's `puzzles`: a missed one that is due, or else a new one.

    Once all have been tried, they come round again, the missed ones first.
    """
    tried = history(puzzles, results)
    choices = [puzzle for puzzle in wanted if puzzle.id not in just_seen] or wanted
    again = sorted(history(choices, results), key=lambda puzzle: results[puzzle.id].solved)
    for puzzle in (puzzle for puzzle in again if not results[puzzle.id].solved):
        waited = now - results[puzzle.id].when
        if puzzle not in tried[-COMES_BACK_AFTER:] or waited > ANOTHER_DAY_MS:
            return puzzle
    if not (new := [puzzle for puzzle in choices if puzzle.id not in results]):
        return again[0]
    depth = level(puzzles, results)
    nearest = min(abs(puzzle.depth - depth) for puzzle in new)
    suited = [puzzle for puzzle in new if abs(puzzle.depth - depth) == nearest]
    # The idea is chosen first, so that rare ideas come up too, and missed ones twice as often.
    ideas = sorted({puzzle.idea for puzzle in suited})
    weak = {puzzle.idea for puzzle in tried if not results[puzzle.id].solved}
    idea = chance.choice(ideas + [idea for idea in ideas if idea in weak])
    # An idea is easier to see on an emptier board, so those tend to come first.
    drawn = chance.choices([puzzle for puzzle in suited if puzzle.idea is idea], k=CANDIDATES)
    return min(drawn, key=lambda puzzle: len(puzzle.packed_moves))
