"""The words for the kept games, which the window and the terminal share."""

from datetime import date, datetime
from pathlib import Path

from gridgames.controller.games.game_list import (
    GameList,
    ListedGame,
    RecordAgainstLevel,
    records_in,
)
from gridgames.model.text import counted, plain
from gridgames.play.notation.snapshot import setup_from
from gridgames.storage.library import KeptGame
from gridgames.storage.saves import SavedGame
from gridgames.storage.summaries import Summary
from gridgames.view.words import playing

NONE_YET = "No games yet. Every game that you play is kept here."


def changed(kept: KeptGame) -> datetime:
    """Return the local time of a game's last change."""
    return datetime.fromtimestamp(max(0, kept.changed_ns // 10**9))


def when(kept: KeptGame) -> str:
    """Say when a game was last played, as people would."""
    moment = changed(kept)
    days = {0: "Today", 1: "Yesterday"}
    day = days.get((date.today() - moment.date()).days) or f"{moment.day} {moment:%b %Y}"
    return f"{day}, {moment:%H:%M}"


def players(summary: Summary) -> str:
    """Name a game's players."""
    setup = setup_from(summary.setup)
    names = [playing.name(setup, player) for player in range(1, setup.rules.players + 1)]
    return (" v " if len(names) == 2 else ", ").join(names)


def rules(summary: Summary) -> str:
    """Name the game and its board."""
    played = setup_from(summary.setup).rules
    return f"{played.variant.title}, {playing.size(played)}"


def outcome(summary: Summary) -> str:
    """Say how a game ended, or that it has not."""
    if summary.winner:
        return f"{playing.name(setup_from(summary.setup), summary.winner)} won"
    if not summary.reason:
        return "Unfinished"
    return "Drawn" if summary.reason.is_draw else "Stopped"


def result(summary: Summary) -> str:
    """Give a game's outcome and its length."""
    return f"{outcome(summary)}, {counted(summary.moves, 'move')}"


def score(summary: Summary) -> str:
    """Give the score of the match up to this game, unless it is the match's first."""
    wins = [player.wins for player in summary.setup.players]
    has_result = summary.winner or (summary.reason and summary.reason.is_draw)
    if sum(wins) + summary.draws <= bool(has_result):
        return ""
    return f"Score {'–'.join(map(str, wins))}"


def count(found: int, catalogue: GameList) -> str:
    """Say how many games are listed."""
    total = len(catalogue.listed)
    if not catalogue.done:
        return f"Reading... {total:,} so far"
    if found < total:
        return f"{found:,} of {total:,}"
    return "1 game" if total == 1 else f"{total:,} games"


def record(against: RecordAgainstLevel) -> str:
    """Sum up the record against one level."""
    return f"won {against.won} of {against.played}" if against.played else "not tried"


def table(catalogue: GameList, folder: Path | None, most: int | None = None) -> str:
    """Return the newest games, each with its file if it has one, and the record."""
    if not catalogue.listed:
        return NONE_YET
    lines = [_entry(listed, folder) for listed in catalogue.listed[:most]]
    if left_out := len(catalogue.listed) - len(lines):
        lines.append(f'And {left_out:,} more, which "gridgames games" lists.')
    for level, against in records_in(catalogue.listed).items():
        if against.played:
            lines.append(f"Against {level}, you won {against.won} of {against.played}.")
    return "\n".join(lines)


def _entry(listed: ListedGame, folder: Path | None) -> str:
    """Return one game's lines of the table."""
    kept, summary, problem = listed
    parts = [f"This game cannot be opened. {problem}"]
    if summary:
        parts = [players(summary), rules(summary), result(summary), score(summary)]
    line = f"{changed(kept):%Y-%m-%d %H:%M}  {' | '.join(filter(None, parts))}"
    return f"{line}\n    {plain(str(folder / kept.name))}" if folder and kept.is_written else line


def record_for_json(
    file: Path, kept: KeptGame, summary: Summary, saved: SavedGame
) -> dict[str, object]:
    """Return a game as `games --json` has it."""
    board = summary.setup.rules
    return {
        "file": str(file),
        "game": board.game,
        "moves": list(saved.moves),
        "over": summary.over,
        "winner": summary.winner,
        "reason": summary.reason.value if summary.reason else None,
        "undone": saved.undone,
        "date": changed(kept).astimezone().isoformat(),
        "rows": board.rows,
        "columns": board.columns,
        "line": board.line,
        "players": [
            {"symbol": p.symbol, "name": p.name, "plays": p.plays, "wins": p.wins}
            for p in summary.setup.players
        ],
        "draws": summary.draws,
    }
