from support.games import new_game, table_at
from support.ui import both_sizes, playing
from tabletui.core.registry import open_box
from tabletui.tui.games.caboodle.faces import DRAWINGS, drawing
from tabletui.tui.games.lessons import lesson_for

SEED = lesson_for("caboodle").seed  # the player starts, and rolls ladybug, pterosaur, bird, egg, ant, planet


def test_every_face_has_a_drawing_of_its_own():
    components = open_box("caboodle").game.components
    assert set(components.pictures()) == {*DRAWINGS, *components.caboodles.syllables}
    assert len({drawing(face) for face in components.pictures()}) == len(components.pictures())


@both_sizes
def test_each_open_category_shows_what_the_roll_would_score(looks_right, size):
    async def script(player):
        await player.press("r 1 2 3 r", "Roll 2 of 3", "+10", "3 kept", "jester")

    assert looks_right(new_game("caboodle", seed=SEED), size, script)


@both_sizes
def test_six_players_late_in_a_game(looks_right, store, size):
    async def script(player):
        await player.sees("Round 11 of 14", "李", "TOTAL")

    seats = "you,human:李雷,human:Zoë,normal,normal,easy"
    assert looks_right(
        table_at(store, "caboodle", seats, share=0.72, where=lambda view: view.position.rolls), size, script
    )


@both_sizes
def test_hints_give_exact_values_and_mark_the_best(looks_right, size):
    async def script(player):
        await player.press("r i", "Mark this game assisted?")
        await player.press("y", "★ Keep", "Exact:", "Assisted", "kept★")

    assert looks_right(new_game("caboodle", seed=SEED), size, script)


async def test_a_whole_game_by_keys(session):
    async with playing(session, new_game("caboodle")) as player:
        while await player.my_move():
            await player.press("r space 1 r enter")
        await player.sees("won!", "Caboodle 3 & 3", "jester")
    assert session.store.games(1)[0].finished


async def test_the_arrows_reach_the_dice_and_a_key_that_cannot_act_says_why(session):
    async with playing(session, new_game("caboodle", "you", variant="kits")) as player:
        await player.press("1", "Roll all six dice first")
        await player.press("enter right right enter", "►2 kept")
        await player.press("1 3 4 5 6 r", "All six dice are kept")
        await player.press("1 r r r", "three rolls")
        assert "CABOODLES" not in player.text


async def test_the_drawings_survive_a_line_lost_to_tmux(session):
    async with playing(session, new_game("caboodle", seed=SEED), (80, 23)) as player:
        await player.press("r", DRAWINGS["ladybug"][1][1], "TOTAL")


async def test_clicks(session):
    async with playing(session, new_game("caboodle", seed=SEED)) as player:
        await player.click("╭1", "Roll 1 of 3")
        await player.click("╭3", "3 kept")
        await player.click("Insects  ", "►Insects")
        await player.click("Snails", "Scores 3 for each snail", button=3)
        await player.click("Back")
        await player.click("►Insects", "Round 2 of 14")
    assert 6 in session.store.load(1, 1)[2].state.position.sheets[0]
