"""Who gets each file in a folder or a zip that has several entries side by side."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from gridgames.bots.files.naming import Mention, mentions_in, named_by
from gridgames.classroom.submissions.layouts import stem_of


class Shares(NamedTuple):
    """The result of sharing out a folder."""

    of: dict[str, set[str]]
    """The names that each bot gets, its own included."""
    denied: dict[str, tuple[str, ...]]
    """The names that each bot's code mentions, but that it does not get."""
    disputed: set[str]
    """The names that nobody gets, because several bots mention them."""


def share_out(
    bots: Collection[str],
    rivals: Collection[str],
    names: Collection[str],
    code_in: Callable[[str], Iterable[str]],
    *,
    one_author: bool,
) -> Shares:
    """Share out the files and folders that are called `names` among some `bots`.

    `rivals` are the other entries there, such as students' zips. `code_in` gives the text of a
    Python file, or of each one in a folder. The first of these rules that applies decides:

    1. A name that starts with `_` is for all.
    2. A name that starts with an entry's, such as `ada_notes.txt`, is for that entry.
    3. A name is for the one bot that imports it, or else for the one whose code has it as a path.
       If several do, none gets it, since one of them may be after a classmate's work.
    4. A name that only the helpers for all mention is for all.

    Bots that have `one_author` keep nothing from each other, so each gets whatever it names.
    """
    for_all = {name for name in names if name.startswith("_")}
    free = set(names) - for_all - {*bots, *rivals}
    owners = {name: _owner_by_name(name, [*bots, *rivals]) for name in free}
    shares = {bot: {bot, *for_all, *(n for n in free if owners[n] == bot)} for bot in bots}
    if not one_author:
        free = {name for name in free if not owners[name]}
    # A backup such as ada_old.py.txt is not run, so only the code that a bot reaches counts.
    claims = {bot: named_by([bot], free | shares[bot] - for_all, code_in) for bot in bots}
    named_for_all, disputed = named_by(for_all, free, code_in), set()
    for name in free:
        surest = max((named.get(name, Mention.NONE) for named in claims.values()), default=0)
        claimants = [
            b for b in bots if name in claims[b] and (one_author or claims[b][name] == surest)
        ]
        if len(claimants) > 1 and not one_author:
            disputed.add(name)
            continue
        for bot in claimants or (bots if name in named_for_all else ()):
            shares[bot].add(name)
    denied = {}
    for bot, share in shares.items():
        sources = (source for name in share - for_all for source in code_in(name))
        others = set(names) - share
        denied[bot] = tuple(sorted({n for source in sources for n in mentions_in(source, others)}))
    return Shares(shares, denied, disputed)


def _owner_by_name(name: str, entries: Iterable[str]) -> str | None:
    """Return the entry with the longest name that a file's name starts with, as a whole word.

    >>> _owner_by_name("Ada_B report.pdf", ["ada.py", "ada_b.zip", "ad.py"])
    'ada_b.zip'
    """
    lowered, stems = name.lower(), {e: stem_of(e).lower() for e in entries}
    fitting = [
        entry
        for entry, stem in stems.items()
        if lowered.startswith(stem) and not lowered[len(stem) : len(stem) + 1].isalnum()
    ]
    return max(fitting, key=lambda entry: len(stems[entry]), default=None)
