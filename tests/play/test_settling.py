"""A rating cannot be dodged or farmed."""

import re
from functools import cache

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from support.games import begin, played, step, table_at
from support.hosting import enrol, finish_turn, seat_of, shared_table
from support.reviews import keep_a_made_up_review
from tabletui.cli.main import tabletui
from tabletui.core.analysis.adjudication import adjudicate
from tabletui.core.chance import Chance
from tabletui.core.game import BadInput
from tabletui.core.registry import GAMES, open_box
from tabletui.core.timeline import Timeline
from tabletui.play import questions, summaries
from tabletui.play.table.table import Table
from tabletui.saves.hosted import club
from tabletui.saves.players import LOCAL, SERVER
from tabletui.saves.profiles import find_or_add
from tabletui.saves.progress import daily
from tabletui.saves.progress.ratings import Rating, history, rate_again
from tabletui.saves.progress.records import records
from tabletui.saves.progress.reviews import form_of
from tabletui.saves.saved_game import SavedGame
from tabletui.saves.seats import parse_seat, seated
from tabletui.saves.store import Store
from tabletui.saves.texts import transcript


def points(store, player=LOCAL, game="caboodle"):
    return [rating.points for rating in history(store, player, game).values()]


def record(store, player=LOCAL, game="caboodle"):
    found = records(store, player, GAMES[game].about)
    return found.games, found.won


def seeds(game, *, won):
    for seed in map(str, range(100)):
        whole = played(game, seed=seed)
        if whole.game.standing(whole.game.view(whole.state, None)).winners == (0 if won else 1,):
            yield seed


def at_the_last_move(store, seed, game="caboodle"):
    box, whole = open_box(game), played(game, seed=seed)
    cursor = max(n for n, each in enumerate(whole.steps) if each.seat == 0) - 1
    saved = SavedGame(
        game, "full", seed, box.fingerprint, "fair", seated(map(parse_seat, ["you", "normal"]), LOCAL, "You")
    )
    timeline = Timeline(box.game, whole.steps[: cursor + 1], cursor)
    return Table(store, LOCAL, store.create(saved, box, timeline), box, timeline)


def play_on(table, turns=1000):
    while not table.saved.finished and table.view(None).turns_played < turns:
        step(table)
    return table


def fair_table(store, names="Ann Ben", turns_each=2):
    table = shared_table(store, names=names, seed=None)
    for _ in range(turns_each * len(names.split())):
        finish_turn(table)
    return table


def resign(table, *seats):
    for seat in seats:
        seat_of(table, seat).resign(seat)
    table.catch_up()


def test_a_hint_at_the_last_move_of_each_lost_game_earns_about_what_the_losses_would():
    honest, dodger = Store(None), Store(None)
    wins, losses = seeds("caboodle", won=True), seeds("caboodle", won=False)
    for game in range(20):
        seed = next(losses if game % 5 else wins)
        table_at(honest, "caboodle", seed=seed)
        if game % 5:
            at_the_last_move(dodger, seed).take_hint()
        else:
            table_at(dodger, "caboodle", seed=seed)
    assert record(dodger) == record(honest) == (20, 4)
    assert points(dodger)[-1] == pytest.approx(points(honest)[-1], abs=50)
    assert points(dodger)[-1] < 1350


DODGES = {
    "hint": Table.take_hint,
    "undo": Table.undo,
    "export": Table.export,
    "deletion": lambda table: table.store.delete(table.saved.id, LOCAL),
}


@cache
def nearly_lost(game):
    """The seed of a game whose last move comes too late."""
    tables = (at_the_last_move(Store(None), seed, game) for seed in seeds(game, won=False))
    table = next(each for each in tables if adjudicate(each.timeline, 0, Chance("1")).ahead[0][1] < 0.05)
    return table.saved.seed


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("dodge", DODGES)
def test_a_game_that_is_nearly_lost_is_settled_as_a_loss(store, game, dodge):
    table = at_the_last_move(store, nearly_lost(game), game)
    DODGES[dodge](table)
    if dodge == "undo":
        while not table.saved.assisted:
            table.undo()
    (settled,) = points(table.store, game=game)
    assert settled < 1450
    assert records(table.store, LOCAL, GAMES[game].about).against["normal"] == (0, 1)
    with table.store.database.transaction(write=True) as sql:
        rate_again(sql)
    assert points(table.store, game=game) == [settled]


@pytest.mark.parametrize("ending", [play_on, lambda table: table.resign(0), DODGES["deletion"]])
def test_a_settled_game_plays_on_and_is_rated_once(store, ending):
    table = table_at(store, "caboodle", share=0.6)
    table.take_hint()
    before = points(store), records(store, LOCAL, table.game.about)
    assert summaries.status(table.saved, LOCAL).endswith("assisted, settled")
    ending(table)
    with store.database.transaction(write=True) as sql:
        rate_again(sql)
    assert (points(store), records(store, LOCAL, table.game.about)) == before
    assert (len(before[0]), before[1].games, before[1].won, before[1].best) == (1, 1, 0, {})


def test_playing_on_from_a_settled_games_replay_is_not_rated(store):
    table = table_at(store, "caboodle", share=0.6)
    table.take_hint()
    branch = play_on(table).branch(table.timeline.cursor // 2)
    branch.take_hint()
    branch.resign(0)
    assert (len(points(store)), record(store)) == (1, (1, 0))


def test_settling_early_is_no_draw_with_a_stronger_bot(store):
    for seed in range(12):
        table_at(store, "rails", "you,master", seed=str(seed % 3), share=0.15).take_hint()
    rating = [*history(store, LOCAL, "rails").values()][-1]
    assert rating.points == pytest.approx(1500, abs=100)  # `master` is 283 above that
    assert rating.sigma > 0.85 * Rating().sigma


def test_a_settlement_is_the_same_whatever_a_rival_holds():
    whole = played("caboose")
    there = whole.at(whole.cursor // 2)
    game = there.game
    other_deal = game.imagine(game.view(there.state, 0), Chance("other"))
    assert game.view(other_deal, 1) != game.view(there.state, 1)
    other = Timeline(game, (replace(there.played[-1], state=other_deal),))
    assert adjudicate(other, 0, Chance("1")) == adjudicate(there, 0, Chance("1"))


def test_each_question_says_that_it_settles_and_gives_no_chance_away(store):
    table = table_at(store, "caboodle", share=0.6, where=lambda view: view.position.rolls == 1)
    asked = [ask(table) for ask in (questions.before_a_hint, questions.before_undo, questions.before_export)]
    assert all("settles this game" in each.text and not re.search(r"\d", each.text) for each in asked)
    assert "Deleting settles this game" in questions.before_deleting(store, LOCAL, table.saved).text
    assert points(store) == []
    table.take_hint()
    assert questions.before_a_hint(table) is None
    assert "costs nothing" in questions.before_resigning(table, 0).text
    assert "stays in your records" in questions.before_deleting(store, LOCAL, table.saved).text


@pytest.mark.parametrize("leave", [DODGES["hint"], DODGES["deletion"], lambda table: table.resign(0)])
def test_a_game_is_void_until_everybody_has_had_two_turns(store, leave):
    table = play_on(begin(store, "caboodle", seed=None), turns=3)
    assert "void" in questions.before_resigning(table, 0).text
    leave(table)
    assert (points(store), record(store)) == ([], (0, 0))
    leave(play_on(begin(store, "caboodle", seed=None), turns=4))
    assert (len(points(store)), record(store)) == (1, (1, 0))


def test_a_hint_settles_only_its_takers_game_and_their_rivals_result_against_them(store):
    bo = find_or_add(store, "Bo")
    table = play_on(begin(store, "caboodle", "you:Al,human:Bo", seed=None), turns=10)
    taker, other = (LOCAL, bo) if table.turn == 0 else (bo, LOCAL)
    assert questions.before_a_hint(table).heading == f"Settle {table.saved.names[table.turn]}'s game now?"
    table.take_hint()
    assert points(store, taker) == []  # which would tell the other how the judge sees it
    play_on(table)
    assert points(store, taker)[0] + points(store, other)[0] == pytest.approx(3000, abs=1)
    assert [bool(records(store, each, table.game.about).best) for each in (taker, other)] == [False, True]


def test_a_game_on_two_lists_is_settled_for_each_profile_that_deletes_it(store):
    bo = find_or_add(store, "Bo")
    table = play_on(begin(store, "caboodle", "you:Al,human:Bo,easy", seed=None), turns=9)
    store.delete(table.saved.id, LOCAL)
    table = play_on(Table.open(store, bo, table.saved.id), turns=12)
    assert [seat.settlement is None for seat in table.saved.seats] == [False, True, True]
    store.delete(table.saved.id, bo)
    assert [(len(points(store, each)), store.games(each)) for each in (LOCAL, bo)] == [(1, [])] * 2


def test_a_daily_game_that_is_deleted_is_settled_and_keeps_no_streak(session):
    store = session.client.store
    table = play_on(Table.begin(store, LOCAL, "You", session.client.daily.todays_game("caboose")), turns=6)
    store.delete(table.saved.id, LOCAL)
    day = table.saved.daily
    assert len(points(store, game="caboose")) == 1
    assert (daily.streak(store, LOCAL, day), daily.tries(store, LOCAL, day)) == (0, {"caboose": None})
    assert club.daily_board(store.database, table.game.about, day) == []


def test_a_seat_with_no_profile_is_not_rated_against(store):
    for _ in range(10):
        play_on(begin(store, "caboodle", "you,human", seed=None), turns=4).resign(1)
    table_at(store, "caboodle", "you,human")
    assert points(store) == []


def test_a_rival_who_resigns_at_once_gives_nobody_a_win(store):
    table = fair_table(store, turns_each=0)
    resign(table, 1)
    assert summaries.early_result(table.saved) == "Void"
    while not table.saved.finished:
        step(Table.open(store, SERVER if table.bot_to_move else table.player, table.saved.id))
        table.catch_up()
    assert club.leaderboard(store.database, "caboodle", table.player) == []
    assert (points(store, table.player), record(store, table.player)) == ([], (0, 0))
    assert summaries.whether_it_counts(table.saved, table.player) == "Void: not in records"


@pytest.mark.parametrize("leave", ["stay", "resign", "delete"])
def test_when_the_last_rival_resigns_whoever_stays_has_won(store, leave):
    table = fair_table(store)
    ann, ben = table.player, enrol(store, "Ben")
    resign(table, 1)
    assert (table.saved.finished, summaries.early_result(table.saved)) == (False, "Ann won")
    assert questions.before_resigning(table, 0).heading == "End the game?"
    if leave == "resign":
        resign(table, 0)
        assert transcript.read(table.export(), LOCAL, "You")[0].seats[0].won
    elif leave == "delete":
        store.delete(table.saved.id, ann)
    table = Table.open(store, ben, table.saved.id)
    assert (table.saved.finished, table.saved.winners) == (leave != "stay", ["Ann"])
    assert [summaries.status(table.saved, each) for each in (ann, ben)] == ["Won", "Resigned"]
    assert [record(store, each) for each in (ann, ben)] == [(1, 1), (1, 0)]
    assert points(store, ann) > [1500] > points(store, ben)
    assert [each[1:] for each in club.rivalries(store.database, "caboodle", ann)] == [("Ben", 1, 0, 0)]


def test_whoever_resigns_first_comes_last(store):
    table = fair_table(store, "Ann Ben Cy")
    resign(table, 2, 0, 1)
    assert [each.name for each in club.leaderboard(store.database, "caboodle", 0)] == ["Ben", "Ann", "Cy"]


def test_a_friend_who_resigns_beats_no_bot_for_you(store):
    find_or_add(store, "Bo")
    table = play_on(begin(store, "caboodle", "you:Al,human:Bo,master", seed=None), turns=6)
    table.resign(1)
    against = records(store, LOCAL, table.game.about).against
    assert (against["people"], against["master"]) == ((1, 0), (0, 0))
    assert 0 < table.saved.seats[0].settlement.ahead[2] < 1


def test_a_stand_ins_play_is_marked_after_the_seat_is_taken_back(store):
    table = fair_table(store)
    seat = table.turn
    Table.open(store, SERVER, table.saved.id).call_stand_in(seat)
    seat_of(table, seat).take_seat_back()
    table.catch_up()
    assert summaries.stand_ins(table.saved) == ""
    Table.open(store, SERVER, table.saved.id).call_stand_in(seat)
    step(Table.open(store, SERVER, table.saved.id))
    seat_of(table, seat).take_seat_back()
    while not table.saved.finished:
        finish_turn(table)
    assert summaries.stand_ins(table.saved).startswith(f"A bot stood in for {table.saved.names[seat]},")
    assert summaries.status(table.saved, table.player).endswith(", stand-in")
    assert summaries.whether_it_counts(table.saved, table.player) == "With a stand-in: counts in records"


@pytest.mark.parametrize(("names", "asker"), [("Ann Ben", "Ann"), ("Ann normal", "Cy")])
def test_a_shared_game_in_progress_is_not_exported_since_that_would_show_its_secrets(store, names, asker):
    table = Table.open(store, enrol(store, asker), shared_table(store, names=names).saved.id)
    with pytest.raises(BadInput, match=r"still being played at a shared table.*hidden cards"):
        table.export()
    assert not table.catch_up()


def test_the_export_command_says_that_it_settles(store, tmp_path):
    table_at(store, "caboodle", share=0.6)
    result = CliRunner().invoke(tabletui, ["export", "1"], env={"TABLETUI_HOME": str(tmp_path)})
    assert ("settles this game" in result.stderr, "assisted: yes" in result.stdout) == (True, True)
    assert len(points(store)) == 1


def test_resigning_does_not_keep_a_game_out_of_a_players_accuracy(store):
    table = table_at(store, "caboose", share=0.6)
    table.resign(0)
    keep_a_made_up_review(table)
    assert form_of(store, LOCAL, "caboose").accuracy is not None
