"""The local virtual environment that the scripts set up for themselves. It needs only Python."""

import compileall
import configparser
import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
import venv
from collections.abc import Callable
from functools import partial
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv-scripts"
PYTHON = FOLDER / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Grid Games needs Python 3.11 or newer, from https://www.python.org/downloads/")


def compiled_modules() -> dict[str, Path]:
    """Return the source of each module that Cython compiles, by the module's name."""
    import tomllib

    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    modules = settings["tool"]["setuptools"]["ext-modules"]
    return {module["name"]: ROOT / module["sources"][0] for module in modules}


def prepare(*extras: str) -> None:
    """Install the project and these extras, doing nothing if that has been done."""
    _once("venv", f"{sys.version} {ROOT}", _create)
    config = configparser.ConfigParser()
    config.read(ROOT / "setup.cfg", encoding="utf-8")
    lists = {"app": config["options"]["install_requires"]}
    lists |= {extra: config["options.extras_require"][extra] for extra in extras}
    for name, lines in lists.items():
        _once(name, lines, partial(_pip, *filter(None, lines.splitlines())))
    # A compiled module hides later edits to its source, so any such edit means a new build.
    sources = [*compiled_modules().values(), *sorted(ROOT.glob("gridgames/**/*.pxd"))]
    files = [ROOT / "setup.cfg", ROOT / "pyproject.toml", *sources]
    _once("project", "".join(file.read_text(encoding="utf-8") for file in files), _build)


def enter(*extras: str) -> None:
    """Prepare the environment, and run the calling script again inside it unless it already is."""
    if Path(sys.prefix).resolve() != FOLDER.resolve():
        prepare(*extras)
        run(*sys.argv)


def run(*arguments: str) -> NoReturn:
    """Hand over to the environment's Python."""
    command = [str(PYTHON), *arguments]
    if sys.platform == "win32":
        # Windows has no exec. Ctrl+C reaches the child too, which decides what it means.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def _once(step: str, inputs: str, action: Callable[[], None]) -> None:
    """Do a step unless it has already succeeded with the same inputs."""
    stamp, digest = FOLDER / f"{step}.done", hashlib.sha256(os.fsencode(inputs)).hexdigest()
    if not stamp.exists() or stamp.read_text(encoding="ascii") != digest:
        action()
        stamp.write_text(digest, encoding="ascii")


def _create() -> None:
    """Make an empty environment."""
    if not importlib.util.find_spec("ensurepip"):
        sys.exit("This Python cannot make a virtual environment. Install python3-venv, and retry.")
    print(f"Setting up in {FOLDER.name}. This is needed only once.", file=sys.stderr)
    try:
        venv.create(FOLDER, clear=True, with_pip=True, symlinks=sys.platform != "win32")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not make {FOLDER}: {error}")


def _build() -> None:
    """Install the project in place, compiling the search if there is a C compiler."""
    print("Compiling the search, which takes about a minute.", file=sys.stderr)
    for source in compiled_modules().values():
        for suffix in (".c", EXTENSION_SUFFIXES[0]):
            source.with_name(source.stem + suffix).unlink(missing_ok=True)
    _pip("--no-deps", "--editable", str(ROOT))
    compileall.compile_dir(ROOT / "gridgames", quiet=2)  # As pip does, but not for an editable.


def _pip(*arguments: str) -> None:
    """Run `pip install`, and show what it said only if it fails."""
    command = [str(PYTHON), "-I", "-m", "pip", "install", "--disable-pip-version-check", *arguments]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        sys.stderr.buffer.write(done.stdout + done.stderr)
        sys.exit("Installing failed. The first run needs the internet.")
