import pytest

from support.hosting import enrol, shared_table
from tabletui.core.game import BadInput
from tabletui.play.table.table import Table
from tabletui.saves.hosted import chat


def said(store, room):
    return [message.text for message in chat.messages(store.database, room)]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("[b]bold[/] {0} %s", "[b]bold[/] {0} %s"),
        ("a\x1b[2Jb\x07\x9bc", "a [2Jb c"),
        ("two\r\nlines\u2028", "two lines"),
        ("\u202eturned\ud800", "turned"),
        ("👩\u200d🚀 می\u200cروم", "👩\u200d🚀 می\u200cروم"),
        ("x" * 200, "x" * 200),
    ],
)
def test_text_stays_text(store, typed, kept):
    chat.say(store.database, chat.LOBBY, 2, "Ann", typed)
    assert said(store, chat.LOBBY) == [kept]


@pytest.mark.parametrize("typed", ["x" * 201, " ", "\u200b\x07"])
def test_a_message_has_1_to_200_characters(store, typed):
    with pytest.raises(BadInput, match="1 to 200"):
        chat.say(store.database, chat.LOBBY, 2, "Ann", typed)


def test_the_rate_is_each_players_own_over_all_rooms_and_passes(store, monkeypatch):
    for room in range(5):
        chat.say(store.database, room, 2, "Ann", "hi")
    with pytest.raises(BadInput, match="Wait a moment"):
        chat.say(store.database, 9, 2, "Ann", "hi")
    chat.say(store.database, 9, 3, "Ben", "hi")
    later = chat.time.time() + chat.IN_SECONDS + 1
    monkeypatch.setattr(chat.time, "time", lambda: later)
    chat.say(store.database, 9, 2, "Ann", "again")
    assert said(store, 9) == ["hi", "again"]


def test_a_room_keeps_its_latest_messages(store, monkeypatch):
    monkeypatch.setattr(chat, "KEPT", 3)
    chat.say(store.database, 7, 2, "Ann", "elsewhere")
    for number in range(5):
        chat.say(store.database, chat.LOBBY, 10 + number, "Somebody", str(number))
    assert (said(store, chat.LOBBY), said(store, 7)) == (["2", "3", "4"], ["elsewhere"])


def test_watchers_and_those_who_resigned_talk_only_once_the_game_is_over_and_the_talk_goes_with_it(store):
    table = shared_table(store)
    room, ann, ben, cy = table.saved.id, *(enrol(store, name) for name in ("Ann", "Ben", "Cy"))
    table.resign(0)
    for silenced in (ann, cy):
        with pytest.raises(BadInput, match="once the game is over"):
            chat.say(store.database, room, silenced, "", "play the 4")
    chat.say(store.database, room, ben, "Ben", "oh")
    Table.open(store, ben, room).resign(1)
    chat.say(store.database, room, cy, "Cy", "well played")
    store.delete(room, ann)
    assert said(store, room) == ["oh", "well played"]
    store.delete(room, ben)
    assert said(store, room) == []
