from contextlib import suppress
from itertools import chain, repeat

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
from tests.helpers import start, until, write_bot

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


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize("body", ["while True: pass", "9**9**9"])
def test_a_bot_that_hangs_forfeits(seat, body):
    reason = seat(f"def choose(position):\n    {body}\n", bot_seconds=0.02).turn().reason
    assert reason.startswith("The bot took more than 0.02 s and used up its 0.06 s reserve")
    assert "**" in body or reason.endswith("(mine.py, line 2: while True: pass)")


def test_only_processor_time_is_charged(seat):
    source = THINK + "def choose(p):\n    time.sleep(1)\n    think(0.1)\n    return 'a'"
    turn = seat(source, bot_seconds=0.5, reserve=0).turn()
    assert turn.move == "A"
    assert 0.07 < turn.seconds < 0.5


def test_overruns_draw_on_the_reserve_which_an_agent_sees(seat):
    source = "def agent(obs):\n    print(obs.remainingOverageTime)\n    think(0.35)\n    return 0"
    bot = seat(THINK + source, bot_seconds=0.05, reserve=0.45)
    first, second = bot.turn(), bot.turn()
    assert (first.move, first.printed) == ("A", "0.45\n")
    assert float(second.printed) == pytest.approx(0.5 + allowance.TICK - first.seconds)
    assert second.reason.startswith("The bot took more than 0.05 s and used up its 0.45 s reserve")


def test_loading_and_imports_are_not_charged_to_the_first_move(seat, folder):
    write_bot(folder, "_heavy", THINK + "think(0.25)")
    source = THINK + "think(0.25)\ndef choose(p):\n    import _heavy\n    return 'c'"
    assert seat(source, bot_seconds=0.15, reserve=0).turn().move == "C"
    assert not (folder / "__pycache__").exists()


def test_time_that_the_system_had_counted_before_the_start_is_not_charged(seat, monkeypatch):
    # Wine answers with the processor time of whoever asks, which may be minutes.
    usage = ProcessTree.usage
    monkeypatch.setattr(ProcessTree, "usage", lambda self: Usage(usage(self).seconds + 1000, 0))
    assert seat("def choose(position):\n    return 'c'").turn().move == "C"


def test_a_sleeper_forfeits_by_the_clock(seat):
    source = "import time\ndef choose(position):\n    time.sleep(1000)"
    reason = seat(source, bot_seconds=0.3, reserve=0).turn().reason
    assert reason.startswith(
        "The bot took more than 5 s by the clock, mostly waiting. (mine.py, line 3"
    )


def test_time_for_which_the_pc_was_asleep_is_not_held_against_a_bot(seat, monkeypatch):
    # An hour passes between the question and the first look at the bot.
    hours, now = chain([0, 0, 0, 0], repeat(3600)), bot_process.monotonic
    bot = seat("import time\ndef choose(position):\n    time.sleep(0.3)\n    return 'c'")
    bot.turn()
    monkeypatch.setattr(bot_process, "monotonic", lambda: now() + next(hours))
    assert bot.turn().move == "C"


def test_a_bot_that_is_working_on_a_crowded_machine_has_not_overslept():
    move = Allowance(1.0, Times(processor=3, clock=100))
    assert not move.is_overslept(Times(3.9, 115))
    assert move.is_overslept(Times(3.0, 115))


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
    assert turn.reason.startswith("The bot took more than 0.1 s. (mine.py")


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
def test_a_paused_bot_ends_when_the_app_is_killed(folder, trust):
    source = WRAPPER if trust else WRAPPER.replace("child", "#", 1).replace(" child.pid,", "")
    bot = write_bot(folder, "mine", source + "    return 'a'")
    with start("play", "connect4", "--terminal", "--seat", f"X={bot}", *trust) as app:
        try:
            family = processes_in(folder / ("pids" if trust else "mine.saved/pids"))
            until(lambda: all(process.status() == psutil.STATUS_STOPPED for process in family))
        finally:
            app.kill()
    assert len(family) == 1 + len(trust)
    until(lambda: all(map(is_gone, family)))


def in_tournament(*files):
    return PlayerLimits.in_tournament(1, {file: own_files(file) for file in files})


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
