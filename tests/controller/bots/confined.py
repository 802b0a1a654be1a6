"""What the boundary's tests run in another process, apart so that it need not import pytest."""

import ctypes
import multiprocessing

from gridgames.engine.processes.bots import boundary
from gridgames.engine.processes.bots.reach import Reach


def write_unconfined(parent):
    boundary.confine = lambda reach: None
    boundary._write(parent)


def lower_and_tell(parent):
    """Say how many tokens were lowered, and whether the handle to the parent is left."""
    from gridgames.engine.processes.bots import integrity

    lowered, lower = [], integrity._lower
    integrity._lower = lambda token: lowered.append(lower(token))
    wait, still_running = ctypes.WinDLL("kernel32").WaitForSingleObject, 0x102
    integrity.confine(Reach(parent.receive(), engine=False))
    handle = ctypes.c_void_p(multiprocessing.parent_process().sentinel)
    holds_parent = wait(handle, 0) == still_running
    parent.send_bytes(f"{len(lowered)} {holds_parent}".encode())
