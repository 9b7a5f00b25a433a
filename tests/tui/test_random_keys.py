"""A short run of `benchmarks/random_keys.py`."""

from support.monkey import at_home, press_keys, served
from support.ssh import Server
from support.terminal import linux_only


def test_random_keys_at_home_give_no_crash_hang_or_blank_screen(tmp_path):
    assert len(press_keys(at_home(tmp_path), seed=1, keys=300)) > 2


@linux_only
def test_nor_do_they_over_ssh(tmp_path):
    with Server(tmp_path) as server:
        assert len(press_keys(served(server, "ann"), seed=2, keys=300)) > 2
    assert "crashed" not in server.log
