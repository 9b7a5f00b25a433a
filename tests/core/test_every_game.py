"""One harness, which plays every registered game at random."""

import random
import re
from collections import Counter
from functools import cache, reduce
from itertools import pairwise

import msgspec
import pytest

from support.descriptions import NAMES, all_words, entries, lists, opened, panel_items, sequences
from support.games import EVERY_TABLE, played
from support.secrets import SECRET_FIELDS, with_every_secret_changed, with_one_secret_changed
from tabletui.core.chance import Chance
from tabletui.core.description import Choice, Grid, Sheet, said
from tabletui.core.game import IllegalMove, Setup, mover_view
from tabletui.core.games.rails.components import COLOURS, ROLES
from tabletui.core.registry import GAMES, open_box
from tabletui.core.timeline import Step, Timeline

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
def test_labels_are_distinct_and_hold_no_notation(game_id, players):
    for _, _, choices in described(game_id, players):
        for together in lists(choices):
            labels = [said(entry.label, NAMES) for entry in together]
            assert len(set(labels)) == len(labels), labels
        for entry in entries(choices):
            label = said(entry.label, NAMES)
            assert re.match("[A-Z0-9$]", label), label
            assert not NOTATION.search(label), label


def comes_to_the_same(game, state, moves, offered):
    """Whether some choice makes these moves in another order, or ends where they do."""
    if any(Counter(moves) <= Counter(choice) for choice in offered):
        return True
    seat = game.view(state, None).turn

    def ending(some):
        end = reduce(lambda there, move: game.play(there, move)[0], some, state)
        while game.view(end, None).turn == seat and (forced := game.unasked(game.view(end, seat))):
            end, _ = game.play(end, forced)
        return game.describe(game.view(end, seat))

    return ending(moves) in map(ending, offered)


@every_table
def test_choices_reach_every_legal_move_and_no_other(game_id, players):
    game = open_box(game_id).game
    for state, _, choices in described(game_id, players):
        offered = sequences(choices)
        after = {(): state}  # the state after each beginning of a choice
        for moves in offered:
            for made in range(1, len(moves)):
                if moves[:made] not in after:
                    after[moves[:made]], _ = game.play(after[moves[: made - 1]], moves[made - 1])
        legal = {begun: game.moves(mover_view(game, there)) for begun, there in after.items()}
        assert all(moves[-1] in legal[moves[:-1]] for moves in offered)
        for begun in after.keys() - offered:
            if not game.unasked(mover_view(game, after[begun])):
                for moves in ((*begun, move) for move in legal[begun]):
                    reached = moves in offered or moves in after
                    assert reached or comes_to_the_same(game, state, moves, offered), list(map(str, moves))


@every_table
def test_the_first_choice_can_be_taken_and_any_that_cannot_says_why(game_id, players):
    for _, _, choices in described(game_id, players):
        assert not choices or sequences(choices[:1])
        assert all(each.moves or each.objection for each in entries(choices) if isinstance(each, Choice))


@every_table
def test_states_that_look_alike_are_described_alike(game_id, players):
    game = open_box(game_id).game
    for state, description, choices in described(game_id, players):
        mover = game.view(state, None).turn
        view = game.view(with_every_secret_changed(game, state, mover), mover)
        assert (game.describe(view), opened(game.choices(view))) == (description, choices)
    for state in sampled(game_id, players, 5):
        for seat in {None, *range(players)} - {game.view(state, None).turn}:
            view = game.view(with_every_secret_changed(game, state, seat), seat)
            assert game.describe(view) == game.describe(game.view(state, seat))
            assert not game.choices(view)


@every_table
def test_the_moves_of_a_choice_are_undone_together(game_id, players):
    game = open_box(game_id).game
    for state, _, choices in described(game_id, players):
        view = mover_view(game, state)
        for moves in () if game.unasked(view) else sequences(choices):
            if not all(game.goes_with(*pair) for pair in pairwise(moves)):
                # Even so, undo passes over any move that nobody is asked for.
                timeline = Timeline(game, (Step(None, "", (), state),))
                for move in moves:
                    timeline = timeline.play(move)
                assert timeline.undone({view.turn}).cursor == 0, list(map(str, moves))


@every_table
def test_subjects_and_links_name_real_items(game_id, players):
    for _, description, choices in described(game_id, players):
        ids = {item.id for item in panel_items(description)}
        assert {entry.subject for entry in entries(choices)} <= ids | {None}
        assert len({panel.name for panel in description.panels}) == len(description.panels)
        for panel in description.panels:
            assert re.fullmatch("[a-z]+", panel.name)
            assert len({item.id for item in panel.items}) == len(panel.items), panel.name
            if isinstance(panel, Sheet):
                assert [len(row) for row in panel.entries] == [len(panel.columns)] * len(panel.items)
            if isinstance(panel, Grid):
                assert len(panel.cells) == len(panel.items)
                assert {end for link in panel.links for end in link.ends} <= ids


@every_table
def test_no_symbol_stands_for_a_word_except_in_a_name(game_id, players):
    for _, description, choices in described(game_id, players):
        names = {said(item.name, NAMES) for item in panel_items(description)}
        signed = sorted((name for name in names if re.search(" [&+] ", name)), key=len, reverse=True)
        for words in all_words(description, choices):
            for name in signed:
                words = words.replace(name, re.sub("[&+]", "and", name))
            assert not SYMBOL.search(words), words
