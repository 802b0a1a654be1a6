"""Compiles the search: Cython turns each module into C, and a C compiler into machine code.

The compiler is the PC's own gcc or clang. On Windows, and where neither works, it is zig: a copy of
clang that pip can install without admin rights. Run as a script, this compiles the search in place.
"""

import os
import platform
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOLVER = ROOT / "gridgames" / "engine" / "solver"
CAUSE_FILE = Path("gridgames", "engine", "uncompiled.log")
"""Says why the search is not compiled. `gridgames --version` prints it."""
SKIP_VARIABLE = "GRIDGAMES_UNCOMPILED"

ZIG_REQUIREMENT = "ziglang>=0.17.1,<0.18"
FETCHING_ZIG = (
    "Fetching a C compiler for the search: ziglang from PyPI, a download of 100 MB that unpacks "
    "to 400 MB."
)
# Without `-mcpu`, zig uses instructions that only the PC that builds is sure to have.
ZIG = [sys.executable, "-m", "ziglang", "cc", "-mcpu=baseline"]
# Left to itself, zig makes the exact solver a quarter slower than gcc does: it inlines too little,
# and moves single words into vector registers. The general search does gain from vectors.
ZIG_SOLVER_OPTIONS = [
    "-DCYTHON_INLINE=inline __attribute__((always_inline))",
    "-fno-vectorize",
    "-fno-slp-vectorize",
]
WINDOWS_TARGETS = {"win-amd64": "x86_64-windows-gnu", "win-arm64": "aarch64-windows-gnu"}
# Cython's code expects signed numbers to wrap round, as Python's own C does.
OPTIONS = ["-shared", "-O3", "-g0", "-w", "-fwrapv", "-DNDEBUG"]
PROBE = """\
#include <Python.h>
unsigned __int128 wide;
static PyModuleDef probe = {PyModuleDef_HEAD_INIT, "probe"};
PyMODINIT_FUNC PyInit_probe(void) { return PyModuleDef_Init(&probe); }
"""


class CompileError(Exception):
    """The search cannot be compiled. The message gives the cause."""


def compiled_modules() -> dict[str, Path]:
    """Return the source of each module that Cython compiles, by the module's name."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    modules = settings["tool"]["setuptools"]["ext-modules"]
    return {module["name"]: ROOT / module["sources"][0] for module in modules}


def needs_zig() -> bool:
    """Return whether compiling needs zig, and can succeed with it."""
    try:
        _check_python()
    except CompileError:
        return False
    return _zig_has_wheel() and not system_compiler()


def compile_search(destination: Path) -> str | None:
    """Compile the search into the package under `destination`. If that fails, return the cause.

    The modules call each other's C functions, so either all of them are compiled or none is.
    """
    sources = list(compiled_modules().values())
    _remove_modules(sources, destination)
    try:
        _check_python()
        compile_modules(_choose_compiler(), sources, destination)
    except (CompileError, OSError) as error:
        (destination / CAUSE_FILE).write_text(str(error), encoding="utf-8")
        return str(error)
    (destination / CAUSE_FILE).unlink(missing_ok=True)
    return None


def failure_report(cause: str) -> str:
    """Return what a user is told when the search has not been compiled."""
    return f"The search is not compiled, so the computer will think far more slowly.\n{cause}"


def compile_modules(compiler: list[str], sources: list[Path], destination: Path) -> None:
    """Compile modules side by side, and copy them under `destination` once all have succeeded."""
    with _scratch_folder() as scratch:

        def compile_one(source: Path) -> None:
            """Compile one module into the scratch folder."""
            module = _module_file(source, Path(scratch))
            module.parent.mkdir(parents=True, exist_ok=True)
            c_file = module.with_name(f"{source.stem}.c")
            cython = [sys.executable, "-m", "cython", str(source), "-o", str(c_file)]
            _run(cython, scratch, f"Cython could not translate {source.name}.")
            failure = f"The C compiler failed on {source.name}."
            tuning = ZIG_SOLVER_OPTIONS if compiler == ZIG and source.parent == SOLVER else []
            _run(command([*compiler, *tuning], c_file, module), scratch, failure)

        _probe(compiler, scratch)
        # Each compiler takes a few hundred megabytes of memory.
        with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
            list(pool.map(compile_one, sources))
        for source in sources:
            shutil.copy(_module_file(source, Path(scratch)), _module_file(source, destination))


def command(compiler: list[str], c_file: Path, module: Path) -> list[str]:
    """Return the command that compiles a C file into a module for this Python."""
    headers = [f"-I{sysconfig.get_path(name)}" for name in ("include", "platinclude")]
    if sys.platform == "win32":
        library = Path(sys.base_prefix, "libs", f"python3{sys.version_info.minor}.lib")
        # Older Pythons' headers define MS_WIN64 only for Microsoft's compiler.
        system = ["-target", WINDOWS_TARGETS[sysconfig.get_platform()], "-DMS_WIN64", str(library)]
    elif sys.platform == "darwin":
        system = ["-undefined", "dynamic_lookup"]
    else:
        system = ["-fPIC"]
    own = shlex.split(os.environ.get("CFLAGS", ""))
    return [*compiler, *OPTIONS, *headers, str(c_file), *system, *own, "-o", str(module)]


def system_compiler() -> list[str] | None:
    """Return the first that works of `CC` (or cc), gcc and clang. Windows always uses zig."""
    if sys.platform == "win32":
        return None
    named = shlex.split(os.environ.get("CC") or "cc")
    for compiler in (named, ["gcc"], ["clang"]):
        with _scratch_folder() as scratch:
            try:
                _probe(compiler, scratch)
            except CompileError:
                continue
        return compiler
    return None


def _remove_modules(sources: list[Path], destination: Path) -> None:
    """Remove the old compiled modules, which would hide newer source, or exit if one is in use."""
    for source in sources:
        try:
            _module_file(source, destination).unlink(missing_ok=True)
        except PermissionError as error:
            sys.exit(f"{error.filename} cannot be replaced. Close Grid Games, and try again.")


def _choose_compiler() -> list[str]:
    """Return the command that starts the C compiler."""
    if compiler := system_compiler():
        return compiler
    if find_spec("ziglang"):
        return ZIG
    if _zig_has_wheel():
        raise CompileError("The C compiler, ziglang from PyPI, is not installed.")
    raise CompileError("This PC has no working C compiler. Install gcc or clang.")


def _check_python() -> None:
    """Raise CompileError if no compiler can help, or the user wants none."""
    if os.environ.get(SKIP_VARIABLE):
        raise CompileError(f"{SKIP_VARIABLE} was set when Grid Games was installed.")
    if sys.maxsize < 2**32:
        raise CompileError("The search needs a 64-bit Python, and this one is 32-bit.")
    if not (header := Path(sysconfig.get_path("include"), "Python.h")).exists():
        raise CompileError(
            f"Python's C headers are missing: there is no {header}. "
            "On Debian and Ubuntu install python3-dev, and on Fedora python3-devel."
        )


def _zig_has_wheel() -> bool:
    """Return whether PyPI has ziglang for this 64-bit system. Asking for it elsewhere stops pip."""
    if sys.platform == "win32":
        found = sysconfig.get_platform() in WINDOWS_TARGETS
    elif sys.platform == "darwin":
        found = int(platform.mac_ver()[0].partition(".")[0]) >= 13
    else:
        machines = ("x86_64", "aarch64", "ppc64le", "s390x", "riscv64")
        found = sys.platform == "linux" and platform.machine() in machines
    return found


def _probe(compiler: list[str], scratch: str) -> None:
    """Compile a tiny module and import it, to see that a compiler works."""
    c_file = Path(scratch, "probe.c")
    c_file.write_text(PROBE, encoding="ascii")
    # The module goes in the project, since many labs forbid running code from the temporary folder.
    with _scratch_folder(ROOT) as folder:
        module = Path(folder, f"probe{EXTENSION_SUFFIXES[0]}")
        _run(command(compiler, c_file, module), scratch, "The C compiler does not work.")
        load = "import sys; sys.path.insert(0, sys.argv[1]); import probe"
        failure = "Python cannot load what the C compiler makes."
        _run([sys.executable, "-I", "-c", load, folder], scratch, failure)


def _run(arguments: list[str], scratch: str, failure: str) -> None:
    """Run a program in the scratch folder. If it fails, raise `failure` with its last words."""
    # zig would otherwise leave its cache in the user's home folder.
    cache = {"ZIG_GLOBAL_CACHE_DIR": scratch, "ZIG_LOCAL_CACHE_DIR": scratch}
    try:
        done = subprocess.run(
            arguments,
            cwd=scratch,
            env=os.environ | cache | {"PYTHONIOENCODING": "utf-8"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise CompileError(f"{failure}\n{error}") from error
    if done.returncode:
        said = (done.stdout + done.stderr).strip().splitlines()[-15:]
        raise CompileError("\n".join([failure, *said, f"Its exit code was {done.returncode}."]))


def _module_file(source: Path, destination: Path) -> Path:
    """Return where a source's compiled module belongs in the package under `destination`."""
    return destination / source.relative_to(ROOT).with_suffix(EXTENSION_SUFFIXES[0])


def _scratch_folder(parent: Path | None = None) -> "tempfile.TemporaryDirectory[str]":
    """Return a temporary folder. On Windows a virus scanner may still hold a file at its end."""
    return tempfile.TemporaryDirectory(prefix="compiling-", dir=parent, ignore_cleanup_errors=True)


if __name__ == "__main__":
    if cause := compile_search(ROOT):
        sys.exit(failure_report(cause))
