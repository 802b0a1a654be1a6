import psutil
import pytest

from gridgames.bots.inside import start
from gridgames.engine.worker.child import LONGEST_MESSAGE, MOST_UNREAD, Child, ChildEndedError
from tests.helpers import until


def test_a_process_that_is_already_ending_is_waited_for(monkeypatch):
    child = Child(start.serve)
    process, kill = psutil.Process(child.pid), child._process.kill

    def as_on_windows():
        kill()
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(child._process, "kill", as_on_windows)
    child.kill()
    assert child._process.exitcode is not None
    assert not process.is_running()


MANY = [b"x"] * (2 * MOST_UNREAD)
LONG = [b"x" * (LONGEST_MESSAGE + 1)]


def send_back(parent):
    for message in parent.receive():
        parent.send_bytes(message)


@pytest.mark.parametrize(
    ("messages", "trusted", "taken"),
    [(MANY + LONG, True, len(MANY) + 1), (MANY, False, MOST_UNREAD), (LONG, False, 0)],
    ids=["trusted", "too many", "too long"],
)
def test_only_a_trusted_child_may_send_without_limit(messages, trusted, taken):
    child = Child(send_back, trusted=trusted)
    try:
        child.send(messages)
        until(lambda: None in list(child._inbox))
        assert [child.receive() for _ in range(taken)] == messages[:taken]
        with pytest.raises(ChildEndedError):
            child.receive()
    finally:
        child.kill()
