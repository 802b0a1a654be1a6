"""Fitting the evaluation's network to examples, by gradient descent with Adam's step sizes."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from gridgames.engine.search.features import FEATURES, SIDES, UNITS
from gridgames.engine.search.limits import ODDS, WHOLE

Numbers = NDArray[np.float32]

INPUTS = SIDES * FEATURES
SIGNS = np.array([1] + [1 if unit % 2 else -1 for unit in range(1, UNITS)], np.float32)
ROUNDS, BATCH, FIRST_STEP = 10, 512, 0.006
# How hard weights are pulled to 0: those for either side's turn, and what each turn adds to them.
SHRINK = np.array([3e-5, 3e-5, 1e-5], np.float32)[:, None, None]
BOTH = 2


class Examples:
    """Positions as the network sees them, with the chance that the first side wins."""

    def __init__(self, examples: Iterable[tuple[Sequence[int], float]]) -> None:
        """Take each position's features, and the chance that its mover wins."""
        rows, waits, labels = bytearray(), [], []
        for features, label in examples:
            turns = np.array(features, np.int16).reshape(-1, INPUTS)
            waits.append(int(turns[1].any()))
            rows += turns[waits[-1]].tobytes()
            labels.append(1 - label if waits[-1] else label)
        amounts = np.frombuffer(rows, np.int16).reshape(-1, INPUTS)
        self.used = np.flatnonzero(amounts.any(axis=0))
        self.amounts = amounts.take(self.used, axis=1)
        self.waits, self.labels = np.array(waits), np.array(labels, np.float32)

    def batches(self, chance: np.random.Generator) -> list[NDArray[np.intp]]:
        """Deal the positions into batches. Within one, the same side is to move."""
        batches = []
        for waits in np.unique(self.waits):
            rows = chance.permutation(np.flatnonzero(self.waits == waits))
            batches += np.array_split(rows, 1 + len(rows) // BATCH)
        return [batches[index] for index in chance.permutation(len(batches))]


def fit(examples: Examples, seed: int) -> tuple[list[int], float]:
    """Return weights that predict the labels, and their mean squared error in the last round."""
    chance = np.random.default_rng(seed)
    # Features that come in large amounts are scaled down, so that one step size suits them all.
    sample = examples.amounts[::20].astype(np.float32)
    scales = 1 / np.maximum(WHOLE, 2 * np.sqrt(np.mean(sample**2, axis=0)))
    weights = np.zeros((3, len(examples.used), UNITS), np.float32)
    weights[BOTH, :, 1:] = chance.normal(0, 0.05, weights[BOTH, :, 1:].shape)
    drift, spread, error = np.zeros_like(weights), np.zeros_like(weights), 0.0
    for done in range(ROUNDS):
        batches, error = examples.batches(chance), 0.0
        for number, rows in enumerate(batches):
            waits, inputs = examples.waits[rows[0]], examples.amounts[rows] * scales
            misses, slope = _learn(weights[BOTH] + weights[waits], inputs, examples.labels[rows])
            slopes = SHRINK * weights
            slopes[[waits, BOTH]] += slope
            drift += 0.1 * (slopes - drift)
            spread += 0.01 * (slopes**2 - spread)
            step = FIRST_STEP * (1 - (done + number / len(batches)) / ROUNDS)
            weights -= step * drift / (np.sqrt(spread) + 1e-7)
            weights[np.abs(weights) < 1e-9] = 0  # Tiny numbers make some processors very slow.
            error += float(misses @ misses) / len(examples.labels)
    fitted = np.zeros((2, INPUTS, UNITS), int)
    whole_numbers = (weights[:BOTH] + weights[BOTH]) * scales[:, None] * WHOLE * ODDS
    for waits in np.unique(examples.waits):
        fitted[waits, examples.used] = np.round(whole_numbers[waits])
    return fitted.ravel().tolist(), error


def _learn(weights: Numbers, inputs: Numbers, labels: Numbers) -> tuple[Numbers, Numbers]:
    """Return how far each guess is out, and how the loss changes with each weight."""
    sums = inputs @ weights
    counts = (sums > 0) * SIGNS
    counts[:, 0] = 1
    misses = (1 + np.tanh((sums * counts).sum(axis=1) / 2)) / 2 - labels
    return misses, inputs.T @ (misses[:, None] * counts) / len(labels)
