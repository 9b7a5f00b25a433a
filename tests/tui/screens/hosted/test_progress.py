from support.games import table_at
from support.hosting import enrol
from support.reviews import keep_a_made_up_review


async def test_each_visitor_has_their_own_puzzles_and_accuracy(club, store):
    keep_a_made_up_review(table_at(store, "caboose", player=enrol(store, "Ann")))
    table_at(store, "caboose", share=0.5, player=enrol(store, "Ann"))
    async with club.visit("Ann") as ann, club.visit("Ben") as ben:
        await ann.sees("Continue", "Daily games", "Puzzles  2 due", "Settings")
        await ann.choose("Records", "Accuracy: 81")
        await ben.choose("Records", "No games finished yet.")
        await ben.press("escape")
        await ben.choose("Puzzles", "3 due")
        await ben.press("enter", "Find the best move.", "A bot")
