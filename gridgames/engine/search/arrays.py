"""Arrays of C integers, which compiled code reads directly and plain Python can index too."""

from array import array
from collections.abc import Iterable


def ints(values: Iterable[int]) -> "array[int]":
    """Return an array of these values."""
    return array("i", values)


def zeros(size: int, typecode: str = "i") -> "array[int]":
    """Return an array of zeros: of `int` unless told `h` for `short` or `Q` for 64-bit keys."""
    return array(typecode, [0]) * size
