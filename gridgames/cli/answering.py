"""Answering for a list of moves, or for each of the lists on standard input."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Mapping

from gridgames.cli.options import setup_from
from gridgames.controller.notation.copied import read_game
from gridgames.model import InputError
from gridgames.model.match import Match
from gridgames.storage.config import Config
from gridgames.view.terminal.reading import read_entry

Report = tuple[Iterable[str], Mapping[str, object]]
"""An answer as text, in parts that each start a line, and for JSON."""


def answer_each(options: Namespace, config: Config, report: Callable[[Match], Report]) -> int:
    """Print the report on each list as soon as it is made, and return 1 if any was refused."""
    setup, status = setup_from(options, config), 0
    for text in iter(read_entry, None) if options.moves == ["-"] else [" ".join(options.moves)]:
        try:
            parts, record = report(read_game(text, setup))
        except InputError as error:
            status, parts, record = 1, [], {"error": str(error)}
            print(error, file=sys.stderr)
        for part in [json.dumps(record)] if options.json else parts:
            print(part)
        sys.stdout.flush()
    return status
