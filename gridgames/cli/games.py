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
        parser.add_argument("--yes", action="store_true", help=_("do not ask first"))


def run(options: Namespace, config: Config) -> int:
    """List the games, or forget them."""
    with closing(UserData(config.user_folder())) as user_data:
        if options.command == "forget":
            return _forget(user_data, config, options.yes)
        game_list = GameList(user_data)
        game_list.read()
        if options.json:
            _print_json(game_list, user_data)
        else:
            print(games.table(game_list, user_data.library.folder))
        for notice in user_data.take_notices():
            print(plain(notice), file=sys.stderr)
    return 0


def _forget(user_data: UserData, config: Config, without_asking: bool) -> int:
    """Forget everything if the user agrees, and return 1 if they do not."""
    if not (without_asking or ask_yes_or_no(_(FORGET))):
        print(_(NOT_FORGOTTEN))
        return 1
    refuse_while_playing(config.usual_folder())
    user_data.forget(config.usual_folder())
    print(_(FORGOTTEN))
    return 0


def _print_json(game_list: GameList, user_data: UserData) -> None:
    """Print one object for each game, and say on standard error which cannot be opened."""
    for kept, summary, problem in game_list.listed:
        assert user_data.library.folder
        file = user_data.library.folder / kept.name
        try:
            if not summary:
                raise InputError(problem)
            saved = saves.decode(user_data.library.read(kept))
        except InputError as error:
            print(plain(_("Could not open {file}.", file=file)), error, file=sys.stderr)
        else:
            print(json.dumps(games.record_for_json(file, kept, summary, saved)))
