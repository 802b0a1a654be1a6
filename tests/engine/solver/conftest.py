"""Every test here runs on the package as installed, and on its source with nothing compiled."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

import pytest

import gridgames.engine.solver as installed

IN_IMPORT_ORDER = ("book", "drop_search", "popout_search", "solver", "popout", "__init__")


def load_source() -> ModuleType:
    """Load a second copy of the package from its .py files, leaving the first in place."""
    with patch.dict(sys.modules), patch.dict(vars(installed)):
        for stem in IN_IMPORT_ORDER:
            path = Path(installed.__file__).with_name(f"{stem}.py")
            spec = spec_from_file_location(f"{installed.__name__}.{stem}", path)
            module = sys.modules[spec.name] = module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(installed, stem, module)
    return module


@pytest.fixture(scope="session")
def compiled() -> ModuleType:
    """The compiled package, for searches that would take too long without it."""
    if not installed.COMPILED:
        pytest.skip("the search is not compiled")
    return installed


@pytest.fixture(scope="session", params=["compiled", "source"])
def exact(request: pytest.FixtureRequest) -> ModuleType:
    """The package in each of its forms."""
    if request.param == "compiled":
        return request.getfixturevalue("compiled")
    import cython  # noqa: F401  (loaded first, so that restoring sys.modules does not drop it)

    source = load_source()
    assert not (
        source.book.COMPILED or source.drop_search.COMPILED or source.popout_search.COMPILED
    )
    return source
