"""Each entry's files, and digests of them, which show whether a bot has changed."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from gridgames.bots.errors import ForfeitError
from gridgames.bots.files.own_files import BotFiles, fingerprint, own_files
from gridgames.classroom.submissions.roster import Entry


def files_of(entry: Entry, home: Path, withheld: frozenset[Path]) -> BotFiles:
    """List the files that an entry's bot gets, or raise ForfeitError."""
    file = entry.path(home)
    files = own_files(file.parent.resolve() / file.name, withheld, entry.share)
    return files._replace(refused=frozenset(name.removesuffix(".py") for name in entry.denied))


def fingerprints(
    entries: Iterable[Entry], home: Path, withheld: frozenset[Path], trust: bool
) -> Iterator[str]:
    """Yield a digest for each entry, or nothing for one with no bot that can be read.

    A trusted bot writes in its real folder, so only its code counts.
    """
    for entry in entries:
        try:
            files = files_of(entry, home, withheld) if entry.file and not entry.fault else None
        except ForfeitError:
            files = None
        yield fingerprint(files, code_only=trust) if files else ""
