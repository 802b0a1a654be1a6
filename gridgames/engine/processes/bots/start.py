"""The first code of a bot's process. A tournament runs it twice for every game."""

import gc

from gridgames.engine.processes.child import Parent


def serve(parent: Parent) -> None:
    """Be a bot's process."""
    gc.disable()  # Setting up makes much and frees almost nothing.
    from gridgames.engine.processes.bots.host import Host

    host = Host(parent, parent.receive())
    gc.freeze()
    gc.enable()
    host.serve()
