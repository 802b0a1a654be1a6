"""The command line: the one place that builds the objects and connects them."""

import sys
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the app, and return its exit status."""
    # Late, because each child process imports this module again and needs none of it.
    from gridgames.cli.dispatch import dispatch
    from gridgames.cli.streams import run_with_streams

    return run_with_streams(lambda: dispatch(sys.argv[1:] if arguments is None else arguments))
