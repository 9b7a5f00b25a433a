"""Loose Caboose positions in one line: `[2]` holds the caboose, `x` is broken and `c` is a curve."""

from tabletui.core.games.caboose.components import Card
from tabletui.core.games.caboose.state import PenaltyPile, State
from tabletui.core.games.caboose.track import Track


def cards(text):
    return tuple(Card(int(word.strip("[]xc")), "c" in word, "x" in word) for word in text.split())


def position(track="1 [2] 3", pile="", hand="", draw="1 1 1 1", discards="", **more):
    laid = Track(caboose=["[" in word for word in track.split()].index(True))
    for card in cards(track):
        laid = laid.extended(card, "straight")
    piles = PenaltyPile(face_up=cards(pile)), PenaltyPile()
    return State("1", laid, (cards(hand), ()), piles, cards(draw), (), 0, cards(discards), **more)
