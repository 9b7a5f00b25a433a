import os
import stat

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from tabletui.core.game import BadInput
from tabletui.saves.files import write_whole
from tabletui.saves.home import Home
from tabletui.saves.texts.settings import Settings, SettingsFile


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_with_no_file_the_defaults_apply_and_none_is_made(path):
    assert (SettingsFile(path).values, SettingsFile(path).problems, path.exists()) == (Settings(), [], False)


def test_a_bom_crlf_and_letter_case_make_no_difference(path):
    path.write_bytes(
        'PACE = "Fast"\r\n\r\nBell = TRUE\r\n[KEYS]\r\nCaboose.Pass = "P"\r\n'.encode("utf-8-sig")
    )
    file = SettingsFile(path)
    assert (file.values, file.problems) == (Settings(pace="fast", bell="on", keys={"caboose.pass": "P"}), [])


def test_wide_letters_and_the_fences_of_a_pasted_example_make_no_difference(path):
    path.write_text('```toml\npace = "ｆａｓｔ"\n```', "utf-8")
    file = SettingsFile(path)
    assert (file.values, file.problems) == (Settings(pace="fast"), [])


@pytest.mark.parametrize(
    ("mistake", "problem"),
    [
        ('motion = "wild"', "motion: should be auto, full, brief or off, not 'wild'"),
        ("motion = off", "line 1: invalid value"),
        ('motion = "off', "line 1:"),
        ("motion = 'off", "line 1:"),
        ("motion = [", "line 1:"),
        ("motion = {", "line 1:"),
        ('motion = """off', "line 1:"),
        ("motion = '''off", "line 1:"),
        ("motion = " + "[" * 2000, "line 1: it is nested too deeply"),
        ("motion = " + "9" * 5000, "line 1:"),
        ("[keys", "line 1:"),
        ("[", "line 1:"),
        ("\0", "line 1:"),
        ("# caf\udce9", "line 1: this is not UTF-8"),
        ("colour = 1", "colour: there is no such setting"),
        ('name = "\\u001b[2J"', "name: a name cannot hold control characters"),
        ("keys = 3", "keys: should be a table"),
        ("keys.undo = 3", "keys.undo: should be text"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_mistake_is_named_and_the_rest_applies(path, mistake, problem):
    path.write_text(f'{mistake}\npace = "slow"\n', "utf-8", errors="surrogateescape")
    file = SettingsFile(path)
    assert file.values == Settings(pace="slow")
    assert [each[: len(problem)] for each in file.problems] == [problem]


SOUND = ['name = """', 'Al"""', "pace = 'slow'", "[keys]", "undo = 'z'", "[keys.caboodle]", 'roll = "g"']
SAID = Settings(name="Al", pace="slow", keys={"undo": "z", "caboodle.roll": "g"})


@given(
    st.sampled_from([0, 2, 3, 4, 5, 6, 7]),
    st.lists(st.sampled_from(["'", '"', "[", "{", "[1,", "\\", "=", "x", " "]), max_size=2),
)
def test_a_broken_line_anywhere_is_named_and_spoils_no_other(tmp_path_factory, place, pieces):
    path = tmp_path_factory.getbasetemp() / "anywhere.toml"
    path.write_text("\n".join([*SOUND[:place], f"odds = {''.join(pieces)}?", *SOUND[place:]]))
    file = SettingsFile(path)
    assert (file.values, [each.partition(":")[0] for each in file.problems]) == (SAID, [f"line {place + 1}"])


@pytest.mark.parametrize("header", ["[keys", "keys]", "[keys]]", "[keys] oops", "[keys]\n[keys]"])
def test_keys_below_a_broken_header_still_apply(path, header):
    path.write_text(f'{header}\nundo = "z"')
    file = SettingsFile(path)
    assert (file.values.keys, len(file.problems)) == ({"undo": "z"}, 1)


def test_of_two_lines_for_one_setting_the_first_applies(path):
    path.write_text('pace = "slow"\npace = "fast"\nodds = "off"')
    file = SettingsFile(path)
    assert (file.values, file.problems) == (
        Settings(pace="slow", odds="off"),
        ["line 2: 'pace' is set already"],
    )


def test_a_file_of_nothing_but_mistakes_gets_few_complaints(path):
    path.write_text('pace = "slow"\n' + "x\n" * 100_000)
    file = SettingsFile(path)
    assert file.values == Settings(pace="slow")
    assert file.problems[1:] == ["too many mistakes: nothing after line 101 is read"]


@pytest.mark.parametrize(
    "text",
    [
        'keys.caboodle.roll = "g"',
        'keys.caboodle.roll = "g" # no newline',
        'keys = { caboodle.roll = "g" }',
        '[keys.caboodle]\nroll = "g"',
        'pace = "slow"\nkeys.caboodle.roll = "g"\nPACE = "slow"',
    ],
)
@pytest.mark.parametrize("name", ["Al", 'a"\\b', "x=TRUE #", "👩‍🚀"])
def test_a_change_reads_back(path, text, name):
    path.write_text(text)
    SettingsFile(path).change("name", name)
    SettingsFile(path).change("pace", "fast")
    file = SettingsFile(path)
    assert (file.values, file.problems) == (Settings(name, pace="fast", keys={"caboodle.roll": "g"}), [])


@pytest.mark.parametrize("written", ['odds = "off"pace = "fast"', 'pace = "fast"', 'odds = "off"'])
def test_an_edit_that_would_not_read_back_is_not_written(path, monkeypatch, written):
    path.write_text('odds = "off"')
    monkeypatch.setattr(tomlkit, "dumps", lambda _: written)
    with pytest.raises(BadInput, match=r"Not kept: set pace in settings\.toml by hand"):
        SettingsFile(path).change("pace", "fast")
    assert path.read_text() == 'odds = "off"'


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_change_keeps_the_files_mode_and_a_link_to_it(path, mode):
    real = path.with_name("dotfile")
    real.touch()
    real.chmod(mode)
    path.symlink_to(real)
    SettingsFile(path).change("pace", "fast")
    assert (path.is_symlink(), stat.S_IMODE(real.stat().st_mode)) == (True, mode)
    assert SettingsFile(real).values.pace == "fast"


def test_only_an_ordinary_file_is_replaced(path):
    os.mkfifo(path)
    with pytest.raises(OSError, match="not an ordinary file"):
        write_whole(path, b"")
    assert path.is_fifo()


def test_a_change_keeps_comments_and_other_settings(path):
    path.write_text('# mine\nPace = "slow"  # I like to watch\n\n[keys]\nundo = "z"\n')
    SettingsFile(path).change("pace", "fast")
    SettingsFile(path).change("odds", "off")
    assert path.read_text().startswith('# mine\nPace = "fast"  # I like to watch\n')
    assert SettingsFile(path).values == Settings(pace="fast", odds="off", keys={"undo": "z"})


@pytest.mark.parametrize("unreadable", [b"pace = = 1", b"\xff\x00\xfe"])
def test_a_file_that_could_not_be_read_is_never_overwritten(path, unreadable):
    path.write_bytes(unreadable)
    file = SettingsFile(path)
    with pytest.raises(BadInput, match="Not kept"):
        file.change("pace", "fast")
    assert (path.read_bytes(), file.values.pace) == (unreadable, "fast")


def test_one_variable_moves_every_file(tmp_path):
    home = Home.find({"TABLETUI_HOME": str(tmp_path)})
    assert all(tmp_path in path.parents for path in (home.store, home.settings, home.cache, home.crash_log))


def test_a_key_of_a_thousand_parts_is_named_and_the_rest_applies(path):
    path.write_text(f'keys{".a" * 1200} = "z"\npace = "slow"\n')
    file = SettingsFile(path)
    assert file.values == Settings(pace="slow")
    # Newer Pythons refuse it as they read it, and so it is named by its line.
    assert file.problems in (["keys: it is nested too deeply"], ["line 1: it is nested too deeply"])
