"""Small pieces of the text that users type and read."""

import unicodedata
from collections.abc import Sequence

QUOTE_LENGTH = 30
_TURN_TEXT_AROUND = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_DASHES_AND_MARKS = str.maketrans({"\N{MINUS SIGN}": "-", "\N{EN DASH}": "-", "\ufeff": " "})


def normalize(text: str) -> str:
    """Return text in lower case and ordinary characters, with single spaces between words."""
    return " ".join(
        unicodedata.normalize("NFKC", text).translate(_DASHES_AND_MARKS).lower().split()
    )


def normalize_lines(text: str) -> str:
    """Return normalized text that keeps its line ends, but no empty line."""
    return "\n".join(filter(None, map(normalize, text.splitlines())))


def plain(text: str) -> str:
    """Return the text as one line that cannot command a terminal, in whatever script it is."""
    return "".join(
        " " if c.isspace() else "\N{REPLACEMENT CHARACTER}" if _is_control(c) else c for c in text
    )


def plain_lines(text: str) -> str:
    """Return text with its lines and columns, but nothing that could command a terminal."""
    return "".join(f"{plain(line.expandtabs())}\n" for line in text.splitlines())


def _is_control(character: str) -> bool:
    """Return whether a character acts on the text around it, or cannot be encoded."""
    return (
        unicodedata.category(character) in ("Cc", "Cs")
        or unicodedata.bidirectional(character) in _TURN_TEXT_AROUND
    )


def shortened(text: str, length: int = QUOTE_LENGTH) -> str:
    """Return the text, or its start and three dots if it is longer than `length`."""
    return text if len(text) <= length else text[: length - 3] + "..."


def quoted(text: str) -> str:
    """Return the start of a user's text in quotation marks."""
    return f'"{shortened(text)}"'


def listed(choices: Sequence[object], last: str = "or") -> str:
    """Join choices as a sentence would.

    >>> listed(["B", "D", "E"])
    'B, D or E'
    """
    *others, final = map(str, choices)
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: int, noun: str) -> str:
    """Return a number with its noun.

    >>> counted(1, "move"), counted(3, "move")
    ('1 move', '3 moves')
    """
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
