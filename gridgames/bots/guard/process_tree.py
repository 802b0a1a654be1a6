"""A bot's process with any that it has started: measuring, pausing and ending them together."""

import os
import signal
import sys
from contextlib import suppress
from typing import NamedTuple

import psutil

from gridgames.bots.messages import BOT_PID_VARIABLE


class Usage(NamedTuple):
    """The processor time so far, and the memory now."""

    seconds: float
    megabytes: float


class ProcessTree:
    """A bot's process and its descendants. A guarded bot is `alone`: it can have none."""

    def __init__(self, pid: int, *, alone: bool) -> None:
        """Track a process that has not yet run any of the bot's code."""
        self._pid, self._alone = pid, alone
        self._paused: list[psutil.Process] = []
        self._seconds = 0.0
        self._bot: psutil.Process | None = None
        with suppress(psutil.Error):  # It may have died already.
            self._bot = psutil.Process(pid)
        if sys.platform == "win32":
            from gridgames.bots.guard.job_object import JobObject

            self._job = JobObject(pid, alone=alone)

    def _members(self) -> list[psutil.Process]:
        """Return the bot's process and its descendants."""
        with suppress(psutil.Error):
            if self._bot:
                return [self._bot, *([] if self._alone else self._bot.children(recursive=True))]
        return []

    def usage(self) -> Usage:
        """Return the total processor time and memory of the processes."""
        seconds = megabytes = 0.0
        for process in self._members():
            with suppress(psutil.Error):
                times = process.cpu_times()
                seconds += times.user + times.system + times.children_user + times.children_system
                megabytes += process.memory_info().rss / 10**6
        if sys.platform == "win32":
            seconds = max(seconds, self._job.seconds())
        self._seconds = max(self._seconds, seconds)
        return Usage(self._seconds, megabytes)

    def pause(self) -> None:
        """Stop every thread, so that none can take time or memory during another's turn."""
        if sys.platform != "win32" and self._alone:
            self._signal(signal.SIGSTOP)  # Much quicker than psutil, and it is done every move.
            return
        self._paused = self._members()
        for process in self._paused:
            with suppress(psutil.Error):
                process.suspend()

    def resume(self) -> None:
        """Let the paused processes run again."""
        if sys.platform != "win32" and self._alone:
            self._signal(signal.SIGCONT)
        while self._paused:
            with suppress(psutil.Error):
                self._paused.pop().resume()

    def end(self) -> None:
        """End the processes that the bot has started, and on most systems the bot's own too."""
        if not self._alone and self._bot:
            end_descendants(self._bot)
        if sys.platform == "win32":
            self._job.close()
        else:
            self._signal(signal.SIGKILL)

    def _signal(self, number: int) -> None:
        """Signal the bot's group of processes, and the bot in case it has left that group."""
        if sys.platform != "win32":
            for send in (os.killpg, os.kill):
                with suppress(OSError):
                    send(self._pid, number)


def end_descendants(bot: psutil.Process) -> None:
    """Kill every process that a bot has started. Orphans are found by BOT_PID_VARIABLE."""
    found = []
    with suppress(psutil.Error):
        found = bot.children(recursive=True)
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            is_younger = pid != bot.pid and process.create_time() >= bot.create_time()
            if is_younger and process.environ().get(BOT_PID_VARIABLE) == str(bot.pid):
                found.append(process)
    for process in found:
        with suppress(psutil.Error):
            process.kill()
