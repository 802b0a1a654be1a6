"""Memory for the searches' tables."""

import mmap
import sys
from contextlib import suppress

WORD_BYTES = 8


def zeroed_words(count: int) -> memoryview:
    """Return 64-bit words that all hold 0. They cost nothing until they are touched."""
    if sys.platform == "linux":
        memory = mmap.mmap(-1, count * WORD_BYTES, flags=mmap.MAP_PRIVATE)
        # Look-ups land all over the table, which is faster on large pages where there are any.
        with suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE)
    else:
        memory = mmap.mmap(-1, count * WORD_BYTES)
    return memoryview(memory).cast("Q")
