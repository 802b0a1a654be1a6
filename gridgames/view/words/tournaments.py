"""What the terminal, the window and the pages all say of a tournament."""

from collections.abc import Sequence

from gridgames.classroom.tournament.plan import Plan, Terms
from gridgames.classroom.tournament.ratings import Rating, Score
from gridgames.classroom.tournament.report import RepeatedFault, Report, ShownSlip
from gridgames.classroom.tournament.results import Results
from gridgames.classroom.tournament.standings import Standing
from gridgames.model.text import counted
from gridgames.view.words import playing

MARGIN = "A rating is within its margin of the truth 19 times in 20. The average is 1500."


def points(number: float) -> str:
    """Return points in full, with a half if there is one."""
    return f"{number:.1f}".removesuffix(".0")


def rating(value: Rating | None) -> str:
    """Return such as `1510 ± 110`."""
    return f"{value.value} ± {value.margin}" if value else "-"


def out_of(score: Score) -> str:
    """Return such as `1.5 of 2`."""
    return f"{points(score.points)} of {score.games}"


def duration(seconds: float) -> str:
    """Return a time as roughly as it is known."""
    if seconds < 55:
        return f"{max(5, 5 * round(seconds / 5))} s"
    if seconds < 90 * 60:
        return f"{round(seconds / 60)} min"
    return f"{round(seconds / 3600)} hours"


def estimate(terms: Terms, games: int) -> str:
    """Say how long some games will take."""
    least, most = map(duration, terms.seconds_for(games))
    return f"About {least} if the bots answer at once, and up to {most} if they use all their time."


def system(terms: Terms) -> str:
    """Say how opponents are chosen."""
    if terms.until_clear:
        return "until the better is clear"
    return f"{counted(terms.rounds, 'Swiss round')}" if terms.rounds else "round robin"


def conditions(plan: Plan) -> str:
    """Give the game and the limits, with all that is needed to repeat the tournament."""
    terms = plan.terms
    return (
        f"{terms.rules.variant.title}, {playing.size(terms.rules)}, {system(terms)}, "
        f"{terms.seconds:g} s a move, seed {terms.seed}."
    )


def entries(count: int, absent: int) -> str:
    """Count the entries, and those among them that do not play."""
    counts = "1 entry" if count == 1 else f"{count} entries"
    return f"{counts}, {absent} not playing" if absent else counts


def outline(plan: Plan, rows: Sequence[Standing]) -> str:
    """Say what a tournament is, in a line."""
    terms, absent = plan.terms, sum(not row.plays for row in rows)
    return f"{terms.rules.variant.title}, {entries(len(rows), absent)}, {system(terms)}."


def progress(results: Results) -> str:
    """Say how many games have been played."""
    if results.finished:
        return counted(results.played, "game")
    return f"{results.played} of {counted(results.total, 'game')}"


def verdict(results: Results) -> str:
    """Say in words which of two bots is the better, if that is what was asked."""
    if not results.comparison:
        return ""
    entries, better = results.plan.entries, results.comparison.better
    for index, fault in results.standings.absent.items():
        return f"They could not be compared, because {entries[index].name} cannot play. {fault}"
    totals = results.standings.totals
    ahead = int(totals[1].points > totals[0].points) if better is None else better
    one, other, score = entries[ahead].name, entries[1 - ahead].name, out_of(totals[ahead])
    if better is not None:
        return f"{one} is better than {other}. It scored {score}, which luck would hardly give."
    if not results.finished:
        return f"It is not clear yet which is better. {one} has scored {score} against {other}."
    return (
        f"Neither is clearly better. {one} scored {score} against {other}, which may well be luck."
    )


def facts(report: Report) -> list[tuple[str, str]]:
    """Return a report's figures, each with its label."""
    rows = [(f"Against {name}", out_of(score)) for name, score in report.against_levels.items()]
    if report.moves:
        chances = ("Wins in one taken", report.wins_in_one), ("Blocks made", report.blocks)
        rows += [(label, f"{c.taken} of {c.had}" if c.had else "no chance") for label, c in chances]
        rows += [
            ("Average move", _time(report.seconds / report.moves)),
            ("Slowest move", _time(report.slowest)),
        ]
    return rows


def _time(seconds: float) -> str:
    """Return the processor time of a move."""
    return "under 0.01 s" if seconds < 0.01 else f"{seconds:.2f} s"


def slip_heading(shown: ShownSlip) -> str:
    """Say where a slip was, and what kind it is."""
    return f"Game {shown.played.number}, move {shown.slip.number}: {shown.slip.title}"


def fault_heading(found: RepeatedFault) -> str:
    """Say when a fault came."""
    if found.game is None:
        return "It played no games"
    if found.times == 1:
        return f"A forfeit in game {found.game}"
    return f"{found.times} forfeits, the first in game {found.game}"
