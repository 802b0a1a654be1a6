"""A round robin between bots and levels, played on every core."""

import os
import sys
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import combinations, islice
from pathlib import Path
from random import Random
from threading import Event

from gridgames.controller.events import Printed
from gridgames.controller.notation.typed import read_player
from gridgames.controller.table.limits import Limits
from gridgames.controller.table.table import Table
from gridgames.model import Game, InputError, Move, Rules
from gridgames.model.match import Match
from gridgames.model.setup import Level, Seat, Setup, with_unique_bot_names
from gridgames.model.text import listed, normalize


@dataclass(frozen=True)
class Fixture:
    """One game to be played: its number, its players with the starter first, and its opening."""

    number: int
    seats: tuple[Seat, Seat]
    opening: tuple[Move, ...]
    seed: int


@dataclass(frozen=True)
class Result:
    """A game that has been played, and what its bots printed."""

    number: int
    match: Match
    printed: str


def usable_cores() -> int:
    """Return the number of cores that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def entrants(names: Iterable[str]) -> tuple[Seat, ...]:
    """Return a uniquely named seat for each level, file, and Python file in a folder."""
    seats: list[Seat] = []
    for name in names:
        if normalize(name) not in list(Level) and os.path.isdir(name):  # noqa: PTH112
            files = [f for f in sorted(Path(name).iterdir()) if _looks_like_a_bot(f)]
            if not files:
                raise InputError(f"The folder {name} holds no Python files.")
            seats += [Seat("X").taken_by(read_player(str(file))) for file in files]
        elif normalize(name) in list(Level) or os.path.isfile(name):  # noqa: PTH113
            seat = Seat("X").taken_by(read_player(name))
            seats.append(replace(seat, name=seat.name or str(seat.plays)))
        else:
            raise InputError(f'"{name}" is no file, folder or level ({listed(list(Level))}).')
    if len(seats) < 2:
        raise InputError("A tournament needs at least two players.")
    return with_unique_bot_names(seats)


def _looks_like_a_bot(file: Path) -> bool:
    """Return whether a file in a folder is entered. A leading `_` marks a helper module."""
    return file.suffix.lower() == ".py" and not file.name.startswith(("_", ".")) and file.is_file()


@dataclass(frozen=True)
class Tournament:
    """Who plays, how many games each pair plays, and the seconds for each move."""

    rules: Rules
    seats: Sequence[Seat]
    games: int
    seconds: float
    seed: int
    first: int = 1
    """The seat, X's or O's, that each game's starter takes."""

    @property
    def total(self) -> int:
        """The number of games in all."""
        return len(self.seats) * (len(self.seats) - 1) // 2 * self.games

    def fixtures(self) -> Iterator[Fixture]:
        """Yield the games. A pair plays each opening twice, so that neither gains by its luck."""
        chance, number = Random(self.seed), 0
        for one, other in combinations(self.seats, 2):
            for index in range(self.games):
                if index % 2 == 0:
                    opening = self._opening(chance)
                number += 1
                seats = (other, one) if index % 2 else (one, other)
                yield Fixture(number, seats, opening, chance.getrandbits(32))

    def _opening(self, chance: Random) -> tuple[Move, ...]:
        """Return two random moves near the middle, or one on a board that two could decide."""
        rules, game = self.rules, Game(self.rules)
        for _ in range(2 if rules.rows * rules.columns > 16 else 1):
            board = game.position.board
            near = [
                move
                for move in game.position.legal_moves()
                if abs(move.column - rules.columns // 2) <= 3
                and (rules.gravity or abs(move.cell(board)[0] - rules.rows // 2) <= 3)
            ]
            game.play(chance.choice(near))
        return tuple(game.moves)

    def play(self, cores: int) -> Generator[Result, None, None]:
        """Play the games, `cores` at a time, and yield each as it ends."""
        fixtures, stop = self.fixtures(), Event()
        running: set[Future[Result]] = set()
        # Threads are enough here: all the thinking is in the players' own processes.
        with ThreadPoolExecutor(cores) as pool:
            try:
                while True:
                    more = islice(fixtures, cores - len(running))
                    running |= {pool.submit(self._play_game, fixture, stop) for fixture in more}
                    if not running:
                        return
                    # The timeout lets Ctrl+C through on Windows.
                    done, running = wait(running, timeout=0.2, return_when=FIRST_COMPLETED)
                    yield from (future.result() for future in done)
            finally:
                stop.set()

    def _play_game(self, fixture: Fixture, stop: Event) -> Result:
        """Play one game with fresh processes, unless `stop` is set first."""
        seated = fixture.seats if self.first == 1 else fixture.seats[::-1]
        seats = tuple(replace(seat, symbol=s) for seat, s in zip(seated, "XO", strict=True))
        game = Game(self.rules, fixture.opening, self.first)
        match = Match(Setup(self.rules, seats, self.first), game)
        printed: list[str] = []

        def listen(event: object) -> None:
            """Keep what the bots print, each line under its bot's name."""
            if isinstance(event, Printed):
                name = match.setup.seat(event.player).name
                printed.extend(f"{name}: {line}\n" for line in event.text.splitlines())

        limits = Limits(self.seconds, self.seconds)
        with closing(Table(match, limits, Random(fixture.seed))) as table:
            table.events.subscribe(listen)
            table.play_out(stop.is_set)
        return Result(fixture.number, match, "".join(printed))


@dataclass
class Standing:
    """One player's results. A forfeit is also a loss, and `fault` is the reason for the first."""

    name: str
    file: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    fault: str = ""

    @property
    def points(self) -> float:
        """One for a win and a half for a draw."""
        return self.wins + self.draws / 2


class Standings:
    """The totals so far. Its size does not grow with the number of games."""

    def __init__(self, seats: Iterable[Seat]) -> None:
        """Start everybody at nothing."""
        self._rows = {seat.name: Standing(seat.name, str(seat.file or "")) for seat in seats}
        self._half_points: Counter[tuple[str, str]] = Counter()

    def add(self, match: Match) -> None:
        """Count a game."""
        rows = [self._rows[seat.name] for seat in match.setup.seats]
        for player, (row, other) in enumerate(zip(rows, reversed(rows), strict=True), 1):
            won, drew = match.winner == player, match.winner is None
            row.wins += won
            row.draws += drew
            self._half_points[row.name, other.name] += 2 * won + drew
            if not (won or drew):
                row.losses += 1
                row.forfeits += match.forfeited
                row.fault = row.fault or match.forfeit

    def ranked(self) -> list[tuple[int, Standing]]:
        """Return each player's rank and results, best first. Equal points share a rank."""
        rows = sorted(self._rows.values(), key=lambda row: (-row.points, row.name.casefold()))
        points = [row.points for row in rows]
        return [(points.index(row.points) + 1, row) for row in rows]

    def points_against(self, name: str, opponent: str) -> float | None:
        """Return one player's points against another, or None if they have not met."""
        halves = self._half_points.get((name, opponent))
        return None if halves is None else halves / 2
