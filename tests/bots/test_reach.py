"""Windows' names for a file, on any system: its path rules, over a made-up set of drives."""

import ntpath
from types import SimpleNamespace

import pytest

from gridgames.bots.guard import reach
from gridgames.bots.guard.reach import FileOwner, Reach

SERVER = r"\\server\lab"
NAMES = [SERVER, "M:", r"\\school\dfs", r"\\?\UNC\server\lab", r"\\?\M:", "//SERVER/Lab"]
"""One share: as itself, mapped, through DFS, as long paths, and as a person might type it."""


@pytest.fixture
def windows(monkeypatch):
    """Gives the Reach of an exe and TEMP under one name, and the paths that it has followed."""
    followed = []

    def realpath(path):
        followed.append(path := ntpath.normpath(path))
        for name in map(ntpath.normpath, NAMES):
            if path.startswith(name):
                resolved = r"\\?\UNC\server\lab" if "?" in name else SERVER  # It keeps the prefix.
                return resolved + path.removeprefix(name)
        return path

    def started_from(name):
        home = rf"{name}\app\_internal"
        rules = vars(ntpath) | {"realpath": realpath, "isdir": lambda path: True}
        python = {"path": [home], "prefix": home, "base_prefix": home, "platform": "win32"}
        exe = {"frozen": True, "executable": rf"{name}\app\gridgames.exe"}
        monkeypatch.setattr(reach, "os", SimpleNamespace(path=SimpleNamespace(**rules)))
        monkeypatch.setattr(reach, "sys", SimpleNamespace(**python, **exe))
        monkeypatch.setattr(reach, "PACKAGE", rf"{home}\gridgames")
        made = Reach(rf"{name}\temp\copy", engine=False)
        followed.clear()
        return made, followed

    return started_from


@pytest.mark.parametrize("name", NAMES)
def test_a_share_is_within_reach_by_the_name_it_was_started_by_and_by_its_own(windows, name):
    made, _ = windows(name)
    for share in (name, SERVER, r"\\?\UNC\server\lab"):
        assert made.owner_of(rf"{share}\app\gridgames.exe") is FileOwner.PYTHON
        assert made.owner_of(rf"{share}\app\_internal\numpy\core.pyd") is FileOwner.PYTHON
        assert made.owner_of(rf"{share}\app\_internal\bitbully_databases\book") is FileOwner.ENGINE
        assert made.owner_of(rf"{share}\temp\copy\notes.txt") is FileOwner.OWN
        assert made.owner_of(rf"{share}\temp\copy\..\marks.txt") is FileOwner.ELSEWHERE


@pytest.mark.parametrize(
    "path",
    [
        r"\\other\lab\x",
        "//other/lab/x",
        r"\\server\staff\x",
        r"\\?\UNC\other\lab\x",
        r"\\.\UNC\other\lab\x",
        r"\??\UNC\other\lab\x",
        "/??/UNC/other/lab/x",
        r"\\?\GLOBALROOT\Device\Mup\other\lab\x",
        r"\\.\pipe\x",
    ],
)
@pytest.mark.parametrize("name", [r"\\school\dfs", r"\\?\UNC\server\lab"])
def test_naming_another_computer_makes_no_call_to_it(windows, name, path):
    made, followed = windows(name)
    assert (made.owner_of(path), followed) == (FileOwner.ELSEWHERE, [])


@pytest.mark.parametrize("folder", ["", "C:", "C:\\copy\\", "\\\\?\\C:\\", f"{SERVER}\\"])
def test_a_colon_after_the_drive_names_a_stream(windows, folder):
    windows("M:")
    assert not reach.is_stream(f"{folder}book.txt")
    assert all(reach.is_stream(folder + name) for name in ("book.txt:big", "data:big:$DATA"))
