import msgspec
import pytest

from tabletui.core.components import Part, fingerprint, read_components
from tabletui.core.game import BadInput
from tabletui.core.registry import GAMES, default_components, open_box, released_boxes


@pytest.mark.parametrize(
    ("game_id", "old", "new", "complaint"),
    [
        ("caboose", "[0, 0, 0, 1, 1, 2]", "[0, 0]", "die: no face has a wheel"),
        ("caboose", "[0, 0, 0, 1, 1, 2]", "[0, 9]", r"die\[1\]: expected a whole number <= 3"),
        ("caboose", "two = 13", "two = 45", "boxed.two: two players need 54 cards"),
        ("caboose", "number = 2", "number = 1", "cards: one number is listed twice"),
        ("caboose", "curves = 6", "curvs = 6", r"cards\[0\]: unknown key `curvs`"),
        ("caboose", 'game = "caboose"', 'game = "rails"', 'game: should be "caboose"'),
        ("caboose", "three = 11", "three = ", "not valid TOML.*line 21"),
        ("caboose", "three = 11", "three = 11\nTHREE = 2", "one key twice"),
        ("caboodle", '"kit",    "bird"', '"kit", "brid"', r"dice\[0\]: 'brid' is in no kit or caboodle"),
        ("caboodle", '"kit",    "bird"', '"kit"', r"dice\[0\]: expected a list of length >= 6"),
        ("caboodle", '"boo", "dle"]', '"boo"]', "caboodles.syllables: the name has 5"),
        ("caboodle", "kit_each = 2", "kit_each = 2.5", "points.kit_each: expected a whole number"),
        (
            "caboodle",
            'snails = ["snail"]',
            'snails = ["\\u001b[2J"]',
            r"snails\[0\]: expected one short word",
        ),
        ("rails", '"Brookton"', '"Ashby"', "cities: two are named 'ashby'"),
        ("rails", 'demand = "red"', 'demand = "pink"', r"cities\[0\].demand: unknown value 'pink'"),
        ("rails", "{ toll = 1 }", "{ }", "toll office does nothing"),
        ("rails", "{ toll = 1 }", "{ teleport = 1 }", "unknown key `teleport`"),
        ("rails", "own = 1", "own = 4", "own: the chain has only 3 cities"),
        ("rails", "role_cards = 27", "role_cards = 8", "role_cards: expected a whole number >= 9"),
    ],
)
def test_components_that_cannot_be_played_are_refused_with_the_key_and_the_reason(
    game_id, old, new, complaint
):
    text = default_components(game_id)
    assert old in text
    with pytest.raises(BadInput, match=complaint):
        open_box(game_id, text.replace(old, new, 1))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("a = " + "[" * 5000 + "]" * 5000, "nested too deeply"),
        ("a = " + "[" * 20 + "]" * 20, "nested too deeply"),
        ("a." * 40_000 + "a = 1", "nested too deeply"),
        ("#" * 200_000, "too large"),
        ("a = " + "9" * 9000, "not valid TOML"),
    ],
    ids=["very deep", "deep", "dotted", "large", "huge number"],
)
def test_absurd_components_are_refused(text, complaint):
    with pytest.raises(BadInput, match=complaint):
        open_box("caboose", text)


@pytest.mark.parametrize("game_id", GAMES)
def test_letter_case_and_blank_lines_make_no_difference(game_id):
    box = open_box(game_id, default_components(game_id).upper().replace("\n", "\n\n"))
    assert box.fingerprint == open_box(game_id).fingerprint
    assert not box.custom


def test_wide_letters_make_no_difference():
    assert not open_box("rails", default_components("rails").replace('"red"', '"ｒｅｄ"')).custom


def test_a_changed_number_makes_components_custom():
    assert open_box("caboose", default_components("caboose").replace("two = 13", "two = 14")).custom


@pytest.mark.parametrize(
    ("game_id", "default", "old", "new", "custom"),
    [
        ("caboose", "abcdf4abb065ba0f", "curves = 6", "curves = 0", "28a5c71de53c95ba"),
        ("caboodle", "5dc607bff50fb09d", "kit_each = 2", "kit_each = 5", "8cad8a00688a5a14"),
        ("rails", "6d4d50a428b5f645", "{ toll = 1 }", "{ toll = 2, vp = 0 }", "d269ac401f888726"),
    ],
)
def test_the_fingerprints_that_0_1_0_gave_still_hold(game_id, default, old, new, custom):
    text = released_boxes(game_id)[default].text
    assert open_box(game_id, text.replace(old, new, 1)).fingerprint == custom


def test_a_new_field_changes_a_fingerprint_only_where_a_file_departs_from_its_default():
    class Tile(Part, frozen=True):
        value: int

    class Before(Part, frozen=True):
        tiles: tuple[Tile, ...]

    class TileWithBonus(Tile, frozen=True):
        bonus: int = 1

    class After(Part, frozen=True):
        tiles: tuple[TileWithBonus, ...]
        extras: dict[str, TileWithBonus] = msgspec.field(default_factory=dict)

    def named(kind, tile):
        return fingerprint(read_components(f'game = "x"\ntiles = [{{ {tile} }}]', "x", kind))

    before = named(Before, "value = 3")
    assert named(After, "value = 3") == named(After, "value = 3, bonus = 1") == before
    assert named(After, "value = 3, bonus = 0") != before
