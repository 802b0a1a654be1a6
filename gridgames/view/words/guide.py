"""The rules and the list of commands, as the app shows them."""

from collections.abc import Iterator
from typing import NamedTuple

from gridgames.controller.commands import MENUS, Command
from gridgames.controller.controller import Controller
from gridgames.language import _
from gridgames.model import TIC_TAC_TOE, Cell, Game, Rules
from gridgames.play.notation.typed import how_to_move, read_move

OTHER_KEYS = {
    "Left, Right, Home, End": "Step through the game, when the box is empty",
    "Up, Down, Shift+Left, Shift+Right": "Scroll a large board",
    "Ctrl+Up, Ctrl+Down": "Go closer to a large board, or see more of it",
    "Ctrl+Tab": "Go to the next tab",
    "Esc": "Step out of whatever was opened last",
}
# The moves that make each picture, on a board with room for a line of four or of three.
_DROPPED_LINES = ("A A B B C C D", "B A B C B D B", "A B B C D C C D A D D")
_PLACED_LINES = ("10 00 11 22 12", "01 00 11 22 21", "20 00 11 22 02")
_BEFORE_A_POP = "C C B D C D"


class Figure(NamedTuple):
    """A small board that shows a rule."""

    game: Game
    caption: str
    cited: Cell | None = None


def illustrated_rules(rules: Rules) -> Iterator[tuple[str, list[Figure]]]:
    """Yield the paragraphs of a game's rules, each with its pictures."""
    small = Rules(rules.game, 4, 5, 4) if rules.gravity else TIC_TAC_TOE

    def figure(moves: str, caption: str, cited: Cell | None = None) -> Figure:
        """Return the picture of some moves on the small board."""
        return Figure(
            Game(small, [read_move(move, small) for move in moves.split()]), caption, cited
        )

    piece = "disc" if rules.gravity else "piece"
    size = "" if rules.line == small.line else f" ({small.line} here)"
    lines = _DROPPED_LINES if rules.gravity else _PLACED_LINES
    yield (
        f"Be the first to get {rules.line} of your {piece}s in a line: "
        "across, up and down, or on a diagonal.",
        list(map(figure, lines, (f"Across{size}", "Up and down", "On a diagonal"))),
    )
    if not rules.gravity:
        yield (
            "On your turn, put a piece on any empty cell. Rows and columns count from 0.",
            [figure("02", "Row 0, column 2")],
        )
    else:
        yield (
            "On your turn, drop a disc into a column that has room. It falls as far as it can.",
            [],
        )
    if rules.pops:
        yield (
            "Or pop one of your own discs out of the bottom row. Every disc above it falls by one.",
            [
                figure(_BEFORE_A_POP, "Before X pops", (3, 2)),
                figure(f"{_BEFORE_A_POP} -C", "After the pop"),
            ],
        )
        yield (
            "If your pop gives you a line, you win, even if it gives others one too. "
            "If it gives only others a line, the first of them in turn after you wins.",
            [],
        )
        yield "The same board with the same player to move, for the third time, is a draw.", []
    yield "A full board with no line is a draw.", []
    yield f"{how_to_move(rules)} Then press Enter.", []


def rules_of(rules: Rules) -> list[str]:
    """Return the paragraphs of a game's rules, without their pictures."""
    return [paragraph for paragraph, _pictures in illustrated_rules(rules)]


def menus(controller: Controller) -> Iterator[tuple[str, list[Command]]]:
    """Yield each menu's title and commands, without what the instructor has turned off."""
    for title, commands in MENUS.items():
        if offered := list(filter(controller.offers, commands)):
            yield _(title), offered


def menu_label(command: Command) -> str:
    """Return a command's label in a menu, with three dots if it asks something first."""
    return _("{command}...", command=_(command.label)) if command.asks else _(command.label)


def typed(command: Command) -> str:
    """Return a command as it is typed, such as `save FILE`."""
    return f"{command.word} {command.argument and _(command.argument)}".strip()
