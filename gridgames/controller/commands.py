"""The one table of commands, which feeds the entry box, the menus, the toolbar and the help."""

from collections.abc import Callable
from typing import NamedTuple

from gridgames.controller.bots import actions as bot_actions
from gridgames.controller.coach import actions as coach_actions
from gridgames.controller.games import actions as my_games
from gridgames.controller.learn import actions as learn_actions
from gridgames.controller.playing import actions, loading, playback
from gridgames.controller.session import Session
from gridgames.model.setup import Bot
from gridgames.model.text import normalize
from gridgames.play.notation.typed import UnreadableError
from gridgames.play.waiting import GoAhead, ProgramsMove, XOrO, YesOrNo
from gridgames.storage.config import Feature


class Need(NamedTuple):
    """Something that must hold for a command to be used, and what to say if it does not."""

    holds: Callable[[Session], object]
    otherwise: str


class Command(NamedTuple):
    """Something to do other than a move. Its `action` gets whatever was typed after the word."""

    word: str
    label: str
    key: str
    action: Callable[[Session, str], object]
    needs: tuple[Need, ...] = ()
    argument: str = ""
    feature: Feature | None = None
    """What the instructor can turn it off with."""
    anywhere: bool = False
    """Whether it also works on a screen that has no board."""
    in_terminal: bool = True


def _game_is_on(session: Session) -> bool:
    """Return whether a move can follow the position on the board, or the one behind a line."""
    if coach_actions.line_is_in_the_way(session):
        return True
    return not (
        isinstance(session.activity.waiting, YesOrNo) or session.activity.game.position.over
    )


def _has_something_to_stop(session: Session) -> bool:
    """Return whether a review or an activity is open. The choice of a symbol cannot be skipped."""
    aside = session.activity is not session.playing
    return bool(session.coach.review) or (aside and not isinstance(session.activity.waiting, XOrO))


_IN_MATCH = Need(
    lambda s: s.activity is s.playing or isinstance(s.activity.waiting, XOrO),
    'That is for the game itself. "stop" returns to it.',
)
_EARLIER = Need(lambda s: s.activity.game.cursor, "This is the start of the game.")
_LATER = Need(lambda s: not s.activity.game.at_end, "This is the latest move.")
_MOVES = Need(lambda s: s.match.game.moves, "No move has been played yet.")
_ANY_MOVE = Need(lambda s: s.activity.game.moves, _MOVES.otherwise)
_ENDED = Need(lambda s: s.match.finished, 'This game is not over. "new" starts another.')
_GOING = Need(_game_is_on, 'The game is over. Try "review".')
_UNDO = Need(lambda s: s.match.undo_target is not None, "There is no move to undo.")
_REDO = Need(lambda s: not s.match.game.at_end, "There is no move to redo.")
_PAUSED = Need(
    lambda s: isinstance(s.activity.waiting, GoAhead), "No computer player is waiting to move."
)
_NOBODY_THINKING = Need(
    lambda s: not isinstance(s.table.waiting, ProgramsMove), "Wait for the computer's move."
)
_WATCHABLE = Need(
    lambda s: s.activity is s.playing and (s.match.game.moves or not s.match.setup.has_person),
    "There is no game to watch here.",
)
_REVIEW = Need(lambda s: s.coach.review, 'There is no review open. "review" starts one.')
_STOPPABLE = Need(_has_something_to_stop, "There is no review or exercise open.")
_EXERCISE = Need(
    lambda s: s.activity is not s.playing,
    'There is no lesson or puzzle open. "learn" or "puzzle" starts one.',
)
_BOT_FILE = Need(lambda s: any(x.file for x in s.match.setup.seats), "No bot's file is loaded.")
_BOT_SEAT = Need(
    lambda s: any(isinstance(x.plays, Bot) for x in s.match.setup.seats), "No seat is a bot's."
)

# fmt: off
MENUS = {
    "Game": (
        Command("new", "New game", "Ctrl+N", lambda s, _: s.front_end.new_game(), anywhere=True),
        Command("again", "Play again", "F4", lambda s, _: loading.play_again(s),
                (_IN_MATCH, _ENDED)),
        Command("restore", "Bring back the game or line before", "Ctrl+B",
                lambda s, _: loading.restore(s), anywhere=True),
        Command("games", "My games", "Ctrl+M", lambda s, _: s.front_end.show_games(),
                anywhere=True),
        Command("open", "Open...", "Ctrl+O", actions.open_game, argument="FILE", anywhere=True),
        Command("save", "Save...", "Ctrl+S", actions.save_game, argument="FILE"),
        Command("forget", "Forget all games, names and progress...", "",
                lambda s, _: my_games.forget_everything(s), anywhere=True),
        Command("quit", "Quit", "Ctrl+Q", lambda s, _: s.front_end.leave(), anywhere=True),
    ),
    "Moves": (
        Command("undo", "Undo", "Ctrl+Z", lambda s, _: s.match.undo(), (_IN_MATCH, _UNDO),
                feature=Feature.UNDO),
        Command("redo", "Redo", "Ctrl+Y", lambda s, _: s.match.redo(), (_IN_MATCH, _REDO),
                feature=Feature.UNDO),
        Command("first", "Go to the start", "Ctrl+Home", lambda s, _: s.activity.go_to(0),
                (_EARLIER,)),
        Command("back", "One move back", "Ctrl+Left",
                lambda s, _: s.activity.go_to(s.activity.game.cursor - 1), (_EARLIER,)),
        Command("forward", "One move forward", "Ctrl+Right",
                lambda s, _: s.activity.go_to(s.activity.game.cursor + 1), (_LATER,)),
        Command("last", "Go to the latest move", "Ctrl+End",
                lambda s, _: s.activity.go_to(len(s.activity.game.moves)), (_LATER,)),
        Command("goto", "Go to a move...", "Ctrl+G", actions.go_to, (_ANY_MOVE,), "NUMBER"),
        Command("continue", "Let the computer move", "F9", actions.let_program_move, (_PAUSED,),
                feature=Feature.COMPUTER),
        Command("watch", "Play back, or pause", "F6", lambda s, _: playback.watch(s),
                (_WATCHABLE,), in_terminal=False),
        Command("faster", "Watch faster", "Ctrl+Shift+F", lambda s, _: playback.change_speed(s, +1),
                (_WATCHABLE,), in_terminal=False),
        Command("slower", "Watch slower", "Ctrl+Shift+S", lambda s, _: playback.change_speed(s, -1),
                (_WATCHABLE,), in_terminal=False),
    ),
    "Share": (
        Command("copy", "Copy the moves", "Ctrl+Shift+C", actions.copy_moves),
        Command("board", "Copy the board as text", "Ctrl+Shift+B", actions.copy_board),
        Command("picture", "Save the board as a picture...", "Ctrl+P", actions.save_picture,
                argument="FILE"),
        Command("paste", "Paste a game", "Ctrl+Shift+V", actions.paste, argument="LIST",
                anywhere=True),
    ),
    "Coach": (
        Command("hint", "Hint", "Ctrl+H", coach_actions.hint, (_GOING,), feature=Feature.HINTS),
        Command("analysis", "Analysis", "Ctrl+E", lambda s, _: s.coach.toggle_analysis(),
                feature=Feature.HINTS),
        Command("review", "Review the game", "Ctrl+R", coach_actions.review,
                (_NOBODY_THINKING, _MOVES), feature=Feature.HINTS),
        Command("show", "Show me", "Ctrl+L", coach_actions.show, argument="NUMBER",
                feature=Feature.HINTS),
        Command("try", "Try a mistake again", "Ctrl+T", coach_actions.try_again, (_REVIEW,),
                "NUMBER", Feature.HINTS),
        Command("stop", "Back to the game, or close the review", "Ctrl+K", coach_actions.stop,
                (_STOPPABLE,), feature=Feature.HINTS),
        Command("tree", "Game tree", "Ctrl+Shift+T", lambda s, depth: s.front_end.show_tree(depth),
                argument="DEPTH", feature=Feature.HINTS),
    ),
    "Learn": (
        Command("learn", "Lessons", "Ctrl+Shift+L", learn_actions.learn, argument="LESSON",
                feature=Feature.HINTS, anywhere=True),
        Command("puzzle", "Puzzle", "Ctrl+U", learn_actions.puzzle, argument="ID",
                feature=Feature.HINTS, anywhere=True),
        Command("mistakes", "Practise my own mistakes", "Ctrl+Shift+M", learn_actions.mistakes,
                argument="GAME", feature=Feature.HINTS, anywhere=True),
        Command("next", "Next position or puzzle", "Ctrl+J", learn_actions.skip, (_EXERCISE,),
                feature=Feature.HINTS),
    ),
    "Bots": (
        Command("bot", "Choose the bot's file...", "Ctrl+Shift+O", actions.seat_bot, (_BOT_SEAT,),
                "FILE", Feature.COMPUTER),
        Command("reload", "Reload the bots", "F5", actions.reload_bots, (_BOT_FILE,),
                feature=Feature.COMPUTER),
        Command("class", "Rank a class, or compare two bots", "",
                lambda s, _: s.front_end.window.show_screen("class"), feature=Feature.COMPUTER,
                anywhere=True, in_terminal=False),
        Command("starter", "Save a bot to start from...", "", bot_actions.save_starter,
                argument="FILE", feature=Feature.COMPUTER, anywhere=True),
        Command("guide", "How to write a bot", "", bot_actions.show_guide,
                feature=Feature.COMPUTER, anywhere=True),
    ),
    "View": (
        Command("present", "Presentation view", "F11",
                lambda s, _: s.front_end.window.toggle_presentation(), in_terminal=False),
        Command("bigger", "Zoom in", "Ctrl++", lambda s, _: s.front_end.window.zoom_by(+1),
                anywhere=True, in_terminal=False),
        Command("smaller", "Zoom out", "Ctrl+-", lambda s, _: s.front_end.window.zoom_by(-1),
                anywhere=True, in_terminal=False),
        Command("normal", "Normal size", "Ctrl+0", lambda s, _: s.front_end.window.zoom_to_normal(),
                anywhere=True, in_terminal=False),
        Command("theme", "Dark theme", "F7", lambda s, _: s.front_end.window.toggle_theme(),
                anywhere=True, in_terminal=False),
        Command("animation", "Animation", "F8", lambda s, _: s.front_end.window.toggle_animation(),
                anywhere=True, in_terminal=False),
    ),
    "Help": (
        Command("help", "Commands and shortcuts", "F1", lambda s, _: s.front_end.show_help(),
                anywhere=True),
        Command("rules", "Rules", "F2", lambda s, _: s.front_end.show_rules(), anywhere=True),
    ),
}
# fmt: on
COMMANDS = {command.word: command for menu in MENUS.values() for command in menu}


def read_command(text: str) -> tuple[Command, str] | None:
    """Return the command that the text starts with and what follows it, or None."""
    word, *rest = text.lstrip("\ufeff").split(maxsplit=1) or [""]
    command = COMMANDS.get(normalize(word[:20]))
    if not command:
        return None
    argument = "".join(rest).strip()
    if argument and not command.argument:
        raise UnreadableError(f'Type "{command.word}" by itself.')
    # Windows puts quotation marks around a path that is copied or dragged.
    return command, argument.strip('"')
