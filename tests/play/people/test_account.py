import shutil
from collections import namedtuple

import pytest

from support.games import table_at
from support.hosting import enrol, finish_turn, finished_table, shared_table
from support.visits import visit
from tabletui.core.game import BadInput
from tabletui.core.registry import GAMES
from tabletui.play.link import Allowance
from tabletui.play.people import admission
from tabletui.play.table.table import Table
from tabletui.saves.hosted import chat, club
from tabletui.saves.hosted.people import keys, members, moderation
from tabletui.saves.progress import daily, ratings
from tabletui.saves.progress.puzzle_days import pile_of
from tabletui.saves.progress.puzzles import give_starters, next_due, note_answer
from tabletui.saves.progress.records import records
from tabletui.server.keys.lists import check_not_shut_out

DAY = "2030-01-02"


def arrive(store, name, **how):
    client = visit(store, name, **how)
    return client, client.account


def comes_back(store, words):
    return admission.known_by_pass(store, "192.0.2.1", words)


def test_a_pass_is_made_with_the_first_thing_to_keep_shown_once_and_stored_hashed(store):
    client, account = arrive(store, "ann", key="")
    assert account.pass_to_show() == ""
    account.make_room_for_a_game()
    words = account.pass_to_show()
    assert (len(words.split()), account.pass_to_show(), words in account.leave()) == (6, "", True)
    assert words.encode() not in store.database.path.read_bytes()
    assert comes_back(store, f" {words.upper().replace(' ', '-')}.") == client.player
    with pytest.raises(BadInput, match="nobody's pass"):
        comes_back(store, "one two three four five six")


@pytest.mark.parametrize("thing", ["nothing", "a name", "a setting", "a puzzle"])
def test_only_a_visitor_with_nothing_to_keep_is_forgotten(store, thing):
    client, account = arrive(store, "ann", key="")
    give_starters(store, client.player, "caboose", DAY)
    if thing == "a name":
        account.rename("Ann")
    elif thing == "a setting":
        client.settings.change("pace", "slow")
    elif thing == "a puzzle":
        note_answer(store, next_due(store, client.player, "caboose", DAY), DAY, right=False)
    assert bool(account.leave()) == (thing != "nothing")
    assert arrive(store, "ann", key="")[0].name == ("ann" if thing == "nothing" else "ann 2")


def test_a_visitor_whose_process_was_killed_is_forgotten_when_the_next_comes(store):
    arrive(store, "ann", key="")
    with store.database.transaction(write=True) as sql:
        sql.execute("UPDATE players SET visiting = 2147483647 WHERE visiting")
    assert arrive(store, "ann", key="")[0].name == "ann"


def test_a_name_stays_with_whoever_had_it_first(store):
    (_, older), (bob, _) = arrive(store, "old"), arrive(store, "bob")
    for name in ("bob", "BOB", "bоb", "Normal bot", "you"):
        with pytest.raises(BadInput, match="is taken"):
            older.rename(name)
    assert (bob.name, arrive(store, "Bob", key="another")[0].name) == ("bob", "Bob 2")


def test_messages_show_the_stored_name_and_never_a_namesakes(store):
    for name in ("ann", "bob"):
        client, account = arrive(store, name, key="")
        chat.say(store.database, chat.LOBBY, client.player, name, "hi")
        if name == "ann":
            account.rename("Annie")
        account.leave()
    assert [each.name for each in chat.messages(store.database, chat.LOBBY)] == ["Annie", "bob (gone)"]


@pytest.mark.parametrize("who_enters", ["ada", "laptop"])
def test_merging_keeps_all_that_either_had(store, who_enters):
    visits = {name: arrive(store, name) for name in ("ada", "bob", "laptop")}
    for _, account in visits.values():
        account.take_a_place()
    ada, bob, laptop = (client.player for client, _ in visits.values())
    for names in ("ada bob", "ada bob", "laptop bob", "ada laptop"):
        finished_table(store, "caboodle", names)
    finished_table(store, "caboodle", "ada", daily="2030-01-01")
    finished_table(store, "caboodle", "laptop", daily=DAY)
    running = shared_table(store, "caboose", "laptop open")
    Table.open(store, bob, running.saved.id).join("bob")
    for player in (ada, laptop):
        give_starters(store, player, "caboose", DAY)
    note_answer(store, next_due(store, laptop, "caboose", DAY), DAY, right=True)
    visits["laptop"][0].settings.change("pace", "slow")
    before = sum(club.rivalries(store.database, "caboodle", bob)[n].behind for n in (0, 1))

    client, account = visits[who_enters]
    words = visits["laptop" if who_enters == "ada" else "ada"][1].make_a_pass()
    assert account.before_merging(words).text.startswith("ada and laptop become one player, called ada")
    account.merge(words)

    assert (client.player, client.name, client.settings.values.pace) == (ada, "ada", "slow")
    assert (comes_back(store, words), account.ssh_keys()) == (ada, ["SHA256:ada", "SHA256:laptop"])
    assert (len(store.games(ada)), daily.streak(store, ada, DAY)) == (7, 2)
    assert Table.open(store, bob, running.saved.id).saved.names == ("ada", "bob")
    assert Table.open(store, ada, running.saved.id).people == [0]
    (rival,) = club.rivalries(store.database, "caboodle", bob)
    assert (rival.name, rival.behind, rival.ahead + rival.behind + rival.level) == ("ada", before, 3)
    assert len(ratings.history(store, ada, "caboodle")) == 3
    assert records(store, ada, GAMES["caboodle"].about).games >= 5
    assert pile_of(store, ada, "caboose", DAY).due == 2


def test_two_at_one_table_cannot_merge_until_it_ends(store):
    table = shared_table(store, "caboose", "laptop Ann Cy")
    words, (_, laptop) = arrive(store, "Ann")[1].make_a_pass(), arrive(store, "laptop")
    table.resign(0)  # whose hand would then show to the other
    for attempt in (laptop.before_merging, laptop.merge):
        with pytest.raises(BadInput, match="one table"):
            attempt(words)


def test_a_seat_that_was_kept_for_the_one_is_freed_if_the_other_sits_there(store):
    table, (client, ann) = shared_table(store, names="Ann open"), arrive(store, "Ann")
    client.lobby.invite(table, enrol(store, "laptop"))
    arrive(store, "laptop")[1].merge(ann.make_a_pass())
    assert table.catch_up() and table.saved.seat_for(None) == 1


def test_ones_own_pass_merges_nothing_and_a_new_one_replaces_it(store):
    _, ann = arrive(store, "Ann")
    old, new = ann.make_a_pass(), ann.make_a_pass()
    with pytest.raises(BadInput, match="your own"):
        ann.merge(new)
    with pytest.raises(BadInput, match="nobody's pass"):
        comes_back(store, old)


def test_removing_a_key_replaces_the_pass_that_its_holder_may_know(store):
    client, ann = arrive(store, "Ann")
    arrive(store, "laptop")[1].merge(old := ann.make_a_pass())
    with pytest.raises(BadInput, match="using this key"):
        ann.remove_key("SHA256:Ann")
    assert comes_back(store, ann.remove_key("SHA256:laptop")) == client.player
    assert keys.owner(store.database, "SHA256:laptop") is None
    with pytest.raises(BadInput, match="nobody's pass"):
        comes_back(store, old)


def test_past_the_most_players_a_newcomer_watches_and_is_told_why_but_can_link_a_key(store):
    table, (client, late) = shared_table(store, names="Ann open"), arrive(store, "late", players=1)
    watched, why = client.lobby.join(table.saved.id)
    assert (watched.people, watched.saved.waiting, "as many players" in why) == ([], True, True)
    with pytest.raises(BadInput, match="can watch"):
        late.make_room_for_a_game()
    late.merge(arrive(store, "Ann")[1].make_a_pass())
    assert keys.owner(store.database, "SHA256:late") == table.player == client.player


def test_by_default_a_nearly_full_disk_takes_no_new_game_or_player(store, monkeypatch):
    table = table_at(store, "caboodle", share=0.5, player=enrol(store, "Ann"))
    usage = namedtuple("usage", "free")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage(99 * 2**20))
    (_, ann), (client, newcomer) = arrive(store, "Ann"), arrive(store, "Ben")
    with pytest.raises(BadInput, match="under 100 MB free, so it takes no new games"):
        ann.make_room_for_a_game()
    assert "no new players" in newcomer.why_no_place()
    assert table.play(table.game.moves(table.view(0))[0], table.saved.revision)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage(100 * 2**20))
    newcomer.make_room_for_a_game()
    assert not members.is_visiting(store.database, client.player)


def test_a_block_of_one_key_stops_its_player(store):
    arrive(store, "laptop")[1].merge(arrive(store, "Ann")[1].make_a_pass())
    with pytest.raises(BadInput, match="blocked"):
        check_not_shut_out(store, enrol(store, "laptop"), {"SHA256:Ann"})


def test_merging_keeps_the_rating_from_a_game_that_is_decided_but_goes_on(store):
    older = visit(store, "Old")
    table = shared_table(store, seed=None)
    for _ in range(4):
        finish_turn(table)
    table.resign(0)
    ann = visit(store, "Ann")
    before = [each.rating.points for each in ann.records.club("caboodle").leaders]
    visit(store, "Ben").account.merge(older.account.make_a_pass())
    assert [each.rating.points for each in ann.records.club("caboodle").leaders] == before
    assert len(before) == 2


def test_a_browser_can_have_the_name_of_a_visitor_who_lost_their_link(store):
    arrive(store, "ann", key="")
    with store.database.transaction(write=True) as sql:
        sql.execute("UPDATE players SET visiting = 2147483647 WHERE visiting")
    assert store.players.name(admission.admit_by_name(store, "ann", Allowance())) == "ann"


def test_the_client_itself_refuses_a_name_that_is_too_long(store):
    with pytest.raises(BadInput, match="1 to 20"):
        visit(store, "Ann").rename("x" * 40)


async def test_a_table_that_the_host_closed_gives_no_accuracy_and_no_puzzles(store):
    table = shared_table(store)
    for _ in range(8):
        finish_turn(table)
    moderation.close(store.database, table.saved)
    ann = visit(store, "Ann")
    await ann.reviews.learn_from(ann.table(table.saved.id))
    await ann.reviews.catch_up(["caboodle"], lambda _: None)
    assert ann.reviews.kept(ann.table(table.saved.id)) is None


def test_a_private_rematch_that_was_declined_can_still_be_taken_up(store):
    finished = finished_table(store, "caboose", "Ann Ben", private=True, turn_seconds=120)
    ann, ben = visit(store, "Ann"), visit(store, "Ben")
    ben.lobby.decline(ann.lobby.rematch(ann.table(finished.id)).table.saved.id)
    assert ben.lobby.rematch(ben.table(finished.id)).table.people == [1]
