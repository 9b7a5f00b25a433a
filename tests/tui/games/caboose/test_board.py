from support.games import begin, new_game, table_at
from support.ui import both_sizes, playing
from tabletui.tui.games.lessons import lesson_for

SEED = lesson_for("caboose").seed  # the player starts, holding a curved 2, a broken 3 and a 4


@both_sizes
def test_the_odds_are_shown_before_a_card_is_laid(looks_right, size):
    async def script(player):
        await player.sees("Safe", "86%", "2 dice, on average", "room 2")
        await player.press("right", "3 dice, on average", "(3×)")

    assert looks_right(new_game("caboose", seed=SEED), size, script)


@both_sizes
def test_four_players_late_in_a_game(looks_right, store, size):
    async def script(player):
        await player.sees("Normal bot C", "Now roll")

    table = table_at(store, "caboose", "you,normal,normal,normal", share=0.7, where=lambda view: view.laid)
    assert looks_right(table, size, script)


@both_sizes
def test_a_shared_keyboard_hides_each_hand_from_the_next_person(looks_right, size):
    async def script(player):
        await player.sees("You  to play", "Hidden")
        await player.press("enter", "You drew a broken 3")
        await player.press("enter r", "[red]Al[/]  to play", "Hidden", "You drew a card", "2 wheels")
        assert "drew a broken 3" not in player.text

    assert looks_right(new_game("caboose", "you,human:[red]Al[/]", SEED), size, script)


async def test_a_whole_game_by_keys(session):
    async with playing(session, new_game("caboose")) as player:
        turn = 0
        while await player.my_move():
            turn += 1
            await player.press(("enter", "right enter", "up enter", "left enter")[turn % 4])
        await player.sees("won!", "Face up", "Hand", "Rematch")
    assert session.store.games(1)[0].finished


async def test_a_key_that_cannot_act_says_why(session):
    async with playing(session, new_game("caboose", seed=SEED)) as player:
        await player.press("r", "Lay a card first")
        await player.press("right up", "Only a curve can be flipped")
        await player.press("enter p", "you must roll")
        await player.press("escape", "Lay a card: its number")


async def test_the_odds_can_be_turned_off(session):
    session.settings.change("odds", "off")
    async with playing(session, new_game("caboose", seed=SEED)) as player:
        await player.sees("The odds are turned off")
        assert "%" not in player.text


async def test_the_caboose_rolls_and_then_rests(session):
    session.settings.change("motion", "full")
    async with playing(session, new_game("caboose", "you,human", SEED)) as player:
        await player.press("enter enter r")
        await player.until(lambda: not player.screen.board.frame)
        await player.sees("2 wheels", "back 3 2 2 [2]")


async def test_clicks(session):
    table = begin(session.store, "caboose", seed=SEED)
    async with playing(session, table) as player:
        await player.click("╭4", "(4)")
        await player.click("╭2", "(2)")
        await player.click("┏2", "You laid a 2")
        await player.click("╭4", "share a number")
        await player.click("empty", "Face down, for good")
        await player.click("Back")
        await player.click("Safe", "A wheel is one step")
        await player.click("Back")
        await player.click("[▲]", "The caboose is on it")
        await player.click("Back")
        await player.click("Roll ◄", "You rolled")
