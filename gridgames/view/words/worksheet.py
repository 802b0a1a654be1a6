"""Puzzles as a worksheet to print, and as JSON."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from gridgames.controller.coach import advice
from gridgames.controller.coach.advice.exercises import question
from gridgames.controller.learn.puzzles import Puzzle
from gridgames.engine.coach.lookahead import Lookahead
from gridgames.model import SYMBOLS
from gridgames.model.setup import Setup
from gridgames.model.text import listed

ACROSS, WIDTH = 3, 26
"""Three boards fit a line of 80 characters."""


def puzzle_json(puzzle: Puzzle) -> dict[str, object]:
    """Return a puzzle for programs."""
    game = puzzle.new_game()
    return {
        "id": puzzle.id,
        "game": game.rules.game,
        "moves": list(map(str, game.moves)),
        "to_move": SYMBOLS[game.position.to_move - 1],
        "idea": puzzle.idea,
        "depth": puzzle.depth,
        "wins_in": puzzle.depth if puzzle.is_win else None,
        "answers": list(map(str, puzzle.answers)),
    }


def worksheet(puzzles: Sequence[Puzzle]) -> Iterator[str]:
    """Yield the lines of a worksheet on some puzzles of one game, with the answers at the end."""
    rules = puzzles[0].rules
    yield f"{rules.variant.title} puzzles".ljust(WIDTH) + "Name: " + "." * 40
    yield ""
    if rules.pops:
        yield 'Write your first move: a column\'s letter to drop, or "pop" and the letter.'
    elif rules.gravity:
        yield "Write your first move: a column's letter."
    else:
        yield "Write your first move: its row, and then its column."
    yield 'Only your own moves are counted. To play one out, type "puzzle" and its id.'
    for first in range(0, len(puzzles), ACROSS):
        row = enumerate(puzzles[first : first + ACROSS], first + 1)
        yield ""
        for parts in zip_longest(*(_task(number, puzzle) for number, puzzle in row)):
            yield "".join(part.ljust(WIDTH) for part in parts).rstrip()
    yield from ("", "- " * 38 + "-", "", "Answers", "")
    for number, puzzle in enumerate(puzzles, 1):
        yield f"{number}. {puzzle.id}: {_answer(puzzle)}"


def _task(number: int, puzzle: Puzzle) -> list[str]:
    """Return the lines of one puzzle, which give nothing away."""
    position = puzzle.new_game().position
    asked = question(puzzle.goal, Setup.usual(position.rules), position.to_move)
    sentences = asked.replace(". ", ".\n").splitlines()
    board = position.diagram().splitlines()
    return [f"{number}. Puzzle {puzzle.id}", *sentences, "", *board, "", "Move: " + "." * 7, ""]


def _answer(puzzle: Puzzle) -> str:
    """Return a puzzle's answers and idea, and for a longer win, how it goes."""
    answer = f"{listed(list(map(advice.said, puzzle.answers)))}. Idea: {advice.title(puzzle.idea)}."
    if not puzzle.is_win or puzzle.depth == 1:
        return answer
    line = Lookahead(puzzle.new_game()).line(puzzle.depth, puzzle.answers[0])
    return f"{answer} Best play: {', '.join(map(advice.said, line))}."
