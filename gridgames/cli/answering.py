"""Printing a report on a list of moves, or on each of the lists on standard input."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from itertools import islice

from gridgames.cli.options import setup_from
from gridgames.language import in_english
from gridgames.model import InputError, Position, Rules
from gridgames.model.match import Match
from gridgames.play.notation.copied import read_game
from gridgames.play.notation.lookalikes import is_board_row
from gridgames.storage.config import Config
from gridgames.view.terminal.reading import read_entry

Report = tuple[Iterable[str], Mapping[str, object]]
"""A report in two forms: the lines of its text, and its JSON object."""


def answer_each(options: Namespace, config: Config, report: Callable[[Match], Report]) -> int:
    """Print the report on each list as soon as it is made, and return 1 if any was refused."""
    setup, status = setup_from(options, config), 0
    for text in _piped_lists(setup.rules) if options.moves == ["-"] else [" ".join(options.moves)]:
        try:
            with in_english() if options.json else nullcontext():
                parts, record = report(read_game(text, setup))
        except InputError as error:
            status, parts, record = 1, [], {"error": str(error)}
            print(error, file=sys.stderr)
        for part in [json.dumps(record)] if options.json else parts:
            print(part)
        sys.stdout.flush()
    return status


def _piped_lists(rules: Rules) -> Iterator[str]:
    """Yield each line of input. A copied board comes whole, or its heading would read as moves."""
    heading = str(Position.start(rules)).partition("\n")[0].strip()
    lines = iter(read_entry, None)
    for line in lines:
        below = list(islice(lines, 1)) if line.strip() == heading else []
        if below and is_board_row(below[0]):
            yield "\n".join([line, *below, *islice(lines, rules.rows - 1)])
        else:
            yield from (line, *below)
