"""Outside bots, through the real command."""

import json
import shutil
import subprocess

import pytest

from support.outside_bots import (
    EXAMPLES,
    STARTS_A_CHILD_AND_SPINS,
    heard,
    is_spinning,
    noted,
    still_running,
    write_bot,
)
from support.processes import wait_until
from support.startup import with_constant
from support.terminal import TABLETUI, environment, run

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="the JavaScript starter needs node")


def patient(home):
    """A bot has a second in which to exit, which one that is held up would miss."""
    return with_constant(home, "tabletui.play.outside.process.GRACE", 30)


@pytest.mark.parametrize("name", ["starter.py", pytest.param("starter.js", marks=needs_node)])
def test_each_starter_is_short_and_plays_a_match(tmp_path, name):
    assert len((EXAMPLES / name).read_text().splitlines()) < 40
    done = run(tmp_path, "sim", "caboose", "--seats", f"./{name},easy", "--games", 4, "--json", cwd=EXAMPLES)
    assert (done.returncode, done.stderr) == (0, "")
    assert [seat["bot"] for seat in json.loads(done.stdout)["seats"]] == [f"./{name}", "easy"]


def test_a_match_is_the_same_on_any_number_of_cores_and_each_bot_sees_its_input_end(tmp_path):
    bot = write_bot(tmp_path, at_the_end="time.sleep(0.1); note('.left', 'left\\n')", name="Mine")
    command = "sim", "caboose", "--seats", f"{bot},{bot}", "--games", 8, "--seed", 1, "--json", "--jobs"
    one = json.loads(run(tmp_path, *command, 1, environ=patient(tmp_path)).stdout)["seats"]
    assert len(noted(bot, "pids")) == 2
    assert json.loads(run(tmp_path, *command, 2, environ=patient(tmp_path)).stdout)["seats"] == one
    assert len(noted(bot, "left")) == len(noted(bot, "pids")) and still_running(bot) == []


@pytest.mark.parametrize(
    "command",
    [
        "sim caboose --jobs 1 --seats easy,./mine",
        "sim caboose --jobs 2 --seats easy,./mine",
        "balance caboose --bot ./mine",
    ],
)
def test_a_fault_exits_1_with_the_name_the_cause_and_the_last_words(tmp_path, command):
    bot = write_bot(tmp_path, "sys.exit('out of \\x1b[31mcheese')")
    done = run(tmp_path, *command.split(), "--games", 4, "--seed", 5, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.splitlines() == [
        "tabletui: the bot ./mine exited with status 1, in game 0 of --seed 5",
        "The end of its standard error:",
        "  out of ?[31mcheese",
    ]
    wait_until(lambda: not still_running(bot))


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("sim caboose --games 1 --seats easy,./nobody", "not a file"),
        ("sim caboose --games 1 --seats easy,./notes", "chmod +x"),
        ("sim caboose --games 1 --seats easy,mine", "such as ./bot.py"),
        ("play caboose --plain --seats you,./mine", "give its name alone"),
        ("play caboose --plain --seats you,bot:mine", "no executable file 'mine'"),
        ("play caboose --plain --seats you,bot:../mine", "with no path"),
    ],
)
def test_a_bot_that_is_wrongly_named_is_bad_input(tmp_path, command, advice):
    bot = write_bot(tmp_path)
    (tmp_path / "notes").touch()
    done = run(tmp_path, *command.split(), cwd=tmp_path)
    assert done.returncode == 2 and advice in done.stderr
    assert noted(bot, "pids") == []


def test_balance_offers_a_barred_bot_only_what_it_may_do(tmp_path):
    bot = write_bot(tmp_path)
    command = "balance caboodle --players 1 --games 1 --without wings --json --bot"
    assert json.loads(run(tmp_path, *command.split(), bot).stdout)["bot"] == str(bot)
    barred, free = (
        each["moves"]
        for each in heard(bot)
        if each.get("view", {}).get("turns_played") == 0 and len(each["moves"]) > 1
    )
    assert set(free) - set(barred) == {"score wings"}


@pytest.mark.parametrize(
    "command",
    [
        "sim caboose --games 9 --jobs 1 --seats easy,bots/mine",
        "sim caboose --games 9 --jobs 2 --seats easy,bots/mine",
        "play caboose --plain --seats easy,mine",
    ],
)
def test_nothing_is_left_after_kill_9(tmp_path, command):
    bot = write_bot(tmp_path / "bots", STARTS_A_CHILD_AND_SPINS)
    pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    never_late = with_constant(tmp_path, "tabletui.play.outside.protocol.SECONDS_A_MOVE", 3600)
    with subprocess.Popen(
        [TABLETUI, *command.split()], env=environment(tmp_path, **never_late), cwd=tmp_path, **pipes
    ) as ours:
        wait_until(lambda: is_spinning(bot))
        assert len(still_running(bot)) >= 2
        ours.kill()
    wait_until(lambda: not still_running(bot))


def test_plain_lines_tell_of_a_fault_and_play_on(tmp_path):
    write_bot(tmp_path / "bots", "sys.exit('a - b & \\x1b[2Jc')")
    done = run(tmp_path, "play", "caboose", "--plain", "--seats", "you,mine", "--seed", 1, input="\n" * 6)
    before, after = done.stdout.split("The end of its standard error:\n  a - b & ?[2Jc\n")
    assert "The bot mine exited with status 1. The normal bot stands in" in before
    assert "mine" in after


def test_check_plays_a_sound_bot_from_every_seat(tmp_path):
    done = run(tmp_path, "check", "caboose", "--bot", bot := write_bot(tmp_path), environ=patient(tmp_path))
    assert (done.returncode, done.stderr) == (0, "") and "made no fault in 10 games" in done.stdout
    seats = {(each["players"], each["seat"]) for each in heard(bot) if each["type"] == "start"}
    assert seats == {(players, seat) for players in (2, 3, 4) for seat in range(players)}


@pytest.mark.parametrize(
    ("on_a_move", "at_the_end", "cause"),
    [
        ("if message['view']['seat'] == 3: print('hm')", "", "not an answer, in game 10, with 4 players"),
        ("", "time.sleep(600)", "did not exit when its input ended"),
        ("", "sys.exit(4)", "exited with status 4"),
        ("", "print('bye')", "It printed: bye"),
    ],
)
def test_check_finds_a_fault_that_comes_late(tmp_path, on_a_move, at_the_end, cause):
    bot, hangs = write_bot(tmp_path, on_a_move, at_the_end), "sleep" in at_the_end
    done = run(tmp_path, "check", "caboose", "--bot", bot, environ={} if hangs else patient(tmp_path))
    assert (done.returncode, done.stdout) == (1, "") and cause in done.stderr
    assert still_running(bot) == []
