"""The terminal front end: the same games through the same controller, a line at a time."""

import sys
from collections.abc import Callable
from time import sleep

from gridgames.controller.commands import CommandError
from gridgames.controller.controller import HOW_TO_RESTORE, Controller
from gridgames.controller.events import (
    AdviceChanged,
    Declined,
    Printed,
    Refused,
    Requested,
    Started,
    StatusChanged,
    Told,
)
from gridgames.controller.memory import Memory
from gridgames.controller.movelist import LONGEST_LIST
from gridgames.controller.parsing import how_to_move, normalize
from gridgames.controller.sharing import is_bare_heading, write_game
from gridgames.model import VARIANTS
from gridgames.model.events import Changed, Event, Played
from gridgames.view import advice, guide, reports, wording

CLEAR_SCREEN = "\x1b[2J\x1b[H"
PAUSE_SECONDS = 0.6
POLL_SECONDS = 0.02
RESUME = "resume"


def read_line() -> str | None:
    """Return the next line of input, cut just past the longest allowed, or None at the end."""
    sys.stdout.flush()
    line = rest = sys.stdin.readline(LONGEST_LIST + 2)
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(LONGEST_LIST) if len(rest) >= LONGEST_LIST else ""
    return line.rstrip("\n") if line else None


def read_entry() -> str | None:
    """Return the next line, or the two lines of a copied game, or None at the end."""
    line = read_line()
    return f"{line}\n{read_line() or ''}" if line and is_bare_heading(line) else line


def ask_which_game(can_resume: bool) -> str | None:
    """Ask until a game or RESUME is chosen, and return it, or None if the user leaves."""
    choices = {game: variant.title for game, variant in VARIANTS.items()}
    if can_resume:
        choices[RESUME] = "Resume the unfinished game"
    while True:
        print("Which game would you like to play?")
        for number, title in enumerate(choices.values(), 1):
            print(f"  {number}. {title}")
        if (line := read_line()) is None or (answer := _squeezed(line)) == "quit":
            return None
        for number, (game, title) in enumerate(choices.items(), 1):
            if answer in (str(number), game, _squeezed(title)):
                return game
        print(f"Invalid Entry\nType a number from 1 to {len(choices)}, the game's name, or quit.")


def _squeezed(text: str) -> str:
    """Return a name without case, spaces or hyphens."""
    return normalize(text[:100]).replace(" ", "").replace("-", "")


class Terminal:
    """Prints what the controller publishes, and hands it each line that is typed."""

    def __init__(self, controller: Controller, memory: Memory) -> None:
        """Subscribe to the controller."""
        self._controller, self._memory = controller, memory
        self._is_screen = sys.stdout.isatty()
        self._notes: list[str] = []
        self._moved = True
        self._leaving = False
        self._wants_review = False
        controller.opponents.pause = PAUSE_SECONDS if self._is_screen else 0.0
        controller.events.subscribe(self._observe)
        if self._is_screen and sys.platform == "win32":
            import colorama

            colorama.just_fix_windows_console()

    def run(self) -> None:
        """Play until the players or the input stop."""
        while not self._leaving:
            try:
                self._take_turn()
            except BrokenPipeError:
                raise
            except Exception as error:
                print(wording.mishap(error, self._memory.log(error)))
                self._controller.opponents.cancel()
                self._take_entry()

    def _take_turn(self) -> None:
        """Show the game, and then take one entry or one move from a program."""
        controller = self._controller
        if controller.opponents.busy:
            self._show()
            while controller.opponents.busy and not self._moved:
                controller.opponents.wait(POLL_SECONDS)
                controller.opponents.poll()
        else:
            self._wait_for_coach()
            self._show()
            self._take_entry()

    def _take_entry(self) -> None:
        """Read one entry and submit it."""
        if (entry := read_entry()) is None:
            self._leaving = True
        else:
            self._controller.submit(entry)

    def _wait_for_coach(self) -> None:
        """Wait for the advice that was asked for. Ctrl+C cancels a review."""
        coach = self._controller.coach
        try:
            while coach.busy:
                coach.poll()
                if coach.review and not coach.review.done and self._is_screen:
                    print(f"\r{advice.summary(coach.review)} (Ctrl+C cancels)", end="", flush=True)
                sleep(POLL_SECONDS)
        except KeyboardInterrupt:
            if not coach.review or coach.review.done:
                raise
            coach.stop()

    def _observe(self, event: Event) -> None:
        """Note what an event means for the next screen."""
        match = self._controller.match
        self._moved |= isinstance(event, Changed | StatusChanged)
        match event:
            case Started():
                self._notes += [wording.phrases(match.setup.rules).start]
                self._notes += [wording.computers(match.setup)]
            case Played(before=before) if not match.setup.seat(before.to_move).is_human:
                if not self._is_screen:
                    self._notes += [wording.last_move(match)]
            case Refused(error=error):
                self._notes += [wording.refusal(error, match.setup.rules)]
            case Told(message=text) | Printed(text=text):
                self._notes += [text.rstrip("\n")]
            case Declined():
                self._leaving = True
            case AdviceChanged():
                coach = self._controller.coach
                self._wants_review = not (coach.trial or coach.hint or coach.hinting)
                self._moved = True
            case Requested(word=word, argument=argument):
                if not (action := self._actions().get(word)):
                    raise CommandError(f'"{word}" is for the window.')
                action(argument)

    def _show(self) -> None:
        """Print the notes, the board and the question."""
        controller = self._controller
        match, lines = controller.match, wording.phrases(controller.game.rules)
        notes = [*self._notes, *self._memory.take_notices(), *self._advice()]
        if not controller.coach.trial and (self._moved or self._is_screen):
            notes.append(wording.browsing(match))
        moved, self._notes, self._moved = self._moved, [], False
        board = match.game.position.diagram(match.setup.symbols)
        # On a screen, which is cleared each time, the board is always needed.
        repeat = moved or self._is_screen
        if controller.asking_symbol:
            page = [*notes, wording.prompt(controller)]
        elif match.over and not repeat:
            page = [*notes, wording.PLAY_AGAIN]
        elif match.over:
            result = wording.result(match) + (lines.final_board if match.winner else "")
            end = [result, board] if lines.board_follows_prompt else [board, result]
            page = [*notes, *end, wording.ending(match), wording.score(match), wording.PLAY_AGAIN]
        elif lines.board_follows_prompt:
            page = [*notes, wording.prompt(controller), board] if repeat else notes
        else:
            page = [*notes, board, wording.prompt(controller)]
        if self._is_screen:
            print(CLEAR_SCREEN, end="")
            page.insert(0, wording.last_move(match))
        print("\n".join(filter(None, page)), flush=True)

    def _advice(self) -> list[str]:
        """Return what the coach has to say about the position."""
        coach, match = self._controller.coach, self._controller.match
        lines = []
        if coach.review and coach.review.done and self._wants_review:
            self._wants_review = False
            lines.append(reports.review_summary(coach.review, match.setup))
        if coach.analysis:
            lines.append(reports.analysis_table(coach.analysis, match.setup, most=14))
        return [*lines, advice.current(coach, match.setup, match.game.position.to_move)]

    def _actions(self) -> dict[str, Callable[[str], object]]:
        """Return the terminal's way of doing each command that is a front end's."""
        controller, note = self._controller, self._notes.append
        match, files = controller.match, controller.files
        return {
            "new": lambda _: self._new_game(),
            "open": lambda name: controller.open(files.to_read(name)),
            "save": lambda name: controller.save(files.to_write(name, ".json")),
            "bot": lambda name: controller.seat_bot(files.to_read(name)),
            "quit": lambda _: setattr(self, "_leaving", True),
            "goto": controller.go_to_typed,
            "copy": lambda _: note(write_game(match).rstrip("\n")),
            "board": lambda _: note(match.game.position.diagram(match.setup.symbols)),
            "picture": self._save_picture,
            "paste": self._paste,
            "help": lambda _: note(self._help()),
            "rules": lambda _: note("\n".join(guide.rules_of(match.setup.rules))),
        }

    def _new_game(self) -> None:
        """Clear the board for the same players."""
        unfinished, asking = self._controller.match.in_progress, self._controller.asking_symbol
        self._controller.play_again()
        self._controller.asking_symbol = asking
        if unfinished:
            self._controller.tell(HOW_TO_RESTORE)

    def _save_picture(self, name: str) -> None:
        """Save the board as a PNG file."""
        from gridgames.view.art.picture import save_picture  # Late: it loads Pillow.

        path = self._controller.files.to_write(name, ".png")
        save_picture(self._controller, path, self._memory.settings.theme)

    def _paste(self, text: str) -> None:
        """Load the moves that follow the command, or else the lines up to an empty one."""
        if not text:
            print("Paste the moves, and then enter an empty line.")
            while (line := read_line()) and line.strip():
                text += f"{line}\n" if len(text) <= LONGEST_LIST else ""
        self._controller.paste(text)

    def _help(self) -> str:
        """Return how to move, and the commands that the terminal has."""
        commands = (c for _, menu in guide.menus(self._controller) for c in menu if c.in_terminal)
        lines = (f"  {guide.typed(c):<14}{c.label.rstrip('.')}" for c in commands)
        return "\n".join([f"{how_to_move(self._controller.game.rules)} Or type a command:", *lines])
