import pytest
from msgspec.structs import replace

from tabletui.core.game import IllegalMove, Setup
from tabletui.core.games.rails.components import ROLES, Route
from tabletui.core.games.rails.railmap import Placed, RailMap, turned
from tabletui.core.games.rails.rules import hauls
from tabletui.core.games.rails.rules.routes import is_met
from tabletui.core.registry import first_box

# The cards of 0.1.0 will never change, so the sums below can lean on them.
game = first_box("rails").game
parts = game.components

# The rules' own example, A 2|5 B 4|3 C, owned by nobody, seat 0 and seat 1.
A = Placed("ashby", (0, 0), (1, 2, 1, 1), "red", None)
B = Placed("brookton", (1, 0), (2, 4, 2, 5), "green", 0)
C = Placed("coldwell", (2, 0), (1, 1, 1, 3), "blue", 1)


def position(hand="", phase="action", cities=(A, B, C), cubes=(("blue",), (), ()), me=(), them=(), **table):
    """Seat 0 is to move. `me` and `them` change the players, and the rest changes the table."""
    state, _ = game.start(Setup(2, "1"))
    mine, theirs = state.position.players
    held, deck = tuple(sorted(hand.split())), ("fund",) * 4
    players = replace(mine, cards=tuple(sorted(held + deck)), **dict(me)), replace(theirs, **dict(them))
    pools = {
        "city_pool": ("dunmore", "elgin", "fairlie"),
        "upgrade_pool": ("land agent", "toll office", "surveyor"),
    }
    table = (
        dict(map=RailMap(cities), cubes=cubes, players=players, turn=0, first=0, phase=phase) | pools | table
    )
    return replace(
        state,
        position=replace(state.position, **table),
        hands=(held, state.hands[1]),
        decks=(deck, state.decks[1]),
        city_stack=("gorham", "hartop"),
        upgrade_deck=("workshop", "navvy gang"),
    )


def play(state, *moves):
    for move in moves:
        state, _ = game.play(state, game.parse(move))
    return state


def legal(state):
    return [str(move) for move in game.moves(game.view(state, state.position.turn))]


def me(state):
    return state.position.players[0]


def them(state):
    return state.position.players[1]


def refused(state, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(state, move)
    return True


class TestSetup:
    def test_cities_are_stacked_by_stage_and_the_first_is_unturned_and_unowned(self):
        state, _ = game.start(Setup(3, "1"))
        (first,) = state.position.map.cities
        order = [
            parts.city[name].stage for name in (first.name, *state.position.city_pool, *state.city_stack)
        ]
        assert order == [1] * 9 + [2] * 9 + [3] * 9
        assert (first.owner, first.stations) == (None, parts.city[first.name].stations)
        assert state.position.cubes == (parts.city[first.name].cubes,)
        assert (len(state.position.city_pool), len(state.position.upgrade_pool)) == (3, 3)

    def test_each_player_has_six_routes_eight_cards_and_no_money(self):
        state, _ = game.start(Setup(4, "1"))
        assert len({route for routes in state.routes for route in routes}) == 24
        for seat, player in enumerate(state.position.players):
            assert [parts.routes[route].vp for route in state.routes[seat]] == [1, 2, 2, 3, 3, 4]
            assert (sorted(state.hands[seat] + state.decks[seat]), len(state.hands[seat])) == (
                sorted(ROLES * 2),
                4,
            )
            assert player.money == 0
        assert state.position.stacks == (19,) * 4


class TestATurn:
    def test_the_action_is_optional_and_the_role_is_not(self):
        state = play(position(), "done")
        assert legal(state) == [f"role {role}" for role in ROLES]

    def test_a_card_played_for_its_action_cannot_also_boost(self):
        state = play(position("fund"), "action fund", "take money")
        assert refused(state, "role fund +1", "You hold 0 Fund cards")

    def test_the_role_card_counts_as_an_icon_with_the_boosts_and_techs(self):
        state = position("fund fund", "role", me={"techs": ("bond issue",)})
        assert me(play(state, "role fund +2", "take money")).money == 5

    def test_the_deck_learns_the_role_that_was_chosen(self):
        state = play(position("build", "role"), "role build +1", "done", "done")
        assert me(state).discards == ("build", "build")
        assert state.position.stacks[0] == 22

    def test_an_empty_stack_cannot_be_chosen_and_with_none_left_the_role_is_skipped(self):
        assert refused(position(phase="role", stacks=(0, 1, 1, 1)), "role build", "stack is empty")
        assert play(position(stacks=(0, 0, 0, 0)), "done").position.phase == "clean-up"

    def test_the_engine_draws_a_card_and_may_first_remove_one(self):
        assert play(position("upgrade"), "engine").hand == ("fund", "upgrade")
        state = play(position("upgrade"), "engine removing upgrade")
        assert (state.hand, me(state).removed, "upgrade" in me(state).cards) == (
            ("fund",),
            ("upgrade",),
            False,
        )

    def test_clean_up_draws_to_four_only_once_the_discards_are_done(self):
        state = play(position("build upgrade", "clean-up"), "discard upgrade")
        assert state.hand == ("build",)
        assert play(state, "done").hands[0] == ("build", "fund", "fund", "fund")

    def test_clean_up_discards_down_to_four(self):
        assert refused(position("build " * 5, "clean-up"), "done", "down to 4")

    def test_discarding_all_ends_the_turn_with_a_new_hand(self):
        state = play(position("build upgrade", "clean-up"), "discard all")
        assert (state.hands[0], state.position.turn) == (("fund",) * 4, 1)

    def test_an_empty_deck_is_the_discards_shuffled_and_with_neither_drawing_stops(self):
        state = replace(position(phase="role"), decks=((), ()))
        assert play(state, "role deliver", "done", "done").hands[0] == ("deliver",)


class TestBuild:
    def test_the_action_places_one_token_and_the_role_one_for_each_icon(self):
        assert play(position("build"), "action build", "track 0,1").position.phase == "role"
        state = play(position("build", "role"), "role build +1", "track 0,1", "track 3,0")
        assert (me(state).tokens, state.position.phase) == (((0, 1), (3, 0)), "clean-up")

    def test_tokens_go_in_empty_cells_beside_a_city(self):
        state = play(position("build"), "action build")
        assert refused(state, "track 1,0", "not an empty cell")
        assert refused(state, "track 5,5", "not an empty cell")

    def test_building_takes_as_many_tokens_as_the_facing_station(self):
        state = play(position("build", me={"tokens": ((1, 1),)}), "action build")
        assert refused(state, "station 1,1", "takes 2 track, and you have 1")
        state = play(
            position("build", me={"tokens": ((1, 1),) * 3}), "action build", "station 1,1", "place elgin"
        )
        assert (state.position.map.cities[-1].owner, me(state).tokens, me(state).money) == (0, (), 0)

    def test_a_station_discount_is_for_buying_only(self):
        state = position("build", me={"tokens": ((1, 1),), "techs": ("land agent",)})
        assert refused(play(state, "action build"), "station 1,1", "takes 2 track")

    def test_any_station_that_faces_the_cell_will_do(self):
        corner = Placed("gorham", (0, 1), (5, 1, 5, 5), "red", 1)
        state = position("build", cities=(A, B, corner), me={"tokens": ((1, 1),)})
        assert "station 1,1" in legal(play(state, "action build"))

    def test_a_station_is_built_instead_of_placing_any_track(self):
        state = play(position("build", "role"), "role build +1", "track 0,1")
        assert not any(move.startswith("station") for move in legal(state))

    def test_with_all_ten_tokens_out_a_placement_moves_one(self):
        state = play(position("build", me={"tokens": ((1, 1),) * 10}), "action build")
        assert "track 0,1" not in legal(state)
        assert me(play(state, "lift 1,1", "track 0,1")).tokens == ((1, 1),) * 9 + ((0, 1),)

    def test_extra_track_counts_once_for_each_placing(self):
        state = play(
            position("build", me={"techs": ("navvy gang",)}), "action build", "track 0,1", "track 0,1"
        )
        assert state.position.phase == "role"


class TestPlacingACity:
    def buy(self, *moves, **more):
        return play(position("fund", **{"me": {"money": 9}} | more), "action fund", *moves)

    def test_a_city_turns_four_ways(self):
        assert [turned(parts.city["dunmore"], turns) for turns in range(4)] == [
            (4, 3, 5, 3), (3, 4, 3, 5), (5, 3, 4, 3), (3, 5, 3, 4),
        ]  # fmt: skip
        assert len(legal(self.buy("station 0,1"))) == 12

    def test_it_gets_its_cubes_as_far_as_the_supply_lasts(self):
        assert self.buy("station 0,1", "place elgin").position.cubes[-1] == ("red",)
        assert self.buy("station 0,1", "place elgin", supply=(0,) * 5).position.cubes[-1] == ()

    def test_the_pool_is_refilled_and_then_shrinks(self):
        assert self.buy("station 0,1", "place elgin").position.city_pool == ("dunmore", "fairlie", "gorham")
        state = replace(self.buy("station 0,1"), city_stack=())
        assert play(state, "place elgin").position.city_pool == ("dunmore", "fairlie")
        assert refused(self.buy(city_pool=()), "station 0,1", "No cities are left")

    def test_other_players_tokens_go_back_with_a_dollar_each_and_your_own_with_none(self):
        tokens = ((0, 1), (0, 1), (3, 0))
        state = self.buy(
            "station 0,1", "place elgin", me={"money": 2, "tokens": tokens}, them={"tokens": tokens}
        )
        assert (me(state).tokens, me(state).money) == (((3, 0),), 0)
        assert (them(state).tokens, them(state).money) == (((3, 0),), 2)

    def test_the_price_is_the_old_station_plus_the_difference(self):
        assert me(self.buy("station 1,1", "place dunmore turned 2")).money == 9 - (2 + 3)

    def test_where_several_cities_face_the_cell_the_lowest_price_counts(self):
        corner = Placed("gorham", (0, 1), (5, 5, 5, 5), "red", 1)
        assert me(self.buy("station 1,1", "place elgin", cities=(A, B, corner))).money == 9 - 2

    def test_a_player_who_cannot_pay_cannot_buy(self):
        assert refused(self.buy(me={"money": 1}), "station 1,1", r"costs \$2, and you have \$1")
        assert refused(self.buy("station 1,1", me={"money": 2}), "place dunmore", r"costs \$4")

    def test_icons_give_no_discount_but_techs_do_and_no_price_falls_below_nothing(self):
        state = position("fund", "role", me={"money": 2})
        assert me(play(state, "role fund +1", "station 1,1", "place elgin")).money == 0
        state = self.buy(
            "station 1,1", "place elgin", me={"money": 0, "techs": ("land agent", "royal charter")}
        )
        assert me(state).money == 0


class TestDeliver:
    def sending(self, boost=5, **more):
        return play(position("deliver " * boost, "role", **more), f"role deliver +{boost}")

    def test_a_link_costs_one_plus_the_difference(self):
        assert position().position.map.distances(0) == {0: 0, 1: 4, 2: 6}
        assert refused(
            self.sending(4), "deliver blue from ashby to coldwell", "costs 6 and you have 5 movement: 1 short"
        )

    def test_extra_movement_counts_once(self):
        assert "deliver blue from ashby to coldwell" in legal(
            self.sending(3, me={"techs": ("fast freight",)})
        )
        assert legal(self.sending(2, me={"techs": ("fast freight",)})) == ["done"]

    def test_the_cube_must_move_and_end_where_it_is_demanded(self):
        assert legal(self.sending(cubes=(("red", "yellow"), (), ()))) == ["done"]

    def test_each_link_pays_as_the_mover_says_and_an_unowned_share_is_lost(self):
        state = play(self.sending(), "deliver blue from ashby to coldwell", "via brookton vp behind")
        assert (me(state).payout_vp, me(state).money) == (0, 1)
        state = play(state, "via coldwell vp ahead")
        assert (them(state).payout_vp, them(state).money) == (1, 0)

    def test_the_best_way_gives_the_mover_the_vp(self):
        state = play(self.sending(), "deliver blue from ashby to coldwell", "best way")
        assert (me(state).payout_vp, them(state).payout_vp, them(state).money) == (2, 0, 1)

    def test_completing_takes_the_bonus_and_the_cube_leaves_the_game(self):
        before = self.sending()
        state = play(before, "deliver blue from ashby to coldwell", "best way")
        assert (me(state).delivery_vp, me(state).money) == (
            parts.city["coldwell"].vp,
            parts.city["coldwell"].money,
        )
        assert (state.position.cubes, state.position.supply) == (((), (), ()), before.position.supply)

    def test_an_owner_of_both_stations_gets_both_and_a_toll_adds_to_the_dollar(self):
        state = self.sending(
            cities=(A, B, replace(C, owner=0)), cubes=((), (), ("green",)), me={"techs": ("toll office",)}
        )
        state = play(state, "deliver green from coldwell to brookton", "best way")
        assert (me(state).payout_vp, me(state).money) == (1, 2 + parts.city["brookton"].money)

    def test_a_toll_counts_for_whoever_gets_the_dollar_and_not_for_the_mover(self):
        moves, toll = ("deliver blue from ashby to coldwell", "best way"), {"techs": ("toll office",)}
        assert them(play(self.sending(them=toll), *moves)).money == 2
        assert them(play(self.sending(me=toll), *moves)).money == 1

    def test_each_link_spends_its_whole_cost(self):
        state = play(self.sending(6), "deliver blue from ashby to coldwell", "via brookton vp ahead")
        assert state.position.task.points == 7 - 4

    def test_a_cube_may_pass_a_city_that_demands_it_but_visits_none_twice(self):
        state = self.sending(9, cities=(A, replace(B, colour="blue"), C))
        state = play(state, "deliver blue from ashby to coldwell", "via brookton vp ahead")
        assert legal(state) == ["best way", "via coldwell vp ahead", "via coldwell vp behind"]

    def test_the_best_way_may_be_the_long_one(self):
        square = [("ashby", (0, 0)), ("brookton", (1, 0)), ("coldwell", (1, 1)), ("dunmore", (0, 1))]
        cities = tuple(Placed(name, cell, (1,) * 4, "red", 0) for name, cell in square)
        table = position(cities=cities, cubes=((),) * 4).position
        assert [hauls.best_way(table, (0,), 3, points).path for points in (2, 3)] == [(0, 3), (0, 1, 2, 3)]

    def test_the_action_shifts_a_cube_for_nothing_and_may_complete(self):
        state = play(position("deliver", cubes=((), ("blue",), ())), "action deliver")
        assert play(state, "shift blue from brookton to coldwell").position.cubes == ((), (), ("blue",))
        done = play(state, "shift blue from brookton to coldwell and deliver")
        assert (me(done).deliveries, me(done).payout_vp, them(done).money) == (1, 0, 0)
        assert "shift blue from brookton to ashby and deliver" not in legal(state)


class TestUpgrade:
    def test_the_action_pays_full_price_and_the_pool_is_refilled(self):
        state = play(position("upgrade", me={"money": 3}), "action upgrade", "buy surveyor")
        assert (me(state).money, me(state).techs) == (0, ("surveyor",))
        assert state.position.upgrade_pool == ("land agent", "toll office", "workshop")

    def test_the_role_takes_a_dollar_off_for_each_icon(self):
        state = play(position("upgrade", "role"), "role upgrade +1")
        assert refused(state, "buy surveyor", r"costs \$1, and you have \$0")
        state = position("upgrade", "role", me={"techs": ("workshop",)})
        assert me(play(state, "role upgrade +1", "buy surveyor")).money == 0

    def test_throwing_out_none_turns_up_one_and_a_large_pool_is_not_refilled(self):
        state = play(position("upgrade", me={"money": 3}), "action upgrade", "done")
        assert len(state.position.upgrade_pool) == 4
        assert len(play(state, "role upgrade", "buy surveyor").position.upgrade_pool) == 3

    def test_nothing_is_turned_up_until_done_and_the_thrown_cards_replace_an_empty_deck(self):
        state = play(
            position("upgrade", me={"money": 9}), "action upgrade", "throw surveyor", "throw land agent"
        )
        assert (state.position.upgrade_pool, legal(state)) == (
            ("toll office",),
            ["throw toll office", "done"],
        )
        state = play(state, "done")
        assert state.position.upgrade_pool[:3] == ("toll office", "workshop", "navvy gang")
        assert {state.position.upgrade_pool[3], *state.upgrade_deck} == {"surveyor", "land agent"}

    def test_only_as_many_are_turned_up_as_exist(self):
        state = replace(position("upgrade"), upgrade_deck=())
        assert len(play(state, "action upgrade", "throw surveyor", "done").position.upgrade_pool) == 3

    def test_a_tech_gives_an_action_with_no_card(self):
        assert me(play(position(me={"techs": ("surveyor",)}), "use surveyor", "track 0,1")).tokens == (
            (0, 1),
        )


class TestRoutes:
    @pytest.mark.parametrize(
        ("chain", "own", "met"),
        [
            ("red green blue", 1, True),
            ("blue green red", 1, True),
            ("red green blue", 2, False),
            ("red blue", 0, False),
            ("green red blue", 0, False),
            ("green blue green", 0, False),
        ],
    )
    def test_a_route_is_linked_different_cities_in_order_with_enough_owned(self, chain, own, met):
        assert is_met(RailMap((A, B, C)), Route(1, tuple(chain.split()), own), 0) is met


class TestTheEnd:
    def test_a_dry_role_stack_leaves_this_round_and_one_more(self):
        state = play(position(phase="role", stacks=(1, 9, 9, 9)), "role build", "done", "done")
        for _ in range(3):
            assert not state.position.over
            state = play(state, "done", "role fund", "take money", "done")
        assert state.position.over

    def test_a_dry_city_stack_does_too_and_a_later_trigger_changes_nothing(self):
        state = replace(position("fund", me={"money": 9}, turns_played=6), city_stack=("gorham",))
        assert play(state, "action fund", "station 0,1", "place elgin").position.last_round == 5
        state = position(phase="role", stacks=(1, 9, 9, 9), turns_played=8, last_round=5)
        assert play(state, "role build").position.last_round == 5

    def test_the_score_is_deliveries_payouts_routes_and_upgrades(self):
        cities = tuple(
            replace(city, owner=0, colour=c) for city, c in zip((A, B, C), parts.routes[0].chain, strict=True)
        )
        mine = {
            "delivery_vp": 7,
            "payout_vp": 5,
            "deliveries": 4,
            "techs": ("land grant", "mail contract", "railway museum"),
        }
        state = replace(position(cities=cities, me=mine, last_round=0), routes=((0, 35), (1,)))
        score = game.standing(game.view(state, None)).scores[0]
        assert dict(score.parts) == {"Deliveries": 7, "Pay-outs": 5, "Routes": 1, "Upgrades": 1 + 1 + 3}

    @pytest.mark.parametrize(("money", "winners"), [(1, (0,)), (0, (0, 1))])
    def test_ties_go_to_the_most_money_and_are_then_shared(self, money, winners):
        assert game.standing(game.view(position(me={"money": money}, last_round=0), None)).winners == winners
