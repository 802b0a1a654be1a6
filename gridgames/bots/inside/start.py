"""The first code of a bot's process. A tournament runs it twice for every game."""

import gc

from gridgames.engine.worker.child import Parent


def serve(parent: Parent) -> None:
    """Run in a bot's process: set it up, and serve the app until it is ended."""
    gc.disable()  # Setting up makes almost no garbage, so collecting would only take time.
    from gridgames.bots.inside.runner import BotRunner

    runner = BotRunner(parent, parent.receive())
    gc.freeze()
    gc.enable()
    runner.serve()
