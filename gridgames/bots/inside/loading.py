"""Running a bot's file."""

import ast
import codecs
import importlib
import random
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from math import inf, nan
from pathlib import Path
from types import ModuleType
from typing import Any

from gridgames.bots.guard.reach import is_engine
from gridgames.bots.messages import WINDOWS_DEVICES, Load
from gridgames.bots.styles.answers import BotFault
from gridgames.model.faults import FaultKind

MODULE_NAME = "__bot__"
KAGGLE_PACKAGE = "kaggle_environments"
KAGGLE_FOLDER = "/kaggle_simulations/agent"
"""Where Kaggle puts an agent's own files."""
OLD_NUMPY = {
    **dict.fromkeys(("Inf", "Infinity", "infty", "PINF"), inf),  # data
    **{"NINF": -inf, "NaN": nan, "NAN": nan, "int": int, "float": float, "object": object},
}
"""Names that numpy has since dropped. Agents from Kaggle's own course use `np.Inf`."""


def load(request: Load) -> dict[str, Any]:
    """Run a bot's file, and return the names that it has defined."""
    path = Path(request.file)
    source = _read(path)
    tree = _parse(source, request.file)
    if KAGGLE_FOLDER.encode() in source:
        _redirect_kaggle_paths(tree, path.parent)
    module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
    module.__file__ = request.file
    _share_with_main(module)
    # Last on the path, so that a classmate's random.py cannot stand in for Python's own.
    sys.path.append(str(path.parent))
    sys.meta_path.insert(0, _KaggleFinder(request))
    sys.meta_path.append(_WindowsNameFinder())
    packages = {name.partition(".")[0] for name in _imports(tree)}
    random.seed(request.seed)
    if "numpy" in packages:
        importlib.import_module("numpy.random").seed(request.seed)
    if KAGGLE_PACKAGE in packages:
        from gridgames.bots.styles import notebook

        notebook.run(tree, request.file, vars(module))
    else:
        exec(compile(tree, request.file, "exec"), vars(module))
    _import_ahead(tree)
    return vars(module)


def _read(path: Path) -> bytes:
    """Return a file's code, or raise BotFault if it is plainly something else."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise BotFault(FaultKind.UNREADABLE, cause=error.strerror) from error
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or source[1:4:2] == b"\0\0":
        raise BotFault(FaultKind.UTF_16)
    if b"\0" in source:
        raise BotFault(FaultKind.NOT_TEXT)
    if source.lstrip().startswith(b"{") and b'"nbformat"' in source:
        raise BotFault(FaultKind.NOTEBOOK)
    return source


def _parse(source: bytes, file: str) -> ast.Module:
    """Return a file's statements, without a notebook's commands, or raise SyntaxError."""
    try:
        return ast.parse(source, file)
    except SyntaxError:
        from gridgames.bots.styles import notebook

        return ast.parse(notebook.without_commands(source), file)


def _share_with_main(module: ModuleType) -> None:
    """Let pickle find a bot's classes in `__main__`, where `python bot.py` had them."""

    def look_up(name: str) -> object:
        """Return one of the bot's globals, unless it is a special name such as `__file__`."""
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(module, name)

    vars(sys.modules["__main__"])["__getattr__"] = look_up


def _redirect_kaggle_paths(tree: ast.Module, folder: Path) -> None:
    """Change each path to Kaggle's agent folder in the code into a path to `folder`."""
    for node in ast.walk(tree):
        match node:
            case ast.Constant(value=str(text)) if text.startswith(KAGGLE_FOLDER):
                node.value = str(folder) + text.removeprefix(KAGGLE_FOLDER)


class _KaggleFinder:
    """An import hook that gives a bot our stand-in for Kaggle's package, and numpy's old names."""

    def __init__(self, request: Load) -> None:
        """Keep the request, from which the stand-in takes its configuration."""
        self._request = request

    def find_spec(self, name: str, *ignored: object) -> Any:
        """Return how to make one of Kaggle's modules, or None for any other."""
        if name == "numpy._core":  # numpy asks for this as it starts, whichever file imported it.
            vars(sys.modules["numpy"]).update(OLD_NUMPY)
        if name.partition(".")[0] != KAGGLE_PACKAGE:
            return None
        from gridgames.bots.styles.kaggle_package import spec_for

        return spec_for(name, self._request)


class _WindowsNameFinder:
    """Lets `import aux` find the student's aux.py, which was unpacked as _aux.py."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Return where a module with such a name is, or None."""
        last = name.rpartition(".")[2]
        found = re.fullmatch(WINDOWS_DEVICES, last, re.I) and PathFinder.find_spec(f"_{last}", path)
        if not found:
            return None
        if found.origin:
            return spec_from_file_location(name, found.origin)
        package = ModuleSpec(name, None)  # A folder with no __init__.py.
        package.submodule_search_locations = list(found.submodule_search_locations or [])
        return package


def _imports(code: ast.AST) -> list[str]:
    """Return the modules that some code imports."""
    names = []
    for node in ast.walk(code):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    return names


def _import_ahead(tree: ast.Module) -> None:
    """Run the imports inside functions now, so that they do not use the first move's time."""
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    for name in (name for function in functions for name in _imports(function)):
        # A failure, or an import of the engine, counts only if and when the bot reaches that line.
        with suppress(Exception, SystemExit):
            if not is_engine(name):
                importlib.import_module(name)
