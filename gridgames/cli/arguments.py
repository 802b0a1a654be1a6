"""The command line's grammar."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from gridgames.controller.parsing import normalize, read_number
from gridgames.controller.setup import Setup
from gridgames.model import VARIANTS, RulesError
from gridgames.model.text import plain, quoted
from gridgames.storage.config import Config

SUMMARIES = {
    "play": "go straight to a board",
    "open": "continue a saved game, or a text file of moves",
    "show": "replay a list of moves, and print the board and the result",
    "analyze": "value every legal move",
    "review": "judge every move that was played",
    "tournament": "play a round robin between bots and computer levels",
}
SIZES = ("rows", "columns", "line", "players")
LONGEST_SECONDS = 3600
MOST_GAMES = 10_000


class Parser(ArgumentParser):
    """Keeps what it quotes from the user as plain text."""

    def error(self, message: str) -> NoReturn:
        """Explain wrong usage, and exit with status 2."""
        super().error(plain(message))


def parse(arguments: Sequence[str]) -> Namespace:
    """Return the options, with their `command` and the `parser` that can complain about them."""
    shared = Parser(prog="gridgames", add_help=False, allow_abbrev=False)
    shared.add_argument("--config", type=Path, metavar="FILE", help="the instructor's settings")
    shared.add_argument("--version", action="store_true", help="show the version and exit")
    options, rest = shared.parse_known_args(arguments)
    command = None
    if rest and rest[0] in SUMMARIES:
        command = rest.pop(0)
    elif rest and (os.path.exists(rest[0]) or set(rest[0]) & set("./\\")):  # noqa: PTH110
        command = None if rest[0].startswith("-") else "open"
    if command in ("show", "analyze", "review"):
        # A pop such as -d would be taken for an option.
        rest = [re.sub(r"(?i)^-(?!h$)(a?[a-z],?)$", r"pop \1", word) for word in rest]
    parser = _command_parser(command, shared) if command else _main_parser(shared)
    options.command, options.parser = command, parser
    return options if options.version else parser.parse_intermixed_args(rest, options)


def _main_parser(shared: Parser) -> Parser:
    """Return the parser for `gridgames` without a command."""
    commands = "\n".join(f"  {name:<12}{summary}" for name, summary in SUMMARIES.items())
    parser = Parser(
        prog="gridgames",
        usage="gridgames [COMMAND ... | FILE] [--config FILE]",
        description="Connect Four, Pop Out and tic-tac-toe. With no command, it opens the window.",
        epilog=f'commands:\n{commands}\n\n"gridgames COMMAND --help" tells more.',
        formatter_class=RawDescriptionHelpFormatter,
        parents=[shared],
    )
    parser.add_argument("--terminal", action="store_true", help="play in the terminal")
    parser.add_argument(
        "--self-check", action="store_true", help="try every part, and exit 0 only if all work"
    )
    return parser


def _command_parser(command: str, shared: Parser) -> Parser:
    """Return the parser for one command."""
    parser = Parser(prog=f"gridgames {command}", description=SUMMARIES[command], parents=[shared])
    add = parser.add_argument
    if command == "open":
        add("file", type=Path, metavar="FILE")
    else:
        add("game", type=normalize, choices=VARIANTS, metavar="GAME", help=", ".join(VARIANTS))
        for size in SIZES:
            add(f"--{size}", type=_whole_number, metavar="N")
        add("--first", metavar="SYMBOL", help="who starts")
    if command in ("play", "open"):
        add("--terminal", action="store_true", help="play in the terminal")
    else:
        add("--json", action="store_true", help="print JSON")
    if command in ("show", "analyze", "review"):
        add("moves", nargs="*", metavar="LIST", help='such as "D, D, C"; - reads one list a line')
    if command in ("analyze", "review", "tournament"):
        add("--seconds", type=_seconds, default=1.0, metavar="S", help="for each move (1)")
    if command in ("play", "tournament"):
        add("--seed", type=int, metavar="N", help="repeat the same random choices")
    if command == "play":
        add("--moves", metavar="LIST", help="start after these moves")
        who = "WHO is human, easy, medium, hard, expert or a bot's file"
        add("--seat", action="append", default=[], metavar="SYMBOL=WHO", help=who)
    if command == "tournament":
        add("who", nargs="+", metavar="WHO", help="a level, a bot's file or a folder of bots")
        add("--games", type=_games, default=2, metavar="N", help="for each pair (2)")
        add("--out", type=Path, metavar="DIR", help="for standings.csv and every game")
    return parser


def _whole_number(text: str) -> int:
    """Read a whole number."""
    try:
        return read_number(text, "it")
    except RulesError:
        raise ArgumentTypeError(f"{quoted(text)} is not a whole number") from None


def _games(text: str) -> int:
    """Read the number of games for each pair."""
    if not 1 <= (games := _whole_number(text)) <= MOST_GAMES:
        raise ArgumentTypeError(f"it must be from 1 to {MOST_GAMES}")
    return games


def _seconds(text: str) -> float:
    """Read a time limit."""
    try:
        if 0 < (seconds := float(text)) <= LONGEST_SECONDS:
            return seconds
    except ValueError:
        pass
    raise ArgumentTypeError(f"it must be a number above 0 and up to {LONGEST_SECONDS}, such as 0.5")


def setup_from(options: Namespace, config: Config) -> Setup:
    """Return the set-up that the options ask for, or exit with what is wrong."""
    sizes = {size: getattr(options, size) for size in SIZES if getattr(options, size) is not None}
    try:
        setup = Setup.usual(config.rules(options.game, **sizes))
        if options.first is not None:
            setup = replace(setup, starts=setup.player_with(options.first))
        for text in getattr(options, "seat", []):
            symbol, equals, who = text.partition("=")
            if not equals:
                options.parser.error(f"--seat takes SYMBOL=WHO, such as O=hard, not {quoted(text)}")
            player = setup.player_with(symbol)
            setup = setup.with_seat(player, setup.seat(player).taken_by(who.strip()))
    except RulesError as error:
        options.parser.error(str(error))
    return setup
