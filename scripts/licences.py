"""Gathering the licences of everything that a bundle contains."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from environment import ROOT

Entry = tuple[str, str, str]
"""As PyInstaller lists a file: its place in the bundle, its source and its kind."""


def licences(sources: Iterable[str]) -> list[Entry]:
    """Return the licence files for the files that go into a bundle."""
    bundled = {Path(source).resolve() for source in sources if source}
    found = [
        ("gridgames", ROOT / "LICENSE"),
        ("dejavu-fonts", ROOT / "gridgames" / "view" / "art" / "font" / "LICENSE.txt"),
        ("python", _pythons_licence()),
        *_of_packages(bundled),
        *_of_zig(),
        *_of_system_libraries(bundled),
        *(("tcl-tk", path) for path in bundled if path.name == "license.terms"),
    ]
    entries = {f"licences/{owner}/{path.name}": str(path) for owner, path in found}
    return [(place, source, "DATA") for place, source in sorted(entries.items())]


def _pythons_licence() -> Path:
    """Return Python's licence. On Windows it also covers the libraries that come with Python."""
    folders = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    for path in (path for folder in folders for path in folder.glob("LICENSE*")):
        return path
    sys.exit("This Python has no licence file to bundle.")


def _of_packages(bundled: set[Path]) -> Iterator[tuple[str, Path]]:
    """Yield the licences of each installed package that has a file in the bundle."""
    for package in metadata.distributions():
        files = [Path(str(package.locate_file(file))).resolve() for file in package.files or []]
        # Cython and PyInstaller leave their code in the compiled search and in the exe.
        built_in = package.name.lower() in ("cython", "pyinstaller")
        if package.name == "gridgames" or not (built_in or bundled.intersection(files)):
            continue
        texts = [
            f for f in files if f.name.upper().startswith(("LICEN", "COPYING")) and f.is_file()
        ]
        # Some packages name their licence only in their metadata.
        for path in texts or [file for file in files if file.name == "METADATA"]:
            inner = "" if path.parent.name.endswith(("licenses", "-info")) else path.parent.name
            yield f"{package.name}/{inner}".rstrip("/"), path


def _of_zig() -> Iterator[tuple[str, Path]]:
    """Yield the licences of the start-up code that zig links into the compiled search."""
    if (spec := find_spec("ziglang")) and spec.origin:
        folder = Path(spec.origin).parent
        yield "zig", folder / "LICENSE"
        if sys.platform == "win32":
            yield "mingw-w64", folder / "lib" / "libc" / "mingw" / "COPYING"


def _of_system_libraries(bundled: set[Path]) -> Iterator[tuple[str, Path]]:
    """Yield the copyright files of the Debian packages whose libraries are in the bundle."""
    if not shutil.which("dpkg"):
        return
    system = [p for p in bundled if ".so" in p.suffixes and p.is_relative_to("/usr/lib")]
    patterns = [f"*/{path.name}" for path in system]
    owners = subprocess.run(["dpkg", "-S", *patterns], capture_output=True, encoding="utf-8").stdout
    for package in {line.partition(":")[0] for line in owners.splitlines()}:
        if (path := Path("/usr/share/doc", package, "copyright")).exists():
            yield package, path
