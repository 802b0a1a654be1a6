"""The engine in both of its forms: as installed, which is usually compiled, and as plain Python."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import spec_from_file_location
from itertools import count
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

import pytest

import gridgames.engine
from gridgames.engine.clock import Clock

PARTS = tuple(f"gridgames.engine.{part}" for part in ("search", "solver", "analysis", "levels"))
NO_HURRY = 20


@dataclass(frozen=True)
class Form:
    search: ModuleType
    analysis: ModuleType
    choose_move: Callable


class SourceFinder:
    """Finds the engine's .py files, even where a compiled module lies beside them."""

    @staticmethod
    def find_spec(name, path, target=None):
        if name.startswith(PARTS):
            source = Path(path[0], name.rpartition(".")[2] + ".py")
            if source.exists():
                return spec_from_file_location(name, source)
        return None


def _import_form():
    search, _, analysis, levels = map(import_module, PARTS)
    return Form(search, analysis, levels.choose_move)


@cache
def load(name):
    installed = _import_form()
    if name == "installed":
        return installed
    with (
        patch.dict(sys.modules),
        patch.dict(vars(gridgames.engine)),
        patch.object(sys, "meta_path", [SourceFinder, *sys.meta_path]),
    ):
        for module in [module for module in sys.modules if module.startswith(PARTS)]:
            del sys.modules[module]
        for part in PARTS:
            delattr(gridgames.engine, part.rpartition(".")[2])
        return _import_form()


both_forms = pytest.mark.parametrize(
    "form", [load("installed"), load("source")], ids=["installed", "source"]
)
compiled_only = pytest.mark.skipif(
    not load("installed").analysis.COMPILED, reason="too slow without the compiled search"
)


def patient():
    """Return a clock for searches that end by themselves."""
    return Clock(NO_HURRY)


def after_looks(looks):
    """Return a clock that expires once it has been asked so often, on any machine."""
    asked = count()
    return Clock(NO_HURRY, lambda: next(asked) >= looks)


def skimmed(form, game, depth, searcher=None):
    """Return a study of every move, searched to a depth."""
    searcher = searcher or form.search.Searcher(game.rules)
    study = form.search.Study(searcher, game, game.position.legal_moves())
    study.skim(patient(), depth, positions=10**9)
    return study
