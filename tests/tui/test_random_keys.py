"""A short run of the keys that `benchmarks/random_keys.py` presses at boards."""

from support.hosting import enrol
from support.monkey import at_home, press_keys, served, stock
from support.ssh import Server, key_of
from support.terminal import linux_only
from tabletui.saves.store import Store


def test_random_keys_at_home_give_no_crash_hang_or_blank_screen(tmp_path):
    assert len(press_keys(at_home(tmp_path), seed=1, keys=300)) > 2


@linux_only
def test_nor_do_they_over_ssh(tmp_path):
    with Server(tmp_path) as server:
        store = Store(tmp_path / "server" / "games.sqlite")
        stock(store, enrol(store, "ann", key_of("ann").get_fingerprint()))
        assert len(press_keys(served(server, "ann"), seed=2, keys=300)) > 2
    assert "crashed" not in server.log
