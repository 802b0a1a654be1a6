"""Choosing a compiler, reporting a failed compile, and the modules that the exe keeps for bots."""

import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.machinery import EXTENSION_SUFFIXES

import bot_modules
import compiler
import pytest

from tests.helpers import ROOT, environment

SUFFIX = EXTENSION_SUFFIXES[0]
needs_gcc = pytest.mark.skipif(
    sys.platform == "win32"
    or not shutil.which("gcc")
    or not os.path.exists(f"{sysconfig.get_path('include')}/Python.h"),  # noqa: PTH110
    reason="it needs the system's gcc",
)


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A project of two small modules, in a folder with an awkward name."""
    root = tmp_path / "Übung eins"
    (root / "gridgames" / "engine").mkdir(parents=True)
    modules = ", ".join(f'{{ name = "{n}", sources = ["{n}.py"] }}' for n in ("one", "two"))
    (root / "pyproject.toml").write_text(f"tool.setuptools.ext-modules = [{modules}]", "utf-8")
    for name in ("one", "two"):
        (root / f"{name}.py").write_text("import cython\nCOMPILED = cython.compiled\n", "utf-8")
    monkeypatch.setattr(compiler, "ROOT", root)
    monkeypatch.setenv("CFLAGS", "-O0")  # For speed.
    monkeypatch.delenv("CC", raising=False)
    monkeypatch.delenv(compiler.SKIP_VARIABLE, raising=False)
    return root


@pytest.fixture
def no_compiler(project, monkeypatch):
    monkeypatch.setenv("PATH", str(project))
    monkeypatch.setattr(compiler, "find_spec", lambda name: None)


@needs_gcc
def test_a_compile_replaces_the_note_of_an_earlier_failure(project):
    (project / compiler.CAUSE_FILE).write_text("no compiler", encoding="utf-8")
    assert compiler.compile_search(project) is None
    script = "import sys; sys.path.append('.'); import one, two; print(one.COMPILED, two.COMPILED)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=project) == b"True True\n"
    assert not (project / compiler.CAUSE_FILE).exists()


@needs_gcc
def test_one_bad_module_leaves_none_compiled_and_is_named(project):
    (project / f"one{SUFFIX}").write_bytes(b"an older build")
    (project / "two.py").write_text("print(misspelt)\n", encoding="utf-8")
    cause = compiler.compile_search(project)
    assert "two.py" in cause
    assert "misspelt" in cause
    assert (project / compiler.CAUSE_FILE).read_text(encoding="utf-8") == cause
    assert not list(project.glob(f"*{SUFFIX}"))


@needs_gcc
@pytest.mark.parametrize("named", ["", "false", "true", "no-such-compiler"])
def test_a_pc_with_a_working_compiler_fetches_no_other(project, monkeypatch, named):
    monkeypatch.setenv("CC", named)
    assert compiler.system_compiler() == (["gcc"] if named else ["cc"])
    assert not compiler.needs_zig()


def test_the_folder_with_options_of_its_own_holds_the_solver():
    assert compiler.SOLVER / "drop_search.py" in compiler.compiled_modules().values()


def test_a_pc_without_a_compiler_needs_zig(project, no_compiler):
    assert compiler.needs_zig()
    assert "ziglang from PyPI, is not installed" in compiler.compile_search(project)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"sysconfig.get_path": lambda name: "nowhere"}, "python3-dev"),
        ({"sys.maxsize": 2**31 - 1}, "64-bit Python"),
        ({"sys.platform": "linux", "platform.machine": lambda: "sparc64"}, "Install gcc or clang"),
        ({"os.environ": {compiler.SKIP_VARIABLE: "1"}}, compiler.SKIP_VARIABLE),
    ],
)
def test_zig_is_not_fetched_where_it_cannot_help(project, no_compiler, changes, cause):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in changes.items():
            patch.setattr(name, value)
        fetches, said = compiler.needs_zig(), compiler.compile_search(project)
    assert not fetches
    assert cause in said


def test_the_app_runs_uncompiled_and_its_version_gives_the_cause(tmp_path):
    compiled = shutil.ignore_patterns(f"*{SUFFIX}")
    shutil.copytree(ROOT / "gridgames", tmp_path / "gridgames", ignore=compiled)
    (tmp_path / compiler.CAUSE_FILE).write_text("The headers are missing.", encoding="utf-8")
    command = [sys.executable, "-P", "-m", "gridgames", "--version"]
    settings = environment() | {"PYTHONPATH": str(tmp_path)}
    said = subprocess.check_output(command, env=settings, encoding="utf-8")
    assert "(uncompiled" in said
    assert "The headers are missing." in said


def test_the_exe_keeps_what_a_promised_module_needs():
    # pdb needs bdb and cmd. hashlib tries _hashlib, and can do without it.
    assert {"numpy", "pdb", "hashlib", "zlib"} <= set(bot_modules.promised())
    unwanted = ["bdb", "sqlite3", "cmd", "_hashlib"]
    assert bot_modules.safe_to_exclude(unwanted) == ["sqlite3", "_hashlib"]


def test_a_promised_module_that_python_lacks_stops_the_build(monkeypatch):
    monkeypatch.setattr(bot_modules, "promised", lambda: ["no_such_module"])
    with pytest.raises(SystemExit, match="no_such_module"):
        bot_modules.safe_to_exclude(["sqlite3"])
