"""Make the pictures in docs/ from the real window: `python scripts/screenshots.py`."""

from contextlib import closing
from random import Random
from time import monotonic

import environment
from screen import screen

# The file, the theme, the game, and what is typed.
SHOTS = [
    ("window.png", "light", "connect4", "d d e c c f e e f d"),
    ("review.png", "dark", "connect4", "d d c e c c b f a review back"),
]


def main() -> None:
    """Play each game in a window, and photograph it."""
    environment.enter()
    with screen():
        for name, theme, game, typed in SHOTS:
            _photograph(name, theme, game, typed.split())


def _photograph(name: str, theme: str, game: str, entries: list[str]) -> None:
    """Type some entries into a new window, and save its picture."""
    from PIL import ImageGrab

    from gridgames import Rules
    from gridgames.controller.controller import Controller
    from gridgames.controller.memory import Memory
    from gridgames.model.setup import Setup
    from gridgames.storage.config import Config
    from gridgames.view.window.front_end import open_window

    memory = Memory(None)
    memory.change(theme=theme, animation=False)
    with (
        closing(Controller(Config(), memory, Random(1))) as controller,
        closing(open_window(controller)) as window,
    ):
        controller.start(Setup.usual(Rules.of(game)))
        assert window.screen
        window.screen.home.focus_force()
        for entry in entries:
            window.screen.prefill(entry)
            window.screen.home.event_generate("<Return>")
            drawn = monotonic() + 0.1
            while controller.busy or monotonic() < drawn:
                window.update()
        x, y = window.winfo_rootx(), window.winfo_rooty()
        picture = ImageGrab.grab((x, y, x + window.winfo_width(), y + window.winfo_height()))
        picture.save(environment.ROOT / "docs" / name, optimize=True)


if __name__ == "__main__":
    main()
