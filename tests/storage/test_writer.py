"""No error ends the thread that writes."""

from contextlib import closing
from threading import Event, active_count

import pytest

from gridgames.controller.user_data import UserData
from gridgames.storage.progress import PROGRESS
from gridgames.storage.writer import BackgroundWriter
from tests.helpers import PATIENCE, until


@pytest.mark.parametrize("bug", [ValueError, MemoryError, SystemExit])
def test_a_task_with_a_bug_is_logged_once_and_later_tasks_are_done(home, bug):
    def task(folder):
        raise bug

    memory = UserData(home)
    memory.update(PROGRESS, task)
    memory.change(zoom=200)
    until((home / "settings.json").exists)
    memory.close()
    assert (home / "errors.log").read_text("utf-8").count("Traceback") == 1
    assert [bug.__name__ in notice for notice in memory.take_notices()] == [True]


def test_an_error_in_reporting_an_error_does_not_end_the_thread():
    writer, done = BackgroundWriter(lambda error: 1 / 0), Event()
    writer.start()
    writer.do("first", lambda: 1 / 0)
    writer.do("second", done.set)
    assert done.wait(PATIENCE)
    writer.close()


def test_a_task_that_fails_after_it_was_overtaken_is_not_tried_again():
    def old():
        done.append("old")
        if done == ["old"]:
            writer.do("game", lambda: done.append("new"))
            raise OSError

    done = []
    with closing(BackgroundWriter(print)) as writer:
        writer.do("game", old)
        writer.flush()
    assert done == ["old", "new"]


def test_paused_user_data_starts_no_thread_and_loses_nothing(home):
    threads = active_count()
    with closing(UserData(home, paused=True)) as user_data:
        user_data.change(zoom=200)
        assert active_count() <= threads
    with closing(UserData(home)) as user_data:
        assert user_data.settings.zoom == 200
