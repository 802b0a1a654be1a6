"""What is showing of a tree, as a card for each node: for the screen, a picture or a worksheet."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from math import isfinite

from gridgames.controller.errors import CommandError
from gridgames.controller.tree.browser import Browser
from gridgames.engine.minimax.limits import MOST_POSITIONS, Work, record_if_it_fits
from gridgames.engine.minimax.minimax import SearchStep
from gridgames.engine.minimax.record import Bound, Node
from gridgames.language import _

LARGEST_FAMILY = 14
"""Pop Out's most moves on the usual board. A node with more shows them a page at a time."""
PAGE = 7


class State(Enum):
    """How far the search has got with a node."""

    WAITING = auto()
    SEARCHING = auto()
    DONE = auto()
    CUT_OFF = auto()
    BLANK = auto()  # It is for a student to fill in.


@dataclass(eq=False)
class NodeCard:
    """A node as it is shown. One with a `pile` stands for all those siblings."""

    node: Node
    state: State
    value: float | None = None
    bound: Bound = Bound.EXACT
    marked: bool = False
    """Whether it is on the best line, or during the search, on the line being searched."""
    rising: bool = False
    """Whether its value has just gone up to its parent."""
    cited: bool = False
    """Whether it is the earlier choice that has just made a cut-off."""
    window: SearchStep | None = None
    """The step whose alpha and beta to show."""
    pile: list[Node] = field(default_factory=list)
    children: list["NodeCard"] = field(default_factory=list)

    def walk(self) -> Iterator["NodeCard"]:
        """Yield this card and all below it."""
        yield self
        for child in self.children:
            yield from child.walk()


def cards_of(browser: Browser) -> NodeCard:
    """Return the root's card, with the open branches below it."""
    line = browser.best_line if browser.finished else browser.current.line()
    marked = {node.path for node in line}
    risen = browser.risen
    cited = browser.current.alternative().path if browser.at_cut else None
    # A page shows the first of these that leads through it.
    lines = [browser.selected.path, (risen or line[-1]).path]

    def card(node: Node) -> NodeCard:
        """Return one node's card."""
        made, latest = NodeCard(node, _state(browser, node)), browser.latest_at(node)
        made.marked, made.cited = node.path in marked, node.path == cited
        made.rising = risen is not None and node.path == risen.path
        if latest and isfinite(latest.value):
            made.value = latest.value
            made.bound = node.bound if made.state is State.DONE else Bound.EXACT
        if browser.record.plan.pruning and made.marked and not (browser.finished or node.is_leaf):
            made.window = latest
        if node.path in browser.opened:
            nodes, level = node.children(), len(node.path)
            through = (path[level] for path in lines if path[:level] == node.path and path[level:])
            before, page, after = _paged(nodes, next(through, 0))
            made.children = [*pile(before, -1), *map(card, page), *pile(after, 0)]
        return made

    def pile(nodes: list[Node], nearest: int) -> list[NodeCard]:
        """Return a card for the siblings on one side of a page, if there are any."""
        if not nodes:
            return []
        is_marked = any(node.path in marked for node in nodes)
        return [NodeCard(nodes[nearest], _state(browser, nodes[0]), marked=is_marked, pile=nodes)]

    return card(browser.root)


def _state(browser: Browser, node: Node) -> State:
    """Return how far the search has got with a node."""
    if node.start is None or node.end is None or node.start > browser.step:
        return State.CUT_OFF if browser.is_cut_off(node) else State.WAITING
    return State.DONE if node.end <= browser.step else State.SEARCHING


def _paged(nodes: list[Node], wanted: int) -> tuple[list[Node], list[Node], list[Node]]:
    """Split siblings into those before the page with the wanted one, the page, and the rest."""
    if len(nodes) <= LARGEST_FAMILY:
        return [], nodes, []
    start = min(wanted - wanted % PAGE, len(nodes) - PAGE)
    return nodes[:start], nodes[start : start + PAGE], nodes[start + PAGE :]


def worksheet_of(top: NodeCard) -> Work[NodeCard]:
    """Return the same cards with nothing given away, and true values along the bottom edge.

    Those that were cut off need values too, since finding the cut-offs is part of the exercise.
    """
    budget = MOST_POSITIONS

    def true_value(node: Node) -> Work[float]:
        """Return a node's minimax value, searching again if pruning left it unknown."""
        nonlocal budget
        if node.value is not None and node.bound is Bound.EXACT:
            return node.value
        plan = replace(node.record.plan, position=node.position, depth=node.depth)
        record = yield from record_if_it_fits(plan)
        if not record or (budget := budget - record.visited) < 0:
            raise CommandError(_("This tree is too large for a worksheet. Choose a smaller depth."))
        return record.steps[-1].value

    def blanked(card: NodeCard) -> Work[NodeCard]:
        """Return one card as the worksheet has it."""
        made = NodeCard(card.node, State.BLANK, pile=card.pile)
        for child in card.children:
            made.children.append((yield from blanked(child)))
        if not card.children:
            values = []
            for node in card.pile or [card.node]:
                values.append((yield from true_value(node)))
            made.state, made.value = State.DONE, (min if card.node.maximising else max)(values)
        return made

    return (yield from blanked(top))
