"""The rules and the list of commands, as the app shows them."""

from collections.abc import Iterator

from gridgames.controller.commands import MENUS, Command
from gridgames.controller.controller import Controller
from gridgames.controller.notation.typed import how_to_move
from gridgames.model import Rules


def rules_of(rules: Rules) -> Iterator[str]:
    """Yield the paragraphs of a game's rules."""
    piece = "disc" if rules.gravity else "piece"
    yield (
        f"Be the first to get {rules.line} of your {piece}s in a line: "
        "across, up and down, or on a diagonal."
    )
    if not rules.gravity:
        yield "On your turn, put a piece on any empty cell. Rows and columns count from 0."
    else:
        yield "On your turn, drop a disc into a column that has room. It falls as far as it can."
    if rules.pops:
        yield (
            "Or pop one of your own discs out of the bottom row. Every disc above it falls by one."
        )
        yield (
            "If your pop gives you a line, you win, even if it gives others one too. "
            "If it gives only others a line, the first of them in turn after you wins."
        )
        yield "The same board with the same player to move, for the third time, is a draw."
    yield "A full board with no line is a draw."
    yield f"{how_to_move(rules)} Then press Enter."


def menus(controller: Controller) -> Iterator[tuple[str, list[Command]]]:
    """Yield each menu's title and commands, without what the instructor has turned off."""
    for title, commands in MENUS.items():
        if offered := list(filter(controller.offers, commands)):
            yield title, offered


def typed(command: Command) -> str:
    """Return a command as it is typed, such as `save FILE`."""
    return f"{command.word} {command.argument}".strip()
