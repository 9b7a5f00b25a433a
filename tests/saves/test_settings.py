import pytest

from tabletui.core.game import BadInput
from tabletui.saves.home import Home
from tabletui.saves.settings import Settings, SettingsFile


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


@pytest.mark.parametrize(
    ("mistake", "problem"),
    [
        ('motion = "wild"', "motion: should be auto, full, brief or off, not 'wild'"),
        ("motion = off", "line 1: invalid value"),
        ('motion = "off', "line 1:"),
        ("colour = 1", "colour: there is no such setting"),
        ('name = "\\u001b[2J"', "name: a name cannot hold control characters"),
        ("keys = 3", "keys: should be a table"),
        ("keys.undo = 3", "keys.undo: should be text"),
    ],
)
def test_a_mistake_is_named_and_the_rest_applies(path, mistake, problem):
    path.write_text(f'{mistake}\npace = "slow"\n')
    file = SettingsFile(path)
    assert file.values == Settings(pace="slow")
    assert [each[: len(problem)] for each in file.problems] == [problem]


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
