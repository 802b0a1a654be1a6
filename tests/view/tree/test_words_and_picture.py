from io import BytesIO
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw

from gridgames import CONNECT_FOUR, TIC_TAC_TOE, InputError, Position, Rules, read_moves
from gridgames.controller.tree.browser import Browser
from gridgames.controller.tree.cards import cards_of, worksheet_of
from gridgames.engine.minimax.limits import finish, record_search
from gridgames.engine.minimax.plan import SearchPlan
from gridgames.view.art.font import bold_font
from gridgames.view.art.palette import PALETTES
from gridgames.view.art.tree.layout import columns_of
from gridgames.view.art.tree.picture import picture_of
from gridgames.view.words import tree
from tests.helpers import all_cards, any_game, any_rules

XO = ("X", "O")
LIGHT = PALETTES["light"]


def browse(position, depth, pruning=True):
    return Browser(finish(record_search(SearchPlan(position, depth, pruning))))


def captions(browser):
    for step in range(browser.last_step + 1):
        browser.go_to(step)
        yield tree.caption(browser, XO)


def test_a_small_search_told_step_by_step():
    browser = browse(read_moves("11 00 22 02 01 21", TIC_TAC_TOE).position, 3)
    told = list(captions(browser))
    assert told[3] == "The game is drawn, which is worth 0."
    assert f"(1, 0) is worth 0. That is the best for X so far, so {tree.ALPHA} rises to 0." in told
    assert (
        "O can get 0 or less here. But X is already sure of 0 by playing (1, 0) further up "
        "and need never come here, so the last move is cut off."
    ) in told
    assert told[-1] == "X's best move is (1, 0), worth 0: the best line ends in a draw."


def test_an_estimate_is_explained_by_its_own_numbers():
    browser = browse(Position.start(TIC_TAC_TOE), 1)
    browser.down()
    assert "X could still make 8 lines and O 4. At 0.01 a line, that is +0.04." in tree.caption(
        browser, XO
    )


@settings(max_examples=25)
@given(any_game(any_rules(largest=3, most_players=2), longest=6), st.integers(1, 4), st.booleans())
def test_every_step_and_node_has_a_sentence(game, depth, pruning):
    browser = browse(game.position, depth if pruning else min(depth, 2), pruning)
    told = list(captions(browser))
    assert sum("cut off" in sentence for sentence in told) == len(browser.record.cuts)
    assert pruning or not any(tree.ALPHA in sentence for sentence in told)
    for step in (browser.last_step // 2, browser.last_step):
        browser.go_to(step)
        browser.open_all()
        for card in all_cards(cards_of(browser)):
            browser.selected = card.node
            assert tree.caption(browser, XO).endswith(".")


@settings(max_examples=40)
@given(st.randoms(use_true_random=False))
def test_cards_never_overlap_and_parents_stand_above_their_children(chance):
    browser = browse(read_moves("11 00 22 02", TIC_TAC_TOE).position, 5)
    for _ in range(chance.randrange(25)):
        browser.opened ^= {chance.choice(list(all_cards(cards_of(browser)))[1:]).node.path}
    top = cards_of(browser)
    columns, row = columns_of(top), [top]
    while row:
        assert all(columns[b] - columns[a] >= 1 for a, b in pairwise(row))
        for card in (card for card in row if card.children):
            assert columns[card.children[0]] <= columns[card] <= columns[card.children[-1]]
        row = [child for card in row for child in card.children]


def test_one_open_line_is_no_wider_than_one_family():
    assert max(columns_of(cards_of(browse(Position.start(CONNECT_FOUR), 4))).values()) == 6


def test_the_picture_has_every_sign_that_the_sentences_use():
    def drawn(character):
        image = Image.new("RGB", (60, 60))
        ImageDraw.Draw(image).text((30, 30), character, "white", bold_font(40), "mm")
        return image.tobytes()

    browser = browse(Position.start(TIC_TAC_TOE), 2)
    said = "".join(captions(browser)) + tree.key(browser.record.plan, XO)
    signs = {*said, *"≤≥∞áéíñóú¿¡àâçèêëîïôœùûÿ«»äöüßÄÖÜÉ„“", "\N{SNOWMAN}"}
    assert len(set(map(drawn, signs))) == len(signs)


def test_a_worksheet_has_no_best_line_and_no_cut_offs():
    browser = browse(read_moves("11 00 22 02 01 21", TIC_TAC_TOE).position, 3)
    top = cards_of(browser)

    def colours(cards):
        image = Image.open(BytesIO(picture_of(cards, LIGHT, XO, "")))
        return {"#" + bytes(colour).hex() for _, colour in image.getcolors(2**24)}

    assert {LIGHT.accent, LIGHT.error} <= colours(top)
    assert not {LIGHT.accent, LIGHT.error} & colours(finish(worksheet_of(top)))


def test_nothing_is_drawn_off_the_edge_of_the_picture():
    browser = browse(Position.start(Rules.of("tictactoe", rows=15, columns=15, line=5)), 1)
    browser.go_to(0)
    content = picture_of(cards_of(browser), LIGHT, XO, tree.caption(browser, XO) * 2)
    image = Image.open(BytesIO(content))
    ink = ImageChops.difference(image, Image.new("RGB", image.size, LIGHT.page)).getbbox()
    assert min(ink[0], ink[1], image.width - ink[2], image.height - ink[3]) > 0


def test_too_much_for_one_picture_is_refused():
    browser = browse(Position.start(CONNECT_FOUR), 3, pruning=False)
    browser.opened |= {(a, b) for a in range(7) for b in range(7)} | {(a,) for a in range(7)}
    with pytest.raises(InputError, match="Close some branches"):
        picture_of(cards_of(browser), LIGHT, XO, "")
