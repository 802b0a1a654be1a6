# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False
# cython: cdivision=True
# mypy: disable-error-code="import-untyped, untyped-decorator, no-any-return"
"""Known scores of 7×6 Connect Four: Markus Thill's 12-ply book, and our table of the first plies.

Both files are sorted records of five bytes: a big-endian signed 32-bit key and a signed value.
"""

import mmap
from importlib.util import find_spec
from pathlib import Path

import cython
from cython import longlong, ulonglong

COMPILED: bool = cython.compiled
BOOK_PLY = 12
LAST_EARLY_PLY = 7
EARLY_TABLE = "opening.bin"


def book_path() -> Path:
    """Return the 12-ply book's file, without loading the package that it comes in."""
    package = find_spec("bitbully_databases")
    if package and package.submodule_search_locations:
        folder = Path(next(iter(package.submodule_search_locations)))
    else:
        # A frozen app has the folder beside our own, and may not count it as a package.
        folder = Path(__file__).parents[3] / "bitbully_databases"
    return folder / "assets" / "book_12ply_distances.dat"


@cython.ccall
def key_of(first: ulonglong, filled: ulonglong, mirrored: cython.bint) -> longlong:
    """Spell a board column by column: 10 for a first player's disc, 11 for another, 0 to end."""
    key: longlong = 0
    column: cython.int
    cell: ulonglong
    for column in range(7):
        cell = 1
        cell <<= 7 * (6 - column if mirrored else column)
        while filled & cell:
            key = key << 2 | (2 if first & cell else 3)
            cell <<= 1
        key <<= 1
    # One bit of padding follows, and the whole is read as a signed number.
    return (key - (key >> 30 << 31)) * 2


def record(key: int, score: int) -> bytes:
    """Return a position's score as a file holds it."""
    value = 2 * score + (68 if score > 0 else -68) if score else 0
    return key.to_bytes(4, "big", signed=True) + value.to_bytes(1, "big", signed=True)


@cython.final
@cython.cclass
class Book:
    """One file of scores. It is mapped and not read, so opening it costs nothing."""

    _bytes: cython.const[cython.uchar][::1]  # type: ignore[valid-type]

    def __init__(self, path: Path) -> None:
        """Open the file, or raise OSError."""
        with path.open("rb") as file:
            self._bytes = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))

    def score(self, first: ulonglong, filled: ulonglong) -> int | None:
        """Return the score for the player to move, given the first player's discs and all discs."""
        # Only one of a mirror pair is stored.
        at: cython.int = self._find(key_of(first, filled, False))
        if at < 0:
            at = self._find(key_of(first, filled, True))
        if at < 0:
            return None
        value: cython.int = self._signed(at + 4)
        if value == 0:
            return 0
        score: int = (value - 68) // 2 if value > 0 else -((-value - 68) // 2)
        return score

    @cython.cfunc
    def _find(self, key: longlong) -> cython.int:
        """Return where the key's record starts, or -1, by binary search."""
        low: cython.int = 0
        high: cython.int = len(self._bytes) // 5
        while low < high:
            middle: cython.int = (low + high) // 2
            at: cython.int = 5 * middle
            found: longlong = self._signed(at) * 256 + self._bytes[at + 1]
            found = (found * 256 + self._bytes[at + 2]) * 256 + self._bytes[at + 3]
            if found == key:
                return at
            if found < key:
                low = middle + 1
            else:
                high = middle
        return -1

    @cython.cfunc
    @cython.exceptval(check=False)
    def _signed(self, at: cython.int) -> cython.int:
        """Return one byte as a number from -128 to 127."""
        return (self._bytes[at] ^ 128) - 128
