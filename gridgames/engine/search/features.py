"""What the evaluation counts for a player, and the weights that tuning has given each count."""

import json
from math import prod
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights.json")

# Each feature is a table of weights, with these sizes. evaluation.py says what the indexes mean.
SIZES = {
    "turn": (1,),
    "off centre": (1,),
    "windows": (4,),
    "two short": (4,),
    "patterns": (5, 5),
    "gaps": (3, 2, 4, 4),
    "stacked": (3, 3),
    "footing": (1,),
    "buried": (3, 2),
    "zugzwang": (4, 4),
}
ROLES = 4  # A player is to move or waits, and would fill the last cell or would not.
FEATURES = sum(map(prod, SIZES.values()))


def start(feature: str) -> int:
    """Return where a feature's table starts among a role's weights."""
    names = list(SIZES)
    return sum(prod(SIZES[name]) for name in names[: names.index(feature)])


def load_weights(game: str) -> list[int]:
    """Return a game's weights, one role after another. The file leaves out unused tables."""
    tables = json.loads(WEIGHTS.read_text(encoding="utf-8"))[game]
    return [
        weight
        for role in range(ROLES)
        for name, sizes in SIZES.items()
        for weight in (tables[name][role] if name in tables else [0] * prod(sizes))
    ]
