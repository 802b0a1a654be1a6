"""The list of kept games, which is read a little at a time so that the window never waits."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple

from gridgames.controller.user_data import UserData
from gridgames.language import _
from gridgames.model import InputError
from gridgames.model.match import DRAW, Match
from gridgames.model.rules import VARIANTS
from gridgames.model.setup import PERSON, Level
from gridgames.model.text import normalize
from gridgames.play.notation.snapshot import read_match, saved_setup
from gridgames.storage.library import KeptGame
from gridgames.storage.summaries import CACHE, Summary, encode_summaries, read_summaries


class ListedGame(NamedTuple):
    """A kept game with its summary, or else with the `problem` that keeps it from opening."""

    kept: KeptGame
    summary: Summary | None
    problem: str = ""

    def matches(self, wanted: str) -> bool:
        """Return whether each word of some normalized text is in a player's name or the title."""
        if not (wanted and self.summary):
            return not wanted
        setup = self.summary.setup
        names = (f"{p.name} {_level_name(p.plays)}" for p in setup.players)
        known = _without_accents(normalize(" ".join([VARIANTS[setup.rules.game].title, *names])))
        return all(word in known for word in _without_accents(wanted).split())


def _level_name(plays: str) -> str:
    """Return the words by which a computer player is found, or "" for anybody else."""
    return _("Computer ({level})", level=Level(plays).word) if plays in tuple(Level) else ""


def _without_accents(text: str) -> str:
    """Return text without its accents, so that "zoe" finds Zoë."""
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


@dataclass
class RecordAgainstLevel:
    """How people have done against one level."""

    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        """The number of games that were finished."""
        return self.won + self.drawn + self.lost


class GameList:
    """The kept games with a move or a result, newest first, as they were when it was made."""

    def __init__(self, user_data: UserData) -> None:
        """Find the games. `read` then adds them to `listed`."""
        self.listed: list[ListedGame] = []
        self._user_data = user_data
        self._unread = user_data.library.games()[::-1]
        known = read_summaries(user_data.folder) if user_data.folder else {}
        self._summaries = {g.name: known[g.name] for g in self._unread if g.name in known}
        self._cache_is_old = len(self._summaries) != len(known)
        user_data.library.tidy()

    @property
    def done(self) -> bool:
        """Whether every game has been read."""
        return not self._unread

    def read(self, seconds: float = float("inf")) -> None:
        """Add games to `listed` for about `seconds`."""
        deadline = monotonic() + seconds
        while self._unread and monotonic() < deadline:
            kept = self._unread.pop()
            try:
                if (summary := self._summary(kept)).moves or summary.over:
                    self.listed.append(ListedGame(kept, summary))
            except InputError as error:
                if self._user_data.library.was_a_game(kept):
                    self.listed.append(ListedGame(kept, None, str(error)))
        if self.done and self._cache_is_old:
            self._cache_is_old, summaries = False, dict(self._summaries)
            self._user_data.write(CACHE, lambda: encode_summaries(summaries))

    def _summary(self, kept: KeptGame) -> Summary:
        """Return a game's summary, replaying the game if it has changed, or raise InputError."""
        summary = self._summaries.get(kept.name)
        if summary and summary.stamp == kept.stamp and kept.is_written:
            return summary
        summary = _summarize(kept, read_match(self._user_data.library.read(kept)))
        if kept.is_written:
            self._summaries[kept.name], self._cache_is_old = summary, True
        return summary

    def records(self, game: str) -> dict[Level, RecordAgainstLevel]:
        """Return people's record against each level at one game."""
        return records_in(
            g for g in self.listed if g.summary and g.summary.setup.rules.game == game
        )


def records_in(games: Iterable[ListedGame]) -> dict[Level, RecordAgainstLevel]:
    """Return the record in the games between one person and one level that count."""
    records = {level: RecordAgainstLevel() for level in Level}
    for summary in (game.summary for game in games if game.summary):
        plays = [player.plays for player in summary.setup.players]
        if summary.result is not None and len(plays) == 2 and str(PERSON) in plays:
            person = plays.index(str(PERSON)) + 1
            if (other := plays[2 - person]) in records:
                record = records[Level(other)]
                record.won += summary.result == person
                record.drawn += summary.result == DRAW
                record.lost += summary.result not in (DRAW, person)
    return records


def _summarize(kept: KeptGame, match: Match) -> Summary:
    """Return what the list shows of a match."""
    score = match.score
    return Summary(
        kept.stamp,
        saved_setup(match.setup, score),
        draws=score[DRAW],
        moves=len(match.game.moves),
        reason=match.outcome.reason if match.outcome else None,
        winner=match.winner,
        board=match.game.position.board,
        origin=match.origin,
        result=match.recorded_result,
        loser=match.outcome.loser if match.outcome else None,
    )
