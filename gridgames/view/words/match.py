"""The words for a match's terms, its standing and its clocks."""

from math import ceil

from gridgames.language import N_, _
from gridgames.model.match import Match
from gridgames.model.setup import Setup
from gridgames.view.words.playing import name_and_symbol

TENTHS_BELOW = 10
"""A clock with fewer seconds than this also shows tenths."""


def first_to(wins: int) -> str:
    """Name a match to a number of wins."""
    return _("First to {wins}", wins=wins)


def standing(match: Match) -> str:
    """Say how many wins take the match, and whether one more would. Without such a number, ""."""
    if not (wins := match.setup.first_to):
        return ""
    players = range(1, match.setup.rules.players + 1)
    if wins > 1 and max(match.score[player] for player in players) == wins - 1:
        return _("First to {wins}: match point", wins=wins)
    return first_to(wins)


def finish(match: Match) -> str:
    """Say who has won the match and by what score, or return "" if nobody has."""
    if not (champion := match.champion):
        return ""
    wins = sorted((match.score[p] for p in range(1, match.setup.rules.players + 1)), reverse=True)
    who = name_and_symbol(match.setup, champion)
    return _("{name} takes the match, {score}!", name=who, score="-".join(map(str, wins)))


def clock_face(seconds: float) -> str:
    """Return the time left as a clock shows it. It is rounded up, so 0.0 means that time is out.

    >>> clock_face(179.2), clock_face(9.95), clock_face(0.01), clock_face(3600)
    ('3:00', '0:10', '0:00.1', '1:00:00')
    """
    if (tenths := ceil(seconds * 10)) < TENTHS_BELOW * 10:
        return f"0:{tenths / 10:04.1f}"
    minutes, rest = divmod(ceil(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def clocks(setup: Setup, times_left: list[float]) -> str:
    """Return each player's time on one line, or "" if there are no clocks."""
    times = [f"{name_and_symbol(setup, p)} {clock_face(t)}" for p, t in enumerate(times_left, 1)]
    return _("Time left: {times}", times=", ".join(times)) if times else ""


def resign_question(setup: Setup, player: int) -> str:
    """Ask a player whether they mean to resign."""
    text = N_("{name}, resign this game?")
    if setup.rules.players > 2:
        text = N_("{name}, resign? That stops this game for everybody, and nobody scores.")
    return _(text, name=name_and_symbol(setup, player))
