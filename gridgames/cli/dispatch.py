"""From the arguments to the command that they name. Each is imported only if it is wanted."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn, Protocol

from gridgames.model import InputError
from gridgames.model.text import plain
from gridgames.storage.config import Config, find_config, load_config
from gridgames.version import VERSION

# Each command's module in this package, and what it does.
COMMANDS = {
    "play": ("playing", "go straight to a board"),
    "open": ("playing", "continue a saved game, or a text file of moves"),
    "games": ("games", "list every game that is kept"),
    "forget": ("games", "forget all games, names and progress"),
    "show": ("lists", "replay a list of moves, and print the board and the result"),
    "analyze": ("lists", "value every legal move"),
    "review": ("lists", "judge every move that was played"),
    "learn": ("puzzles", "take a game's lessons"),
    "puzzle": ("puzzles", "open a puzzle by its id, such as C17"),
    "puzzles": ("puzzles", "print a worksheet of puzzles"),
    "tree": ("tree", "show the textbook minimax search from a position"),
    "tournament": ("tournament", "rank a class's bots, from a zip or a folder"),
}
TAKE_A_LIST = ("show", "analyze", "review", "tree")


class CommandModule(Protocol):
    """What each of those modules has. With no command, the name is None."""

    def add_arguments(self, parser: ArgumentParser, command: str | None) -> None:
        """Add a command's own options."""

    def run(self, options: Namespace, config: Config) -> int:
        """Run `options.command`, and return its exit status."""


class Parser(ArgumentParser):
    """Keeps what it quotes from the user as plain text."""

    def error(self, message: str) -> NoReturn:
        """Explain wrong usage, and exit with status 2."""
        super().error(plain(message))


def dispatch(arguments: Sequence[str]) -> int:
    """Run the command, and return its exit status. An unexpected error is logged and reported."""
    shared = Parser(prog="gridgames", add_help=False, allow_abbrev=False)
    shared.add_argument("--config", type=Path, metavar="FILE", help="the instructor's settings")
    shared.add_argument("--version", action="store_true", help="show the version and exit")
    options, rest = shared.parse_known_args(arguments)
    file = options.config or find_config()
    if options.version:
        return _show_version(file)
    module = _parse(rest, options, shared)
    config = load_config(file)
    try:
        return module.run(options, config)
    except (InputError, BrokenPipeError):
        raise
    except Exception as error:
        from gridgames.storage.log import log_error
        from gridgames.view.words.playing import mishap

        folder = config.user_folder()
        print(mishap(error, log_error(folder, error) if folder else None), file=sys.stderr)
        return 1


def _parse(words: list[str], options: Namespace, shared: Parser) -> CommandModule:
    """Add the `command`, its `parser` and its own options to `options`, and return its module."""
    command = None
    if words and words[0] in COMMANDS:
        command = words.pop(0)
    elif words and (os.path.exists(words[0]) or set(words[0]) & set("./\\")):  # noqa: PTH110
        command = None if words[0].startswith("-") else "open"
    if command in TAKE_A_LIST:
        # A pop such as -d would be taken for an option.
        words = [re.sub(r"(?i)^-(?!h$)(a?[a-z],?)$", r"pop \1", word) for word in words]
    if command:
        name, summary = COMMANDS[command]
        parser = Parser(prog=f"gridgames {command}", description=summary, parents=[shared])
    else:
        name, parser = "playing", _main_parser(shared)
    module: CommandModule = import_module(f"gridgames.cli.{name}")
    module.add_arguments(parser, command)
    options.command, options.parser = command, parser
    parser.parse_intermixed_args(words, options)
    return module


def _main_parser(shared: Parser) -> Parser:
    """Return the parser for `gridgames` without a command."""
    commands = "\n".join(f"  {name:<12}{summary}" for name, (_, summary) in COMMANDS.items())
    return Parser(
        prog="gridgames",
        usage="gridgames [COMMAND ... | FILE] [--config FILE]",
        description="Connect Four, Pop Out and tic-tac-toe. With no command, it opens the window.",
        epilog=f'commands:\n{commands}\n\n"gridgames COMMAND --help" tells more.',
        formatter_class=RawDescriptionHelpFormatter,
        parents=[shared],
    )


def _show_version(file: Path | None) -> int:
    """Print the version, the form of the search, and the instructor's file that is in force."""
    from gridgames.engine.analysis import COMPILED, why_uncompiled

    load_config(file)
    print(f"gridgames {VERSION} ({'compiled' if COMPILED else 'uncompiled, slower'} search)")
    print(plain(f"Settings file: {file.absolute() if file else 'none'}"))
    for line in why_uncompiled().splitlines():
        print(plain(line))
    return 0
