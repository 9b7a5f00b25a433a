"""The features of a position from which a seat's final score is forecast."""

from ....bots.forecast import SeatFeatures
from ..components import HIGHEST_NUMBER, points
from ..state import State


def seat_features(state: State, seat: int) -> SeatFeatures:
    hand, pile, track = state.hands[seat], state.piles[seat], state.track
    players = len(state.hands)
    wait = (seat - state.turn) % players
    turns = 0 if state.over else (len(state.draw_pile) - wait) // players + 1
    score = points(hand) + pile.points
    if turns <= 0:
        return SeatFeatures(score, "", {})

    room, behind = min(track.room, 4), min(track.caboose, 4)
    features: dict[str, float] = {
        "turns": turns,
        f"turns of {players}": turns,
        f"room {room}": 1,
        f"behind {behind}": 1,
        "broken next": room and track.pieces[track.caboose + 1].card.broken,
        "broken ahead": sum([piece.card.broken for piece in track.pieces[track.caboose + 1 :]]),
        "broken in hand": sum([card.broken for card in hand]),
    }
    numbers = [card.number for card in hand]
    for number in range(1, HIGHEST_NUMBER + 1):
        if held := numbers.count(number):
            features[f"{number}s held"] = held
            features[f"a {number} with room {min(room, 2)}"] = 1

    # The cards that would be taken first, against the cards that they could cancel.
    back = [piece.card.number for piece in track.pieces[:3]]
    top = [card.number for card in reversed(pile.face_up[-3:])]
    near = f"with room {min(room, 2)}"
    features[f"back card {near}"] = back[0]
    for depth, number in enumerate(top):
        features[f"pile card {depth}"] = number
    for depth, number in enumerate(back[1:], start=1):
        features[f"track card {depth}"] = number
        features[f"top is track card {depth}"] = number * (top[:1] == [number])
    features[f"back cards pair {near}"] = back[0] * (back[1:2] == back[:1])
    if top[:1] == back[:1]:
        features[f"cancels {near}"] = top[0]
        features["cancels twice"] = top[1] if top[1:2] == back[1:2] != [] else 0

    stage = turns if turns < 3 else "3 or 4" if turns < 5 else "5 or more"
    return SeatFeatures(score, f"{stage} turns left, {'waiting' if wait else 'to move'}", features)
