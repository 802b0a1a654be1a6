"""The commands for the kept games: `games` and `forget`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing

from gridgames.cli.options import add_json
from gridgames.controller.games.game_list import GameList
from gridgames.controller.user_data import FORGET, FORGOTTEN, NOT_FORGOTTEN, UserData
from gridgames.language import _
from gridgames.model import InputError
from gridgames.model.text import plain
from gridgames.storage import saves
from gridgames.storage.config import Config
from gridgames.storage.results_folder import refuse_while_playing
from gridgames.view.terminal.reading import ask_yes_or_no
from gridgames.view.words import games


def add_arguments(parser: ArgumentParser, command: str | None) -> None:
    """Add the options of `games` or of `forget`."""
    if command == "games":
        add_json(parser)
    else:
        parser.add_argument("--yes", action="store_true", help="do not ask first")


def run(options: Namespace, config: Config) -> int:
    """List the games, or forget them."""
    with closing(UserData(config.user_folder())) as memory:
        if options.command == "forget":
            return _forget(memory, config, options.yes)
        catalogue = GameList(memory)
        catalogue.read()
        if options.json:
            _print_json(catalogue, memory)
        else:
            print(games.table(catalogue, memory.library.folder))
        for notice in memory.take_notices():
            print(plain(notice), file=sys.stderr)
    return 0


def _forget(memory: UserData, config: Config, without_asking: bool) -> int:
    """Forget everything if the user agrees, and return 1 if they do not."""
    if not (without_asking or ask_yes_or_no(_(FORGET))):
        print(_(NOT_FORGOTTEN))
        return 1
    refuse_while_playing(config.usual_folder())
    memory.forget(config.usual_folder())
    print(_(FORGOTTEN))
    return 0


def _print_json(catalogue: GameList, memory: UserData) -> None:
    """Print one object for each game, and say on standard error which cannot be opened."""
    for kept, summary, problem in catalogue.listed:
        assert memory.library.folder
        file = memory.library.folder / kept.name
        try:
            if not summary:
                raise InputError(problem)
            saved = saves.decode(memory.library.read(kept))
        except InputError as error:
            print(InputError(f"Could not open {file}. {error}"), file=sys.stderr)
        else:
            print(json.dumps(games.record_for_json(file, kept, summary, saved)))
