import psutil
import pytest

from gridgames.bots.inside import start
from gridgames.engine.worker.child import Child, UntrustedChild


@pytest.mark.parametrize("kind", [Child, UntrustedChild])
def test_a_process_that_is_already_ending_is_waited_for(kind, monkeypatch):
    child = kind(start.serve)
    process, kill = psutil.Process(child.pid), child._process.kill

    def as_on_windows():
        kill()
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(child._process, "kill", as_on_windows)
    child.kill()
    assert child._process.exitcode is not None
    assert not process.is_running()
