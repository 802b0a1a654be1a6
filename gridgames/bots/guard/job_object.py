"""Windows' job objects, which hold a process together with all that it starts."""

import ctypes
import sys
from ctypes import c_int64, c_size_t, c_uint32, c_void_p

assert sys.platform == "win32"

_ACCOUNTING, _EXTENDED_LIMITS = 1, 9
_LIMIT_PROCESSES, _NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x8, 0x400, 0x2000
_RIGHTS_TO_ASSIGN = 0x101
_TICKS_A_SECOND = 10**7
_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p


class _BasicLimits(ctypes.Structure):
    """JOBOBJECT_BASIC_LIMIT_INFORMATION."""

    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("priorities", c_uint32 * 2),
    )


class _ExtendedLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (("basic", _BasicLimits), ("transfers", c_int64 * 6), ("memory", c_size_t * 4))


class JobObject:
    """Windows ends every process of the job when it is closed, or when our own process dies."""

    def __init__(self, pid: int, *, alone: bool) -> None:
        """Put a process in a new job. With `alone`, it may start no other process."""
        self._handle = c_void_p(_kernel.CreateJobObjectW(None, None))
        limits = _ExtendedLimits()
        limits.basic.flags = _KILL_ON_CLOSE | _NO_CRASH_DIALOG | (_LIMIT_PROCESSES if alone else 0)
        limits.basic.processes = 1
        _kernel.SetInformationJobObject(
            self._handle, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        process = c_void_p(_kernel.OpenProcess(_RIGHTS_TO_ASSIGN, False, pid))
        _kernel.AssignProcessToJobObject(self._handle, process)
        _kernel.CloseHandle(process)

    def seconds(self) -> float:
        """Return the processor time of all its processes, those that have ended included."""
        totals = (c_int64 * 6)()  # It starts with the time in user mode, and in the kernel.
        _kernel.QueryInformationJobObject(
            self._handle, _ACCOUNTING, totals, ctypes.sizeof(totals), None
        )
        return float(totals[0] + totals[1]) / _TICKS_A_SECOND

    def close(self) -> None:
        """End its processes."""
        _kernel.CloseHandle(self._handle)
