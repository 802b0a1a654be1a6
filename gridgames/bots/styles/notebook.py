"""Running a file that came from a notebook, without the parts that work only there."""

import __future__

import ast
import re
from collections.abc import Iterable
from typing import Any

from gridgames.bots.styles.kaggle_package import OnlyOnKaggle
from gridgames.language import _

_COMMAND = re.compile(rb"(?m)^(\xef\xbb\xbf)?(?:!|%%?)(?=[a-z])")


def without_commands(source: bytes) -> bytes:
    """Turn lines such as `!pip install` and `%%writefile`, which are not Python, into comments."""
    return _COMMAND.sub(rb"\1#", source)


def run(tree: ast.Module, file: str, names: dict[str, Any]) -> None:
    """Run a file a statement at a time, and skip the trial games around its agent."""
    flags = compile(tree, file, "exec").co_flags & __future__.annotations.compiler_flag
    needed = _names_in(n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.Lambda))
    unset = {"get_ipython"}
    missing: dict[str | None, ModuleNotFoundError] = {}
    for statement in tree.body:
        line = statement.lineno
        try:
            exec(compile(ast.Module([statement], []), file, "exec", flags), names)
        except ModuleNotFoundError as error:
            # Kaggle's template imports pandas, which few agents go on to use.
            imported = _imported_by(statement)
            if not imported or imported & needed:
                raise
            missing |= dict.fromkeys(imported, error)
            print(
                _(
                    "(Line {line} is skipped, since {module} is not installed.)",
                    line=line,
                    module=error.name,
                )
            )
        except (OnlyOnKaggle, NameError) as error:
            if isinstance(error, NameError) and error.name not in unset:
                raise missing.get(error.name, error) from None
            print(_("(Line {line} is skipped, since it works only on Kaggle.)", line=line))
            unset |= _names_in([statement], ast.Store)


def _names_in(pieces: Iterable[ast.AST], use: type[ast.expr_context] = ast.Load) -> set[str]:
    """Return the names that some code reads, or with `ast.Store` those that it sets."""
    nodes = (node for piece in pieces for node in ast.walk(piece))
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


def _imported_by(statement: ast.stmt) -> set[str]:
    """Return the modules that a plain `import` names. With `from`, it may be the agent itself."""
    aliases = statement.names if isinstance(statement, ast.Import) else []
    return {alias.asname or alias.name.partition(".")[0] for alias in aliases}
