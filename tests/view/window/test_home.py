"""The window in a folder that holds other people's files."""

import os
import shutil

import pytest

from gridgames.view.window.shell import Shell
from tests.helpers import DATA
from tests.storage.foreign import FOREIGN, plant, snapshot, written_since


@pytest.fixture
def home(home):
    """The `user` fixture takes any errors.log for a failure, so there is none."""
    plant(home, {name: content for name, content in FOREIGN.items() if name != "errors.log"})
    return home


def test_the_window_remembers_and_forgets_without_touching_them(user, home, monkeypatch):
    monkeypatch.setattr(Shell, "confirm", lambda *_, **__: True)
    before = snapshot(home)
    shutil.copy(DATA / "saved-v1.json", home / "kept-games" / os.fsdecode(b"Zo\xeb.json"))
    user().type("d").shortcut("theme")
    me = user(None).shortcut("games")
    assert (me.memory.settings.theme, len(me.screen.found)) == ("dark", 2)
    me.screen.forget_all.invoke()
    me.close()
    assert set(written_since(before, home)) == {"gridgames-settings.json"}
