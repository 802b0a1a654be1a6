"""The commands that report on lists of moves: `show`, `analyze` and `review`."""

from argparse import ArgumentParser, Namespace
from functools import lru_cache
from typing import TYPE_CHECKING

from gridgames.cli.answering import Report, answer_each
from gridgames.cli.options import add_json, add_list, add_rules, add_seconds
from gridgames.controller.coach.state import Review
from gridgames.controller.errors import require
from gridgames.engine.clock import Clock
from gridgames.engine.coach.deciding import what_decided
from gridgames.engine.coach.review import review
from gridgames.model import Rules
from gridgames.model.match import Match
from gridgames.storage.config import Config, Feature
from gridgames.view.words import playing, reports

if TYPE_CHECKING:
    from gridgames.engine.analysis import Analyst


def add_arguments(parser: ArgumentParser, command: str | None) -> None:
    """Add the options of `show`, `analyze` or `review`."""
    add_rules(parser)
    add_list(parser)
    add_json(parser)
    if command != "show":
        add_seconds(parser)


def run(options: Namespace, config: Config) -> int:
    """Report on the list given, or on each line of input, and return 1 if any was refused."""
    if options.command != "show":
        require(config, Feature.HINTS)
    reporter = _ReportFormats(options.seconds if "seconds" in options else 0)
    by_command = {"show": reporter.show, "analyze": reporter.analyze, "review": reporter.review}
    return answer_each(options, config, by_command[options.command])


def _new_analyst(rules: Rules) -> "Analyst":
    """Load the search, which `show` has no use for."""
    from gridgames.engine.analysis import Analyst

    return Analyst(rules)


def _forfeit_json(match: Match) -> reports.Json:
    """Return who forfeited a game and why, or nothing. Its moves alone do not show that."""
    if not (match.outcome and match.fault):
        return {}
    return {"forfeit": {"player": match.outcome.loser, "reason": str(match.fault)}}


class _ReportFormats:
    """Each command's report on a match, as text and for JSON."""

    def __init__(self, seconds: float) -> None:
        """Allow `seconds` for each position."""
        self._seconds = seconds
        self._analyst = lru_cache(maxsize=1)(_new_analyst)

    def show(self, match: Match) -> Report:
        """Report the position."""
        return [reports.position_text(match)], reports.position_json(match) | _forfeit_json(match)

    def analyze(self, match: Match) -> Report:
        """Report the value of every legal move."""
        analysis = self._analyst(match.setup.rules).analyze(match.game, Clock(self._seconds))
        parts = reports.position_text(match), reports.analysis_table(analysis, match.setup)
        return filter(None, parts), reports.analysis_json(analysis) | _forfeit_json(match)

    def review(self, match: Match) -> Report:
        """Report the verdict on every move."""
        from tqdm import tqdm

        total = len(match.game.moves)
        judgements = review(self._analyst(match.setup.rules), match.game, self._seconds)
        progress = tqdm(judgements, total=total, unit="move", delay=1, leave=False, disable=None)
        found = {each.number: each for each in progress}
        whole = Review(total, found, what_decided(match.game, found.values()), done=True)
        parts = [reports.review_table(whole, match.setup)]
        if match.early_ending and match.over:
            parts.append(playing.ending(match))
        return parts, reports.review_json(whole, match.setup) | _forfeit_json(match)
