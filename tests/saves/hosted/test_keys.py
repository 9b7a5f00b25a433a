import pytest

from support.games import table_at
from support.hosting import enrol, shared_table
from tabletui.core.game import BadInput
from tabletui.saves.hosted import codes, keys, tables
from tabletui.saves.hosted.codes import Guesser
from tabletui.saves.players import GUEST
from tabletui.saves.progress.puzzle_days import pile_of
from tabletui.saves.progress.puzzles import give_starters

HOME, LAPTOP = "SHA256:Ann", "SHA256:laptop"


def link(store, name, code):
    return keys.link(store.database, enrol(store, name), Guesser("127.0.0.1", f"SHA256:{name}"), code)


def test_a_code_links_one_key_once_and_its_games_go_with_it(store):
    ann, laptop = enrol(store, "Ann"), enrol(store, "laptop")
    games = {table_at(store, "caboodle", player=player).saved.id for player in (ann, laptop)}
    code = keys.offer_code(store.database, ann)
    assert (
        link(store, "laptop", f" {code[:4]}-{code[4:].lower()}") == keys.owner(store.database, LAPTOP) == ann
    )
    assert {saved.id for saved in store.games(ann)} == games
    assert keys.keys_of(store.database, ann) == [HOME, LAPTOP]
    with pytest.raises(BadInput, match="wrong, used"):
        link(store, "thief", code)


def test_a_code_runs_out_and_is_no_use_to_its_owner(store, monkeypatch):
    code = keys.offer_code(store.database, enrol(store, "Ann"))
    with pytest.raises(BadInput, match="your own"):
        link(store, "Ann", code)
    later = codes.time.time() + 60 * keys.CODE_MINUTES + 1
    monkeypatch.setattr(codes.time, "time", lambda: later)
    with pytest.raises(BadInput, match="minutes old"):
        link(store, "laptop", code)


def test_linking_cannot_show_one_person_two_hands_and_a_refusal_keeps_the_code(store):
    table = shared_table(store, "caboose", "laptop Ann")
    code = keys.offer_code(store.database, ann := enrol(store, "Ann"))
    with pytest.raises(BadInput, match="seat at a shared table"):
        link(store, "laptop", code)
    table.resign(0)
    link(store, "laptop", code)
    assert store.load(table.saved.id, ann)[0].seats_of(ann) == [1]


@pytest.mark.parametrize(("removed", "left"), [(HOME, LAPTOP), (LAPTOP, HOME)])
def test_any_key_but_the_last_can_be_removed(store, removed, left):
    link(store, "laptop", keys.offer_code(store.database, ann := enrol(store, "Ann")))
    keys.remove(store.database, ann, removed)
    assert (keys.owner(store.database, removed), keys.keys_of(store.database, ann)) == (None, [left])
    with pytest.raises(BadInput, match="only key"):
        keys.remove(store.database, ann, left)


def test_past_the_limit_no_player_is_made_but_a_guest_can_link_their_key(store):
    guest, _ = store.players.admit(f"{GUEST}1", "Guest")
    ann = keys.enrol(store.database, HOME, "Ann", most_players=1)
    assert keys.enrol(store.database, LAPTOP, "Ann", most_players=1) is None
    keys.link(store.database, guest, Guesser("::1", LAPTOP), keys.offer_code(store.database, ann))
    assert keys.enrol(store.database, LAPTOP, "Ann", most_players=1) == ann


def test_guesses_are_limited_for_a_key_and_for_a_network_and_only_for_a_while(store, monkeypatch):
    saved = shared_table(store).saved

    def guess(code, key, address="2001:db8::1"):
        try:
            return tables.with_code(store, code, Guesser(address, key))
        except BadInput as error:
            return str(error)[:8]

    assert [guess(code, "a") for code in ("", "%", "\ud800", "' OR 1", "X")] == ["no table"] * 5
    assert (guess(saved.code, "a"), guess(saved.code.lower(), "b")) == ("too many", saved.id)
    for number in range(codes.WRONG_A_NETWORK - 5):
        assert guess("X", str(number), f"2001:db8::{number}") == "no table"
    assert (guess(saved.code, "b"), guess(saved.code, "b", "192.0.2.1")) == ("too many", saved.id)
    later = codes.time.time() + 60 * codes.WINDOW_MINUTES + 1
    monkeypatch.setattr(codes.time, "time", lambda: later)
    assert guess(saved.code, "a") == saved.id


def test_puzzles_go_with_a_linked_key_and_a_code_may_be_pasted_with_punctuation(store):
    ann, laptop = enrol(store, "Ann"), enrol(store, "laptop")
    give_starters(store, laptop, "caboose", "2030-01-01")
    code = keys.offer_code(store.database, ann)
    link(store, "laptop", f"{code[:4]}–{code[4:]}.")
    assert pile_of(store, ann, "caboose", "2030-01-01").due == 3
