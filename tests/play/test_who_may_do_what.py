"""Every method of a client, tried by four people at a private table.

The player has the turn, and the rival another seat. The watcher has the table's code, and the stranger not.
"""

import inspect
from functools import cache
from operator import attrgetter
from typing import NamedTuple

import pytest

from support.games import new_game, step
from support.hosting import enrol, seat_of, shared_table
from support.stores import connection_of, quick_store
from support.visits import visit
from tabletui.core.game import BadInput
from tabletui.play.client import Client
from tabletui.play.link import NoticeService
from tabletui.play.table.table import Table
from tabletui.saves.players import SERVER
from tabletui.saves.store import Store

PLAYER, SEATED, WITH_THE_CODE = {"player"}, {"player", "rival"}, {"player", "rival", "watcher"}
ALL, NOBODY = {*WITH_THE_CODE, "stranger"}, set()


class Asker(NamedTuple):
    client: Client
    game: int
    code: str  # nothing, for a stranger

    @property
    def table(self):
        return Table.open(self.client.store, self.client.player, self.game, self.code)

    def id_of(self, name):
        return enrol(self.client.store, name)


def changes(action):
    """For a method that does nothing, and raises nothing, for somebody whom it does not concern."""

    def attempt(asker):
        before = asker.client.store.revision(asker.game)
        action(asker)
        if asker.client.store.revision(asker.game) == before:
            raise BadInput("nothing was changed")

    return attempt


def finds(action):
    def attempt(asker):
        if not action(asker):
            raise BadInput("nothing was found")

    return attempt


def a_move(asker):
    table = asker.table
    table.play(table.game.parse("roll"), table.saved.revision)


def a_strangers_pass(asker):
    return visit(asker.client.store, "Zed", folder=asker.client.cache).account.make_a_pass()


# A method; the table that it is tried at; the try; and who may.
RULES = [
    ("table", "playing", lambda it: it.client.table(it.game), SEATED),
    ("table", "public", lambda it: it.client.table(it.game), ALL),
    ("runner", "playing", finds(lambda it: it.client.runner(it.table, float).awaits_a_choice), PLAYER),
    ("runner", "playing", lambda it: it.client.runner(it.table, float).check_hint(), NOBODY),
    ("Table.play", "playing", a_move, PLAYER),
    ("Table.undo", "playing", lambda it: it.table.undo(), NOBODY),
    ("Table.redo", "playing", lambda it: it.table.redo(), NOBODY),
    ("Table.take_hint", "playing", lambda it: it.table.take_hint(), NOBODY),
    ("Table.take_hint", "against a bot", lambda it: it.table.take_hint(), PLAYER),
    ("Table.assist", "against a bot", lambda it: it.table.assist(), PLAYER),
    ("Table.export", "playing", lambda it: it.table.export(), NOBODY),
    ("Table.export", "finished", lambda it: it.table.export(), WITH_THE_CODE),
    ("Table.resign", "playing", lambda it: it.table.resign(it.table.turn), PLAYER),
    ("Table.resign", "gathering", lambda it: it.table.resign(it.table.own_seat), SEATED),
    ("Table.call_stand_in", "playing", lambda it: it.table.call_stand_in(0), NOBODY),
    ("Table.note_fault", "against a bot", lambda it: it.table.note_fault(1, "it hung"), NOBODY),
    ("Table.take_seat_back", "stood in", changes(lambda it: it.table.take_seat_back()), PLAYER),
    ("Table.seat_a_bot", "gathering", lambda it: it.table.seat_a_bot(), SEATED),
    ("Table.join", "gathering", changes(lambda it: it.table.join("Me")), {"watcher"}),
    ("Table.keep_seat_for", "gathering", lambda it: it.table.keep_seat_for(it.id_of("Zed")), SEATED),
    (
        "Table.stop_keeping_seat_for",
        "gathering",
        lambda it: it.table.stop_keeping_seat_for(it.id_of("Di")),
        SEATED,
    ),
    ("Table.branch", "playing", lambda it: it.table.branch(0), NOBODY),
    ("games.listed", "playing", finds(lambda it: it.client.games.listed()), SEATED),
    ("games.in_play_and_latest", "playing", finds(lambda it: it.client.games.in_play_and_latest(1)), SEATED),
    ("games.latest_unfinished", "playing", finds(lambda it: it.client.games.latest_unfinished()), SEATED),
    ("games.begin", "playing", lambda it: it.client.games.begin(new_game("caboose")), ALL),
    ("games.begin_unsaved", "playing", lambda it: it.client.games.begin_unsaved(new_game("caboose")), ALL),
    ("games.play_on_from", "playing", lambda it: it.client.games.play_on_from(it.table, 0), NOBODY),
    ("games.play_on_from", "finished", lambda it: it.client.games.play_on_from(it.table, 0), WITH_THE_CODE),
    ("games.again", "finished", lambda it: it.client.games.again(it.table), WITH_THE_CODE),
    ("games.before_deleting", "playing", lambda it: it.client.games.before_deleting(it.table.saved), NOBODY),
    (
        "games.before_deleting",
        "against a bot",
        lambda it: it.client.games.before_deleting(it.table.saved),
        PLAYER,
    ),
    ("games.delete", "playing", changes(lambda it: it.client.games.delete(it.game)), NOBODY),
    ("games.delete", "against a bot", changes(lambda it: it.client.games.delete(it.game)), PLAYER),
    ("lobby.tables", "playing", finds(lambda it: it.client.lobby.tables()), SEATED),
    ("lobby.tables", "public", finds(lambda it: it.client.lobby.tables()), ALL),
    ("lobby.people", "playing", finds(lambda it: it.client.lobby.people()), ALL),
    ("lobby.summary", "playing", lambda it: it.client.lobby.summary(), ALL),
    ("lobby.record_against", "playing", lambda it: it.client.lobby.record_against(it.id_of("Zed")), ALL),
    (
        "lobby.house_variant_at",
        "playing",
        lambda it: it.client.lobby.house_variant_at(it.table.saved),
        WITH_THE_CODE,
    ),
    ("lobby.join", "gathering", lambda it: it.client.lobby.join(it.game), SEATED),
    ("lobby.join_by_code", "gathering", lambda it: it.client.lobby.join_by_code(it.code), WITH_THE_CODE),
    ("lobby.watch_by_code", "gathering", lambda it: it.client.lobby.watch_by_code(it.code), WITH_THE_CODE),
    ("lobby.sit_down", "gathering", changes(lambda it: it.client.lobby.sit_down(it.table)), {"watcher"}),
    (
        "lobby.link_to_send",
        "gathering",
        finds(lambda it: it.client.lobby.link_to_send(it.table)),
        WITH_THE_CODE,
    ),
    ("lobby.line_to_send", "gathering", lambda it: it.client.lobby.line_to_send(it.table), WITH_THE_CODE),
    (
        "lobby.tables_to_invite_to",
        "gathering",
        finds(lambda it: it.client.lobby.tables_to_invite_to(99)),
        SEATED,
    ),
    (
        "lobby.people_to_invite",
        "gathering",
        lambda it: it.client.lobby.people_to_invite(it.table),
        WITH_THE_CODE,
    ),
    ("lobby.invite", "gathering", lambda it: it.client.lobby.invite(it.table, it.id_of("Zed")), SEATED),
    ("lobby.uninvite", "gathering", lambda it: it.client.lobby.uninvite(it.table, it.id_of("Di")), SEATED),
    ("lobby.member_named", "playing", lambda it: it.client.lobby.member_named("rival"), ALL - {"rival"}),
    (
        "lobby.has_a_rematch",
        "rematched",
        finds(lambda it: it.client.lobby.has_a_rematch(it.table)),
        WITH_THE_CODE,
    ),
    ("lobby.watch_rematch", "finished", lambda it: it.client.lobby.watch_rematch(it.table), NOBODY),
    ("lobby.watch_rematch", "rematched", lambda it: it.client.lobby.watch_rematch(it.table), WITH_THE_CODE),
    ("lobby.decline", "gathering", changes(lambda it: it.client.lobby.decline(it.game)), NOBODY),
    ("lobby.rematch", "playing", lambda it: it.client.lobby.rematch(it.table), NOBODY),
    ("lobby.rematch", "finished", lambda it: it.client.lobby.rematch(it.table), SEATED),
    ("chat.messages", "playing", lambda it: it.client.chat(it.table).messages(), WITH_THE_CODE),
    ("chat.others", "playing", lambda it: it.client.chat(it.table).others(), WITH_THE_CODE),
    ("chat.say", "playing", lambda it: it.client.chat(it.table).say("hi"), SEATED),
    ("chat.say", "finished", lambda it: it.client.chat(it.table).say("hi"), WITH_THE_CODE),
    ("chat.say", "playing", lambda it: it.client.chat().say("hi"), ALL),
    ("chat.set_muted", "playing", lambda it: it.client.chat().set_muted(99, muted=True), ALL),
    ("chat.muted", "playing", lambda it: it.client.chat().muted(), ALL),
    ("agenda.refresh", "playing", finds(lambda it: it.client.agenda.refresh()), PLAYER),
    (
        "agenda.take_next",
        "playing",
        finds(lambda it: it.client.agenda.refresh() and it.client.agenda.take_next()),
        PLAYER,
    ),
    ("reviews.kept", "playing", lambda it: it.client.reviews.kept(it.table), NOBODY),
    ("reviews.make", "playing", lambda it: it.client.reviews.make(it.table), NOBODY),
    ("reviews.make", "finished", lambda it: it.client.reviews.make(it.table), WITH_THE_CODE),
    ("reviews.chances", "playing", lambda it: it.client.reviews.chances(it.table), NOBODY),
    ("reviews.par", "playing", lambda it: it.client.reviews.par(it.table), NOBODY),
    ("reviews.learn_from", "playing", lambda it: it.client.reviews.learn_from(it.table), NOBODY),
    ("reviews.catch_up", "playing", lambda it: it.client.reviews.catch_up(["caboodle"], str), ALL),
    ("daily.line_to_share", "playing", lambda it: it.client.daily.line_to_share(it.table), NOBODY),
    ("daily.past_days", "playing", lambda it: it.client.daily.past_days("caboose"), ALL),
    ("daily.todays_game", "playing", lambda it: it.client.daily.todays_game("caboose"), ALL),
    ("puzzles.retry", "playing", lambda it: it.client.puzzles.retry(it.table, None, 0, None), NOBODY),
    ("puzzles.next_attempt", "playing", lambda it: it.client.puzzles.next_attempt("caboose"), ALL),
    ("records.progress", "playing", lambda it: it.client.records.progress("caboose"), ALL),
    ("records.club", "playing", lambda it: it.client.records.club("caboose"), ALL),
    ("rename", "playing", lambda it: it.client.rename("Player"), PLAYER),
    ("account.rename", "playing", lambda it: it.client.account.rename("Player"), PLAYER),
    ("name_of", "playing", lambda it: it.client.name_of(it.id_of("Player")), ALL),
    (
        "account.before_removing",
        "playing",
        lambda it: it.client.account.before_removing("SHA256:Player"),
        NOBODY,
    ),
    ("account.remove_key", "playing", lambda it: it.client.account.remove_key("SHA256:Player"), NOBODY),
    (
        "account.before_merging",
        "playing",
        lambda it: it.client.account.before_merging("a b c d e f"),
        NOBODY,
    ),
    ("account.merge", "playing", lambda it: it.client.account.merge("a b c d e f"), NOBODY),
    ("account.merge", "playing", lambda it: it.client.account.merge(a_strangers_pass(it)), ALL),
    ("account.notices.turn", "playing", lambda it: it.client.account.notices.turn(on=False), ALL),
    ("profiles.names", "playing", finds(lambda it: it.client.profiles.names()), NOBODY),
    ("profiles.as_seats", "playing", finds(lambda it: it.client.profiles.as_seats()), NOBODY),
    ("profiles.find", "playing", finds(lambda it: it.client.profiles.find("Player")), NOBODY),
    ("profiles.add", "playing", lambda it: it.client.profiles.add("Zed"), NOBODY),
    ("profiles.rename", "playing", lambda it: it.client.profiles.rename("Rival"), NOBODY),
    ("profiles.switch_to", "playing", lambda it: it.client.profiles.switch_to(it.id_of("Rival")), NOBODY),
    ("profiles.delete", "playing", lambda it: it.client.profiles.delete(it.id_of("Rival")), NOBODY),
    ("profiles.before_deleting", "playing", lambda it: it.client.profiles.before_deleting(2), NOBODY),
    (
        "profiles.could_be_made_for",
        "playing",
        finds(lambda it: it.client.profiles.could_be_made_for(FRIENDS, 1)),
        NOBODY,
    ),
    ("profiles.make_for", "playing", lambda it: it.client.profiles.make_for(FRIENDS, 1), NOBODY),
]
FRIENDS = new_game("caboose", "you,human:Zed").seats
# These take no argument, and concern only whoever calls them.
OWN_AFFAIRS = """
    account.before_a_new_pass account.has_a_pass
    account.pass_tag account.browsers account.link_for_a_browser account.sign_out
    account.ssh_keys account.leave account.make_a_pass account.make_room_for_a_game
    account.notices.subscription account.notices.send_a_test
    account.notices.before_a_new_topic account.notices.make_a_new_topic
    account.make_room_for_a_seat account.pass_to_show account.take_a_place account.why_no_place
    daily.streak daily.summary daily.tries profiles.store_own_name
    puzzles.piles puzzles.save_waiting_answers puzzles.summary
"""
RULES += [
    (name, "playing", lambda it, name=name: attrgetter(name)(it.client)(), ALL)
    for name in OWN_AFFAIRS.split()
]
# These only read a table that is open already.
READING = """open begin view chance next_in bot_thoughts undo_target undo_would_assist can_step_back catch_up
check_hints_allowed export_would_assist"""


def table_that_is(store, state):
    names = {"gathering": "Player Rival open open", "against a bot": "Player normal"}.get(
        state, "Player Rival"
    )
    table = shared_table(store, "caboodle", names, seed="1", private=state != "public")
    assert table.turn in (0, None)
    if state == "gathering":
        table.keep_seat_for(enrol(store, "Di"))
    elif state == "stood in":
        Table.open(store, SERVER, table.saved.id).call_stand_in(0)
    elif state in ("finished", "rematched"):
        step(table)
        for seat in (1, 0):
            seat_of(table, seat).resign(seat)
    if state == "rematched":
        shared_table(store, "caboodle", "Player open", private=True, rematch_of=table.saved.id)
    return table


@cache
def stored(state):
    """Such a table, and the bytes of its store, so that each try can have a copy."""
    store = Store(None)
    return table_that_is(store, state).saved, connection_of(store).serialize()


@pytest.mark.parametrize(
    ("state", "attempt", "allowed"), [rule[1:] for rule in RULES], ids=[rule[0] for rule in RULES]
)
async def test_who_may(state, attempt, allowed, tmp_path):
    did, (saved, contents) = set(), stored(state)
    for who in sorted(ALL):
        (tmp_path / who).write_bytes(contents)
        store = quick_store(tmp_path / who)
        enrol(store, who.title())
        client = visit(
            store,
            who.title(),
            folder=tmp_path,
            web_url="https://x",
            notice_services=(NoticeService("ntfy", "{topic}"),),
        )
        asker = Asker(client, saved.id, "" if who == "stranger" else saved.code)
        try:
            if inspect.isawaitable(result := attempt(asker)):
                await result
            did.add(who)
        except BadInput:
            pass
        store.database.close()
    assert did == allowed


def test_the_rules_cover_every_method(store):
    def methods(owner, kind):
        return {
            owner + name for name, each in vars(kind).items() if inspect.isfunction(each) and name[0] != "_"
        }

    client = visit(store, "Ann")
    parts = {name: getattr(client, name) for name, each in vars(Client).items() if hasattr(each, "attrname")}
    every = methods("", Client) - {"chat"} | methods("Table.", Table) - {
        f"Table.{name}" for name in READING.split()
    }
    for name, part in (parts | {"chat": client.chat(), "account.notices": client.account.notices}).items():
        every |= methods(f"{name}.", type(part))
    assert every == {rule[0] for rule in RULES}
