"""Killing the app again and again while it plays, to see that no kept game is damaged or lost."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from time import sleep

from benchmarks.figure import Figure
from benchmarks.window import APP
from gridgames import InputError, Move
from gridgames.play.notation.snapshot import read_match
from gridgames.storage import library
from gridgames.storage.files import Stamp, stamp_of

KILLS = 1000
ENTRIES = [*"abcdefg" * 3, "undo", "back", "redo", "new", "restore", "y"]

Kept = dict[str, tuple[Stamp | None, list[Move]]]


def run() -> Iterator[Figure]:
    """Yield the count of games that a kill damaged, shortened or removed."""
    chance, damaged, lost = Random(1), 0, 0
    kept: Kept = {}
    with tempfile.TemporaryDirectory() as home:
        folder = Path(home, library.FOLDER)
        for _ in range(KILLS):
            _play_until_killed(home, chance)
            before, kept = kept, {}
            for path in folder.glob("*.json"):
                stamp = stamp_of(path)
                try:
                    unchanged = path.name in before and before[path.name][0] == stamp
                    kept[path.name] = before[path.name] if unchanged else (stamp, _moves(path))
                except InputError:
                    damaged += 1
            lost += sum(not _is_within(moves, name, kept) for name, (_, moves) in before.items())
        drafts = len(list(Path(home).rglob("*.tmp")))
    measured = f"{damaged} damaged and {lost} lost of {len(kept):,} games; {drafts} drafts left"
    yield Figure(f"{KILLS:,} kills during play", measured, "none", damaged == lost == 0)


def _play_until_killed(home: str, chance: Random) -> None:
    """Resume or start a game, type at full speed, and kill the app while it is writing."""
    settings = os.environ | {"GRIDGAMES_HOME": home}
    pipe = subprocess.PIPE
    with subprocess.Popen([*APP, "--terminal"], stdin=pipe, stdout=pipe, env=settings) as app:
        assert app.stdin
        assert app.stdout
        # "4" resumes where there is something to resume, and is refused elsewhere.
        entries = ["4", "2", *chance.choices(ENTRIES, k=60), ""]
        app.stdin.write("\n".join(entries).encode())
        app.stdin.flush()
        while b"A B C" not in (line := app.stdout.readline()):
            assert line, "The app ended by itself."
        sleep(chance.uniform(0, 0.03))
        app.kill()
        with suppress(BrokenPipeError):
            app.stdin.close()


def _moves(path: Path) -> list[Move]:
    """Return a kept game's moves, or raise InputError."""
    return list(read_match(path.read_text(encoding="utf-8")).game.moves)


def _is_within(moves: list[Move], name: str, kept: Kept) -> bool:
    """Return whether a game is still in its file, or if that is gone, in another's."""
    places = [kept[name]] if name in kept else kept.values()
    return any(others[: len(moves)] == moves for _, others in places)
