"""From the arguments to the command that they name. Each is imported only if it is wanted."""

import sys
from argparse import Namespace
from collections.abc import Sequence

from gridgames.cli.arguments import parse
from gridgames.model import InputError
from gridgames.storage.config import Config, load_config
from gridgames.version import VERSION


def dispatch(arguments: Sequence[str]) -> int:
    """Run the command, and return its exit status. An unexpected error is logged and reported."""
    options = parse(arguments)
    config = load_config(options.config)
    try:
        return _run(options, config)
    except (InputError, BrokenPipeError):
        raise
    except Exception as error:
        from gridgames.storage.files import user_folder
        from gridgames.storage.log import log_error
        from gridgames.view.wording import mishap

        log = log_error(user_folder(), error) if config.remember else None
        print(mishap(error, log), file=sys.stderr)
        return 1


def _run(options: Namespace, config: Config) -> int:
    """Run the command."""
    if options.version:
        from gridgames.engine.analysis import COMPILED

        print(f"gridgames {VERSION} ({'compiled' if COMPILED else 'uncompiled, slower'} search)")
        return 0
    if options.command in ("show", "analyze", "review"):
        from gridgames.cli.lists import report_on_lists

        return report_on_lists(options, config)
    if options.command == "tournament":
        from gridgames.cli.tournament import run_tournament

        return run_tournament(options, config)
    from gridgames.cli.playing import check_self, play

    return check_self() if getattr(options, "self_check", False) else play(options, config)
