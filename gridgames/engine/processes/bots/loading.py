"""Running a bot's file, and finding the function in it that chooses moves."""

import ast
import importlib
import inspect
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

MODULE_NAME = "__bot__"


class BotFault(Exception):  # noqa: N818
    """A bot broke a rule. The message follows its name: "returned None"."""


def load(path: Path) -> tuple[Callable[..., object], bool]:
    """Run a bot's file. Return its function, and whether that is a Kaggle ConnectX agent."""
    tree = ast.parse(path.read_bytes(), str(path))
    module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
    module.__file__ = str(path)
    # Last on the path, so that a classmate's random.py cannot stand in for Python's own.
    sys.path.append(str(path.parent))
    sys.dont_write_bytecode = True
    exec(compile(tree, str(path), "exec"), vars(module))
    _import_ahead(tree)

    choose, last = vars(module).get("choose"), _last_function(tree, vars(module))
    names = " ".join(inspect.signature(last).parameters).lower() if last else ""
    if last and re.fullmatch(r"obs(ervation)? (conf\w*|cfg)", names):
        return last, True
    if callable(choose) and _takes(choose, 1):
        return choose, False
    # A function of a position is the helper of a misspelt `choose`, not an agent.
    if last and last is not choose and _takes(last, 2) and not names.startswith("pos"):
        return last, True
    if last and names in ("obs", "observation"):
        return last, True
    raise BotFault("has no function choose(position)")


def _takes(function: Callable[..., object], count: int) -> bool:
    """Return whether a function can be called with so many arguments."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    return True


def _last_function(tree: ast.Module, names: dict[str, Any]) -> Callable[..., object] | None:
    """Return the last function that the file defines, by `def` or by assignment."""
    for statement in reversed(tree.body):
        match statement:
            case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
                value = names.get(name)
                if callable(value) and not (inspect.isclass(value) or inspect.isbuiltin(value)):
                    return value  # type: ignore[no-any-return]
    return None


def _import_ahead(tree: ast.Module) -> None:
    """Do now the imports that functions would do, so that the first move is not charged."""
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    for node in (node for function in functions for node in ast.walk(function)):
        # A failure is reported if and when the bot reaches that line.
        with suppress(Exception):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    importlib.import_module(alias.name)
            elif isinstance(node, ast.ImportFrom) and node.module:
                importlib.import_module(node.module)
