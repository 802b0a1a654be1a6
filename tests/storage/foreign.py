"""Other people's files in the user's folder."""

import os

STAMPED = "20240101-120000-0123abcd"
FOREIGN = {
    "runs/experiment1.txt": b"results.json",
    "runs/experiment1.lock": b"",
    f"runs/{STAMPED}.txt": b"42 degrees",
    f"runs/{STAMPED}.lock": b"pid 7",
    "autosave/thesis.json": b'{"title": "My thesis"}',
    "autosave/thesis.lock": b"",
    "autosave/disk.damaged": b"mine",
    f"autosave/{STAMPED}.json": b'{"level": 3}',
    "autosave/aside/chapter.json": b"{}",
    "kept-games/chess.json": b'{"format": "chess"}',
    "kept-games/notes.txt": b"mine",
    "kept-games/old.json/inside.json": b"{}",
    f"kept-games/.{STAMPED}.tmp": b"mine",
    f".{STAMPED}.tmp": b"mine",
    "kept-games.cache": b"mine",
    "settings.json": b'{"theme": "dark", "zoom": 150}',
    "settings-old.damaged": b"mine",
    f"settings-{STAMPED}.damaged": b'{"editor": ',
    "progress.json": b'{"version": 1, "games": {"chess": {}}}',
    "progress.lock": b"pid 7",
    "progress-old.damaged": b"mine",
    "errors.log": b"2024-01-01 12:00:00,000 Unexpected error\nTraceback (most recent call last):",
    "errors.log.1": b"mine",
    "errors.log.notes.txt": b"mine",
}


def plant(home, files):
    """Writes files that are old enough to be taken for leftovers."""
    for name, content in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(content)
        os.utime(home / name, (1e9, 1e9))


def snapshot(folder):
    """Each file's and link's content and date, by its path."""
    return {
        path: (path.readlink() if path.is_symlink() else path.read_bytes(), path.lstat().st_mtime)
        for path in folder.rglob("*")
        if path.is_symlink() or path.is_file()
    }


def written_since(before, folder):
    """Checks that a snapshot's files are as they were, and returns the content of the others."""
    now = snapshot(folder)
    assert {path: now.get(path) for path in before} == before
    return {path.name: content for path, (content, _) in now.items() if path not in before}
