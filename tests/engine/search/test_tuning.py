"""The script that fits the evaluation's weights."""

from random import Random

import numpy as np
import pytest
from tuning.games import examples, play
from tuning.network import Examples, fit

from gridgames.engine.search import Searcher
from gridgames.engine.search.evaluation import Evaluator
from gridgames.engine.search.limits import ODDS
from gridgames.model import Rules
from tests.engine.search.forms import compiled_only


@compiled_only
@pytest.mark.parametrize("game", ["connect4", "tictactoe"])
def test_the_search_reads_fitted_weights_as_the_fit_meant_them(game):
    rules, chance = Rules(game, 6, 7, 4), Random(1)
    searcher = Searcher(rules)
    games = [play(searcher, rules, chance) for _ in range(150)]
    found = Examples(example for turns in games for example in examples(searcher, turns))
    weights, error = fit(found, seed=0)
    evaluator = Evaluator(searcher.board, weights)
    misses, labels = [], []
    for turns in games:
        for _, label in examples(searcher, turns):
            misses.append((1 + np.tanh(evaluator.score() / (2 * ODDS))) / 2 - label)
            labels.append(label)
    assert np.mean(np.square(misses)) == pytest.approx(error, rel=0.1)
    assert error < 0.8 * np.var(labels)
