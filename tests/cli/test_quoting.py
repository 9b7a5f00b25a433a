import pytest

from support.terminal import run
from tabletui.cli.quoting import fit_to_print

LONG = {"digits": "7" * 100_000, "number": "7" * 4000, "words": "Ab  c'\t" * 14_000, "many": "you," * 20_000}


@pytest.mark.parametrize(
    "command",
    [
        "play caboose --seed {digits}",
        "play caboose --seed={number}",
        "play caboose --variant {words}",
        "play {words}",
        "sim caboose --games 1 --seats easy,{words}",
        "balance caboose --components {digits}",
        "balance caboose --players {number}",
        "export {many}",
        "saves {words}",
        "saves --{digits}",
    ],
)
def test_over_long_input_is_quoted_in_40_characters(tmp_path, command):
    done = run(tmp_path, *(word.format(**LONG) for word in command.split()))
    assert done.returncode == 2
    assert "..." in done.stderr and len(done.stderr) < 250 and "7" * 41 not in done.stderr


def test_a_long_path_and_the_messages_own_words_stay_whole():
    path = "/some folder" * 20
    message = f"it's not {path!r}, and {'nor is it this, ' * 20}so see the host's 'tabletui saves'"
    assert fit_to_print(message, [path]) == message


def test_thousands_of_stray_arguments_make_one_short_line():
    assert len(fit_to_print(f"Got unexpected extra arguments ({'x ' * 20_000})", ["x"] * 20_000)) < 100
