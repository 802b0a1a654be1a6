"""`python -m gridgames`, and the packaged app's entry point."""

import os
import sys

if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        # A packaged app's child processes start here too. From source, this would only cost time.
        from multiprocessing import freeze_support

        freeze_support()
    else:
        # `python -m` searches the working folder first, where a bot named random.py may lie.
        sys.path.sort(key=lambda entry: entry == os.getcwd())  # noqa: PTH109

    from gridgames.cli import main

    sys.exit(main())
