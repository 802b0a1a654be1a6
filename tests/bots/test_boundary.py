"""What the system itself refuses, with no audit hook in the way."""

import sys

import pytest

from gridgames.bots import boundary_check
from gridgames.engine.worker.child import Child
from tests.bots import confined
from tests.bots.test_guard import has_landlock
from tests.helpers import IS_WINE, PATIENCE, until

WINDOWS = sys.platform == "win32"


def test_a_confined_process_writes_in_its_copy_and_where_there_is_a_boundary_nowhere_else():
    has_boundary = has_landlock() or (WINDOWS and not IS_WINE)
    assert boundary_check.try_writing(PATIENCE) == (True, not has_boundary)


def test_a_system_with_no_boundary_is_found_out(monkeypatch):
    monkeypatch.setattr(boundary_check, "_write", confined.write_unconfined)
    assert boundary_check.try_writing(PATIENCE) == (True, True)


@pytest.mark.skipif(not WINDOWS, reason="Only Windows has integrity levels")
@pytest.mark.parametrize(("folder", "answer"), [("", b"2 False"), ("missing", b"1 False")])
def test_the_process_is_lowered_only_if_its_thread_could_still_write(tmp_path, folder, answer):
    child = Child(confined.lower_and_tell)
    try:
        child.send(str(tmp_path / folder))
        assert until(child.receive) == answer
    finally:
        child.kill()
    assert not any(tmp_path.iterdir())
