"""What is said about the tree: its values, each step of the search, and each node."""

from math import isinf

from gridgames.controller.tree.browser import Browser
from gridgames.engine.minimax.estimate import LARGEST_LEAD, open_lines
from gridgames.engine.minimax.minimax import MAX, SearchStep
from gridgames.engine.minimax.plan import Order, SearchPlan, moves_to_the_end
from gridgames.engine.minimax.record import Bound, Node, SearchTrace
from gridgames.model import Place
from gridgames.model.text import counted

Symbols = tuple[str, ...]
ALPHA, BETA = "\N{GREEK SMALL LETTER ALPHA}", "\N{GREEK SMALL LETTER BETA}"
SIGNS = {Bound.EXACT: "", Bound.AT_MOST: "≤", Bound.AT_LEAST: "≥"}
BOUNDS = {Bound.EXACT: "{}", Bound.AT_MOST: "at most {}", Bound.AT_LEAST: "at least {}"}
ORDERS = {Order.PLAIN: "plain order", Order.CENTRE: "centre first"}


def number(value: float) -> str:
    """Return a value with its sign.

    >>> print(number(1), number(0), number(-0.1), number(float("inf")))
    +1 0 −0.10 +∞
    """
    size = "∞" if isinf(value) else f"{abs(value):.{0 if value == int(value) else 2}f}"
    return f"{'+' if value > 0 else '−' if value < 0 else ''}{size}"


def move_to(node: Node) -> str:
    """Return a node's move. From afar, and among values, a bare `1 0` would read as ten."""
    move = node.move
    return f"({move.row}, {move.column})" if isinstance(move, Place) else str(move)


def value_of(node: Node) -> str:
    """Return a searched node's value, with "at most" or "at least" if that is all that is known."""
    assert node.value is not None
    return BOUNDS[node.bound].format(number(node.value))


def settings(plan: SearchPlan) -> str:
    """Return the depth, the pruning and the order."""
    return f"Depth {plan.depth}, {'with' if plan.pruning else 'no'} pruning, {ORDERS[plan.order]}"


def key(plan: SearchPlan, symbols: Symbols) -> str:
    """Return what the values mean."""
    x, o = symbols
    if plan.depth == moves_to_the_end(plan.position):
        return f"+1: {x} wins. −1: {o} wins. 0: a draw."
    return f"+1: {x} wins. −1: {o} wins. Estimates: (lines open to {x} − lines open to {o}) / 100."


def result(root: Node, symbols: Symbols) -> str:
    """Return what the search has found."""
    if not (best := root.best_child()):
        return leaf(root, symbols)
    mover, move, value = _mover(root, symbols), move_to(best), value_of(root)
    last = root.best_line()[-1].position
    if not last.over:
        return f"{mover}'s best move is {move}, estimated at {value}."
    if not last.winner:
        return f"{mover}'s best move is {move}, worth 0: the best line ends in a draw."
    if last.winner == root.position.to_move:
        return f"{mover}'s best move is {move}, worth {value}: {mover} can force a win."
    return f"Every move is worth {value}: {symbols[last.winner - 1]} can force a win."


def leaf(node: Node, symbols: Symbols) -> str:
    """Return how a leaf gets its value."""
    position, (x, o) = node.position, symbols
    if position.winner:
        winner, value = symbols[position.winner - 1], number(1 if position.winner == MAX else -1)
        return f"{winner} has won, which is worth {value}."
    if position.over:
        return "The game is drawn, which is worth 0."
    lines, theirs = open_lines(position, 1), open_lines(position, 2)
    count = f"{x} could still make {counted(lines, 'line')} and {o} {theirs}"
    if abs(lines - theirs) > LARGEST_LEAD:
        return f"The depth runs out, so estimate: {count}. No estimate goes past {value_of(node)}."
    return f"The depth runs out, so estimate: {count}. At 0.01 a line, that is {value_of(node)}."


def on_screen(browser: Browser, symbols: Symbols) -> str:
    """Return the caption, and under the result, what the values mean or how to get on."""
    said = caption(browser, symbols)
    if browser.root.position.over:
        return f"{said}\nBackspace goes to the position one move earlier."
    if browser.finished and not browser.selected.parent:
        return f"{said}\n{key(browser.record.plan, symbols)}"
    return said


def caption(browser: Browser, symbols: Symbols) -> str:
    """Return the sentence for the step in hand, or for the node if another has been selected."""
    node = browser.selected
    if node.path != browser.current.path:
        return _about(browser, node, symbols)
    if browser.finished:
        return result(node, symbols)
    step = browser.record.steps[browser.step]
    match step.kind:
        case "enter":
            return _entering(node, step, symbols)
        case "leaf":
            return leaf(node, symbols)
        case "rise":
            return _rising(browser, step, symbols)
        case "cut":
            return cut(node, symbols)


def _mover(node: Node, symbols: Symbols) -> str:
    """Return the symbol of the player whose turn it is."""
    return symbols[0 if node.maximising else 1]


def _entering(node: Node, step: SearchStep, symbols: Symbols) -> str:
    """Return what the search sets out to do at a node."""
    mover, moves = _mover(node, symbols), counted(step.untried, "move")
    aim = f"{mover} has {moves} and wants the {'highest' if node.maximising else 'lowest'} value."
    start = f"After {move_to(node)}, {aim}" if node.move else aim
    if not node.record.plan.pruning:
        return start
    if node.move:
        return f"{start} {ALPHA} and {BETA} come down from above."
    x, o = symbols
    return f"{start} {ALPHA} is the best that {x} is sure of so far, and {BETA} the best for {o}."


def _rising(browser: Browser, step: SearchStep, symbols: Symbols) -> str:
    """Return what a child's value does to its parent."""
    node, child = browser.current, browser.risen
    assert child and child.start
    before, mover = browser.record.steps[child.start - 1], _mover(node, symbols)
    news, best = f"{move_to(child)} is worth {value_of(child)}", number(step.value)
    if step.value == before.value:
        said = f"{news}, which is no better for {mover} than {best}."
    elif (step.alpha, step.beta) == (before.alpha, before.beta) or not node.record.plan.pruning:
        said = f"{news}, the best for {mover} here so far."
    elif node.maximising:
        said = f"{news}, the best for {mover} so far, so {ALPHA} rises to {best}."
    else:
        said = f"{news}, the best for {mover} so far, so {BETA} falls to {best}."
    if step.untried:
        return said
    return f"{said} No move is left, so this position is worth {value_of(node)}."


def cut(node: Node, symbols: Symbols) -> str:
    """Return why the search left the rest of a node's moves untried."""
    assert node.end
    step = node.record.steps[node.end]
    mover, other = symbols if node.maximising else symbols[::-1]
    if step.value == (1 if node.maximising else -1):
        gain = "win"
    else:
        gain = f"get {number(step.value)} or {'more' if node.maximising else 'less'}"
    choice = node.alternative()
    rest = "the last move is" if step.untried == 1 else f"the other {step.untried} moves are"
    return (
        f"{mover} can {gain} here, but {other} is already sure of {value_of(choice)} by playing "
        f"{move_to(choice)} further up and need never come here, so {rest} cut off."
    )


def _about(browser: Browser, node: Node, symbols: Symbols) -> str:
    """Return what is known by now of a node that the user has selected."""
    if browser.is_cut_off(node):
        return cut(next(n for n in node.line()[::-1] if n.start is not None), symbols)
    if node.start is None or node.end is None or node.start > browser.step:
        return "The search has not reached this position."
    if node.end > browser.step:
        return "The search is still below this position."
    if not (best := node.best_child()):
        return leaf(node, symbols)
    if node.bound is not Bound.EXACT:
        return (
            f"This position is worth {value_of(node)}. "
            "Moves were cut off below it, since its exact value cannot change the result."
        )
    mover, wants = _mover(node, symbols), "highest" if node.maximising else "lowest"
    return f"{mover} takes the {wants} value below: {value_of(node)}, by {move_to(best)}."


def searching(record: SearchTrace | None) -> str:
    """Return how far a search has got."""
    if not record:
        return "Counting the positions. Esc cancels."
    return (
        f"Searching to depth {record.plan.depth}: {record.visited:,} positions so far. Esc cancels."
    )


def exercise(plan: SearchPlan) -> str:
    """Return what a worksheet asks for."""
    task = "Fill in the empty boxes from the bottom up, and mark the best line."
    pruning = " Then, working from left to right, cross out what alpha-beta would cut off."
    return task + pruning if plan.pruning else task
