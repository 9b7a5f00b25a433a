"""One harness, which plays every registered game at random."""

import random
from collections import Counter
from functools import cache

import msgspec
import pytest

from support.games import EVERY_TABLE, played
from support.secrets import SECRET_FIELDS, with_one_secret_changed
from tabletui.core.chance import Chance
from tabletui.core.game import IllegalMove, Setup, mover_view
from tabletui.core.games.rails.components import COLOURS, ROLES
from tabletui.core.registry import GAMES, open_box

every_table = pytest.mark.parametrize(("game_id", "players"), EVERY_TABLE)


def caboose_pieces(game, state):
    piles = [card for pile in state.piles for card in pile.face_up + pile.face_down]
    track = [piece.card for piece in state.track.pieces]
    return Counter([*track, *piles, *sum(state.hands, ()), *state.draw_pile, *state.box, *state.discards])


def caboodle_pieces(game, state):
    position = state.position
    assert all(face in die for face, die in zip(position.dice, game.components.dice, strict=False))
    return sum(sheet.count(None) for sheet in position.sheets) + position.turns_played


def rails_pieces(game, state):
    position, pieces = state.position, Counter()
    for player, hand, deck in zip(position.players, state.hands, state.decks, strict=True):
        assert sorted(player.cards) == sorted(hand + deck + player.played + player.discards)
        assert len(player.tokens) <= game.components.track_tokens
        assert set(player.tokens) <= set(position.map.sites)
        assert player.money >= 0
        pieces.update(player.cards + player.removed + player.techs)
        pieces["cubes"] += player.deliveries
    pieces.update(dict(zip(ROLES, position.stacks, strict=True)))
    pieces.update([*state.city_stack, *position.city_pool, *position.map.index])
    pieces.update(state.upgrade_deck + position.upgrade_pool + position.thrown)
    pieces["cubes"] += sum(position.supply) + sum(map(len, position.cubes))
    on_map = Counter(cube for cubes in position.cubes for cube in cubes)
    most = game.components.cubes_of_each_colour
    assert all(
        0 <= left <= most - on_map[colour] for colour, left in zip(COLOURS, position.supply, strict=True)
    )
    return pieces


PIECES = {"caboose": caboose_pieces, "caboodle": caboodle_pieces, "rails": rails_pieces}


@cache
def states(game_id, players):
    """Two random games, and one between bots, which reaches what random play does not."""
    games = [played(game_id, players, seed, "random") for seed in "12"] + [played(game_id, players)]
    return [[step.state for step in game.steps] for game in games]


def sampled(game_id, players, count=40):
    games = states(game_id, players)
    every = [state for game in games for state in game]
    return [*random.Random(players).sample(every, count), games[0][0], games[0][-1]]


@every_table
def test_every_game_ends_with_a_winner(game_id, players):
    game = open_box(game_id).game
    for history in states(game_id, players):
        view = game.view(history[-1], None)
        assert view.turn is None
        assert game.standing(view).winners
        assert not game.standing(game.view(history[-2], None)).winners


@every_table
def test_nothing_is_made_or_lost(game_id, players):
    game = open_box(game_id).game
    for history in states(game_id, players):
        first = PIECES[game_id](game, history[0])
        assert all(PIECES[game_id](game, state) == first for state in history)


@every_table
def test_listed_moves_are_accepted_and_others_refused(game_id, players):
    game, positions = open_box(game_id).game, sampled(game_id, players)
    known = list(dict.fromkeys(move for state in positions for move in game.moves(mover_view(game, state))))
    for state in positions:
        before, legal = msgspec.json.encode(state), game.moves(mover_view(game, state))
        assert len(set(legal)) == len(legal) <= 400
        for move in legal:
            game.play(state, move)
        for move in random.Random(1).sample(known, min(60, len(known))):
            if move not in legal:
                with pytest.raises(IllegalMove, match=r"^[A-Z0-9].*\.$"):
                    game.play(state, move)
        assert msgspec.json.encode(state) == before


@every_table
def test_moves_survive_text_and_states_survive_json(game_id, players):
    game = open_box(game_id).game
    for state in sampled(game_id, players):
        assert msgspec.json.decode(msgspec.json.encode(state), type=game.state_type) == state
        for move in game.moves(mover_view(game, state)):
            assert game.parse(str(move)) == game.parse(f" {str(move).upper().replace(' ', '  ')} ") == move


@every_table
def test_an_imagined_state_agrees_with_the_view_and_has_all_the_pieces(game_id, players):
    game = open_box(game_id).game
    for state in sampled(game_id, players):
        for seat in (None, *range(players)):
            view = game.view(state, seat)
            imagined = game.imagine(view, Chance("dream"))
            assert game.view(imagined, seat) == view
            assert PIECES[game_id](game, imagined) == PIECES[game_id](game, state)
            assert imagined.seed != state.seed


@every_table
def test_changing_a_secret_changes_no_other_seats_view(game_id, players):
    game = open_box(game_id).game
    for seat in (None, *range(players)):
        tried = set()
        for state in sampled(game_id, players):
            for field, changed in with_one_secret_changed(game, state, seat):
                assert game.view(changed, seat) == game.view(state, seat), f"seat {seat} sees {field}"
                tried.add(field)
        assert tried == SECRET_FIELDS[game_id]


@every_table
def test_only_the_seat_whose_turn_it_is_has_moves(game_id, players):
    game = open_box(game_id).game
    for state in sampled(game_id, players):
        waiting = [seat for seat in (None, *range(players)) if seat != game.view(state, None).turn]
        assert not any(game.moves(game.view(state, seat)) for seat in waiting)


@pytest.mark.parametrize("game_id", GAMES)
def test_an_imagined_game_does_not_meet_the_real_chance(game_id):
    game = open_box(game_id).game

    def future(state):
        for _ in range(60):
            if moves := game.moves(mover_view(game, state)):
                state, events = game.play(state, moves[0])
                yield [event.words for event in events if event.reveals]

    real, _ = game.start(Setup(2, "1"))
    assert list(future(real)) == list(future(real))
    assert list(future(real)) != list(future(game.imagine(mover_view(game, real), Chance("1"))))


@pytest.mark.parametrize("game_id", [game_id for game_id, game in GAMES.items() if game.about.has_secrets])
def test_only_the_drawer_is_told_what_was_drawn(game_id):
    draws = [event for step in played(game_id).steps for event in step.events if event.kind == "draw"]
    assert draws
    for event in draws:
        assert event.seen_by(event.secret_of) == event
        assert event.seen_by(None) == event.seen_by(1 - event.secret_of)
        assert event.seen_by(None).sentence("AB").rstrip("s.").endswith("card")
