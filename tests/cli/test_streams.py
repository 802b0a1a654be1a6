import os
import subprocess
import sys

import pytest

from gridgames.cli.streams import Pipe
from tests.helpers import PATIENCE, environment

APP = [sys.executable, "-m", "gridgames"]


def test_pipes_are_utf8_whatever_the_systems_code_page(home):
    ansi = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    typed = "x\nｄ\nж\n".encode("utf-8-sig")
    command = [*APP, "play", "connect4", "--terminal"]
    said = subprocess.check_output(command, input=typed, env=environment(**ansi), timeout=PATIENCE)
    assert "_ _ _ X _ _ _" in said.decode()
    assert "ж" in said.decode().lower()


@pytest.mark.parametrize("arguments", [["--help"], ["play", "tictactoe", "--terminal"]])
def test_a_closed_pipe_ends_quietly(home, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run(
            [*APP, *arguments],
            input=b"11\n",
            stdout=pipe,
            stderr=subprocess.PIPE,
            env=environment(PYTHONUNBUFFERED=""),
            timeout=PATIENCE,
        )
    assert (done.returncode, done.stderr, (home / "errors.log").exists()) == (0, b"", False)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the test above meets the real thing")
def test_the_error_that_windows_gives_counts_as_a_closed_pipe():
    # An event counter refuses a short write with EINVAL, as a closed pipe does on Windows.
    with Pipe(os.eventfd(0), "w") as pipe, pytest.raises(BrokenPipeError):
        pipe.write(b"x")
