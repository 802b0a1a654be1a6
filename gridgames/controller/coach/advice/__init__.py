"""The coach's sentences."""

from gridgames.controller.coach.advice.hints import LOOKING, current, hint, hint_in_parts
from gridgames.controller.coach.advice.ideas import describe, title
from gridgames.controller.coach.advice.places import said
from gridgames.controller.coach.advice.reviews import (
    HIDDEN,
    LOOKING_BACK,
    MARKS,
    NOTHING_FLAGGED,
    explanation,
    explanations,
    heading,
    judgement,
    kind,
    note,
    sections,
    summary,
    topic,
    turning_point,
    verdict,
)
from gridgames.controller.coach.advice.values import KEY, label, own_moves, ranked

__all__ = [
    "HIDDEN",
    "KEY",
    "LOOKING",
    "LOOKING_BACK",
    "MARKS",
    "NOTHING_FLAGGED",
    "current",
    "describe",
    "explanation",
    "explanations",
    "heading",
    "hint",
    "hint_in_parts",
    "judgement",
    "kind",
    "label",
    "note",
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
