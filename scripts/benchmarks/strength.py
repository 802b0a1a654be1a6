"""The expert off the standard board: its first moves, and its matches with an earlier version."""

from collections.abc import Iterator
from itertools import pairwise, product
from pathlib import Path
from time import process_time
from unittest.mock import patch

from benchmarks.figure import Figure
from benchmarks.match import computer, even_openings, play, random_openings
from gridgames.engine.analysis import Analyst
from gridgames.engine.clock import Clock
from gridgames.model import Game, Rules

GAMES = 100
SECONDS = 0.05
MATCHES = {
    "9×7 Connect Four": Rules.of("connect4", columns=9, rows=7),
    "8×7 Pop Out": Rules.of("popout", columns=8, rows=7),
    "15×15 five in a row": Rules.of("tictactoe", columns=15, rows=15, line=5),
}
FOR_THREE = Rules.of("connect4", columns=9, rows=7, players=3)
EMPTY_BOARDS = [
    Rules.of("connect4", columns=columns, rows=rows)
    for columns, rows in product(range(7, 17), range(6, 13))
]


def run(earlier: Path | None) -> Iterator[Figure]:
    """Yield the figures. `earlier` is a folder with another version, compiled in place."""
    yield from first_moves()
    yield three_players()
    if earlier is None:
        yield Figure("Expert against an earlier version", "skipped: its folder was not given")
        return
    for title, rules in MATCHES.items():
        with computer("expert", SECONDS) as ours, computer("expert", SECONDS, earlier) as theirs:
            record = play(even_openings(rules), ours, theirs, GAMES)
        yield record.figure(f"{title}: against the earlier expert, {SECONDS} s a move each", 0.65)


def first_moves() -> Iterator[Figure]:
    """Ask for a hint and an analysis of each empty board, in half a second of CPU time each."""
    central = falling = 0
    with patch("gridgames.engine.clock.monotonic", process_time):
        for rules in EMPTY_BOARDS:
            hint = Analyst(rules).best(Game(rules), Clock(0.5))
            analysis = Analyst(rules).analyze(Game(rules), Clock(0.5))
            best = hint.move, analysis.best
            central += all(m and abs(m.column - (rules.columns - 1) / 2) <= 1 for m in best)
            # The best move may be next to the middle column, so the fall starts from there.
            worths, half = [value.worth for value in analysis.moves], rules.columns // 2
            falling += _rises(worths[:half]) and _rises(worths[::-1][:half])
    count = len(EMPTY_BOARDS)
    for name, found in (("The best move is central", central), ("Values fall outwards", falling)):
        measured = f"{found} of {count}"
        yield Figure(f"{name} on empty boards, 7×6 to 16×12", measured, "all", found == count)


def three_players() -> Figure:
    """Play one expert against two hards, who are never short of time."""
    with computer("expert", 4 * SECONDS) as ours, computer("hard", 1) as theirs:
        record = play(random_openings(FOR_THREE, 3), ours, theirs, games=102)
    share = record.won / (record.won + record.lost)
    name = f"9×7 Connect Four: one expert against two hards, {4 * SECONDS} s a move"
    return Figure(name, f"{share:.1%} of decided games ({record})", "50%", share >= 0.5)


def _rises(worths: list[float]) -> bool:
    """Return whether values end higher than they start, and never dip on the way."""
    return worths[0] < worths[-1] and all(outer <= inner for outer, inner in pairwise(worths))
