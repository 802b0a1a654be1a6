"""The commands for learning: `learn`, `puzzle`, and `puzzles`, which prints a worksheet."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from functools import partial
from random import Random

from gridgames.cli.front_ends import run_front_end
from gridgames.cli.options import add_game, add_json, add_seed, add_terminal, whole_number
from gridgames.controller.controller import Controller
from gridgames.controller.errors import CommandError, require
from gridgames.controller.learn.learn import puzzle_idea
from gridgames.controller.learn.puzzles import Puzzle, puzzles_of, selection
from gridgames.model import VARIANTS
from gridgames.storage.config import Config, Feature
from gridgames.view.words.worksheet import puzzle_json, worksheet

USUAL_COUNT = 12


def add_arguments(parser: ArgumentParser, command: str | None) -> None:
    """Add the options of `learn`, `puzzle` or `puzzles`."""
    if command == "puzzles":
        add_game(parser)
        parser.add_argument(
            "--count", type=_positive, default=USUAL_COUNT, metavar="N", help="how many (12)"
        )
        parser.add_argument("--idea", metavar="NAME", help='only this idea, such as "two threats"')
        parser.add_argument(
            "--depth", type=_positive, metavar="N", help="only wins or dangers of N moves"
        )
        add_seed(parser)
        add_json(parser)
        return
    if command == "puzzle":
        name, about = "ID", "such as C17, or a game for the puzzle that suits you"
    else:
        name, about = "LESSON", "a game, and perhaps a lesson's number: popout 2"
    parser.add_argument("words", nargs="*", metavar=name, help=about)
    add_terminal(parser)


def run(options: Namespace, config: Config) -> int:
    """Open a lesson or a puzzle, or print some puzzles."""
    require(config, Feature.HINTS)
    if options.command != "puzzles":
        run_front_end(config, options.terminal, Random(), partial(_open, options))
        return 0
    puzzles = selection(_suitable(options), options.count, Random(options.seed))
    for line in map(json.dumps, map(puzzle_json, puzzles)) if options.json else worksheet(puzzles):
        print(line)
    if len(puzzles) < options.count:
        print(f"That is all of them: there are only {len(puzzles):,}.", file=sys.stderr)
    return 0


def _open(options: Namespace, controller: Controller) -> None:
    """Put the lesson or the puzzle that the options name on the board."""
    learn = controller.learn
    open_task = learn.open_puzzle if options.command == "puzzle" else learn.open_lesson
    open_task(" ".join(options.words))


def _positive(text: str) -> int:
    """Read a count or a depth."""
    if (number := whole_number(text)) < 1:
        raise ArgumentTypeError("it must be 1 or more")
    return number


def _suitable(options: Namespace) -> list[Puzzle]:
    """Return the puzzles of the idea and the depth that are asked for, or raise InputError."""
    idea = None if options.idea is None else puzzle_idea(options.idea, options.game)
    on_idea = [puzzle for puzzle in puzzles_of(options.game) if idea in (None, puzzle.idea)]
    if suitable := [puzzle for puzzle in on_idea if options.depth in (None, puzzle.depth)]:
        return suitable
    depths = ", ".join(map(str, sorted({puzzle.depth for puzzle in on_idea})))
    raise CommandError(
        f"There is no such {VARIANTS[options.game].title} puzzle of depth {options.depth}. "
        f"The depths are: {depths}."
    )
