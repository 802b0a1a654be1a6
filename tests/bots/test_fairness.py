from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

from gridgames import CONNECT_FOUR
from gridgames.bots.files.own_files import own_files
from gridgames.bots.guard.process_tree import ProcessTree, Usage
from gridgames.bots.outside import allowance
from gridgames.bots.outside import process as bot_process
from gridgames.bots.outside.allowance import Allowance, Times
from gridgames.play.limits import PlayerLimits
from gridgames.play.players import loading_fault
from tests.helpers import PATIENCE, not_under_wine, start, until, write_bot

THINK = """
import os, sys, threading, time
def think(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        sum(range(1000))
"""
SPINNER = """
import os, threading
def spin():
    while True:
        pass
def choose(position):
    threading.Thread(target=spin).start()
    if os.name == "posix":
        os.setpgid(0, os.getpgid(os.getppid()))
    print(os.getpid())
    return "a"
"""


# A bot stays on this line until the test lets it go on, so the test decides how long a step takes.
WAIT = "while Path('waiting').touch() or not Path('go').exists(): time.sleep(0.01)"
WAITER = f"""import time
from pathlib import Path
def wait():
    {WAIT}
    Path('go').unlink()
def agent(obs):
    print(obs.remainingOverageTime)
    wait()
    return 2
"""


@dataclass
class FakeTimes:
    """The processor time and the wall clock, which move only when a test says so."""

    folder: Path
    processor: float = 1000  # Wine counts the time of whoever asks, so it need not start at 0.
    clock: float = 0

    def step(self, processor=0, gaps=(), answers=True):
        """Give a step of WAITER that takes this processor time, and these gaps between polls."""

        def run(poll):
            (self.folder / "waiting").unlink(missing_ok=True)
            until(lambda: poll() or (self.folder / "waiting").exists())
            self.processor += processor
            for gap in gaps:
                self.clock += gap
                poll()
            if answers:
                (self.folder / "go").touch()

        return run


@pytest.fixture
def times(folder, monkeypatch, stopped_clock):
    fake = FakeTimes(folder)
    monkeypatch.setattr(ProcessTree, "usage", lambda self: Usage(fake.processor, 0))
    monkeypatch.setattr(bot_process, "monotonic", lambda: fake.clock)
    return fake


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize("body", ["while True: pass", "9**9**9"])
def test_a_bot_that_hangs_forfeits(seat, body):
    reason = seat(f"def choose(position):\n    {body}\n", bot_seconds=0.02).turn().reason
    assert reason.startswith("The bot took more than 0.02 s and used up its 0.06 s reserve")


def test_a_bot_that_is_out_of_time_is_told_its_line(seat, times):
    turn = seat(WAITER, trust=True, bot_seconds=2, reserve=0).turn(times.step(2.1, answers=False))
    assert turn.reason == f"The bot took more than 2 s. (mine.py, line 4: {WAIT})"


def test_only_processor_time_is_charged(seat, times):
    turn = seat(WAITER, trust=True, bot_seconds=0.5, reserve=0).turn(times.step(0.25, [1, 1, 1]))
    assert (turn.move, turn.seconds) == ("C", 0.25)


@not_under_wine
def test_the_system_counts_thinking_as_processor_time_but_not_sleeping(seat):
    body = "time.sleep(1); think(0.1); print(time.process_time()); return 'a'"
    turn = seat(f"{THINK}def choose(p): {body}").turn()
    assert 0.07 < turn.seconds < float(turn.printed)  # That has the start of the process too.


def test_overruns_draw_on_the_reserve_which_an_agent_sees(seat, times):
    bot = seat(WAITER, trust=True, bot_seconds=1, reserve=3)
    first, second = bot.turn(times.step(3)), bot.turn(times.step(3))
    assert (first.move, first.printed) == ("C", "3\n")
    assert float(second.printed) == pytest.approx(1 + allowance.TICK)
    assert second.reason.startswith("The bot took more than 1 s and used up its 3 s reserve.")


def test_loading_is_not_charged_to_the_first_move(seat, times):
    source = WAITER + "wait()\ndef agent(obs): return 2"
    turn = seat(source, trust=True, bot_seconds=1, reserve=0).turn(times.step(10))
    assert (turn.move, turn.seconds) == ("C", 0)


def test_the_imports_inside_functions_are_part_of_loading(seat, folder):
    write_bot(folder, "_heavy", "")
    source = "import sys\ndef choose(p):\n    assert '_heavy' in sys.modules\n    import _heavy\n"
    assert seat(source + "    return 'c'").turn().move == "C"
    assert not (folder / "__pycache__").exists()


def test_time_that_the_system_had_counted_before_the_start_is_not_charged(seat, times):
    assert seat("def choose(position):\n    return 'c'").turn().seconds == 0


def test_a_sleeper_forfeits_by_the_clock(seat, times):
    bot = seat(WAITER, trust=True, bot_seconds=0.3, reserve=0)
    assert bot.turn(times.step(gaps=[1] * 5)).move == "C"
    reason = bot.turn(times.step(gaps=[1] * 6, answers=False)).reason
    assert reason.startswith(
        "The bot took more than 5 s by the clock, mostly waiting. (mine.py, line 4"
    )


def test_time_for_which_the_pc_was_asleep_is_not_held_against_a_bot(seat, times):
    assert seat(WAITER, trust=True).turn(times.step(gaps=[3600])).move == "C"


def test_a_bot_that_is_working_on_a_crowded_machine_has_not_waited_too_long():
    move = Allowance(1.0, Times(processor=3, clock=100))
    assert not move.has_waited_too_long(Times(3.9, 115))
    assert move.has_waited_too_long(Times(3.0, 115))


@not_under_wine
def test_a_waiting_bot_is_stopped_and_then_goes_on(seat):
    bot = seat(SPINNER)
    process = psutil.Process(int(bot.turn().printed))
    until(lambda: process.status() == psutil.STATUS_STOPPED)
    assert bot.turn().move == "A"
    bot.player.close()
    assert is_gone(process)


def test_memory_is_limited_whichever_thread_takes_it(seat):
    source = """
        import threading
        kept = []
        def choose(position):
            thread = threading.Thread(target=lambda: kept.append(b"x" * 520_000_000))
            thread.start()
            thread.join()
            return "a"
    """
    assert seat(source).turn().reason.startswith("The bot used more than 500 MB of memory")


def test_a_trusted_bot_is_charged_for_its_programs(seat):
    source = f"""
        import subprocess, sys
        def choose(position):
            subprocess.run([sys.executable, "-c", {THINK + "think(1000)"!r}])
    """
    turn = seat(source, trust=True, bot_seconds=0.1, reserve=0).turn()
    assert turn.reason.startswith("The bot took more than 0.1 s.")


WRAPPER = """
import os, subprocess, sys
def choose(position):
    command = [sys.executable, "-c", "import time; time.sleep(100)"]
    child = subprocess.Popen(command, start_new_session=True)
    with open("pids.new", "w") as file:
        print(os.getpid(), child.pid, file=file)
    os.rename("pids.new", "pids")
"""


def processes_in(file):
    found = []
    for pid in until(lambda: file.exists() and file.read_text(encoding="utf-8").split()):
        with suppress(psutil.NoSuchProcess):
            found.append(psutil.Process(int(pid)))
    return found


@pytest.mark.parametrize("ending", ["return 'a'", "os._exit(0)"])
def test_no_process_outlives_its_bot(seat, folder, ending):
    bot = seat(f"{WRAPPER}    {ending}", trust=True)
    bot.turn()
    bot.player.close()
    until(lambda: all(map(is_gone, processes_in(folder / "pids"))))


@pytest.mark.parametrize("trust", [[], ["--trust"]])
@not_under_wine
def test_a_paused_bot_ends_when_the_app_is_killed(folder, trust):
    source = WRAPPER if trust else WRAPPER.replace("child", "#", 1).replace(" child.pid,", "")
    bot = write_bot(folder, "mine", source + "    return 'a'")
    with start("play", "connect4", "--terminal", "--seat", f"X={bot}", *trust) as app:
        try:
            processes = processes_in(folder / ("pids" if trust else "mine.saved/pids"))
            until(lambda: all(process.status() == psutil.STATUS_STOPPED for process in processes))
        finally:
            app.kill()
    assert len(processes) == 1 + len(trust)
    until(lambda: all(map(is_gone, processes)))


def in_tournament(*files):
    return PlayerLimits.in_tournament(PATIENCE, {file: own_files(file) for file in files})


def test_an_entry_that_cannot_load_is_found_before_any_game(folder):
    good = write_bot(folder, "good", "def choose(position):\n    return 1 / 0")
    bad = write_bot(folder, "bad", "def setup():\n    return 1 / 0\nsetup()")
    limits = in_tournament(good, bad)
    assert loading_fault(good, CONNECT_FOUR, limits) is None
    fault = loading_fault(bad, CONNECT_FOUR, limits)
    assert str(fault).startswith("The bot raised ZeroDivisionError")
    assert 'File "bad.py", line 3, in <module>' in fault.traceback


def test_a_file_of_helpers_is_not_let_in_as_an_agent(folder):
    agent = write_bot(folder, "agent", "def act(a, b):\n    return 3")
    helpers = write_bot(folder, "helpers", "def score(board, mark):\n    return board[0]")
    limits = in_tournament(agent, helpers)
    assert loading_fault(agent, CONNECT_FOUR, limits) is None
    assert str(loading_fault(helpers, CONNECT_FOUR, limits)).startswith(
        "The bot has no function choose(position), so score was tried as a ConnectX agent. "
        "The bot raised KeyError"
    )
