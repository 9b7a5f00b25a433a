"""What a player can do in any game."""

import asyncio
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from support.games import begin, new_game, step, table_at
from support.ui import playing
from tabletui.core.registry import GAMES, default_components, open_box
from tabletui.play.table.pace import PACES
from tabletui.play.table.table import Table
from tabletui.saves.database import CannotWrite
from tabletui.saves.players import LOCAL
from tabletui.saves.store import Store
from tabletui.saves.texts.settings import SettingsFile
from tabletui.tui.keys.bindings import KEYS


def with_settings(session, text):
    session.client.settings.path.write_text(f'pace = "instant"\nmotion = "off"\n{text}')
    session.client.settings = SettingsFile(session.client.settings.path)
    return session


async def test_the_first_undo_that_assists_asks_and_can_be_declined(session):
    table = begin(session.client.store, "caboodle", "you")
    async with playing(session, table) as player:
        await player.press("r enter u", "Roll 1 of 3")
        await player.press("u", "Mark this game assisted?")
        await player.press("enter", "Roll 1 of 3")
        assert not table.saved.assisted
        await player.press("u y", "Assisted", "Roll the dice", "Redo")
        await player.press("U u", "Roll the dice")
        await player.press("u", "nothing to undo")


async def test_your_move_is_drawn_and_undo_works_while_a_bot_thinks_for_ever(session, monkeypatch):
    table = table_at(session.client.store, "caboodle", share=0.2, where=lambda view: view.position.rolls)
    thoughts, jobs = [], []

    class Threads(ThreadPoolExecutor):
        def submit(self, *job):
            jobs.append(super().submit(*job))
            return jobs[-1]

    def endless():
        while True:
            thoughts.append(time.sleep(0.001))
            yield table.game.parse("roll")

    monkeypatch.setattr(table, "bot_thoughts", endless)
    asyncio.get_running_loop().set_default_executor(Threads())
    before = table.timeline.state
    async with playing(session, table) as player:
        await player.press("enter", "is playing")
        await player.until(lambda: thoughts and jobs)
        await player.press("question_mark", "Keys")
        await player.press("escape u", "Category")
        await player.until(lambda: all(job.done() for job in jobs))
    assert (table.timeline.state, table.saved.assisted) == (before, False)


async def test_any_other_key_skips_a_bots_wait(session, monkeypatch):
    monkeypatch.setitem(PACES, "slow", 3600)
    session.client.settings.change("pace", "slow")
    table = table_at(
        session.client.store,
        "caboodle",
        "you" + ",normal" * 5,
        share=0.2,
        where=lambda view: view.position.rolls,
    )
    async with playing(session, table) as player:
        await player.press("enter", "is playing")
        await player.press("j")
        await player.until(lambda: table.turn == 0)


async def test_the_log_is_there_on_resume_with_the_last_round_marked_and_scrolls(session):
    async with playing(session, table_at(session.client.store, "caboose", share=0.5)) as player:
        recent = [entry.recent for entry in player.screen.board.scene.log]
        assert recent == sorted(recent)
        assert {True, False} == set(recent)
        await player.press("pageup " * 40, "went")


async def test_resigning_asks_first_and_is_a_loss(session):
    async with playing(session, new_game("caboose")) as player:
        await player.press("ctrl+g enter", "Your hand")
        await player.press("ctrl+g y", "Normal bot won!", "You resigned")
        await player.press("enter", "Your hand")
    assert [saved.finished for saved in session.client.store.games(LOCAL)] == [False, True]


async def test_a_second_terminal_catches_up_by_itself(session):
    table = begin(session.client.store, "caboodle", "you")
    async with playing(session, table) as player:
        step(Table.open(Store(session.client.store.database.path), LOCAL, table.saved.id))
        await player.sees("Roll 1 of 3")


async def test_a_bots_move_that_cannot_be_saved_waits_to_be_tried_again(session, monkeypatch):
    def full(*_, **__):
        raise CannotWrite("The disk is full.")

    table = table_at(session.client.store, "caboodle", share=0.2, where=lambda view: view.position.rolls)
    table.play(table.game.moves(table.view(0))[0], table.saved.revision)
    monkeypatch.setattr(session.client.store, "commit", full)
    async with playing(session, table) as player:
        await player.sees("The disk is full", "Try again")
        monkeypatch.undo()
        await player.press("enter", "Roll the dice")


async def test_a_hint_for_custom_components_solves_them_first(session):
    # A process remembers what it has solved, so no other test may use these components.
    box = open_box("caboodle", default_components("caboodle").replace("kit_each = 2", "kit_each = 8"))
    async with playing(session, replace(new_game("caboodle", "you", variant="kits"), box=box)) as player:
        await player.press("r i y", "Exact:")
        first = player.screen.board.scene.marked
        await player.press("i")
        assert player.screen.board.scene.marked != first
        await player.press("escape", "What happened")
    assert list(session.client.cache.iterdir())


async def test_a_replay_goes_by_step_by_turn_or_by_itself_and_can_be_played_on_from(session):
    async with playing(session, table_at(session.client.store, "caboodle", "you")) as player:
        await player.press("p right right", "Step 2 of")
        await player.press("down", "Round 2")
        await player.press("up", "Step 0 of")
        await player.press("space", "Pause")
        await player.until(lambda: int(re.search(r"Step (\d+) of", player.text)[1]) >= 2, every=0.02)
        await player.press("space end p", "The game is over here")
        await player.press("up p", "Round 14", "Assisted")
    assert [saved.assisted for saved in session.client.store.games(LOCAL)] == [True, False]


async def test_a_review_can_be_cancelled(session):
    async with playing(session, table_at(session.client.store, "rails")) as player:
        await player.press("v", "Reviewing", "Cancel")
        await player.press("escape", "Rematch")
        await player.until(
            lambda: all(
                worker.node in player.app.screen_stack or worker.node is player.app
                for worker in player.app.workers
            )
        )


async def test_the_new_game_screen_offers_the_lesson_once_and_remembers_the_choice(session):
    async with playing(session) as player:
        await player.choose("New game")
        await player.press("right down right down down down right enter", "New to Kit & Caboodle?")
        await player.press("down enter", "Round 1 of 4", "Expert bot")
        await player.press("q", "Continue")
    async with playing(session) as player:
        await player.choose("New game", "◄ Kit & Caboodle", "◄ Kits", "◄ Expert bot")
        await player.press("enter", "Round 1 of 4")


async def test_deleting_asks_first_and_a_long_list_is_read_as_it_is_scrolled(session):
    for _ in range(35):
        begin(session.client.store, "caboodle", "you")
    async with playing(session) as player:
        await player.choose("Saved games")
        await player.press("d enter", "Game 35")
        await player.press("d y", "Game 34")
        await player.press("end end", "Game 1 ")
        await player.press("enter", "Roll the dice")
    assert len(session.client.store.games(LOCAL)) == 34


async def test_remapped_keys_work_and_the_footer_and_help_follow(session):
    async with playing(
        with_settings(session, '[keys]\ncaboodle.roll = "g"\nundo = "f2"'), new_game("caboodle", "you")
    ) as player:
        await player.sees("g/enter Roll", "f2 Undo")
        await player.press("r g", "Roll 1 of 3")
        await player.press("question_mark", "f2         Undo")


async def test_an_action_that_loses_its_key_stays_in_the_search_of_all_actions(session):
    async with playing(
        with_settings(session, '[keys]\ncaboodle.roll = "u,q"'), new_game("caboodle", "you")
    ) as player:
        await player.press("escape", "nothing to back out of")
        await player.press("u", "Roll 1 of 3")
        await player.press("ctrl+p u n d o enter", "Mark this game assisted?")


async def test_two_keys_can_be_swapped(session):
    async with playing(
        with_settings(session, '[keys]\nundo = "i"\nhint = "u"'), new_game("caboodle", "you")
    ) as player:
        await player.press("i", "nothing to undo", "i Undo", "u Hint")


async def test_mistakes_in_the_settings_are_named_and_the_rest_applies(session):
    text = 'name = "Al"\ntheme = "plaid"\n[keys]\nfly = "f"\nundo = "hyper"'
    async with playing(with_settings(session, text), new_game("caboodle", "you")) as player:
        await player.sees(
            "theme: there is no theme 'plaid'",
            "keys.fly: no key has this id",
            "keys.undo: 'hyper' is not a key",
        )
        await player.press("enter", " Al  Roll the dice", "u Undo")


async def test_settings_change_a_game_that_is_open(session):
    async with playing(session, new_game("caboodle", "you")) as player:
        await player.press("o enter", "Your name")
        await player.press("Z o e enter", "Zoe")
        await player.press("down down down down left escape", " Zoe  Roll")
        assert player.text.isascii()


@pytest.mark.parametrize("game_id", GAMES)
async def test_every_key_has_an_id_and_a_place_in_the_palette_and_every_step_a_rule(session, game_id):
    table = table_at(session.client.store, game_id, share=0.2)
    async with playing(session, table) as player:
        bindings = [active.binding for active in player.screen.active_bindings.values()]
        assert all(binding.id in KEYS or binding.id.startswith(game_id) for binding in bindings)
        commands = {command.title for command in player.app.get_system_commands(player.screen)}
        assert commands == {binding.description for binding in bindings} - {"Search all actions"}
        await player.press("question_mark", player.screen.board.topic())


async def test_the_palette_runs_an_action(session):
    async with playing(session, new_game("caboodle", "you")) as player:
        await player.press("ctrl+p b o o k", "Open the rule book")
        await player.press("enter", "Gamewright")


@pytest.mark.parametrize("theme", ["ansi-dark", "textual-light", "nord"])
async def test_boards_draw_under_textuals_own_themes(session, theme):
    session.client.settings.change("theme", theme)
    async with playing(session, new_game("rails")) as player:
        await player.sees("Which Action?")
        assert (player.app.theme, player.app.problems) == (theme, [])


async def test_clicks_on_lists_forms_and_the_footer(session):
    async with playing(session) as player:
        await player.click("New game", "Seat 2")
        await player.click("Loose Caboose" + " " * 12 + "►", "◄ Kit & Caboodle")
        await player.click("◄ 2", "◄ 1")
        await player.click("↓ Row", "► Seat 1")
        await player.click("  Start", "Teach me")
        await player.click("Just play", "Roll the dice")
        await player.click("Leave", "Continue")
        await player.click("Records", "Loose Caboose")
        await player.click("→ Game", "► Deck Learning")
        await player.click("Loose Caboose", "► Loose Caboose")


async def test_a_hint_from_the_search_of_all_actions_asks_first_as_its_key_does(session):
    async with playing(session, new_game("caboodle", "you", seed=None)) as player:
        await player.press("r ctrl+p h i n t enter", "y Yes")
        await player.press("y", "Hints, best first")


async def test_no_key_acts_unseen_behind_the_request_for_more_room(session, store):
    begin(store, "caboodle", "you")
    async with playing(session) as player:
        await player.choose("Saved games", "Game 1")
        await player.pilot.resize_terminal(60, 20)
        await player.sees("More room")
        await player.press("d y")
        await player.pilot.resize_terminal(80, 24)
        await player.sees("Game 1")
    assert len(store.games(LOCAL)) == 1


async def test_the_cursor_stays_on_its_game_when_the_list_of_saves_changes(session, store):
    begin(store, "caboose")
    async with playing(session) as player:
        await player.choose("Saved games", "► Loose Caboose")
        begin(store, "rails")
        player.screen.take_news()
        await player.sees("Rail Game", "► Loose Caboose")


async def test_a_board_that_is_closed_twice_at_once_closes_only_itself(session, store):
    begin(store, "caboose")
    async with playing(session) as player:
        await player.choose("Saved games")
        await player.press("enter", "Track")
        for _ in range(2):  # as when the game ends just as the player leaves
            player.screen.action_leave()
        await player.settle()
        await player.sees("Saved games", "enter Resume")


async def test_a_replay_pauses_while_something_covers_it(session, store):
    async with playing(session, table_at(store, "caboose")) as player:
        await player.press("p space", "Pause")
        await player.press("w q", "space Play")
