import random
from itertools import pairwise

import pytest
from textual import events

from tabletui.tui.keys.layouts import meanings
from tabletui.tui.terminal.decoder import InputDecoder

# What each is by the xterm and kitty specifications: a key's name, with its text after a space.
SENT = {
    b"r": "r r", b"R": "R R", b"?": "question_mark ?", b" ": "space  ", b"0": "0 0",
    b"[": "left_square_bracket [",
    "ë".encode(): "ë ë", "к".encode(): "к к", "語".encode(): "語 語", "🚂".encode(): "steam_locomotive 🚂",
    b"\r": "enter", b"\t": "tab", b"\x7f": "backspace", b"\x08": "backspace", b"\x03": "ctrl+c",
    b"\x1b\r": "alt+enter", b"\x1b\x7f": "alt+backspace", b"\x1bq": "alt+q", b"\x1b\x03": "alt+ctrl+c",
    "\x1bк".encode(): "alt+к",
    b"\x1b[A": "up", b"\x1bOB": "down", b"\x1b[1;3C": "alt+right", b"\x1b[1;6D": "ctrl+shift+left",
    b"\x1b[1;129A": "up", b"\x1b[1;65:2B": "down", b"\x1bO5A": "ctrl+up", b"\x1b[Z": "shift+tab",
    b"\x1b[H": "home", b"\x1b[4~": "end", b"\x1b[6;5~": "ctrl+pagedown", b"\x1b[24~": "f12", b"\x1bOP": "f1",
    b"\x1b[[B": "f2", b"\x1b[3$": "shift+delete", b"\x1bOa": "ctrl+up", b"\x1bOM": "enter", b"\x1bOq": "1 1",
    b"\x1b[27;5;99~": "ctrl+c", b"\x1b[27;2;13~": "shift+enter",
    b"\x1b[27u": "escape", b"\x1b[13;129u": "enter", b"\x1b[9;2u": "shift+tab", b"\x1b[13;3u": "alt+enter",
    b"\x1b[48;;48u": "0 0", b"\x1b[97:65;2;65u": "A A", b"\x1b[97;2u": "A A", b"\x1b[114u": "r r",
    b"\x1b[117;65;85u": "u U", b"\x1b[117:85;66;117u": "U u", b"\x1b[47:63;2;63u": "question_mark ?",
    b"\x1b[99;69u": "ctrl+c", b"\x1b[1089;5u": "ctrl+с", b"\x1b[1089::99;5u": "ctrl+с",
    b"\x1b[113;3u": "alt+q",
    b"\x1b[97;3;229u": "å å", b"\x1b[101;;233u": "é é", b"\x1b[0;;233u": "é é",
    b"\x1b[32;2;32u": "space  ",
    b"\x1b[57400;129;49u": "1 1", b"\x1b[57414u": "enter", b"\x1b[57419u": "up", b"\x1b[57376u": "f13",
    b"\x1b[<0;5;3M": "MouseDown", b"\x1b[<2;5;3m": "MouseUp", b"\x1b[<65;1;1M": "MouseScrollDown",
    b"\x1b[M \xf0q": "MouseDown", b"\x1b[M#qq": "MouseUp", b"\x1b[200~quit\x1b[A\r\x1b[201~": "Paste",
}  # fmt: skip
NO_KEY = [
    *(b"\x1b[114;1:3u", b"\x1b[1;1:3A", b"\x1b[3;1:3~", b"\x1b[57441;2u", b"\x1b[57358u", b"\x1b[?29u"),
    *(b"\x1b[9999999u", b"\x1b[55296u", b"\x1b[0;;27:13u", b"\x1b[3u", b"\x1b[99~", b"\x1b[I", b"\x1b[O"),
    *(b"\x1b[?62;4c", b"\x1b[12;40R", b"\x1b[?2048;1$y", b"\x1b[48;9999;9999;0;0t", b"\x1b[201~"),
    *(b"\x1b]11;rgb:1e/1e/1e\x1b\\", b"\x1b]10;q\x07", b"\x1bP>|XTerm(380)\x1b\\", b"\x1b_Gi=1;OK\x1b\\"),
    *(b"\x1b[<35;5;3M", b"\x1b[<0;0;0M", b"\x1b[<0;-4;3M", b"\xff", b"\xc2\x9b", b"\xed\xa0\x80"),
]


def events_of(*arrivals):
    """Feed bytes, where a number is a pause of that many seconds."""
    decoder, now, found = InputDecoder(), 100.0, []
    for arrival in (*arrivals, 10):
        now += 0 if isinstance(arrival, bytes) else arrival
        found += decoder.feed(arrival if isinstance(arrival, bytes) else b"", now)
    return found


def decoded(*arrivals):
    return [
        " ".join(filter(None, (each.key, each.character)))
        if isinstance(each, events.Key)
        else type(each).__name__
        for each in events_of(*arrivals)
    ]


def split(data, dice):
    cuts = sorted({0, len(data), *(dice.randint(0, len(data)) for _ in range(dice.randint(0, len(data))))})
    return [each for start, end in pairwise(cuts) for each in (data[start:end], dice.random() * 0.09)]


def test_each_sequence_is_the_key_that_its_specification_says():
    assert {sent: decoded(sent) for sent in SENT} == {sent: [key] for sent, key in SENT.items()}
    assert {sent: decoded(sent, b"q") for sent in NO_KEY} == {sent: ["q q"] for sent in NO_KEY}


def test_however_they_are_split_the_keys_are_those_that_were_pressed():
    dice = random.Random(1)
    for _ in range(1500):
        sent = dice.choices([*SENT, *NO_KEY], k=8)
        assert decoded(*split(b"".join(sent), dice)) == [SENT[each] for each in sent if each in SENT], sent


def test_no_bytes_kill_it_and_how_they_are_split_changes_nothing():
    dice = random.Random(2)
    pieces = [
        *(bytes([byte]) for byte in b"\x1b\x1b\x1b[[O;;:<019uM~$A]P\\\x07\xc3\xa9\xf0\0"),
        b"\x1b[",
        b"200~",
    ]
    for _ in range(3000):
        noise = b"".join(dice.choices(pieces, k=14)) if dice.random() < 0.8 else dice.randbytes(20)
        assert decoded(*split(noise, dice)) == decoded(noise), noise
        assert decoded(noise, 10, b"\x03")[-1] == "ctrl+c", noise


@pytest.mark.parametrize(
    ("arrivals", "keys"),
    [
        ([b"\x1b"], ["escape"]),
        ([b"\x1b\x1b[Aq"], ["escape", "up", "q q"]),
        ([b"\x1b", 0.15, b"q"], ["escape", "q q"]),
        ([b"\x1b", 0.5, b"O"], ["escape", "O O"]),
        ([b"\x1b[", 1, b"A"], ["up"]),
        ([b"\x1b", 0.5, b"[B"], ["escape", "down"]),
        ([b"\x1b", 0.5, b"OR"], ["escape", "f3"]),
        ([b"\x1b[1;", 60, b"5A"], ["ctrl+up"]),
        ([b"\x1b[1;", 3, b"q"], ["q q"]),
        ([b"\x1b[1;\x03"], ["ctrl+c"]),
        ([b"\x1bP", 3, b"1"], ["alt+p", "1 1"]),
        ([b"\x1b[200~never ends", 6, b"q"], ["Paste", "q q"]),
        ([b"\x1b[" + b"9" * 9000, b"9uq"], ["q q"]),
        ([b"\x1b[0;;26085:26412u"], ["日 日", "本 本"]),
    ],
)
def test_pauses_and_broken_sequences_give_the_keys_that_were_meant(arrivals, keys):
    assert decoded(*arrivals) == keys


def test_a_paste_is_text_with_no_controls_and_has_a_limit():
    (paste,) = events_of(b"\x1b[200~Al\x1b[2J\x07\r" + b"x" * 99_000, b"\x1b[201~")
    assert paste.text.startswith("Al[2J\nxx")
    assert len(paste.text) < 5000


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        *(
            (letter, "r")
            for letter in ("R", "к", "К", "ρ", "ר", "ق", "ㄱ", "พ", "ｒ", "\x1b[2352::114;;2352u")
        ),
        *((digit, "2") for digit in ("２", "٢", "२", "é", "ě", "\x1b[3623::50;;3623u")),
        ("\x1b[1089;5u", "ctrl+c"),
        ("Г", "U"),
        ("う", "u"),
        ("？", "question_mark"),
    ],
)
def test_a_key_on_any_layout_can_stand_for_the_one_in_its_place(sent, meant):
    (event,) = events_of(sent.encode())
    assert meant in meanings(event)


def test_a_latin_letter_stands_only_for_itself():
    (french_a,) = events_of(b"\x1b[97::113;;97u")
    assert set(meanings(french_a)) == {"a"}
