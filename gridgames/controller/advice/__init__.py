"""The coach's sentences."""

from gridgames.controller.advice.hints import current, hint
from gridgames.controller.advice.ideas import describe, title
from gridgames.controller.advice.places import said
from gridgames.controller.advice.reviews import (
    MARKS,
    explanation,
    heading,
    judgement,
    mark,
    sections,
    summary,
    topic,
    turning_point,
    verdict,
)
from gridgames.controller.advice.values import KEY, label, own_moves, ranked

__all__ = [
    "KEY",
    "MARKS",
    "current",
    "describe",
    "explanation",
    "heading",
    "hint",
    "judgement",
    "label",
    "mark",
    "own_moves",
    "ranked",
    "said",
    "sections",
    "summary",
    "title",
    "topic",
    "turning_point",
    "verdict",
]
