"""What the boundary's tests run in another process, apart so that it need not import pytest."""

import ctypes
import multiprocessing

from gridgames.bots import boundary_check
from gridgames.bots.guard.reach import Reach


def write_unconfined(parent):
    boundary_check.confine = lambda reach: None
    boundary_check._write(parent)


def lower_and_tell(parent):
    """Say how many tokens were lowered, and whether the handle to the parent is left."""
    from gridgames.bots.guard import low_integrity

    lowered, lower = [], low_integrity._lower
    low_integrity._lower = lambda token: lowered.append(lower(token))
    wait, still_running = ctypes.WinDLL("kernel32").WaitForSingleObject, 0x102
    low_integrity.confine(Reach(parent.receive(), engine=False))
    handle = ctypes.c_void_p(multiprocessing.parent_process().sentinel)
    holds_parent = wait(handle, 0) == still_running
    parent.send_bytes(f"{len(lowered)} {holds_parent}".encode())
