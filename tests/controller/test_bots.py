import json
from dataclasses import replace

import pytest

from gridgames import POP_OUT, TIC_TAC_TOE, Rules
from gridgames.controller.events import Printed
from gridgames.controller.table.limits import Limits
from gridgames.controller.waiting import BotsFile
from gridgames.engine.processes.bots.host import LONGEST_OUTPUT
from tests.helpers import setup_for, write_bot

LEFTMOST = "def choose(position):\n    return position.legal_moves()[0]\n"


def printed(play):
    return "".join(event.text for event in play.events if isinstance(event, Printed))


@pytest.mark.parametrize(
    ("rules", "answer", "move"),
    [
        (POP_OUT, "position.legal_moves()[-1]", "G"),
        (POP_OUT, "' drop c'", "C"),
        (TIC_TAC_TOE, "'1,2'", "1 2"),
        (TIC_TAC_TOE, "(2, 0)", "2 0"),
    ],
)
def test_a_bot_returns_a_move_or_its_text(table, tmp_path, rules, answer, move):
    bot = write_bot(
        tmp_path, "mine", f"def choose(position):\n    return {answer}\ndef z(obstacles, b): 0"
    )
    play = table(rules, X=bot).settle()
    assert (play.moves, play.match.setup.seat(1).name) == (move, "mine")


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (
            "return 1 / 0",
            "raised ZeroDivisionError: division by zero (bad.py, line 3: return 1 / 0)",
        ),
        ("sys.exit(3)", "exited (bad.py, line 3"),
        ("os._exit(0)", "exited"),
        ("input('Move? ')", "tried to read input (bad.py, line 3"),
        ("sys.stdin.read()", "tried to read input (bad.py, line 3"),
        ("return 'z'", 'played the illegal move "z" (There is no column Z)'),
        ("return 'pop a'", "Connect Four has no pop moves"),
        ("return 3", "returned 3, not one of position.legal_moves()"),
        ("pass", "returned None"),
        ("return type(position.legal_moves()[0])(-1)", 'played the illegal move "-1"'),
        ("sys.stdout.write([])", "must be str, not list (bad.py, line 3"),
        ("return (", "has a syntax error: '(' was never closed (bad.py, line 3"),
        ("import no_such_module", "No module named 'no_such_module' (bad.py, line 3"),
        ("return choose(position)", "raised RecursionError"),
        (
            "[b'x' * 10**7 for _ in iter(int, 1) for b in [0] if time.sleep(0.002) is None]",
            "memory",
        ),
    ],
)
def test_a_faulty_bot_forfeits_with_its_reason(table, tmp_path, body, reason):
    bot = write_bot(tmp_path, "bad", f"import os, sys, time\ndef choose(position):\n    {body}\n")
    play = table(O=bot).type("d")
    assert reason in play.match.forfeit
    assert (play.moves, play.match.winner, play.match.score[1]) == ("D", 1, 1)


@pytest.mark.parametrize("body", ["while True: pass", "9**9**9"])
def test_a_bot_that_hangs_forfeits(table, tmp_path, body):
    bot = write_bot(tmp_path, "slow", f"def choose(position):\n    {body}\n")
    reason = table(X=bot, limits=Limits(bot_seconds=0.2)).settle().match.forfeit
    assert reason.startswith("took more than 0.2 s")
    assert "**" in body or reason.endswith("(slow.py, line 2: while True: pass)")


def test_a_file_without_choose_is_told_so(table, tmp_path):
    bot = write_bot(
        tmp_path, "typo", LEFTMOST.replace("choose", "chose") + "def worth(position, me): 0"
    )
    assert table(X=bot).settle().match.forfeit == "has no function choose(position)"


def test_a_fixed_bot_is_reloaded_at_the_same_position(table, tmp_path):
    bot = write_bot(tmp_path, "mine", "def choose(position):\n    oops\n")
    play = table(O=bot).type("d")
    bot.write_text(LEFTMOST, encoding="utf-8")
    play.type("reload")
    assert (play.moves, play.match.over, play.match.score[1]) == ("D, A", False, 0)


def test_loading_and_imports_are_not_charged_to_the_first_move(table, tmp_path):
    write_bot(tmp_path, "_heavy", "import time\ntime.sleep(1.5)")
    source = "import time\ntime.sleep(1.5)\ndef choose(p):\n    import _heavy\n    return 'c'"
    assert (
        table(X=write_bot(tmp_path, "mine", source), limits=Limits(bot_seconds=1)).settle().moves
        == "C"
    )
    assert not (tmp_path / "__pycache__").exists()


def test_printing_is_captured_plain_and_limited(table, tmp_path, capfd):
    source = """
        import os, sys
        sys.stdout.reconfigure(encoding="utf-8")
        def choose(position):
            os.write(1, b"raw")
            print("\\x1b[2Jhello")
            for _ in range(1000):
                print("x" * 1000)
            return "a"
    """
    play = table(X=write_bot(tmp_path, "noisy", source)).settle()
    assert play.moves == "A"
    assert printed(play).startswith("\ufffd[2Jhello\n")
    assert len(printed(play)) < LONGEST_OUTPUT + 100
    assert capfd.readouterr() == ("", "")


def test_a_connectx_agent_sees_what_kaggle_would_show_it(table, tmp_path):
    source = """
        import json
        calls = 0
        def choose(options):
            return options[-1]
        def agent(observation, configuration):
            global calls
            calls += 1
            assert observation.board is observation["board"]
            print(json.dumps([observation, configuration, calls]))
            return choose(range(configuration.columns))
    """
    rules = Rules.of("connect4", rows=3, columns=4, line=3)
    play = table(limits=Limits())
    setup = setup_for(rules, X=write_bot(tmp_path, "agent", source))
    play.controller.start(replace(setup, starts=2))
    assert play.type("a", "a").moves == "A, D, A, D"
    observation, configuration, calls = json.loads(printed(play).splitlines()[1])
    assert observation.pop("remainingOverageTime") > 0
    assert observation == {"board": [0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2], "mark": 2, "step": 3}
    assert configuration == {"rows": 3, "columns": 4, "inarow": 3, "actTimeout": 5, "timeout": 5}
    assert calls == 2


def test_a_connectx_agent_is_refused_at_other_games(table, tmp_path):
    bot = write_bot(tmp_path, "agent", "def act(o, c):\n    return 0")
    assert "only play two-player Connect Four" in table(POP_OUT, X=bot).settle().match.forfeit


def test_clashing_names_are_made_unique(tmp_path):
    first, second = (write_bot(tmp_path / folder, "bot", LEFTMOST) for folder in "ab")
    assert [seat.name for seat in setup_for(X=first, O=second).seats] == ["bot", "bot-2"]


def test_an_opened_game_runs_no_code_until_its_file_is_named(table, tmp_path):
    bot = write_bot(tmp_path, "mine", f"open(__file__ + '.ran', 'w').close()\n{LEFTMOST}")
    table(O=bot).type("d", f"save {tmp_path / 'game.json'}", wait=False)
    assert str(bot.name) not in (tmp_path / "game.json").read_text(encoding="utf-8")
    play = table()
    play.type(f"open {tmp_path / 'game.json'}")
    play.type("reload", "continue", "a")
    assert (play.moves, play.controller.waiting) == ("D", BotsFile(2))
    assert not (tmp_path / "mine.py.ran").exists()
    assert play.type(f"bot {bot}").moves == "D, A"
