"""The commands that put a front end on a controller: plain `gridgames`, `play` and `open`."""

import gc
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from random import Random

from gridgames.cli.arguments import setup_from
from gridgames.cli.streams import has_console
from gridgames.controller.controller import TURNED_OFF, Controller
from gridgames.controller.match import Match
from gridgames.controller.memory import Memory
from gridgames.controller.saving import open_match
from gridgames.controller.setup import Setup
from gridgames.controller.sharing import read_game
from gridgames.model import InputError
from gridgames.storage.config import Config
from gridgames.storage.files import user_folder
from gridgames.view import wording

NO_TK = (
    "This Python has no Tk, which the window needs. Install python3-tk (Debian, Ubuntu), "
    'python3-tkinter (Fedora) or python-tk (Homebrew), or tick "tcl/tk" in Python\'s installer.'
)


class NoWindowError(InputError):
    """The window cannot be opened, for the reason given."""


def play(options: Namespace, config: Config) -> int:
    """Play in the window, or in the terminal if that is asked for or all there is."""
    chance = Random(getattr(options, "seed", None))
    match = _match_from(options, config, chance)
    memory = Memory(user_folder() if config.remember else None)
    with closing(memory), closing(Controller(config, chance)) as controller:
        memory.follow(controller)
        if options.command == "open":
            controller.files.note(options.file, ".json")
        with suppress(KeyboardInterrupt):
            if not options.terminal:
                try:
                    _in_window(controller, memory, match)
                    return 0
                except NoWindowError as error:
                    print(error, "Playing in the terminal instead.")
            _in_terminal(controller, memory, match, options)
    return 0


def _match_from(options: Namespace, config: Config, chance: Random) -> Match | None:
    """Return the match that the command names, if it names one."""
    if options.command == "open":
        return open_match(options.file, Setup.usual(config.rules()))
    if options.command != "play":
        return None
    setup = setup_from(options, config)
    if not config.computer and setup != setup.without_computers():
        raise InputError(TURNED_OFF["computer"])
    if options.moves is not None:
        return read_game(options.moves, setup)
    return Match.fresh(setup, chance)


def _require_tk() -> None:
    """Raise NoWindowError if Python was installed without Tk."""
    try:
        __import__("tkinter")
    except ImportError:
        raise NoWindowError(NO_TK) from None


def _in_window(controller: Controller, memory: Memory, match: Match | None) -> None:
    """Run the window until it is closed, or raise NoWindowError."""
    with ExitStack() as stack:
        with _collector_paused():
            _require_tk()
            from gridgames.view.window.app import Window
            from gridgames.view.window.shell import NoDisplayError

            try:
                window = stack.enter_context(closing(Window(controller, memory)))
            except NoDisplayError as error:
                raise NoWindowError(f"There is no display for the window ({error}).") from error
            if match := match or memory.resume():
                controller.load(match)
            else:
                window.show_start()
        window.mainloop()


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Skip garbage collection while starting up, which makes much and frees almost nothing."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _in_terminal(
    controller: Controller, memory: Memory, match: Match | None, options: Namespace
) -> None:
    """Run the terminal until the players or the input stop."""
    from gridgames.view.terminal import RESUME, Terminal, ask_which_game

    if not has_console():
        raise InputError("This program has no console. Use gridgames-cli.exe for the terminal.")
    terminal = Terminal(controller, memory)
    settled = options.command == "open" or any(
        getattr(options, option, None) not in (None, []) for option in ("first", "seat", "moves")
    )
    while not match:
        if not (game := ask_which_game(memory.can_resume)):
            return
        settled = game == RESUME
        if not settled:
            controller.start(Setup.usual(controller.config.rules(game)))
            break
        match = memory.resume()
    if match:
        controller.load(match)
    controller.asking_symbol = not settled and wording.phrases(controller.game.rules).asks_symbol
    terminal.run()


def check_self() -> int:
    """Run the self-check, and return 0 only if every part worked."""
    _require_tk()
    from gridgames.view.window.selfcheck import self_check
    from gridgames.view.window.shell import NoDisplayError

    failures = 0
    try:
        for name, failure in self_check():
            if failure:
                failures += 1
                print(f"FAILED {name}: {failure}", file=sys.stderr)
            elif has_console():  # Otherwise a window would wait for a click.
                print(f"ok     {name}", flush=True)
    except NoDisplayError as error:
        raise NoWindowError(f"The self-check needs a display ({error}).") from error
    return 1 if failures else 0
