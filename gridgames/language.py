"""Marking the text that users read, so that gettext can translate it.

Each message is a whole sentence or label with named blanks, since other languages put the words
in another order. scripts/check_text.py holds the source to that.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gettext import NullTranslations

CATALOGUES = Path(__file__).with_name("locale")
_english = ContextVar("english", default=False)  # One for each thread, so the window is unaffected.


@contextmanager
def in_english() -> Iterator[None]:
    """Leave messages in English inside a `with` block. JSON and CSV are read by programs."""
    token = _english.set(True)
    try:
        yield
    finally:
        _english.reset(token)


@cache
def _catalogue() -> "NullTranslations":
    """Return the translations for the user's language. With none, messages stay in English."""
    import gettext  # Late: a bot's process seldom needs it.

    return gettext.translation("gridgames", CATALOGUES, fallback=True)


def _(message: str, /, **blanks: object) -> str:
    """Return a message in the user's language, with its blanks filled in.

    >>> _("Saved as {path}.", path="game.json")
    'Saved as game.json.'
    """
    text = message if _english.get() else _catalogue().gettext(message)
    return text.format_map(blanks)


def ngettext(singular: str, plural: str, count: int, /, **blanks: object) -> str:
    """Return the form of a message that suits `count`, which also fills the blank of that name.

    >>> ngettext("Pasted {count} move.", "Pasted {count} moves.", 3)
    'Pasted 3 moves.'
    """
    english = singular if count == 1 else plural
    text = english if _english.get() else _catalogue().ngettext(singular, plural, count)
    return text.format_map({"count": count} | blanks)


def pgettext(context: str, message: str, /, **blanks: object) -> str:
    """Return a short message whose translation depends on its `context`, such as "Draw"."""
    text = message if _english.get() else _catalogue().pgettext(context, message)
    return text.format_map(blanks)


def N_(message: str) -> str:  # noqa: N802
    """Mark a message in a constant. Whoever shows it passes it to `_`, once a language is known."""
    return message
