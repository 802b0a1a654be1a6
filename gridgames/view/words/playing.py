"""What both front ends say about a match. Teachers check for these lines, so they are exact."""

from typing import NamedTuple

from gridgames.controller.errors import CommandError
from gridgames.language import _
from gridgames.model import (
    Cell,
    ColumnFullError,
    Ending,
    Game,
    InputError,
    Line,
    Outcome,
    Pop,
    Position,
    Rules,
    column_name,
)
from gridgames.model.match import DRAW, Match
from gridgames.model.setup import Level, Seat, Setup
from gridgames.model.text import listed, plain
from gridgames.play.waiting import (
    Answer,
    BotsFile,
    GoAhead,
    PersonsMove,
    ProgramsMove,
    Replay,
    Waiting,
    XOrO,
    YesOrNo,
)
from gridgames.storage.files import StorageError

APP_NAME = "Grid Games"
PLAY_AGAIN = "Play again? (y/n)"
NOT_KEPT = "Some games could not be kept, because their folder cannot be written."
FULL_COLUMN = "That Column is full"


class Phrases(NamedTuple):
    """One game's required lines."""

    start: str
    player: str
    turn: str
    turn_with_pop: str = ""
    bad_entry: str = "Invalid Entry"
    win: str = "{name} ({symbol}) wins!"
    draw: str = "Tie game!"
    final_board: str = ""
    board_follows_prompt: bool = False


PHRASES = {
    "connect4": Phrases(
        start="Let's play Connect Four in a Line",
        player="Player {}",
        turn="{name}: Which column would you like to add an '{symbol}'?",
    ),
    "popout": Phrases(
        start="Let's play Pop Out",
        player="Player {}",
        turn="{name} ({symbol}): type a column A-{last} to drop",
        turn_with_pop='{name} ({symbol}): type a column A-{last} to drop, or "{pop}"',
    ),
    "tictactoe": Phrases(
        start="",
        player="Player #{}",
        turn="{name}({symbol}) enter your move, row followed by column:",
        bad_entry="Sorry, that is not a valid move. Try again.",
        win="{name} wins!",
        draw="Game draw!",
        final_board=" Here is the final game board:",
        board_follows_prompt=True,
    ),
}


def phrases(rules: Rules) -> Phrases:
    """Return a game's required lines."""
    return PHRASES[rules.game]


def name(setup: Setup, player: int) -> str:
    """Return the name that a player gave, or else their number, or the computer's level."""
    seat = setup.seat(player)
    if not _is_unnamed_computer(seat):
        return seat.name or phrases(setup.rules).player.format(player)
    has_twin = sum(other.plays == seat.plays and not other.name for other in setup.seats) > 1
    return name_and_symbol(setup, player) if has_twin else f"Computer ({seat.plays})"


def _is_unnamed_computer(seat: Seat) -> bool:
    """Return whether a seat goes by its level."""
    return isinstance(seat.plays, Level) and not seat.name


def name_and_symbol(setup: Setup, player: int) -> str:
    """Return such as `Player 1 (X)` or `Computer (hard, O)`."""
    if _is_unnamed_computer(seat := setup.seat(player)):
        return f"Computer ({seat.plays}, {seat.symbol})"
    return f"{name(setup, player)} ({setup.seat(player).symbol})"


def _filled(line: str, setup: Setup, player: int) -> str:
    """Return a required line, for one player."""
    last = column_name(setup.rules.columns - 1)
    return line.format(name=name(setup, player), symbol=setup.seat(player).symbol, last=last)


def size(rules: Rules) -> str:
    """Describe the board and the line."""
    return f"{rules.columns} × {rules.rows}, line of {rules.line}"


def prompt(waiting: Waiting, setup: Setup, position: Position) -> str:
    """Return the question that is being asked, or say what the app is waiting for."""
    match waiting:
        case PersonsMove(player):
            return _turn(setup, player, position)
        case ProgramsMove(player):
            return f"{name_and_symbol(setup, player)} is thinking..."
        case GoAhead(player):
            who = name_and_symbol(setup, player)
            return f'{who} is paused here. Type "continue" to let it move.'
        case BotsFile(player):
            who = name_and_symbol(setup, player)
            return f'{who} is a bot. Type "bot" and its file, to let it play on.'
        case Replay(running=True):
            return "Playing the game back..."
        case Replay():
            return 'This is a replay. "forward" shows the next move.'
        case XOrO():
            return f"{name(setup, 1)}: Would you like to be X or O?"
        case YesOrNo():
            return PLAY_AGAIN
        case Answer(question):
            return question


def _turn(setup: Setup, player: int, position: Position) -> str:
    """Ask for a move. A pop is suggested only where the player has one."""
    lines = phrases(setup.rules)
    pops = Pop.legal(position.board, player)
    if lines.turn_with_pop and pops:
        return _filled(lines.turn_with_pop.replace("{pop}", str(pops[0])), setup, player)
    return _filled(lines.turn, setup, player)


def result(match: Match) -> str:
    """Announce the end of a game."""
    lines = phrases(match.setup.rules)
    if match.winner and _is_unnamed_computer(match.setup.seat(match.winner)):
        return f"{name(match.setup, match.winner)} wins!"
    if match.winner:
        return _filled(lines.win, match.setup, match.winner)
    return (
        lines.draw if match.outcome and match.outcome.reason.is_draw else _("The game is stopped.")
    )


def status(match: Match) -> str:
    """Return the result, or whose turn it is."""
    if match.over:
        return result(match)
    return f"{name_and_symbol(match.setup, match.game.position.to_move)} to move"


def ending(match: Match) -> str:
    """Say why a game is over."""
    outcome = match.outcome
    assert outcome
    if outcome.loser:
        return _early_ending(match.setup, outcome.loser, outcome)
    if outcome.reason is Ending.MOVE_CAP:
        return f"A game between programs is drawn after {match.game.cursor} moves."
    if outcome.reason is Ending.FULL_BOARD:
        return "The board is full, and nobody has a line."
    if outcome.reason is Ending.REPETITION:
        return "The same position has come up for the third time."
    line = outcome.lines[0]
    return f"A line of {len(line)} {_line_place(match.setup.rules, line)}."


def _early_ending(setup: Setup, loser: int, outcome: Outcome) -> str:
    """Say who resigned, ran out of time or forfeited, and how to go on after a forfeit."""
    who = name(setup, loser)
    if outcome.reason is Ending.RESIGNED:
        return _("{name} resigned.", name=who)
    if outcome.reason is Ending.TIME:
        return _("{name} ran out of time.", name=who)
    if setup.seat(loser).file:
        return _(
            '{name} forfeits. {fault} Fix the file and type "reload".',
            name=who,
            fault=outcome.fault,
        )
    return _('{name} forfeits. {fault} "bot FILE" goes on.', name=who, fault=outcome.fault)


def _line_place(rules: Rules, line: Line) -> str:
    """Say where a line is."""
    (row, column), (last_row, last_column) = line[0], line[-1]
    if not rules.gravity:
        return f"from {_cell(line[0])} to {_cell(line[-1])}"
    if column == last_column:
        return f"in column {column_name(column)}"
    direction = "across" if row == last_row else "on the diagonal"
    return f"{direction} from {column_name(column)} to {column_name(last_column)}"


def _cell(cell: Cell) -> str:
    """Return a cell as it is typed."""
    return f"({cell[0]}, {cell[1]})"


def last_move(setup: Setup, game: Game) -> str:
    """Say who made the last move and what it was, if there was one."""
    if not game.last_move:
        return ""
    mover = game.positions[game.cursor - 1].to_move
    return f"{name_and_symbol(setup, mover)} played {game.last_move}."


def browsing(match: Match) -> str:
    """Say where in the game the board is, if that is before the latest move."""
    game = match.game
    if game.at_end:
        return ""
    place = f"move {game.cursor} of {len(game.moves)}" if game.cursor else "the start"
    return f'This is {place}. "last" goes to the latest move.'


def score(match: Match) -> str:
    """Give the score of a match."""
    players = range(1, match.setup.rules.players + 1)
    wins = (f"{name_and_symbol(match.setup, p)} {match.score[p]}" for p in players)
    return f"Score: {', '.join(wins)}, draws {match.score[DRAW]}"


def computers(setup: Setup) -> str:
    """Say which seats the computer plays, if any."""
    seats = [
        f"{seat.symbol} ({seat.plays})" for seat in setup.seats if isinstance(seat.plays, Level)
    ]
    return f"The computer plays {listed(seats, 'and')}." if seats else ""


def refusal(error: InputError, rules: Rules) -> str:
    """Word a refusal. A command that failed was no bad entry, so it gets only its reason."""
    if isinstance(error, ColumnFullError):
        return f"{FULL_COLUMN}\nPlease choose a different column."
    if isinstance(error, CommandError | StorageError):
        return str(error)
    return f"{phrases(rules).bad_entry}\n{error}"


def mishap(error: BaseException, log: object) -> str:
    """Report an unexpected error, and where it is logged if it is."""
    lines = str(error).strip().splitlines() or [""]
    cause = plain(f"{type(error).__name__}: {lines[-1][:150]}")
    return f"Something went wrong ({cause})." + (f" The details are in {log}." if log else "")
