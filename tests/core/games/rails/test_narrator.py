"""A turn, shortened for the log."""

import re
from itertools import pairwise

import pytest

from support.games import played
from support.rails import FIRST_TURNS
from tabletui.core.check.opened import NAMES
from tabletui.core.description import said
from tabletui.core.game import Setup
from tabletui.core.log import folded, turns
from tabletui.core.registry import first_box
from tabletui.core.timeline import Timeline


def told(timeline, seat):
    """Each turn's sentence, as this seat reads it."""
    return [
        folded(timeline.game.retell(tuple(each.seen_by(seat) for each in turn.events)), turn.seat, NAMES)
        for turn in turns(timeline)
    ]


def test_a_delivery_and_a_run_of_track_are_each_told_once():
    game = first_box("rails").game
    timeline = Timeline.begin(game, Setup(2, "118"))
    for move in FIRST_TURNS:
        timeline = timeline.play(game.parse(move))
    story = " ".join(told(timeline, 0))
    assert "delivered purple from Hartop to Elgin for 1 VP and $1. The 3 links paid" in story
    assert "laid 2 track beside Dunmore" in story
    assert not re.search("toward|drew \\d", story)


@pytest.mark.parametrize("players", [2, 4])
def test_the_pay_outs_that_are_told_add_up_to_each_players(players):
    whole = played("rails", players)
    paid = " ".join(re.findall(r"links? [^.]*paid [^.]*", " ".join(told(whole, None))))
    for name, player in zip(NAMES, whole.state.position.players, strict=False):
        assert sum(map(int, re.findall(rf"{name} (\d+) VP", paid))) == player.payout_vp


def sums(words):
    return sum(map(int, re.findall(r"(-?\d+) VP", words))), sum(map(int, re.findall(r"\$(\d+)", words)))


@pytest.mark.parametrize(("players", "level"), [(2, "normal"), (4, "normal"), (4, "random")])
def test_a_recap_accounts_for_every_point_and_dollar(players, level):
    whole = played("rails", players, "1", level)
    game, lengths = whole.game, []
    for earlier, turn in pairwise(list(turns(whole))[:-2]):
        words = said(
            game.recap(tuple(each.seen_by(None) for each in turn.events), turn.seat, turn.after), NAMES
        )
        lengths.append(len(words.split()))
        own, _, others = re.sub(r" [^.]* ran dry.*", "", words).partition(" That earned ")
        told = {NAMES.index(share.split()[0]): sums(share) for share in others.split(", ") if share}
        spent = sum(map(int, re.findall(r"for \$(\d+)", own)))
        vp, dollars = sums(own.partition(":")[0])
        if " gained " not in own:
            vp, dollars = -vp if " lost " in own else vp, sums(own)[1] - spent
        told[turn.seat] = vp, dollars - spent
        before, after = (game.standing(view).scores for view in (earlier.after, turn.after))
        for seat in range(players):
            change = tuple(now - then for now, then in zip(after[seat].rank, before[seat].rank, strict=True))
            assert told.get(seat, (0, 0)) == change, words
    assert sum(lengths) / len(lengths) < 15
