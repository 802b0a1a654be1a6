"""Locks keep runs apart, change no file, and never outlast the run that held them."""

import errno
import os
import subprocess
import sys
import tempfile
from contextlib import closing

import filelock
import pytest

from gridgames.storage import locks, results_folder, scratch
from gridgames.storage.files import StorageError
from gridgames.storage.runs import Run
from tests.helpers import environment

# How versions 1.0.0 and 1.1.0 lock a file. It holds the lock until its input ends.
OLD_VERSION = """
import sys
file = open(sys.argv[1], "ab")
if sys.platform == "win32":
    import msvcrt
    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
else:
    import fcntl
    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
print(flush=True)
sys.stdin.read()
"""


@pytest.fixture
def no_locks(monkeypatch):
    def refuse(descriptor, blocking):
        raise OSError(errno.ENOLCK, os.strerror(errno.ENOLCK))

    monkeypatch.setattr(filelock, "lock_descriptor", refuse)


def test_the_lock_of_an_earlier_version_is_seen_until_it_ends(tmp_path):
    command = [sys.executable, "-c", OLD_VERSION, tmp_path / "lock"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as old:
        old.stdout.readline()
        assert locks.is_held(tmp_path / "lock")
    assert not locks.is_held(tmp_path / "lock")


def test_looking_at_a_lock_makes_and_changes_nothing(tmp_path):
    (theirs := tmp_path / "thesis.lock").write_bytes(b"pid 7")
    assert not any(map(locks.is_held, [theirs, tmp_path / "gone", tmp_path / "gone" / "lock"]))
    assert (list(tmp_path.iterdir()), theirs.read_bytes()) == ([theirs], b"pid 7")


def test_two_holders_in_one_process_keep_each_other_out(tmp_path):
    with (
        results_folder.locked(tmp_path),
        pytest.raises(StorageError, match="already being played"),
        results_folder.locked(tmp_path),
    ):
        pass


def test_a_note_that_was_taken_over_cannot_be_taken_again(home):
    with_note, second, third = Run(home), Run(home), Run(home)
    with_note.note("game.json")
    assert second.take_over(home) is None
    with_note.release()
    assert (second.take_over(home), third.take_over(home)) == ("game.json", None)
    second.release()


@pytest.mark.usefixtures("no_locks")
def test_on_a_disk_with_no_locks_a_killed_runs_lock_file_blocks_nothing(home):
    (folder := home / results_folder.CLASS_RESULTS / "killed").mkdir(parents=True)
    (folder / results_folder.LOCK).touch()
    results_folder.refuse_while_playing(home)
    with results_folder.locked(folder):
        pass
    killed, later = Run(home), Run(home)
    killed.note("game.json")
    assert later.take_over(home) == "game.json"
    killed.release()
    later.release()


@pytest.mark.usefixtures("no_locks")
def test_on_a_disk_with_no_locks_a_scratch_folder_in_use_is_not_deleted(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with closing(scratch.ScratchFolder()) as in_use:
        scratch.delete_abandoned()
        assert in_use.path.is_dir()


def test_a_run_with_no_unfinished_game_does_not_import_the_library(tmp_path):
    script = "import sys, gridgames.cli; gridgames.cli.main(); print('filelock' in sys.modules)"
    command = [sys.executable, "-c", script, "play", "connect4", "--terminal", "--first", "X"]
    env = environment(TMPDIR=str(tmp_path))
    outputs = [subprocess.check_output(command, input=typed, env=env) for typed in (b"", b"d\n")]
    assert [output.split()[-1] for output in outputs] == [b"False", b"True"]
