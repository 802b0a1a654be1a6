"""Low integrity, at which Windows itself refuses to let a process change the user's files.

Every process has an integrity level, and every file a label, which is medium unless set. A
process may read at any level, but write only at its own or below. It can lower its level without
any special rights, and can never raise it again. What it has open already, such as the pipe to
its parent, stays usable.
"""

import _winapi
import ctypes
import multiprocessing
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ctypes import byref, c_int, c_uint32, c_void_p, c_wchar_p, sizeof
from pathlib import Path

from gridgames.bots.guard.reach import FileOwner, Reach

assert sys.platform == "win32"

# These are Windows' own constants, under its own names.
_ACL_REVISION, _OBJECT_INHERIT_ACE, _CONTAINER_INHERIT_ACE, _NO_WRITE_UP = 2, 0x1, 0x2, 0x1
_SE_FILE_OBJECT, _LABEL_SECURITY_INFORMATION = 1, 0x10
_TOKEN_ADJUST_DEFAULT, _TOKEN_INTEGRITY_LEVEL, _SE_GROUP_INTEGRITY = 0x80, 25, 0x20
_SECURITY_IMPERSONATION = 2
_THIS_PROCESS, _THIS_THREAD = c_void_p(-1), c_void_p(-2)
_LOW_SID = ctypes.create_string_buffer(bytes.fromhex("01 01 000000000010 00100000"), 12)
"""The security identifier S-1-16-4096, which stands for low integrity."""

_security = ctypes.WinDLL("advapi32", use_last_error=True)
_security.InitializeAcl.argtypes = (c_void_p, c_uint32, c_uint32)
_security.AddMandatoryAce.argtypes = (c_void_p, c_uint32, c_uint32, c_uint32, c_void_p)
_security.SetNamedSecurityInfoW.argtypes = (c_wchar_p, c_int, c_uint32, *[c_void_p] * 4)
_security.OpenProcessToken.argtypes = (c_void_p, c_uint32, c_void_p)
_security.OpenThreadToken.argtypes = (c_void_p, c_uint32, c_int, c_void_p)
_security.SetTokenInformation.argtypes = (c_void_p, c_int, c_void_p, c_uint32)


class _TokenLabel(ctypes.Structure):
    """TOKEN_MANDATORY_LABEL."""

    _fields_ = (("sid", c_void_p), ("attributes", c_uint32))


def confine(reach: Reach) -> None:
    """Drop to low integrity for good, unless the bot could then not run.

    Its folder must be a private copy, since any process of low integrity may change it afterwards.
    """
    readable = (Path(path) for path, owner in reach.owners.items() if owner is FileOwner.PYTHON)
    libraries = [path for path in readable if path.is_dir()]
    with suppress(OSError):
        _label_low(reach.folder)
        with _thread_at_low_integrity():  # Unlike the process's level, this can be undone.
            _try_what_a_bot_needs(reach.folder, libraries)
        token = c_void_p()
        _check(_security.OpenProcessToken(_THIS_PROCESS, _TOKEN_ADJUST_DEFAULT, byref(token)))
        _lower(token)
    if parent := multiprocessing.parent_process():
        # Through this handle, which multiprocessing leaves open, a bot could control its parent.
        _winapi.CloseHandle(parent.sentinel)


def _label_low(folder: str) -> None:
    """Label a folder, all that is in it and all that will be."""
    labels = (c_uint32 * 16)()  # An access control list with room for one entry.
    inherited = _OBJECT_INHERIT_ACE | _CONTAINER_INHERIT_ACE
    _check(_security.InitializeAcl(labels, sizeof(labels), _ACL_REVISION))
    _check(_security.AddMandatoryAce(labels, _ACL_REVISION, inherited, _NO_WRITE_UP, _LOW_SID))
    # This fails on a FAT disk, which needs no label, and without the right WRITE_OWNER, where the
    # label is needed. Trying to write afterwards tells the two apart.
    _security.SetNamedSecurityInfoW(
        folder, _SE_FILE_OBJECT, _LABEL_SECURITY_INFORMATION, None, None, None, labels
    )


def _try_what_a_bot_needs(folder: str, libraries: list[Path]) -> None:
    """Raise OSError unless the bot's folder can be written, and Python's can be read."""
    trial = Path(folder, ".trial")
    trial.touch(exist_ok=False)
    trial.unlink()
    for library in libraries:
        os.scandir(library).close()


@contextmanager
def _thread_at_low_integrity() -> Iterator[None]:
    """Run a block with a lowered copy of the process's token."""
    _check(_security.ImpersonateSelf(_SECURITY_IMPERSONATION))
    try:
        token = c_void_p()
        _check(_security.OpenThreadToken(_THIS_THREAD, _TOKEN_ADJUST_DEFAULT, True, byref(token)))
        _lower(token)
        yield
    finally:
        _security.RevertToSelf()


def _lower(token: c_void_p) -> None:
    """Lower a token, which holds the rights of a process or a thread, and close its handle."""
    label = _TokenLabel(ctypes.addressof(_LOW_SID), _SE_GROUP_INTEGRITY)
    size = sizeof(label) + sizeof(_LOW_SID)
    try:
        _check(_security.SetTokenInformation(token, _TOKEN_INTEGRITY_LEVEL, byref(label), size))
    finally:
        _winapi.CloseHandle(token.value or 0)


def _check(succeeded: int) -> None:
    """Raise the OSError of a call that has failed."""
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())
