import pytest

from tabletui.tui.session import FRAMES, Terminal


@pytest.mark.parametrize(
    ("environ", "setting", "motion"),
    [
        ({}, "auto", "full"),
        ({"SSH_CONNECTION": "somewhere"}, "auto", "brief"),
        ({"TEXTUAL_ANIMATIONS": "basic"}, "auto", "brief"),
        ({"TEXTUAL_ANIMATIONS": "NONE", "SSH_TTY": "a terminal"}, "auto", "off"),
        ({"SSH_TTY": "a terminal"}, "full", "full"),
    ],
)
def test_motion_follows_the_setting_then_textuals_convention_then_the_link(session, environ, setting, motion):
    session.terminal = Terminal.described_by(environ)
    session.client.settings.change("motion", setting)
    assert session.frames == FRAMES[motion]


@pytest.mark.parametrize(
    ("environ", "ascii"),
    [
        ({}, False),
        ({"LANG": "de_DE.utf8"}, False),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "C"}, True),
        ({"TERM": "vt100"}, True),
    ],
)
def test_the_locale_and_the_kind_of_terminal_decide_on_ascii(environ, ascii):
    assert Terminal.described_by(environ).ascii is ascii


def test_a_crowded_server_leaves_out_motion_unless_it_was_asked_for(session):
    session.terminal = Terminal(remote=True)
    session.client.settings.change("motion", "auto")
    assert session.frames == 1
    session.host_is_busy = lambda: True
    assert session.frames == 0
    session.client.settings.change("motion", "brief")
    assert session.frames == 1
