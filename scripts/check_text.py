"""Check that users' text is whole and marked for gettext: `python scripts/check_text.py [PATH...]`.

A string that reads like words but that no user reads, such as a key, has `# data` on its line or
on the first line of its statement.
"""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

SOURCE = Path(__file__).resolve().parent.parent / "gridgames"
MESSAGES = {"_": slice(0, 1), "N_": slice(0, 1), "ngettext": slice(0, 2), "pgettext": slice(1, 2)}
"""The marking functions, and which of their arguments are messages."""
WORDS = re.compile(r"(?:[A-Za-z]{2}|\{\})[,.:;]? +(?:[A-Za-z]{2})|[A-Za-z]{2}[,.:;]? +\{\}")
LABEL = re.compile(r"[A-Z][a-z]+[.:!?]*")
RESHAPING = {"lower", "upper", "capitalize", "title", "format", "replace", "split", "partition"}
RESHAPING |= {"strip", "rstrip", "removeprefix", "removesuffix"}
FOR_PROGRAMMERS = {"ValueError", "TypeError", "RuntimeError", "AttributeError", "TypeVar", "cast"}
"""Calls whose strings are for somebody who reads the code."""
STYLE_OPTIONS = {"bootstyle", "font", "style"}

Problem = tuple[int, str]


def problems_in(source: str) -> list[Problem]:
    """Return the line and the description of each problem in a module's source."""
    lines = source.splitlines()
    return sorted(set(_problems(ast.parse(source), lines, in_function=False)))


def _problems(node: ast.AST, lines: list[str], *, in_function: bool) -> Iterator[Problem]:
    """Yield the problems in a part of a module."""
    if _is_exempt(node, lines):
        return
    types = [getattr(node, field, None) for field in ("annotation", "returns")]
    children = [child for child in ast.iter_child_nodes(node) if child not in types]
    if isinstance(node, ast.Call) and (marker := _marker(node)):
        yield from _marking_problems(node, marker, in_function=in_function)
        children = [*node.args[MESSAGES[marker].stop :], *node.keywords]
    elif isinstance(node, ast.JoinedStr | ast.Constant):
        if _reads_like_words(node, lines):
            yield node.lineno, "This text is not marked. Pass it to _() whole, or say `# data`."
        children = [child for child in children if not isinstance(child, ast.Constant)]
    elif isinstance(node, ast.BinOp) and (_marker(node.left) or _marker(node.right)):
        yield node.lineno, "A message is glued to other text. Write it whole, with blanks."
    elif isinstance(node, ast.Attribute) and _marker(node.value) and node.attr in RESHAPING:
        yield node.lineno, f"A message is reshaped by {node.attr}(), which suits only English."
    in_function |= isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    for child in children:
        yield from _problems(child, lines, in_function=in_function)


def _marker(node: ast.AST) -> str | None:
    """Return the name of the marking function that a node calls, if it calls one."""
    match node:
        case ast.Call(func=ast.Name(id=name)) if name in MESSAGES:
            return name
    return None


def _is_exempt(node: ast.AST, lines: list[str]) -> bool:
    """Return whether nothing in a node is for users: a docstring, an assertion, or data."""
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Assert() | ast.Assign([ast.Name("__all__")]):
            return True
        case ast.Call(func=ast.Name(id=name)) if name in FOR_PROGRAMMERS:
            return True
        case ast.keyword(arg=name) if name in STYLE_OPTIONS:
            return True
        case ast.stmt() | ast.expr():
            return bool(re.search(r"# data\b", lines[node.lineno - 1]))
    return False


def _reads_like_words(node: ast.JoinedStr | ast.Constant, lines: list[str]) -> bool:
    """Return whether a string has two words, a word beside a blank, or is one capitalised word."""
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    texts = [part.value if isinstance(part, ast.Constant) else "{}" for part in parts]
    is_pattern = re.match(rb"r|fr", lines[node.lineno - 1].encode()[node.col_offset :])
    text = "".join(text for text in texts if isinstance(text, str))
    return not is_pattern and bool(WORDS.search(text) or LABEL.fullmatch(text))


def _marking_problems(call: ast.Call, marker: str, *, in_function: bool) -> Iterator[Problem]:
    """Yield the problems with one call of a marking function."""
    if marker != "N_" and not in_function:
        yield call.lineno, "This is translated on import. Mark it with N_(), and use _() later."
    blanks = set()
    for message in call.args[MESSAGES[marker]]:
        match message:
            case ast.Constant(value=str(text)):
                blanks |= {name for _, name, _, _ in Formatter().parse(text) if name is not None}
                if text != text.strip() or text.startswith((",", ";")) or text.endswith((",", ";")):
                    yield call.lineno, "This is only a part of a sentence."
            case ast.JoinedStr() | ast.BinOp() | ast.IfExp():
                yield call.lineno, "gettext can only collect a message that is one plain string."
                return
            case _:
                return  # It was marked with N_() elsewhere.
    given = {keyword.arg for keyword in call.keywords}
    if not all(name.isidentifier() for name in blanks):
        yield call.lineno, "Every blank needs a plain name."
    elif marker != "N_" and None not in given:
        counted = {"count"} if marker == "ngettext" else set()
        if wrong := (blanks ^ given) - counted:
            yield call.lineno, f"The blanks and the arguments differ in {sorted(map(str, wrong))}."


def main() -> int:
    """Print the problems in the files and folders that are named, and return 1 if there are any."""
    paths = [Path(name) for name in sys.argv[1:]] or [SOURCE]
    files = [file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path])]
    found = [
        f"{file}:{line}: {description}"
        for file in sorted(files)
        for line, description in problems_in(file.read_text(encoding="utf-8"))
    ]
    print(*found, f"{len(found)} problems with the text in {len(files)} files.", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
