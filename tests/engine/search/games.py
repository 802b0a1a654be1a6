"""Games to test with: from move strings, and from random play."""

from hypothesis import strategies as st

from gridgames.model import VARIANTS, Drop, Game, Place, Pop, Rules


def move(text):
    """Read `D` as a drop, `-D` as a pop and `1,2` as a row and a column."""
    if "," in text:
        return Place(*map(int, text.split(",")))
    return (Pop if text.startswith("-") else Drop)(ord(text[-1]) - ord("A"))


def played(rules, moves):
    return Game(rules, map(move, moves.split()))


def random_game(rules, chance, plies):
    """Play at random for up to so many plies, and stop short of the end."""
    game = Game(rules, first=chance.randint(1, rules.players))
    for _ in range(plies):
        moves = game.position.legal_moves()
        chance.shuffle(moves)
        going_on = next((move for move in moves if not game.after(move).over), None)
        if going_on is None:
            break
        game.play(going_on)
    return game


@st.composite
def small_rules(draw, longest=7):
    rows, columns = draw(st.integers(3, longest)), draw(st.integers(3, longest))
    line = draw(st.integers(3, min(5, max(rows, columns))))
    players = draw(st.sampled_from([2, 2, 2, 3, 4, 8]))
    return Rules(draw(st.sampled_from(list(VARIANTS))), rows, columns, line, players)
