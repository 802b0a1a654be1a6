"""The `tournament` command."""

import json
import re
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from functools import partial
from pathlib import Path
from random import randrange

from tqdm import tqdm

from gridgames.classroom.tournament import Result, Standings, Tournament, entrants, usable_cores
from gridgames.cli.options import add_json, add_rules, add_seconds, add_seed, number_in, setup_from
from gridgames.cli.streams import INTERRUPTED, has_console
from gridgames.controller.errors import require
from gridgames.controller.notation.saved import save_match
from gridgames.model.match import move_cap
from gridgames.model.text import counted
from gridgames.storage.config import Config, Feature
from gridgames.storage.files import StorageError, write_atomically
from gridgames.view import standings as tables

STANDINGS = "standings.csv"
MOST_GAMES = 10_000


def add_arguments(parser: ArgumentParser, command: str | None) -> None:
    """Add the options of `tournament`."""
    add, games = parser.add_argument, partial(number_in, range(1, MOST_GAMES + 1))
    add_rules(parser)
    add("who", nargs="+", metavar="WHO", help="a level, a bot's file or a folder of bots")
    add("--games", type=games, default=2, metavar="N", help="for each pair (2)")
    add("--out", type=Path, metavar="DIR", help="for standings.csv and every game")
    add_seconds(parser)
    add_seed(parser)
    add_json(parser)


def run(options: Namespace, config: Config) -> int:
    """Play the tournament and print its results, or those so far if it is interrupted."""
    tournament = _tournament_from(options, config)
    if options.out:
        _prepare(options.out)
    standings, status, played = Standings(tournament.seats), 0, 0
    print(_announcement(tournament), file=sys.stderr)
    try:
        with closing(tournament.play(usable_cores())) as results:
            shown = tqdm(results, total=tournament.total, unit="game", disable=not has_console())
            for result in shown:
                standings.add(result.match)
                played += 1
                if options.out:
                    _write_game(result, tournament.total, options.out)
    except KeyboardInterrupt:
        print(f"Interrupted after {counted(played, 'game')}.", file=sys.stderr)
        status = INTERRUPTED
    finally:
        report = {"standings": tables.records(standings), "games": played, "seed": tournament.seed}
        if options.out:
            write_atomically(options.out / STANDINGS, tables.as_csv(standings))
        print(json.dumps(report) if options.json else tables.tables(standings))
    return status


def _tournament_from(options: Namespace, config: Config) -> Tournament:
    """Return the tournament that the options ask for, or raise InputError."""
    require(config, Feature.COMPUTER)
    setup = setup_from(options, config)
    if setup.rules.players != 2:
        options.parser.error("A tournament's games have two players. Use --players 2.")
    seed = randrange(10**6) if options.seed is None else options.seed
    return Tournament(
        setup.rules,
        entrants(options.who),
        options.games,
        options.seconds,
        seed,
        setup.fixed_starter,
    )


def _announcement(tournament: Tournament) -> str:
    """Say what is about to be played, with all that is needed to repeat it."""
    cap = (
        f" A game is drawn after {move_cap(tournament.rules)} moves."
        if tournament.rules.pops
        else ""
    )
    return (
        f"{len(tournament.seats)} players, {counted(tournament.total, 'game')}, "
        f"{tournament.seconds:g} s a move, seed {tournament.seed}.{cap}"
    )


def _prepare(folder: Path) -> None:
    """Make the output folder, or raise StorageError rather than write over earlier results."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        used = (folder / STANDINGS).exists() or any(folder.glob("[0-9]*-vs-*.json"))
    except OSError as error:
        raise StorageError(f"Could not make the folder {folder}. {error.strerror}.") from error
    if used:
        raise StorageError(f"{folder} holds an earlier tournament. Choose another folder.")


def _write_game(result: Result, total: int, folder: Path) -> None:
    """Write a game, and beside it whatever its bots printed."""
    names = (re.sub(r"[^\w-]", "_", seat.name)[:24] for seat in result.match.setup.seats)
    path = folder / f"{result.number:0{len(str(total))}}-{'-vs-'.join(names)}.json"
    save_match(result.match, path)
    if result.printed:
        write_atomically(path.with_suffix(".log"), result.printed.encode())
