"""A game as text to copy and paste: a heading with its rules, and then its moves."""

import re
from dataclasses import replace

from gridgames.language import _
from gridgames.model import VARIANTS, Rules
from gridgames.model.match import Match
from gridgames.model.setup import Bot, Setup
from gridgames.model.text import normalize, normalize_lines
from gridgames.play.notation.episode import is_episode, read_episode
from gridgames.play.notation.listed import check_length, is_address, read_moves
from gridgames.play.notation.snapshot import read_match
from gridgames.play.notation.typed import MoveListError

_GAMES = {variant.english_title.lower(): game for game, variant in VARIANTS.items()}
_TITLE = re.compile(rf"({'|'.join(_GAMES)}) ?:")
_HEADING = re.compile(
    r"""[ ,;]*
    (?P<columns>[0-9]{1,9})\ columns[ ,;]+ (?P<rows>[0-9]{1,9})\ rows[ ,;]+
    line\ of\ (?P<line>[0-9]{1,9})[ ,;]+ players(?P<symbols>(?:\ [a-z0-9]\b){1,20})[,;]\ ?
    (?P<first>[a-z0-9])\ starts\.?""",
    re.VERBOSE,
)


def write_game(match: Match) -> str:
    """Return the game, up to the position on the board, as text that pastes back the same."""
    return f"{_heading(match.setup, match.game.first)}\n{', '.join(map(str, match.game.played))}\n"


def _heading(setup: Setup, first: int) -> str:
    """Return the line with the rules and the starter. It is a format, so it stays in English."""
    rules = setup.rules
    return (  # data
        f"{rules.variant.english_title}: {rules.columns} columns, {rules.rows} rows, "
        f"line of {rules.line}, players {' '.join(setup.symbols)}, "
        f"{setup.seat(first).symbol} starts"
    )


def is_game(text: str) -> bool:
    """Return whether text can only be a whole game, and never a mistyped move."""
    words = normalize(text[:1000])
    return bool(_TITLE.match(words)) or is_address(words) or words.startswith('{"')


def is_bare_heading(text: str) -> bool:
    """Return whether text is a copied game's first line, without the moves."""
    return is_game(text) and normalize(text[-20:]).endswith("starts")


def read_game(text: str, setup: Setup) -> Match:
    """Return the match in a saved game, an episode, a copied game, or a list for `setup`."""
    if text.lstrip().startswith("{"):
        return _match_from_episode(text, setup) if is_episode(text) else read_match(text)
    check_length(text)
    lines = normalize_lines(text)
    words = lines.replace("\n", " ")
    if not (title := _TITLE.match(words)):
        return Match(setup, read_moves(text, setup.rules, setup.fixed_starter))
    heading = _HEADING.match(words, title.end())
    if not heading:
        raise MoveListError(
            _('The first line must read like "{heading}".', heading=_heading(setup, 1))
        )
    symbols = heading["symbols"].upper().split()
    sizes = {key: int(heading[key]) for key in ("rows", "columns", "line")}
    rules = Rules(_GAMES[title[1]], players=len(symbols), **sizes)
    setup = _with_rules(rules, setup).with_symbols(symbols)
    first = setup.player_with(heading["first"])
    return Match(setup, read_moves(lines[heading.end() :], rules, first))


def _match_from_episode(text: str, setup: Setup) -> Match:
    """Return an episode's match, under its own rules. An agent that failed has forfeited it."""
    check_length(text)
    game, fault = read_episode(text)
    match = Match(_with_rules(game.rules, setup), game)
    if fault:
        # Seat a bot with no file, so that the present player is not blamed for the forfeit.
        match.setup = match.setup.with_player(game.position.to_move, Bot())
        match.forfeit(fault)
    return match


def _with_rules(rules: Rules, setup: Setup) -> Setup:
    """Return a set-up for other rules, with the same players if their number fits."""
    if rules.players == setup.rules.players:
        return replace(setup, rules=rules)
    return replace(Setup.usual(rules), starts=1)
