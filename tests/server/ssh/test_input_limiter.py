"""What is left of a client's input when there is too much of it."""

import random
import re

import pytest

from tabletui.server.limits import Limits
from tabletui.server.ssh.input_limiter import PASTE_END, PASTE_START, InputLimiter

SMALL = Limits(input_burst=600, input_bytes_a_second=100)
UNITS = [
    text.encode() for text in ("q", "é", "🚂", "\x1b[A", "\x1bOP", "\x1b[<0;10;5M", "\x1bx", "\x1b[Mabc")
]
WHOLE_UNITS = re.compile(b"(?:%s)*" % b"|".join(map(re.escape, UNITS)))


def in_packets(limiter, data, chance):
    kept, now = b"", 0.0
    while data:
        size, now = chance.choice([1, 2, 5, 40, 700]), now + 0.001
        kept, data = kept + limiter.feed(data[:size], now), data[size:]
    return kept


@pytest.mark.parametrize("count", [0, 30, 100, 2000])
def test_however_a_paste_is_split_its_head_arrives_closed_and_then_the_next_key(count):
    for seed in range(50):
        chance = random.Random(seed)
        text = b"".join(chance.choices(UNITS, k=count))
        kept = in_packets(InputLimiter(SMALL), PASTE_START + text + PASTE_END + b"\r", chance)
        head = kept.removeprefix(PASTE_START).removesuffix(PASTE_END + b"\r")
        assert kept == PASTE_START + head + PASTE_END + b"\r"
        assert text.startswith(head) and WHOLE_UNITS.fullmatch(head)
        assert min(len(text), 270) <= len(head) <= SMALL.input_burst


def test_a_burst_of_keys_is_never_cut_inside_a_key():
    for seed in range(100):
        chance = random.Random(seed)
        keys = b"".join(chance.choices(UNITS, k=500))
        kept = in_packets(InputLimiter(SMALL), keys, chance)
        assert keys.startswith(kept) and WHOLE_UNITS.fullmatch(kept)
        assert 500 < len(kept) < 650


def test_the_tail_of_a_paste_is_dropped_even_after_the_link_stalls():
    limiter = InputLimiter(SMALL)
    limiter.feed(PASTE_START + b"q" * 1000, 0)
    assert limiter.feed(b"q" * 100, 10) + limiter.feed(b"q" + PASTE_END + b"j", 20) == b"j"


def test_keys_work_again_after_a_paste_that_never_ends_or_has_no_marks():
    for start, later in ((PASTE_START, 4), (b"", 1)):
        limiter = InputLimiter(SMALL)
        limiter.feed(start + b"q" * 1000, 0)
        assert limiter.feed(b"q" * 40, 0.4) == b""
        assert limiter.feed(b"j", later) == b"j"


def test_nothing_more_is_passed_on_to_an_app_that_does_not_read():
    assert InputLimiter(SMALL).feed(b"j", 0, unread=SMALL.input_burst) == b""


def test_only_an_excess_that_goes_on_is_a_flood():
    def flooded(every):
        limiter = InputLimiter(SMALL)
        for now in range(0, 30, every):
            limiter.feed(PASTE_START + b"q" * 10_000 + PASTE_END, now)
        return limiter.flooded

    assert (flooded(every=1), flooded(every=5)) == (True, False)
