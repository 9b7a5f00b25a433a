import pytest

from tabletui.tui.terminal.driver import InputDecoder


def decoded(*arrivals):
    """Feed bytes, where a number is a pause of that many seconds."""
    decoder, now, events = InputDecoder(), 100.0, []
    for arrival in (*arrivals, 5):
        now += 0 if isinstance(arrival, bytes) else arrival
        events += decoder.feed(arrival if isinstance(arrival, bytes) else b"", now)
    return [getattr(event, "key", type(event).__name__) for event in events]


@pytest.mark.parametrize(
    ("arrivals", "keys"),
    [
        ([b"\xff\xfeq"], ["q"]),
        ([b"\xc3", b"\xab"], ["ë"]),
        ([b"\x1b"], ["escape"]),
        ([b"\x1b\x1b[Aq"], ["escape", "up", "q"]),
        ([b"\x1b", 0.05, b"[A"], ["up"]),
        ([b"\x1b[", 1, b"A"], ["up"]),
        ([b"\x1b", 0.5, b"[B"], ["escape", "down"]),
        ([b"\x1b", 0.5, b"OR"], ["escape", "f3"]),
        ([b"\x1b[1;", 3, b"q"], ["q"]),
        ([b"\x1b[?1;2;3;4qj"], ["j"]),
        ([b"\x1b[M \xf0q", b"j"], ["MouseDown", "j"]),
        ([b"\x1b[200~quit\x1b[201~j"], ["Paste", "j"]),
        ([b"\x1b[48;9999;9999;0;0t"], []),
    ],
)
def test_odd_input_gives_the_keys_that_were_meant_and_no_others(arrivals, keys):
    assert decoded(*arrivals) == keys
