"""Finding people's slips in the kept games. It runs in a worker, so no library is too large."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from gridgames.controller.learn.symmetry import canonical_form
from gridgames.engine.clock import Clock
from gridgames.engine.coach.attempts import Aim, Goal
from gridgames.engine.coach.ideas import Idea
from gridgames.engine.coach.lookahead import replay
from gridgames.engine.coach.slips import find_slip
from gridgames.engine.worker.jobs import Job, JobTools
from gridgames.model import Game, InputError, Move, Position
from gridgames.model.setup import Setup
from gridgames.play.notation.snapshot import read_match, setup_from
from gridgames.storage import saves
from gridgames.storage.files import read_text, stamp_of

MOST_MISTAKES = 20
"""The search stops at so many, and goes on to older ones once they have been put right."""
SECONDS = 10
LATEST_MOVE = 500
"""A slip later in a game is left out, since the window has to replay the moves before it."""
FROM_ONE_GAME = 3
"""Beginners miss the same win turn after turn, and one such game must not fill the list."""


@dataclass(frozen=True)
class Mistake:
    """A slip as a puzzle: the `game` ends just before the `move`."""

    key: str
    setup: Setup
    game: Game
    move: Move
    goal: Goal


@dataclass(frozen=True)
class FindMistakes(Job[Mistake | None]):
    """Go through the kept games of one kind, the newest first. `game` only names the kind.

    `unwritten` holds the games that have no file, and `solved` the keys that are not wanted.
    """

    folder: Path | None
    unwritten: tuple[str, ...]
    solved: frozenset[str]

    def run(self, tools: JobTools[Mistake | None]) -> None:
        """Report each mistake as it is found."""
        clock, found = tools.clock(SECONDS), set[str]()
        for text in self._saved_games():
            with suppress(InputError):  # My games is the place to say that one is damaged.
                for mistake in _mistakes_in(text, self.game.rules.game, clock):
                    if mistake.key not in found and mistake.key not in self.solved:
                        found.add(mistake.key)
                        tools.report(mistake)
                    if len(found) == MOST_MISTAKES:
                        return
            if clock.expired():
                return

    def _saved_games(self) -> Iterator[str]:
        """Yield each game as it is saved, the newest first."""
        yield from self.unwritten
        files = self.folder.glob("*.json") if self.folder else ()
        for file in sorted(files, key=lambda file: stamp_of(file) or (0, 0), reverse=True):
            with suppress(InputError):
                yield read_text(file, saves.LARGEST_SAVE)


def _mistakes_in(text: str, kind: str, clock: Clock) -> list[Mistake]:
    """List the worst slips that people made in a saved game of some kind, or raise InputError."""
    setup = setup_from(saves.decode(text))
    if setup.rules.game != kind or not setup.has_person:
        return []
    found: dict[tuple[Idea, Move], tuple[int, Mistake]] = {}
    for ahead, move in islice(replay(read_match(text).game), LATEST_MOVE):
        game = ahead.game
        if clock.expired():
            break
        if setup.seat(game.position.to_move).is_human and (slip := find_slip(ahead, move)):
            goal = Goal(Aim.WIN, slip.wins_in) if slip.wins_in else Goal(Aim.DEFEND)
            before = Game(game.rules, game.played, game.first)
            mistake = Mistake(_key(game.position), setup, before, move, goal)
            found.setdefault((slip.idea, slip.better), (len(slip.line), mistake))
    shortest_first = sorted(found.values(), key=lambda pair: pair[0])
    return [mistake for _, mistake in shortest_first[:FROM_ONE_GAME]]


def _key(position: Position) -> str:
    """Return a key for a position, which is the same in whichever game it comes up."""
    rules = position.rules
    sizes = bytes([rules.rows, rules.columns, rules.line, rules.players])
    return f"own {zlib.crc32(sizes + canonical_form(position)):08x}"  # data
