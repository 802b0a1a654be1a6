import json
import os
import signal
import subprocess
import sys

import pytest

from gridgames.view.terminal.terminal import CLEAR_SCREEN
from tests.helpers import APP, AS_IN_A_SHELL, DATA, ROOT, environment, run, start, until

POSIX = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX terminals and signals")


def play(game, *entries, options=(), **more):
    done = run("play", game, "--terminal", *options, typed="\n".join(entries) + "\n", **more)
    assert (done.returncode, done.stderr) == (0, "")
    assert "\x1b" not in done.stdout
    return done.stdout


def assert_in_order(text, *lines):
    remaining = iter(text.splitlines())
    for line in lines:
        assert line in remaining, line


def test_connect_four_says_the_required_lines():
    assert_in_order(
        play("connect4", "?", "o", "z", *"aaaaaaa", *"bcbcbcb", "", "Y", "n", "quit"),
        "Let's play Connect Four in a Line",
        "Invalid Entry",
        "A B C D E F G",
        "Player 1: Which column would you like to add an 'O'?",
        "Invalid Entry",
        "Player 2: Which column would you like to add an 'X'?",
        "That Column is full",
        "Please choose a different column.",
        "Player 1 (O) wins!",
        "Score: Player 1 (O) 1, Player 2 (X) 0, draws 0",
        "Play again? (y/n)",
        "Invalid Entry",
        "Play again? (y/n)",
        "Player 1: Which column would you like to add an 'O'?",
    )


def test_pop_out_says_why_it_is_a_tie():
    assert_in_order(
        play("popout", *["a", "b", "pa", "-b"] * 2, "no", options=["--first", "o"]),
        "Let's play Pop Out",
        "Player 2 (O): type a column A-G to drop",
        'Player 2 (O): type a column A-G to drop, or "pop A"',
        "Tie game!",
        "The same position has come up for the third time.",
    )


def test_tic_tac_toe_prints_the_prompt_then_the_board_and_just_reads_again():
    text = play("tictactoe", "1 1", "1 1", "0 0", "2 2", "1 0", "2 0", "0 2", "2 1")
    assert (
        "Player #2(O) enter your move, row followed by column:\n"
        "  0 1 2\n0 _ _ _\n1 _ X _\n2 _ _ _\n"
        "Sorry, that is not a valid move. Try again.\n"
        "Cell 1 1 is taken. Choose an empty one.\n"
        "Player #1(X) enter"
    ) in text
    assert "Player #1 wins! Here is the final game board:\n  0 1 2\n0 O _ O\n" in text
    assert "Game draw!" in play(
        "tictactoe", *["00", "01", "02", "11", "10", "12", "21", "20", "22"]
    )


@pytest.mark.parametrize("code_page", ["cp437", "cp1252", "ascii"])
def test_any_code_page_will_do(code_page):
    typed, env = "help\nrules\nhint\né\n", {"PYTHONIOENCODING": code_page}
    done = run(
        "open",
        DATA / "saved-v1.json",
        "--terminal",
        typed=typed,
        env=env,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("? (X): type a column") == 5


def test_copy_paste_save_open_and_picture(tmp_path):
    copied = "Pop Out: 7 columns, 6 rows, line of 4, players X O, O starts\nD, C, pop D"
    entries = [copied, "save my game", "picture board", "new", "open my game.json", "e", "copy"]
    text = play("tictactoe", *entries, "paste", "1 2", "3", "", "goto 2", "copy", cwd=tmp_path)
    assert f"{copied}, E\n" in text
    assert "X starts\nA, B\n" in text
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")


def test_a_typed_save_never_replaces_a_file_unasked(tmp_path):
    (tmp_path / "essay.json").write_text("mine", encoding="utf-8")
    text = play(
        "popout", "save essay", "save game", "a", "save game", "picture game.json", cwd=tmp_path
    )
    assert "essay.json already exists" in text
    assert (tmp_path / "essay.json").read_text(encoding="utf-8") == "mine"
    assert json.loads((tmp_path / "game.json").read_bytes())["moves"] == ["A"]


def test_the_coach_works_by_typed_words():
    options = ["--moves", "11 01 00 22 10 12"]
    text = play("tictactoe", "hint", "2 0", "review", "try", "0 0", "stop", options=options)
    assert "Hint: Play (2, 0). The idea: a win in one." in text
    assert "Move 2: centre and corners" in text
    assert "Yes, (0, 0)." in text


def test_piped_moves_wait_for_the_computer():
    text = play("connect4", "a", "b", options=["--seat", "o=easy"])
    assert text.count("Computer (easy, O) played") == 2
    assert "Invalid Entry" not in text


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_asks_which_game_and_can_resume():
    first = run(typed="chess\nTic-Tac-Toe\n1 1\n", env={"DISPLAY": ""})
    assert_in_order(first.stdout, "Which game would you like to play?", "Invalid Entry", "1 _ X _")
    assert first.stdout.startswith("There is no display")
    assert "1 _ X _" in run(typed="resume\n", env={"DISPLAY": ""}).stdout


def test_missing_tk_says_what_to_install(tmp_path):
    (tmp_path / "_tkinter.py").write_text("raise ImportError", encoding="utf-8")
    done = run(env={"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"})
    assert "python3-tk" in done.stdout
    assert done.stderr == ""


@POSIX
def test_ctrl_c_leaves_quietly():
    seats = "--seat", "X=easy"
    with start("play", "connect4", "--terminal", *seats, **AS_IN_A_SHELL) as app:
        until(lambda: "Which column" in app.stdout.readline())
        os.killpg(app.pid, signal.SIGINT)
        assert (app.wait(), app.stderr.read()) == (0, "")


@POSIX
def test_a_real_terminal_is_cleared_but_keeps_the_last_move_and_the_refusal():
    import pty

    ours, theirs = pty.openpty()
    command = [*APP, "play", "tictactoe", "--terminal"]
    subprocess.run(command, input=b"1 1\n9\n", stdout=theirs, env=environment(), check=True)
    os.write(theirs, b"END")
    shown = b""
    while not shown.endswith(b"END"):
        shown += os.read(ours, 9999)
    os.close(ours)
    os.close(theirs)
    assert_in_order(
        shown.decode().split(CLEAR_SCREEN)[-1],
        "Player #1 (X) played 1 1.",
        "Sorry, that is not a valid move. Try again.",
        "1 _ X _",
    )


def test_a_match_shows_its_standing_and_finishes_after_the_required_line():
    entries = "x", *"abababa", "y", "resign", "maybe", "y", "y", "quit"
    assert_in_order(
        play("connect4", *entries, options=["--first-to", "2", "--clock", "90 + 1"]),
        "First to 2",
        "Player 1 (X) wins!",
        "Match point: Player 1 (X)",
        "Player 2 (O), resign this game? (y/n)",
        "Player 1 (X) wins!",
        "Player 2 resigned.",
        "Player 1 (X) takes the match, 2–0!",
        "Play again? (y/n)",
        "Score: Player 1 (X) 0, Player 2 (O) 0, draws 0",
    )
    assert "Player 1 won by resignation, 0 moves | Match won, 2–0" in run("games").stdout


def test_a_loss_on_time_is_announced_before_any_line_is_typed():
    with start("play", "tictactoe", "--terminal", "--clock", "0.01") as game:
        assert "Player #1 ran out of time.\n" in iter(game.stdout.readline, "")
        game.stdin.write("n\n")
        game.stdin.close()
        assert (game.wait(), game.stderr.read()) == (0, "")
    assert json.loads(run("games", "--json").stdout)["reason"] == "time"


@POSIX
def test_a_move_typed_without_enter_is_gone_after_a_loss_on_time():
    import pty

    ours, theirs = pty.openpty()
    os.write(ours, b"1 1")
    command = [*APP, "play", "tictactoe", "--terminal", "--clock", "0.01"]
    options = {"stdout": subprocess.PIPE, "encoding": "utf-8", "env": environment()}
    with subprocess.Popen(command, stdin=theirs, **options) as game:
        assert "Play again? (y/n)\n" in iter(game.stdout.readline, "")
        os.write(ours, b"n\nquit\n")
        assert game.stdout.read() == ""
    os.close(ours)
    os.close(theirs)


def test_a_side_line_says_so_on_every_page_and_nothing_of_the_match():
    shown = play("connect4", "x", *"abababa", "back", "g", "b", options=["--first-to", "2"])
    side_line = shown[shown.index("This side line does not count.") :]
    assert (side_line.count("This side line"), "Player 2 (O) wins!" in side_line) == (2, True)
    assert "Match point" not in side_line
    assert "First to" not in side_line


def test_stopped_clocks_say_so_and_a_stopped_game_names_who_resigned():
    options = "--clock", "90", "--players", "3", "--moves", "d e"
    assert play("connect4", "c", "resign", "y", options=options).count("clocks are stopped") == 1
    assert "Player 1 resigned, 3 moves" in run("games").stdout


@pytest.mark.parametrize(
    ("option", "allowed"), [("--first-to", "from 1 to 99"), ("--clock", "0.01 to 180 minutes")]
)
def test_bad_terms_are_refused_with_their_range(option, allowed):
    done = run("play", "connect4", option, "0")
    assert (done.returncode, allowed in done.stderr) == (2, True)
