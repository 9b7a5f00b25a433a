import pytest

from support.hosting import shared_table
from tabletui.core.game import BadInput
from tabletui.saves.hosted import codes, tables
from tabletui.saves.hosted.codes import Guesser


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


def test_people_with_no_key_have_their_whole_addresss_allowance(store):
    saved, nobody = shared_table(store).saved, Guesser("192.0.2.1", "")
    for _ in range(codes.WRONG_A_NETWORK):
        assert tables.with_code(store, saved.code, nobody) == saved.id
        with pytest.raises(BadInput, match="no table"):
            tables.with_code(store, "WRONG", nobody)
    with pytest.raises(BadInput, match="too many"):
        tables.with_code(store, saved.code, nobody)
