import random

import pytest
from msgspec.structs import replace

from support.games import new_game, table_at
from support.ui import LARGE, SMALL, both_sizes, playing
from tabletui.core.rails.state import Hauling, Placing, Working
from tabletui.tui.games.lessons import lesson_for

FOUR = "you,normal,normal,expert"
SEED = lesson_for("rails").seed


def choosing(phase):
    return lambda view: view.position.phase == phase and view.position.task is None


def working(role, in_role=None):
    def test(view):
        task = view.position.task
        return isinstance(task, Working) and task.role == role and in_role in (None, bool(task.icons))

    return test


def doing(task):
    return lambda view: isinstance(view.position.task, task)


STEPS = {
    "action": ("you,normal", 0.1, choosing("action"), "[ACTION]", "Skip the Action"),
    "role": ("you,normal", 0.3, choosing("role"), "[ROLE]", "joins your deck"),
    "build": ("you,normal", 0.15, working("build"), "needed to build", "Cell"),
    "fund": ("you,normal", 0.2, working("fund"), "Take $"),
    "place": ("you,normal", 0.25, doing(Placing), "link cost", "Turn"),
    "shift": ("you,normal", 0.3, working("deliver", False), "Shift"),
    "deliver": ("you,normal", 0.4, working("deliver", True), "you get"),
    "way": ("you,normal", 0.3, doing(Hauling), "The best way", "Cross to"),
    "upgrade": ("you,normal", 0.1, working("upgrade"), "Buy"),
    "clean-up": ("you,normal", 0.2, choosing("clean-up"), "[CLEAN-UP]", "Drop all"),
    "crowded": (FOUR, 0.97, choosing("role"), "Last round"),
    "crowded-build": (FOUR, 0.9, working("build"), "Cell"),
}


@both_sizes
@pytest.mark.parametrize("step", STEPS)
def test_each_step(looks_right, store, step, size):
    seats, share, where, *phrases = STEPS[step]

    async def script(player):
        await player.sees(*phrases)
        board = player.screen.board
        assert sorted(map(str, (move for row in board._cursor.rows for move in row.moves))) == sorted(
            map(str, board.scene.moves)
        )

    assert looks_right(table_at(store, "rails", seats, share=share, where=where), size, script)


def test_a_small_window_zooms_in_and_turns_to_the_routes(looks_right, store):
    async def script(player):
        await player.press("t z", "Your Routes", "own 2", "╭")
        before = player.text
        await player.press("H H")
        assert player.text != before

    assert looks_right(table_at(store, "rails", FOUR, share=0.97, where=choosing("role")), SMALL, script)


async def test_a_whole_game_by_keys(session):
    wander = random.Random(1)
    async with playing(session, new_game("rails", "you,normal,easy")) as player:
        while await player.my_move():
            await player.press(f"{wander.choice(['down', 'right', 'tab', '', '', ''])} enter")
        await player.sees("won!", "Deliveries", "Pay-outs", "Routes", "Upgrades")
    assert session.store.games(1)[0].finished


async def test_a_city_turns_with_a_key_and_escape_backs_out_for_free(session, store):
    table = table_at(store, "rails", share=0.25, where=doing(Placing))
    async with playing(session, table) as player:
        first = player.screen.board._cursor.move
        await player.press("r")
        assert (
            replace(player.screen.board._cursor.move, turns=first.turns)
            == first
            != player.screen.board._cursor.move
        )
        await player.press("escape", "station")
    assert not table.saved.assisted


async def test_what_is_out_of_reach_says_by_how_much(session, store):
    async with playing(
        session, table_at(store, "rails", share=0.4, where=working("deliver", True))
    ) as player:
        await player.press("up", "short of movement")


async def test_boosting_starts_with_the_cards_that_help(session):
    async with playing(session, new_game("rails", seed=SEED)) as player:
        await player.press("up enter", "[ROLE]")
        rows = player.text.split("\n")
        assert any("Fund" in row and "boost with 1 of 1" in row for row in rows)
        assert all("boost with 1" not in row for row in rows if row.startswith("│Deliver"))


async def test_clicks(session):
    async with playing(session, new_game("rails", seed=SEED), LARGE) as player:
        for phrase, fact in (
            ("Dunmore  ", "Owned by nobody"),
            ("Royal Charter", "Costs $5"),
            ("own 5", "costs nothing"),
            ("#Normal bot", "All their cards"),
            ("Deck 4", "All their cards"),
        ):
            await player.click(phrase, fact)
            await player.click("Back")
        await player.click("draw a card", "◄►")
        await player.click("◄►", "remove Build")
        await player.click(" lay 1 track    ", "►lay 1 track")
        await player.click("►lay 1 track", "0/5")
        await player.click("0/5", "►0/5")
        await player.click("►0/5", "You laid track")
