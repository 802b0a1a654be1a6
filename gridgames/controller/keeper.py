"""Keeping every game in the library, once.

A kept game's moves are only ever added to. Playing over some of them starts another kept game.
"""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from gridgames.controller.notation.snapshot import Snapshot, read_match
from gridgames.model import InputError, Move
from gridgames.model.match import Match
from gridgames.storage.library import KeptGame, Library


class _Line(Struct, eq=False):
    """One way in which the game on the board has gone, as it is kept."""

    kept: KeptGame
    snapshot: Snapshot
    is_new: bool
    """Whether it came into the library with this game, and so can be merged away again."""

    def leads_to(self, moves: tuple[Move, ...]) -> bool:
        """Return whether these moves are this line's, perhaps with more after them."""
        return moves[: len(self.snapshot.moves)] == self.snapshot.moves


class Keeper:
    """Follows the match at the table."""

    def __init__(self, library: Library) -> None:
        """Keep games in a library."""
        self._library = library
        self._lines: list[_Line] = []
        self._line: _Line | None = None
        self._restored: KeptGame | None = None
        self._deleted: Snapshot | None = None

    def turn_to(self, match: Match, kept: KeptGame | None) -> None:
        """Follow another match, which comes from the library if it has a place there."""
        now, left = Snapshot.of(match), self._line
        if left and left.is_new and not left.snapshot.moves:
            self._library.delete(left.kept)  # Only a score, which the game before has too.
        if kept or not (left and now.moves and now.begins_like(left.snapshot)):
            self._lines = []
        self._line = self._deleted = None
        if not kept and now.moves and not self._line_with(now.moves):
            kept = self._library.find(now.encode())
        if kept:
            self._line = _Line(kept, now, is_new=False)
            self._lines.append(self._line)

    def keep(self, match: Match) -> None:
        """Bring the library up to date with the match."""
        now = Snapshot.of(match)
        if (now.moves or now.earlier.total()) and now != self._deleted:
            self._line = self._line_for(now)
            self._write(self._line, now)
        self._library.note_unfinished(
            self._line.kept if self._line and not match.finished else None
        )

    def _line_for(self, now: Snapshot) -> _Line:
        """Return the line that the game is on, leaving the one that it was on whole."""
        last, same = self._line, self._line_with(now.moves)
        if last and last.leads_to(now.moves):
            if not same or same is last or not last.is_new:
                return last
            # It has caught up with a line that is kept already.
            self._lines.remove(last)
            self._library.delete(last.kept)
        elif last:
            self._write(last, replace(last.snapshot, counted_moves=len(last.snapshot.moves)))
        if same:
            return same
        self._lines.append(line := _Line(self._library.new_place(), now, is_new=True))
        self._library.write(line.kept, now.encode)
        return line

    def _line_with(self, moves: tuple[Move, ...]) -> _Line | None:
        """Return the line that has exactly these moves, if one has."""
        return next((line for line in self._lines if line.snapshot.moves == moves), None)

    def _write(self, line: _Line, snapshot: Snapshot) -> None:
        """Write a line if it has changed. Only looking at a game leaves its date alone."""
        if snapshot != line.snapshot:
            line.snapshot, self._restored = snapshot, None
            self._library.write(line.kept, snapshot.encode)

    def next_to_restore(self) -> tuple[Match, KeptGame] | None:
        """Return the newest other game, or if the one on the board was restored, the next."""
        games = self._library.games()
        names = [game.name for game in games]
        if self._line and self._line.kept.name in names:
            here = names.index(self._line.kept.name)
            newer, older = games[:here], games[here + 1 :]
            games = older + newer if self._line.kept is self._restored else newer + older
        for game in games:
            with suppress(InputError):  # My games says what is wrong with it.
                match, self._restored = read_match(self._library.read(game)), game
                return match, game
        return None

    def delete(self, game: KeptGame) -> None:
        """Remove a game. If it is on the board, it is kept again only if it is played on."""
        self._lines = [line for line in self._lines if line.kept.name != game.name]
        if self._line and self._line.kept.name == game.name:
            self._deleted, self._line = self._line.snapshot, None
            self._library.note_unfinished(None)
        self._library.delete(game)
