from support.games import new_game
from support.outside_bots import write_bot
from support.ui import SMALL, Player, playing
from tabletui.play.outside.folder import BotFolder
from tabletui.play.setups import GameSetup
from tabletui.tui.app import Tabletui
from tabletui.tui.screens.messages import OpenSetup


async def test_a_bot_in_the_folder_is_offered_for_a_seat(session, tmp_path):
    session.client.bots = BotFolder(write_bot(tmp_path / "bots", name="mine.py").parent)
    async with playing(session) as player:
        player.screen.post_message(OpenSetup(GameSetup("caboose")))
        await player.sees("Seat 2")
        await player.press("down down down right right right", "mine.py", "A program from the bots folder.")


def test_a_fault_shows_the_bots_words_as_plain_text(looks_right, session, tmp_path):
    bot = write_bot(tmp_path / "bots", "sys.exit('Traceback:\\n  [b]line 3[/b]\\n\\x1b[31mKeyError: hand')")
    session.client.bots = BotFolder(bot.parent)

    async def script(player):
        await player.sees("Lay a card")
        await player.press("p", "The bot mine exited with status 1.", "[b]line 3[/b]", "?[31mKeyError: hand")

    assert looks_right(new_game("caboose", "you,bot:mine", seed="2"), SMALL, script)


async def test_the_game_goes_on_after_a_fault_and_says_so_when_it_is_reopened(session, tmp_path):
    session.client.bots = BotFolder(tmp_path / "bots")
    async with playing(session, new_game("caboose", "bot:mine,you", seed="2")) as player:
        await player.sees("The bot mine is not in the bots folder.")
        await player.press("escape", "Stand-in")
        assert await player.my_move()
    async with Tabletui(session, session.client.table(1)).run_test(size=SMALL, notifications=True) as pilot:
        await Player(pilot).sees("Stand-in", "The bot mine is not in the bots")
