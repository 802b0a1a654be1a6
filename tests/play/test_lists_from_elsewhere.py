"""Text is read as what it is, or refused as what it looks like."""

import json
import re
from random import Random
from textwrap import fill

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridgames import CONNECT_FOUR, POP_OUT, TIC_TAC_TOE, Game, InputError, Rules, read_moves
from gridgames.play.notation.copied import read_game
from gridgames.play.notation.saved import open_match
from tests.helpers import DATA, any_game, any_rules, random_game, run, setup_for, written

GOMOKU = Rules.of("tictactoe", rows=15, columns=15, line=5)
GOMOKU_HEADING = "Tic-tac-toe: 15 columns, 15 rows, line of 5, players X O, X starts"
TWELVE = Rules.of("connect4", columns=12)


@pytest.mark.parametrize(
    ("rules", "text", "moves"),
    [
        (CONNECT_FOUR, "1. d1 d2 2. c1 e1 1-0", "D, D, C, E"),
        (CONNECT_FOUR, "1.d1 d2 2.c1?! e1!", "D, D, C, E"),
        (CONNECT_FOUR, "1. D D\r\n2. C+ E# ½-½\r\n", "D, D, C, E"),
        (CONNECT_FOUR, "1) 4 4\n2) 3 5\n3) 1 1 *", "D, D, C, E, A, A"),
        (POP_OUT, "d c -d?? 0–1", "D, C, pop D"),
        (CONNECT_FOUR, "[3, 0, 2]", "D, A, C"),
        (CONNECT_FOUR, "[3, 7, 2]", "C, G, B"),
        (CONNECT_FOUR, "array([3, 0, 2])", "D, A, C"),
        (CONNECT_FOUR, "[3 0 2]", "D, A, C"),
        (CONNECT_FOUR, "['3', '0']", "D, A"),
        (TWELVE, "[10, 0]", "K, A"),
        (TWELVE, "[10, 12]", "J, L"),
        (GOMOKU, "h8i9h7", "7 7, 6 8, 8 7"),
        (GOMOKU, "1. h8 i9! 2. h7 1-0", "7 7, 6 8, 8 7"),
        (TIC_TAC_TOE, "0-0,1-1,0-1", "0 0, 1 1, 0 1"),
        (TIC_TAC_TOE, "1-0", "1 0"),
        (TIC_TAC_TOE, "0-0 1-1 0-1 2-2 0-2 1-0", "0 0, 1 1, 0 1, 2 2, 0 2"),
        (TIC_TAC_TOE, "[(1, 1), (0, 0), (2, 1)]", "1 1, 0 0, 2 1"),
        (TIC_TAC_TOE, "[[1, 1], [0, 0], [2, 1]]", "1 1, 0 0, 2 1"),
        (TIC_TAC_TOE, "[1 1, 0 0]", "1 1, 0 0"),
        (TIC_TAC_TOE, "1) 1 1\n2) 0 0", "1 1, 0 0"),
        (TIC_TAC_TOE, "11 00 22\n01 21 20", "1 1, 0 0, 2 2, 0 1, 2 1, 2 0"),
        (TIC_TAC_TOE, "1 1 0 0 2 1", "1 1, 0 0, 2 1"),
        (TIC_TAC_TOE, "1 1, 0 0\n2 2, 0 1", "1 1, 0 0, 2 2, 0 1"),
        (TIC_TAC_TOE, "1,1 0,0\n2,2 0,1", "1 1, 0 0, 2 2, 0 1"),
        *((CONNECT_FOUR, f"4435{score}", "D, D, C, E") for score in (" 0", " -2", "\t18", ",9")),
        (POP_OUT, "4435 0", "D, D, C, E"),
        (POP_OUT, "4435 pop 4 112", "D, D, C, E, pop D, A, A, B"),
        (POP_OUT, "ddce -d aab", "D, D, C, E, pop D, A, A, B"),
        (CONNECT_FOUR, "4435\n1-0", "D, D, C, E"),
        (CONNECT_FOUR, "4,4 1-0", "D, D"),
        (CONNECT_FOUR, "44 35", "D, D, C, E"),
        (CONNECT_FOUR, "4\n4\n3\n5", "D, D, C, E"),
        (CONNECT_FOUR, "d d\nc e", "D, D, C, E"),
        (CONNECT_FOUR, "1. ddc 2. eaa", "D, D, C, E, A, A"),
        (CONNECT_FOUR, "4, 4, 3, 5, 1,\n1, 6, 6, 7, 7", "D, D, C, E, A, A, F, F, G, G"),
        (CONNECT_FOUR, "4,4,3\n,5", "D, D, C, E"),
        (CONNECT_FOUR, "1. d, d\n2. c, e\n1-0", "D, D, C, E"),
        (CONNECT_FOUR, "1) 44\n2) 35", "D, D, C, E"),
        (CONNECT_FOUR, "44\n35", "D, D, C, E"),
        (CONNECT_FOUR, "D, D\nC, E", "D, D, C, E"),
        (CONNECT_FOUR, "d1, d2\nc1, e1", "D, D, C, E"),
        (CONNECT_FOUR, "[\n3, 0, 2\n]", "D, A, C"),
        (CONNECT_FOUR, "d1\nd2\ndrop c\ne,", "D, D, C, E"),
        (POP_OUT, "D, C, pop\nD, E", "D, C, pop D, E"),
        (Rules.of("popout", columns=15), "d\nc\npopd", "D, C, pop D"),
    ],
)
def test_a_list_is_read_as_what_it_is(rules, text, moves):
    assert written(read_game(text, setup_for(rules)).game) == moves


@pytest.mark.parametrize("one_line", [False, True], ids=["as it is", "as the box has it"])
@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        (CONNECT_FOUR, "[3, 3, 2, 4]", "from 0 or from 1.*leave out the brackets.*A for 0"),
        (CONNECT_FOUR, '"[3, 3, 2]"', "from 0 or from 1"),
        (CONNECT_FOUR, "3,3,2] *", "from 0 or from 1"),
        (CONNECT_FOUR, "2. c e 3. d d", "lacks its first moves"),
        (CONNECT_FOUR, "(3, 3, 2)", "from 0 or from 1"),
        (CONNECT_FOUR, "array([3, 3, 2])", "from 0 or from 1"),
        (TWELVE, "[10, 11]", "from 0 or from 1"),
        (CONNECT_FOUR, "[0, 7]", "move 2: .* from 0 to 6"),
        (CONNECT_FOUR, "[(5, 3), (4, 7)]", "look like cells"),
        (CONNECT_FOUR, "[[5, 3], [4, 0]]", "look like cells"),
        (CONNECT_FOUR, "1. (4, 1) 2. (4, 2)", "look like cells"),
        (CONNECT_FOUR, "4,1\n4,2\n5,1", "columns with their players or rows"),
        (CONNECT_FOUR, "6 4; 5 4; 6 3", "columns with their players or rows"),
        (CONNECT_FOUR, "1,6,4\n2,5,4", "columns with their players or rows"),
        (CONNECT_FOUR, "445326 2", "solver's score"),
        (CONNECT_FOUR, "445326\t11", "solver's score"),
        (POP_OUT, "445326 -4", "solver's score"),
        (CONNECT_FOUR, "4453 -2\n3344 0", "more than one game"),
        (CONNECT_FOUR, "4453\n3344", 'more than one game: "3344" follows "4453"'),
        (CONNECT_FOUR, "d\r\nDDEC", "more than one game"),
        (CONNECT_FOUR, "['4453', '3377']", "more than one game"),
        (POP_OUT, "dcpd\nccpc", "more than one game"),
        (GOMOKU, "h8i9h7\na1b2c3", "more than one game"),
        (TIC_TAC_TOE, "110022\n011012", "more than one game"),
        (CONNECT_FOUR, "bad move", '"move" is not a move'),
        (GOMOKU, "1,1,8,8\n2,2,9,7", "Four numbers are not a cell"),
        (GOMOKU, "[(1, 1, 8, 8), (2, 2, 9, 7)]", "Four numbers are not a cell"),
        (CONNECT_FOUR, "d 1-0 d", "move 2"),
        (CONNECT_FOUR, "1. d d (1... c) 2. c", "move 3"),
        (GOMOKU, "[(8, 8, 0), (9, 7, 0)]", "Three numbers are not a cell"),
        (GOMOKU, "8,8,0\n9,7,0", "Three numbers are not a cell"),
        (GOMOKU, "8, 8, 1500\n9, 7, 20", "Three numbers are not a cell"),
        (GOMOKU, "8 8 0; 9 7 0", "Three numbers are not a cell"),
        (GOMOKU, "[[8, 8, 0], [9, 7, 0]]", "Three numbers are not a cell"),
        (TIC_TAC_TOE, "5 1 9 3 2", "cell numbers.*row and a column"),
        (TIC_TAC_TOE, "5,1,9,3", "cell numbers"),
        (TIC_TAC_TOE, "51932", "cell numbers"),
        (TIC_TAC_TOE, "[0, 1, 2, 0]", "cell numbers"),
        (GOMOKU, "112 113 97", "cell numbers"),
        (TIC_TAC_TOE, "1 1, 0 0, 1-0", "a cell or the result"),
        (CONNECT_FOUR, "1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣\n" + "⚪" * 7 + "\n⚪⚪🔴🟡⚪⚪⚪", "is a board"),
        (TIC_TAC_TOE, "❌⭕⬜\n⬜❌⬜\n⬜⬜⬜", "is a board"),
        (TIC_TAC_TOE, "X|O| \n-+-+-\n |X| \n-+-+-\n | | ", "is a board"),
        (TIC_TAC_TOE, "xo.\n.x.\n...", "is a board"),
        (TIC_TAC_TOE, "[[0, 0, 0], [0, 1, 0], [0, 0, 2]]", "is a board"),
        (CONNECT_FOUR, str([0] * 40 + [1, 2]), "is a board"),
        *((CONNECT_FOUR, text, "holds no moves") for text in ("[]", "[ , ;\n]", "( )", "1-0")),
        (TIC_TAC_TOE, "[(), ()]", "holds no moves"),
    ],
)
def test_other_text_is_refused_as_what_it_looks_like(rules, text, cause, one_line):
    with pytest.raises(InputError, match=cause):
        read_game(" ".join(text.split()) if one_line else text, setup_for(rules))


@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        (GOMOKU, "8 8 0\n9 7 0", "Three numbers"),
        (GOMOKU, "1 1 8 8\n2 2 9 7", "Four numbers"),
        (CONNECT_FOUR, "4\t1\n4\t2", "players or rows"),
        (CONNECT_FOUR, "4,4,5,3\n3,3,4,4,5", 'or a table: "3,3,4,4,5" is below "4,4,5,3"'),
        (CONNECT_FOUR, "4,1\n4,2\n5", "more than one game, or a table"),
        (CONNECT_FOUR, "5\r\n\r\n4; 2", "more than one game, or a table"),
        (CONNECT_FOUR, '"4,4,5"\n"3,3"', "more than one game, or a table"),
        (CONNECT_FOUR, "hello, all\nbye", "is not a move"),
        (GOMOKU, "8 8 0 1 2\n9", "between a row and its column"),
        (CONNECT_FOUR, "1,4\n2,4\n3,3\n4,5", "move numbers"),
        (CONNECT_FOUR, "1,4\n2,4\n1,3\n2,5", "the players"),
        (CONNECT_FOUR, f"{GOMOKU_HEADING}\n1 8 8\n2 9 7", "Three numbers"),
    ],
)
def test_line_ends_show_how_numbers_are_grouped(rules, text, cause):
    with pytest.raises(InputError, match=cause):
        read_game(text, setup_for(rules))


@pytest.mark.parametrize(("game", "moves"), [("connect4", "d"), ("tictactoe", "1 1")])
def test_a_board_among_piped_lists_is_refused_whole(game, moves):
    board = str(read_moves(moves, Rules.of(game)).position)
    lines = run("show", game, "-", "--json", typed=f"{board}\n{moves}\n").stdout.splitlines()
    assert ["is a board" in line for line in lines] == [True, False]


def test_a_list_that_only_looks_like_a_boards_heading_is_read():
    lines = run("show", "connect4", "-", "--json", typed="A B C D E F G\nD\n").stdout.splitlines()
    assert [json.loads(line)["board"][-1] for line in lines] == ["XOXOXOX", "___X___"]


@given(any_game(any_rules(largest=30, most_players=3), longest=40))
def test_a_board_as_the_app_copies_it_is_never_read_as_moves(game):
    with pytest.raises(InputError, match="is a board"):
        read_moves(str(game.position), game.rules)


@given(any_game(any_rules(largest=30)), st.sampled_from([", ", " ", "\n", "; ", "\r\n\r\n"]))
def test_no_true_list_is_mistaken_for_something_else(game, separator):
    text = separator.join(map(str, game.moves))
    assert read_moves(text, game.rules, game.first).moves == game.moves


@pytest.mark.parametrize("seed", range(30))
def test_a_game_reads_back_in_every_form_and_however_it_is_wrapped(seed):
    rules = Rules.of(("connect4", "popout")[seed % 2], rows=20, columns=9, line=9)
    game = random_game(rules, Random(seed), 5 * seed + 1)
    letters = [str(move) for move in game.moves]
    digits = [
        name[:-1] + str(move.column + 1) for name, move in zip(letters, game.moves, strict=True)
    ]
    run_together = "".join(letters).replace("pop ", "p")
    forms = [run_together, fill(run_together, 60), fill(", ".join(letters), 20)]
    listed = ", ".join(letters)
    forms += [re.sub(r"(.{60,}?), ", "\\1\n", listed)]
    forms += [separator.join(digits) for separator in (" ", ",", "; ", "\t", "\r\n")]
    if not rules.pops:
        forms += ["".join(digits), fill("".join(digits), 72), fill(" ".join(digits), 20)]
    for text in forms:
        assert read_moves(text, rules, game.first).moves == game.moves, text


def episode(actions, last=None, **configuration):
    """As Kaggle writes it: the waiting agent's action is 0, and only one has the board."""
    rules = Rules.of(
        "connect4",
        rows=configuration.get("rows"),
        columns=configuration.get("columns"),
        line=configuration.get("inarow"),
    )
    game, steps = Game(rules), []
    for number, column in enumerate([None, *actions]):
        agents = [{"action": 0, "status": "INACTIVE", "observation": {"mark": m}} for m in (1, 2)]
        if number:
            agents[(number - 1) % 2]["action"] = column
            game = read_moves(f"{written(game)} {'abcdefghi'[column]}", rules)
        agents[number % 2]["status"] = "ACTIVE"
        cells = zip(*game.position.board, strict=True)
        agents[0]["observation"]["board"] = [owner for row in cells for owner in row]
        steps.append(agents)
    if last:
        steps.append([{"action": 0, "status": "DONE"}] * 2)
        steps[-1][len(actions) % 2] = last
    return {"name": "connectx", "configuration": configuration, "steps": steps}


@pytest.mark.parametrize(
    "last", [None, {"action": None, "status": "TIMEOUT"}, {"action": 3, "status": "INVALID"}]
)
def test_an_episode_opens_with_its_own_size(tmp_path, last):
    file = tmp_path / "12345.json"
    content = episode([0, 0, 7, 3, 0], last, rows=5, columns=8, inarow=5, actTimeout=2)
    file.write_text(json.dumps(content, indent=2), encoding="utf-8")
    match = open_match(file, setup_for(Rules.of("tictactoe", players=3)))
    assert (match.setup.rules, written(match.game)) == (Rules("connect4", 5, 8, 5), "A, A, H, D, A")


@pytest.mark.parametrize("actions", [[], [3], [3, 3]])
@pytest.mark.parametrize(
    ("action", "status", "reason"),
    [
        (None, "ERROR", "raised an error on Kaggle"),
        (None, "TIMEOUT", "ran out of time on Kaggle"),
        (None, "INVALID", "made an invalid move on Kaggle"),
        (9, "Invalid column: 9", "made an invalid move on Kaggle"),
    ],
)
def test_an_agent_that_failed_has_forfeited(table, actions, action, status, reason):
    text = json.dumps(episode(actions, {"action": action, "status": status}))
    play = table().type(text, pasted=True)
    match = play.match
    assert reason in play.said
    assert (len(match.game.moves), str(match.fault)) == (len(actions), f"The agent {reason}.")
    assert match.winner == 2 - len(actions) % 2


@pytest.mark.parametrize("command", ["show", "analyze", "review"])
def test_every_report_on_an_episode_tells_of_its_forfeit(command):
    text = json.dumps(episode([3], {"status": "ERROR"}, rows=4, columns=4))
    assert "forfeits. The agent raised an error on Kaggle" in run(command, "connect4", text).stdout
    record = json.loads(run(command, "connect4", text, "--json").stdout)
    assert record["forfeit"] == {"player": 2, "reason": "The agent raised an error on Kaggle."}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda e: e["steps"][3][1].update(status="ERROR"), "failed out of its turn"),
        (lambda e: e["steps"][2][1].update(action=4), "move 2: .* does not match"),
        (lambda e: e["steps"][2][1].update(action=None), "move 2: .* from 0 to 6"),
        (lambda e: e["steps"].pop(0), "first step"),
        (lambda e: e.update(name="halite"), "another game"),
        (lambda e: e["configuration"].update(rows=99), "Rows must be"),
        (lambda e: e.pop("steps"), "Missing key `steps`"),
    ],
)
def test_an_episode_that_does_not_add_up_is_refused(spoil, cause):
    content = episode([3, 3, 2])
    spoil(content)
    with pytest.raises(InputError, match=cause):
        read_game(json.dumps(content), setup_for())


def test_a_saved_game_or_an_episode_can_be_pasted(table):
    play = table().type((DATA / "saved-v1.json").read_text(encoding="utf-8"), pasted=True)
    assert (play.moves, play.match.setup.seat(1).name) == ("D, C, pop D, E", "Zoë")
    assert play.type(json.dumps(episode([3, 0]))).moves == "D, A"
