"""What an outside bot is told, and what becomes of one that breaks the protocol."""

import json
from contextlib import closing
from importlib import import_module
from typing import NamedTuple

import pytest
from msgspec import Struct
from msgspec.structs import replace

from support.games import played
from support.outside_bots import (
    EXAMPLES,
    STARTS_A_CHILD_AND_SPINS,
    heard,
    noted,
    still_running,
    write_bot,
)
from support.processes import wait_until
from support.secrets import with_every_secret_changed
from tabletui.core.bots import match
from tabletui.core.registry import GAMES, Box, open_box
from tabletui.play.outside import protocol
from tabletui.play.outside.bot import OutsideBot
from tabletui.play.outside.fault import BotFault
from tabletui.play.outside.match import play_round
from tabletui.play.outside.protocol import Seating


def play(program, game="caboose", games=1):
    with closing(OutsideBot("mine", program)) as bot:
        return [play_round(open_box(game), [bot, "random"], "1", "full", number) for number in range(games)]


def fault_of(program):
    with pytest.raises(BotFault) as raised:
        play(program)
    return raised.value


@pytest.fixture
def patient(monkeypatch):
    """A bot has a second in which to exit, which one that is held up would miss."""
    monkeypatch.setattr("tabletui.play.outside.process.GRACE", 30)


def test_one_process_hears_each_game_from_its_start_to_its_end(tmp_path, patient):
    rounds = play(bot := write_bot(tmp_path), games=2)
    starts, ends = ([each for each in heard(bot) if each["type"] == kind] for kind in ("start", "end"))
    assert len(noted(bot, "pids")) == 1
    assert [start.pop("components")["die"] for start in starts] == [[0, 0, 0, 1, 1, 2]] * 2
    assert starts == [
        dict(type="start", protocol=1, game="caboose", variant="full", players=2, seat=seat)
        for seat in (0, 1)
    ]
    for seat, (outcome, _) in enumerate(rounds):
        assert ends[seat]["scores"][seat] == outcome.scores[0]
        assert (seat in ends[seat]["winners"]) == bool(outcome.wins[0])


def test_it_hears_every_event_once_as_its_seat_may_see_it(tmp_path):
    [(_, steps)] = play(bot := write_bot(tmp_path))
    last = max(number for number, step in enumerate(steps) if step.seat == 0)
    events = [event for step in steps[:last] for event in step.events]
    assert any(event.secret_of == 1 for event in events)
    assert [sentence for message in heard(bot) for sentence in message.get("events", ())] == [
        event.seen_by(0).sentence(["Seat 0", "Seat 1"]) for event in events
    ]


@pytest.mark.parametrize("game_id", GAMES)
def test_neither_the_seed_nor_a_secret_changes_what_it_is_sent(tmp_path, game_id):
    box, whole = open_box(game_id), played(game_id, level="random")
    *before, last = next(whole.at(n).played for n in range(30, 99) if whole.at(n).turn == 0)
    other = replace(last, state=with_every_secret_changed(box.game, last.state, 0))
    for name, step in (("one", last), ("other", other)):
        with closing(OutsideBot(name, write_bot(tmp_path, name=name))) as bot:
            bot.move(Seating(box, "full", 2, 0), [*before, step])
    assert heard(tmp_path / "one") == heard(tmp_path / "other") != []


def test_a_match_deals_and_seats_as_one_between_our_own_bots_does():
    box, levels = open_box("caboose"), ["random", "easy", "random"]
    bots = [match.bot_of(box.game, level) for level in levels]
    assert play_round(box, levels, "7", "full", 2) == match.play_round(box.game, bots, "7", "full", 2)


def test_a_plug_in_game_needs_nothing_more(tmp_path, monkeypatch, patient):
    monkeypatch.syspath_prepend(EXAMPLES.parent / "oh-hell")
    box = Box(import_module("oh_hell").OhHell(), 'game = "oh-hell"', "")
    with closing(OutsideBot("mine", program := write_bot(tmp_path))) as bot:
        outcome, _ = play_round(box, [bot, "random", "random"], "1", "full", 0)
    start, first, *_, end = heard(program)
    assert (start["game"], start["components"], end["scores"]) == ("oh-hell", {}, list(outcome.scores))
    assert first["moves"][0] == "bid 0" and first["view"]["hand"][0].keys() == {"suit", "rank"}


def test_any_view_is_spelled_out_with_every_field():
    class Spot(NamedTuple):
        x: int

    class Token(Struct, array_like=True, omit_defaults=True):
        at: Spot
        lit: bool = False

    spelled = protocol.spelled_out({(0, 1): frozenset({2}), "tokens": (Token(Spot(3)), None)})
    assert json.dumps(spelled) == '{"(0, 1)": [2], "tokens": [{"at": {"x": 3}, "lit": false}, null]}'


@pytest.mark.parametrize(
    ("misdeed", "cause", "detail"),
    [
        ("1 / 0", "exited with status 1", "ZeroDivisionError"),
        ("sys.exit()", "exited with status 0", ""),
        ("os.kill(os.getpid(), 9)", "was ended by signal 9", ""),
        ("os.close(1); time.sleep(600)", "closed its standard output", ""),
        ("print('hello')", "not an answer", "It printed: hello"),
        ("print()", "not an answer", ""),
        ("print('{\"move\": 3}')", "not an answer", '{"move": 3}'),
        ("print('{\"a\":' + '[' * 60000)", "not an answer", "[[[..."),
        ('os.write(1, b\'{"move": "\\xff"}\\n\')', "not an answer", "\ufffd"),
        ("while True: os.write(1, b'x' * 999)", "a line of over 64 KB", "It began: xxx"),
        ("print(json.dumps({'move': 'fly'}))", "made an illegal move", "It chose: fly"),
        ("print(json.dumps({'move': message['moves'][0]}))", "answered when it was not asked", "only once"),
    ],
)
def test_each_fault_is_named_with_the_bots_last_words(tmp_path, misdeed, cause, detail):
    bot = write_bot(tmp_path, f"if asked == 2:\n print('last words', file=sys.stderr)\n {misdeed}")
    fault = fault_of(bot)
    assert fault.headline.startswith("The bot mine ") and cause in fault.cause
    assert detail in str(fault) and "  last words" in fault.details
    assert still_running(bot) == []


@pytest.mark.parametrize(("length", "fits"), [(65536, True), (65537, False)])
def test_a_line_may_be_64_kb_and_no_more(tmp_path, length, fits):
    bot = write_bot(
        tmp_path, f"print(json.dumps({{'move': message['moves'][0]}}).ljust({length}), flush=True); continue"
    )
    assert play(bot) if fits else "over 64 KB" in fault_of(bot).cause


@pytest.mark.parametrize("misdeed", [STARTS_A_CHILD_AND_SPINS, "while True: os.write(2, b'busy\\n' * 999)"])
def test_a_late_bot_is_ended_with_whatever_it_started(tmp_path, monkeypatch, misdeed):
    bot = write_bot(tmp_path, f"if asked == 2:\n exec({misdeed!r})")
    box, whole = open_box("caboose"), played("caboose")
    seating = Seating(box, "full", 2, whole.at(0).turn)
    with closing(OutsideBot("mine", bot)) as running:
        running.move(seating, whole.steps[:1])
        monkeypatch.setattr(protocol, "SECONDS_A_MOVE", 1)
        with pytest.raises(BotFault, match="did not answer within 1 second"):
            running.move(seating, whole.steps[:1])
        wait_until(lambda: not still_running(bot))


def test_a_bot_that_never_reads_cannot_keep_us_waiting(tmp_path, monkeypatch):
    monkeypatch.setattr(protocol, "SECONDS_A_MOVE", 0.2)
    monkeypatch.setattr(protocol, "start_message", lambda _: b" " * 10**6)
    (bot := write_bot(tmp_path)).write_text("#!/bin/sh\nsleep 600\n")
    assert "did not answer" in fault_of(bot).cause


def test_only_the_end_of_its_standard_error_is_kept_and_only_as_plain_text(tmp_path):
    noise = "os.write(2, b'noise\\n' * 10**5 + b'\\x1b[2J\\x07\\xe2\\x80\\xae[b]red\\n' + b'y' * 500)"
    assert fault_of(write_bot(tmp_path, f"{noise}; sys.exit(3)")).details == (
        "The end of its standard error:",
        *["  noise"] * 6,
        "  ?[2J??[b]red",
        f"  {'y' * 157}...",
    )


@pytest.mark.parametrize(("text", "advice"), [("print(1)", "#!/usr/bin/env"), ("#!/no/such", "is not there")])
def test_one_that_cannot_start_says_why(tmp_path, text, advice):
    (bot := write_bot(tmp_path)).write_text(text)
    fault = fault_of(bot)
    assert fault.cause == "could not be started" and advice in fault.details[0]
