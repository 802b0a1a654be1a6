import ast
from collections import Counter

from tests.helpers import ROOT

NODES = [
    (path.name, node)
    for path in ROOT.glob("gridgames/**/*.py")
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
]


def test_each_class_name_means_one_thing():
    uses = Counter(node.name.lstrip("_") for _, node in NODES if isinstance(node, ast.ClassDef))
    assert len(uses) > 100
    assert [name for name, times in uses.items() if times > 1] == []


def test_every_function_has_a_docstring():
    """Ruff asks for one only on public functions."""
    functions = [(file, node) for file, node in NODES if isinstance(node, ast.FunctionDef)]
    assert len(functions) > 1000
    assert [(file, node.name) for file, node in functions if not ast.get_docstring(node)] == []
