"""The app in its own process, typed at through the X server."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from gridgames.bots.boundary_check import try_writing
from tests.helpers import PATIENCE, ROOT, environment, run, start, until

X11 = pytest.mark.skipif(sys.platform != "linux", reason="xdotool drives X11")


def xdotool(*arguments):
    command = ["xdotool", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE).stdout


def window_titled(title):
    return until(lambda: xdotool("search", "--onlyvisible", "--name", title)).split()[0]


@contextmanager
def app_showing(title, *arguments):
    with start(*arguments) as app:
        try:
            window = window_titled(title)
            xdotool("mousemove", "--window", window, "400", "200", "windowfocus", "--sync", window)
            yield app
        finally:
            app.kill()


def saved_games(home):
    for path in home.glob("kept-games/*.json"):
        with suppress(OSError):
            yield "".join(json.loads(path.read_bytes())["moves"])


def saved_moves(home):
    return next(saved_games(home), "")


@X11
def test_typing_at_full_speed_loses_nothing_and_a_kill_loses_no_move(display, home):
    moves = "DEEGADFCGFAGFADGFGBDBDGFCAFDEEABBBABECECCC"
    typed = [*moves[:10], "zz", "theme", *moves[10:20], "help", "bigger", *moves[20:-1]]
    with app_showing("New game"):
        xdotool("type", "--delay", "0", "\r".join(["", *typed, ""]).lower())
        until(lambda: saved_moves(home) == moves[:-1])
    with app_showing(r"Player 2 \(O\) to move") as app:
        xdotool("key", "c", "KP_Enter")
        window_titled("Tie game!")
        xdotool("key", "ctrl+q")
        assert (app.wait(PATIENCE), app.stderr.read()) == (0, "")


@X11
def test_a_burst_of_arrows_loses_nothing_through_falls_and_a_celebration(display, home):
    moves, keys, last = "DEEGADFCGFAGFADG", [], ["D", "D"]
    for number, column in enumerate(moves):
        steps, last[number % 2] = ord(column) - ord(last[number % 2]), column
        keys += ["Left", *["Right"] * steps, *["Left"] * -steps, "Return"]
    with app_showing(r"Player 1 \(X\) to move", "play", "connect4"):
        xdotool("type", "--delay", "0", "\r".join([*"abababay", ""]))
        xdotool("key", "--delay", "0", *keys)
        until(lambda: moves in saved_games(home))


@X11
@pytest.mark.parametrize(("argument", "status"), [("--help", 0), ("--bad", 2), ("gone.json", 1)])
def test_with_no_streams_output_is_shown_in_a_window(display, argument, status):
    script = (
        "import sys, gridgames.cli\n"
        "sys.stdin = sys.stdout = sys.stderr = None\n"
        "sys.exit(gridgames.cli.main())"
    )
    with subprocess.Popen([sys.executable, "-c", script, argument], env=environment()) as app:
        xdotool("windowfocus", "--sync", window_titled("^Grid Games$"), "key", "Return")
        assert app.wait(PATIENCE) == status


def test_the_self_check_passes_and_leaves_the_users_data_alone(display, home):
    done = run("--self-check")
    assert (done.returncode, done.stderr, home.exists()) == (0, "", False)
    verdict = "allowed" if try_writing(PATIENCE).outside else "refused"
    assert f"note   boundary: The system {verdict} a bot's write" in done.stdout


def test_the_self_check_fails_when_a_part_is_missing(display, tmp_path):
    (tmp_path / "bitbully_databases").mkdir()
    (tmp_path / "bitbully_databases" / "__init__.py").touch()
    done = run("--self-check", env={"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"})
    assert done.returncode == 1
    assert "FAILED computer" in done.stderr


@X11
@pytest.mark.parametrize("layout", ["ru", "gr", "il"])
def test_shortcuts_and_paste_work_in_other_scripts_and_copied_moves_outlast_the_app(
    display, home, layout
):
    def clipboard(*options, **text):
        command = ["xclip", "-selection", "clipboard", *options]
        return subprocess.run(command, encoding="utf-8", timeout=PATIENCE, **text).stdout

    # Keys go by their codes, so that they send whatever the layout has there.
    v, z, c, q = "55", "52", "54", "24"
    clipboard(input="a b c", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    subprocess.run(["setxkbmap", layout], check=True)
    try:
        with app_showing(r"Player 1 \(X\) to move", "play", "connect4") as app:
            xdotool("key", f"ctrl+{v}", "Return")
            until(lambda: saved_moves(home) == "ABC")
            xdotool("key", f"ctrl+{z}", f"ctrl+shift+{c}", f"ctrl+{q}")
            assert (app.wait(PATIENCE), app.stderr.read()) == (0, "")
    finally:
        subprocess.run(["setxkbmap", "us"], check=True)
    assert clipboard("-out", capture_output=True).split()[-2:] == ["A,", "B"]
