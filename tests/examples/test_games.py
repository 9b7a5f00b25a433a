"""The example games: their rules, their size, and the manual that shows them."""

import ast
import re
from pathlib import Path

import pytest

import tabletui
from support.plugins import OhHell, Pig, oh_hell, pig
from tabletui import IllegalMove, Setup, replace
from tabletui.core.game import mover_view
from tabletui.core.timeline import Timeline

DOCS = Path(__file__).parents[2] / "docs"
Card = oh_hell.Card


@pytest.mark.parametrize(("module", "most"), [(pig, 80), (oh_hell, 300)])
def test_an_example_is_short_and_imports_only_promised_names(module, most):
    source = Path(module.__file__).read_text()
    imports = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]
    assert len(source.splitlines()) < most
    assert {node.module for node in imports} <= {"tabletui", "collections.abc"}


@pytest.mark.parametrize(
    ("name", "page", "language"),
    [("pig.py", "../README.md", "python"), ("pyproject.toml", "adding-a-game.md", "toml")],
)
def test_the_manual_shows_all_of_pig(name, page, language):
    source = Path(pig.__file__).with_name(name).read_text("utf-8")
    assert f"```{language}\n{source}```" in (DOCS / page).read_text("utf-8")


def test_every_promised_name_exists_and_is_in_the_reference():
    code = " ".join(re.findall("`([^`]+)`", (DOCS / "game-reference.md").read_text()))
    for name in tabletui.__all__:
        assert getattr(tabletui, name)
        assert re.search(rf"\b{name}\b", code), name


def test_holding_scores_the_dice_and_100_wins():
    state, _ = Pig().play(pig.State("1", (90, 95), (4, 6)), pig.Hold())
    assert state.scores == (100, 95)
    assert Pig().standing(Pig().view(state, None)).winners == (0,)


def test_a_1_ends_the_turn_with_nothing():
    rolls = (Pig().play(pig.State(str(seed), (0, 0), (6,)), pig.Roll())[0] for seed in range(60))
    assert {(state.dice, state.turns_played, state.scores) for state in rolls} == {
        ((), 1, (0, 0)),
        *(((6, face), 0, (0, 0)) for face in range(2, 7)),
    }


def test_a_move_that_is_not_listed_never_reaches_the_game():
    with pytest.raises(IllegalMove, match="cannot be made now"):
        Timeline.begin(Pig(), Setup(2, "1")).play(pig.Hold())


def deal(moves, *hands):
    """Two cards each, with spades as trumps."""
    game = OhHell()
    state, _ = game.start(Setup(len(hands), "1"))
    cards = tuple(
        tuple(Card(suit, int(rank)) for suit, rank in map(str.split, hand.split(","))) for hand in hands
    )
    state = replace(state, hands=cards, table=replace(state.table, size=2, trump=Card("spades", 2)))
    for move in moves.split(","):
        state, _ = game.play(state, game.parse(move))
    return state, [str(move) for move in game.moves(mover_view(game, state))]


HANDS = "hearts 9, clubs 14", "hearts 3, spades 4", "spades 3, clubs 2"


def test_the_dealer_may_not_make_the_bids_add_up():
    assert deal("bid 1, bid 0", *HANDS)[1] == ["bid 0", "bid 2"]


def test_a_player_follows_suit_if_they_can():
    assert deal("bid 1, bid 0, bid 0, play hearts 9", *HANDS)[1] == ["play hearts 3"]
    assert len(deal("bid 1, bid 0, bid 0, play hearts 9, play hearts 3", *HANDS)[1]) == 2


@pytest.mark.parametrize(("last", "winner"), [("spades 3", 2), ("clubs 2", 0)])
def test_a_trump_or_else_the_suit_that_was_led_wins_and_leads(last, winner):
    state, _ = deal(f"bid 1, bid 0, bid 0, play hearts 9, play hearts 3, play {last}", *HANDS)
    assert (state.table.turn, state.table.taken[winner]) == (winner, 1)


def test_an_exact_bid_scores_10_more_and_the_deal_passes_on():
    tricks = "play hearts 9, play hearts 3, play clubs 2, play clubs 14, play spades 4, play spades 3"
    state, _ = deal(f"bid 1, bid 0, bid 0, {tricks}", *HANDS)
    assert (state.table.scores, state.table.size, state.table.dealer) == ((11, 1, 10), 1, 0)
