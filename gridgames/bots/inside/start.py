"""The first code of a bot's process. A tournament runs it twice for every game."""

import gc

from gridgames.engine.worker.child import Parent


def serve(parent: Parent) -> None:
    """Be a bot's process."""
    gc.disable()  # Setting up makes much and frees almost nothing.
    from gridgames.bots.inside.runner import BotRunner

    host = BotRunner(parent, parent.receive())
    gc.freeze()
    gc.enable()
    host.serve()
