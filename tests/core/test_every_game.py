"""Our own games keep the contract of `tabletui check`, and some rules that only we can know of."""

import random
import re
from collections import Counter
from functools import cache

import pytest

from support.games import EVERY_TABLE, played
from support.secrets import SECRET_FIELDS, with_every_secret_changed, with_one_secret_changed
from tabletui.core.chance import Chance
from tabletui.core.check.games import check_game
from tabletui.core.check.opened import NAMES, all_words, entries, opened, panel_items
from tabletui.core.description import said
from tabletui.core.game import Setup, mover_view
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
@pytest.mark.parametrize("level", ["random", "normal"])
def test_it_keeps_the_contract(game_id, players, level):
    game, setup = open_box(game_id).game, Setup(players, "123456789012")
    # Bots reach what random play does not.
    steps = played(game_id, players, setup.seed).steps[1:] if level == "normal" else ()
    looks = 60 if steps and players == 2 else 20
    assert check_game(game, setup, [game.parse(step.move) for step in steps], looks) is None


@every_table
def test_no_list_of_moves_is_long(game_id, players):
    game = open_box(game_id).game
    assert all(len(game.moves(mover_view(game, state))) <= 400 for state in sampled(game_id, players))


@every_table
def test_nothing_is_made_or_lost(game_id, players):
    game = open_box(game_id).game
    for history in states(game_id, players):
        first = PIECES[game_id](game, history[0])
        assert all(PIECES[game_id](game, state) == first for state in history)


@every_table
def test_an_imagined_state_has_all_the_pieces(game_id, players):
    game = open_box(game_id).game
    for state in sampled(game_id, players):
        for seat in (None, *range(players)):
            view = game.view(state, seat)
            imagined = game.imagine(view, Chance("dream"))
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


NOTATION = re.compile(r"_|\d,-?\d|\b[a-zA-Z]\d+\b")  # an identifier, or a cell of a map
SYMBOL = re.compile(r"""[^\w .,;:!?'"()$%-]|_""")


@cache
def described(game_id, players):
    """States, with what the mover is told: each step of a game for two, and a sample at every table."""
    game = open_box(game_id).game
    positions = sampled(game_id, players, 15) + (states(game_id, players)[-1] if players == 2 else [])
    views = [mover_view(game, state) for state in positions]
    return [
        (state, game.describe(view), opened(game.choices(view)))
        for state, view in zip(positions, views, strict=True)
    ]


@every_table
def test_labels_hold_no_notation(game_id, players):
    for _, _, choices in described(game_id, players):
        for entry in entries(choices):
            label = said(entry.label, NAMES)
            assert re.match("[A-Z0-9$]", label), label
            assert not NOTATION.search(label), label


@every_table
def test_states_that_look_alike_are_described_alike(game_id, players):
    game = open_box(game_id).game
    for place, (state, description, choices) in enumerate(described(game_id, players)):
        mover = game.view(state, None).turn
        view = game.view(with_every_secret_changed(game, state, mover), mover)
        assert view == game.view(state, mover)
        # Words are made from the view alone, and opening every choice is slow.
        if place % 5 == 0:
            assert (game.describe(view), opened(game.choices(view))) == (description, choices)
    for state in sampled(game_id, players, 5):
        for seat in {None, *range(players)} - {game.view(state, None).turn}:
            view = game.view(with_every_secret_changed(game, state, seat), seat)
            assert game.describe(view) == game.describe(game.view(state, seat))
            assert not game.choices(view)


@every_table
def test_no_symbol_stands_for_a_word_except_in_a_name(game_id, players):
    for _, description, choices in described(game_id, players):
        names = {said(item.name, NAMES) for item in panel_items(description)}
        signed = sorted((name for name in names if re.search(" [&+] ", name)), key=len, reverse=True)
        for words in all_words(description, choices):
            for name in signed:
                words = words.replace(name, re.sub("[&+]", "and", name))
            assert not SYMBOL.search(words), words
