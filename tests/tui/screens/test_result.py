"""What the result screen says of a game."""

import pytest

from support.games import begin, played, step, table_at
from support.ui import playing
from tabletui.play.progress.story import Story
from tabletui.play.summaries import whether_it_counts
from tabletui.saves.texts.settings import SettingsFile
from tabletui.tui.session import Terminal


def headline(table):
    story = Story(table)
    story.look_up_records()
    return story.headline()


def solo_score(seed):
    timeline = played("caboodle", 1, seed)
    return timeline.game.standing(timeline.game.view(timeline.state, None)).scores[0].total


def test_a_solo_game_has_confetti_only_for_a_personal_best(store):
    seeds = sorted("123", key=solo_score)
    low, middle, high = map(solo_score, seeds)
    assert low < middle < high
    tables = [table_at(store, "caboodle", "you", seed=seeds[place]) for place in (1, 0, 2, 2)]
    assert [headline(table)[1:3] for table in tables] == [
        ("That is the score to beat.", False),
        (f"Your best is {middle}.", False),
        (f"A personal best! It was {middle}.", True),
        ("That equals your best.", False),
    ]


@pytest.mark.parametrize(
    ("seats", "title", "confetti"),
    [
        ("you,normal", "You won!", True),
        ("normal,you", "Normal bot won!", False),
        ("human:Al,you", "Al won!", True),
        ("easy,normal", "Easy bot won!", False),
    ],
)
def test_confetti_is_for_a_person_here_who_won(store, seats, title, confetti):
    said, detail, falls = headline(table_at(store, "caboose", seats))[:3]
    assert (said, falls) == (title, confetti)
    assert detail.startswith("By 9 points, 8 to 17.")


def test_resigning_a_solo_game_is_no_best(store):
    table = begin(store, "caboodle", "you", seed=None)
    table.resign(0)
    assert headline(table)[:3] == ("Game over", "You resigned.", False)


async def test_a_win_suggests_the_bot_that_records_does_and_one_key_opens_the_setup(session):
    store = session.client.store
    async with playing(session, table_at(store, "caboose")) as player:
        await player.sees("The turning point", "Yes. Fair dice", "Chance to win", "Can you do it twice?")
    *_, last = [table_at(store, "caboose") for _ in range(3)]
    async with playing(session, last) as player:
        await player.sees("Are you ready for")
        assert f"the {session.client.records.progress('caboose').next_opponent} bot?" in player.text
        await player.press("n", "New game", "◄ Loose Caboose", "◄ Normal bot")


async def test_hands_that_were_never_shown_are_not_scored_as_empty(session):
    table = begin(session.client.store, "caboose")
    table.resign(0)
    async with playing(session, table) as player:
        await player.sees("Face down")
        assert "Hand" not in player.text and "Tie-break" not in player.text


async def test_the_setup_key_gives_way_to_a_key_that_the_player_chose(session):
    session.client.settings.path.write_text('[keys]\nreplay = "n"')
    session.client.settings = SettingsFile(session.client.settings.path)
    async with playing(session, table_at(session.client.store, "caboose")) as player:
        await player.press("n", "Step 0")


async def test_a_long_story_scrolls(session):
    async with playing(session, table_at(session.client.store, "caboodle", "you" + ",normal" * 5)) as player:
        await player.sees("The turning point", "▼")
        await player.press("down " * 16, "▲", "Normal bot D, 123", "seed 1")


async def test_a_replay_shows_no_notation(session):
    table = table_at(session.client.store, "rails")
    laying = next(n for n, each in enumerate(table.timeline.steps) if each.move.startswith("track"))
    async with playing(session, table) as player:
        await player.press("p " + "right " * (laying - 1), "Replay: Deck Learning Rail Game", "to play")
        assert table.timeline.steps[laying].move not in player.text


def test_at_a_shared_keyboard_it_says_who_had_help_and_cheers_nobody_by_mistake(store):
    table = begin(store, "caboose", "you:Al,human:Bo", seed=None)
    helped = table.saved.names[table.turn]
    table.take_hint()
    while not table.saved.finished:
        step(table)
    story = Story(table)
    assert whether_it_counts(table.saved, table.player) == f"Assisted: {helped}"
    assert story.advice()[0] == "review"


async def test_an_enter_that_was_meant_for_the_game_starts_no_rematch(session):
    session.terminal = Terminal(settle=30)
    async with playing(session, table_at(session.client.store, "caboose")) as player:
        await player.press("enter", "The turning point")
    assert len(session.client.store.games(session.client.player)) == 1


async def test_a_panel_may_change_after_its_screen_has_let_it_go(session):
    async with playing(session, table_at(session.client.store, "caboose")) as player:
        await player.sees("Chance to win")
        title_bar = player.screen.title_bar
        await title_bar.remove()
        title_bar.model = "Too late", ()
        await player.press("p", "Replay")
