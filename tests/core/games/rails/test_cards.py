from collections import Counter

from msgspec.structs import asdict

from tabletui.core.games.rails.components import Effects
from tabletui.core.registry import open_box

parts = open_box("rails").game.components


def test_the_box_holds_what_the_rules_list():
    assert Counter(city.stage for city in parts.cities) == {1: 9, 2: 9, 3: 9}
    assert {station for city in parts.cities for station in city.stations} == set(range(1, 10))
    assert Counter(route.vp for route in parts.routes) == {1: 6, 2: 12, 3: 12, 4: 6}
    assert len({upgrade.effects for upgrade in parts.upgrades}) == len(parts.upgrades)
    assert len(parts.upgrade_deck()) == 18


def test_turning_a_city_is_nearly_always_a_choice():
    assert sum(len(set(city.stations)) > 1 for city in parts.cities) >= 24


def test_bonuses_grow_by_stage():
    totals = [sum(city.vp for city in parts.cities if city.stage == stage) for stage in (1, 2, 3)]
    assert totals[0] < totals[1] < totals[2]


def test_every_kind_of_effect_is_on_a_card_and_has_words():
    for name in Effects.__struct_fields__:
        value = next(value for upgrade in parts.upgrades if (value := asdict(upgrade.effects)[name]))
        assert Effects(**{name: value}).text.endswith(".")


def test_a_cards_text_comes_from_its_effects():
    assert (
        Effects(toll=2, icons=("fund", "fund")).text
        == "$2 more when your city gets the $1. 2 more Fund icons."
    )
