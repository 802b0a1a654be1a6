"""The `tournament` command."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from random import randrange

import msgspec
from tqdm import tqdm

from gridgames.classroom.submissions import corrections
from gridgames.classroom.submissions.reading import read_roster
from gridgames.classroom.submissions.roster import Roster
from gridgames.classroom.tournament.pairing import LARGEST_ROUND_ROBIN, usual_rounds
from gridgames.classroom.tournament.plan import (
    GAMES_TO_COMPARE,
    MOST_GAMES,
    MOST_ROUNDS,
    Plan,
    Terms,
    usable_cores,
)
from gridgames.classroom.tournament.results import Results, begun_in
from gridgames.classroom.tournament.runner import Tournament
from gridgames.classroom.tournament.standings import Standing
from gridgames.cli.options import (
    add_json,
    add_rules,
    add_seconds,
    add_seed,
    number_in,
    setup_from,
)
from gridgames.cli.streams import INTERRUPTED, has_console
from gridgames.controller.errors import require
from gridgames.language import in_english
from gridgames.model import InputError
from gridgames.model.match import move_cap
from gridgames.model.setup import Setup
from gridgames.model.text import counted, plain
from gridgames.play.notation.typed import LONGEST_SECONDS, number_of_seconds
from gridgames.storage.config import Config, Feature
from gridgames.storage.scratch import ScratchFolder, delete_abandoned
from gridgames.view.pages.saving import save_reports
from gridgames.view.words import standings
from gridgames.view.words import tournaments as words


def add_arguments(parser: ArgumentParser, command: str | None) -> None:
    """Add the options of `tournament`."""
    add, games = parser.add_argument, partial(number_in, range(1, MOST_GAMES + 1))
    add_rules(parser)
    add("who", nargs="+", metavar="WHO", help="a level, a bot's file, a folder or a zip")
    add("--games", type=games, metavar="N", help="for each pair (2)")
    add(
        "--rounds",
        type=partial(number_in, range(MOST_ROUNDS + 1)),
        metavar="N",
        help=f"Swiss rounds, or 0 for a round robin (Swiss above {LARGEST_ROUND_ROBIN} players)",
    )
    add(
        "--until-clear",
        action="store_true",
        help=f"two players stop once the better is clear, or after --games ({GAMES_TO_COMPARE})",
    )
    add("--roster", type=Path, metavar="CSV", help="write the roster to correct, or play by it")
    add("--out", type=Path, metavar="DIR", help="for standings.csv, the reports and every game")
    add_seconds(parser)
    add("--reserve", type=_reserve, metavar="S", help="for overruns in a game (three moves' worth)")
    add("--trust", action="store_true", help="let bots use other files, programs and the network")
    add_seed(parser)
    add_json(parser)


def _reserve(text: str) -> float:
    """Read a reserve, which unlike the time for a move may be nothing."""
    if (number := number_of_seconds(text)) is not None:
        return number
    raise ArgumentTypeError(f"it must be a number from 0 to {LONGEST_SECONDS}, such as 2.5")


def run(options: Namespace, config: Config) -> int:
    """Play the tournament and print its results, or those so far if it is interrupted."""
    require(config, Feature.COMPUTER)
    setup = setup_from(options, config)
    if setup.rules.players != 2:
        options.parser.error("A tournament's games have two players. Use --players 2.")
    if options.until_clear and options.rounds:
        options.parser.error("--until-clear is for two players, who need no --rounds.")
    delete_abandoned()
    with closing(ScratchFolder()) as scratch:
        roster = read_roster(options.who, scratch.path, options.out, comparing=options.until_clear)
        to_correct = options.roster and not options.roster.exists()
        if options.roster and not to_correct:
            corrections.correct(roster, options.roster)
            roster.private.add(options.roster.resolve())
        _tell(standings.roster(roster.entries, roster.skipped), end="")
        if to_correct:
            corrections.write_roster(roster, options.roster)
            _tell(plain(f"Correct {options.roster} if need be, then give the same command again."))
            return 0
        plan = Plan.of("Tournament", roster, _terms(options, setup, roster))
        out = options.out or scratch.path / "out"
        results = begun_in(out, plan, roster.home, any_seed=options.seed is None)
        results = results or Results.create(out, plan, roster.home)
        return _play(results, options)


def _terms(options: Namespace, setup: Setup, roster: Roster) -> Terms:
    """Return the terms that the options ask for."""
    return Terms(
        setup.rules,
        randrange(10**6) if options.seed is None else options.seed,
        options.games or (GAMES_TO_COMPARE if options.until_clear else 2),
        options.seconds,
        options.reserve,
        usual_rounds(roster.playing) if options.rounds is None else options.rounds or None,
        options.until_clear,
        options.trust,
        setup.fixed_starter,
    )


def _play(results: Results, options: Namespace) -> int:
    """Play the games that are left, print the results, and return the exit status."""
    tournament, status = Tournament(results, usable_cores(), save_games=bool(options.out)), 0
    again = " The same command goes on from here." if options.out else ""
    try:
        with closing(tournament.play()) as steps:
            if results.finished:
                _tell(plain(f"{results.folder} holds this tournament, and it is finished."))
            elif not results.checked:
                _tell("Checking that each bot loads...")
            for _ in steps:  # The first step ends when the bots have been checked.
                _tell(_announcement(results))
                hidden, done = not has_console(), results.played
                for _ in tqdm(
                    steps, total=results.total, initial=done, unit="game", disable=hidden
                ):
                    pass
    except KeyboardInterrupt:
        _tell(f"Interrupted after {counted(results.played, 'game')}.{again}")
        status = INTERRUPTED
    except InputError as error:
        if not tournament.has_begun:
            raise
        _tell(f"{error}\nStopped after {counted(results.played, 'game')}.{again}")
        status = 1
    finally:
        if status or tournament.has_begun:
            _hand_over(results, options)
    return status


def _hand_over(results: Results, options: Namespace) -> None:
    """Print the results, and write the reports even if nobody is reading."""
    rows = results.standings.ranked()
    with in_english():
        report = {
            "standings": list(map(standings.record, rows)),
            "games": results.played,
            "seed": results.plan.terms.seed,
            "skipped": msgspec.to_builtins(results.plan.skipped),
        } | ({"verdict": words.verdict(results)} if results.comparison else {})
    try:
        print(json.dumps(report) if options.json else standings.tables(results, rows))
    finally:
        if options.out:
            _write_reports(results, rows)


def _write_reports(results: Results, rows: Sequence[Standing]) -> None:
    """Write the reports and say which have an unusual name, or raise InputError."""
    try:
        names = save_reports(results, rows)
    except InputError as error:
        raise InputError(f"{error} The same command writes the rest.") from error
    for usual, name in names.items():
        if name != usual:
            _tell(f"{usual} is not as Grid Games wrote it, so the new one is called {name}.")


def _announcement(results: Results) -> str:
    """Say what is about to be played, with all that is needed to repeat it."""
    terms, players = results.plan.terms, counted(len(results.standings.players), "player")
    lines = [
        f"{players}, {counted(results.total, 'game')}, {words.system(terms)}, "
        f"{terms.seconds:g} s a move, seed {terms.seed}."
    ]
    if terms.rules.pops:
        lines.append(f"A game is drawn after {move_cap(terms.rules)} moves.")
    if results.played:
        lines.append(f"Going on after {counted(results.played, 'game')}.")
    if results.total:
        lines.append(words.estimate(terms, results.total - results.played))
    return " ".join(lines)


def _tell(text: str, end: str = "\n") -> None:
    """Print beside the results, which may be going to a file."""
    print(text, end=end, file=sys.stderr)
