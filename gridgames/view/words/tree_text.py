"""The tree as indented text, and its result for JSON."""

from collections.abc import Iterator

from gridgames.controller.tree.cards import LARGEST_FAMILY
from gridgames.controller.tree.explorer import TreeExplorer
from gridgames.engine.minimax.record import Node, SearchTrace
from gridgames.model.text import listed, shortened
from gridgames.view.words import tree
from gridgames.view.words.tree import Symbols

LONGEST_LIST = 60


def tree_lines(record: SearchTrace, symbols: Symbols, levels: int | None = None) -> Iterator[str]:
    """Yield the board, a line for each position down to so many `levels`, and the result."""
    root = record.root()
    best = {node.path for node in root.best_line()}

    def branch(node: Node) -> Iterator[str]:
        """Yield a node's line, and its children's."""
        indent, mark = "  " * len(node.path), " *" if node.path in best else ""
        mover = symbols[1 if node.maximising else 0]
        name = f"{mover} {node.move}" if node.move else "Start"
        yield f"{indent}{name}: {tree.value_of(node)} ({_note(node, symbols)}){mark}"
        children = node.children() if levels is None or len(node.path) < levels else []
        for child in children:
            if child.start is not None:
                yield from branch(child)
        if cut := [child.move for child in children if child.start is None]:
            yield f"{indent}  cut off: {shortened(listed(cut, 'and'), LONGEST_LIST)} ({_why(node)})"

    yield root.position.diagram(symbols)
    for part in (branch(root), _summary(root, symbols)):
        # Piped output on Windows is in a code page that has no minus sign.
        yield from (line.replace("−", "-") for line in part)


def tree_in_brief(explorer: TreeExplorer) -> str:
    """Finish a search, and return as much of its top as suits a terminal during play."""
    while explorer.searching:
        explorer.work(0.05)
    record = explorer.browser.record
    levels = 2 if len(record.plan.position.legal_moves()) <= LARGEST_FAMILY else 1
    return "\n".join(tree_lines(record, explorer.setup.symbols, levels))


def _note(node: Node, symbols: Symbols) -> str:
    """Return where a node's value comes from."""
    if not node.is_leaf:
        return f"{symbols[0]} to move, max" if node.maximising else f"{symbols[1]} to move, min"
    if winner := node.position.winner:
        return f"{symbols[winner - 1]} wins"
    return "draw" if node.position.over else "estimate"


def _why(node: Node) -> str:
    """Return the comparison that made a cut-off."""
    assert node.end
    step = node.record.steps[node.end]
    return f"alpha {tree.number(step.alpha)} >= beta {tree.number(step.beta)}"


def _summary(root: Node, symbols: Symbols) -> Iterator[str]:
    """Yield the result, after the tree so that it stays on the screen."""
    yield tree.key(root.record.plan, symbols)
    if line := root.best_line():
        yield f"Best line (*): {', '.join(str(node.move) for node in line)}"
    yield tree.result(root, symbols)
    yield f"{tree.settings(root.record.plan)}. Positions visited: {root.record.visited:,}."


def tree_json(record: SearchTrace) -> dict[str, object]:
    """Return the result as `tree --json` has it."""
    root = record.root()
    line, value = [str(node.move) for node in root.best_line()], record.steps[-1].value
    return {
        "value": int(value) if value == int(value) else value,
        "best": line[0] if line else None,
        "visited": record.visited,
        "depth": record.plan.depth,
        "line": line,
    }
