import shutil
from pathlib import Path

import pytest

from support.terminal import run

OLD_SERVER = Path(__file__).parents[2] / "released" / "0.1.0" / "server"


@pytest.fixture
def live(tmp_path):
    return shutil.copytree(OLD_SERVER, tmp_path / "server") / "games.sqlite"


def test_a_backup_leaves_an_older_servers_store_in_its_own_format(tmp_path, live):
    before = live.read_bytes()
    assert run(tmp_path, "backup", tmp_path / "copy").returncode == 0
    assert live.read_bytes() == before
    assert (tmp_path / "copy" / "games.sqlite").read_bytes()[100:] == before[100:]


@pytest.mark.parametrize(
    "spoil", [lambda whole: b"", lambda whole: whole[:-4096] + b"x" * 4096], ids=["emptied", "junk"]
)
def test_a_damaged_store_is_not_called_backed_up(tmp_path, live, spoil):
    live.write_bytes(spoiled := spoil(live.read_bytes()))
    done = run(tmp_path, "backup", tmp_path / "copy")
    assert (done.returncode, "is damaged" in done.stderr) == (1, True)
    assert (live.read_bytes(), [*tmp_path.glob("*copy*")]) == (spoiled, [])


@pytest.mark.parametrize("folder", ["loop", "loop/inside", "server/games.sqlite/inside"])
def test_a_folder_that_cannot_be_made_is_named(tmp_path, live, folder):
    (tmp_path / "loop").symlink_to("loop")
    done = run(tmp_path, "backup", tmp_path / folder)
    assert (done.returncode, done.stderr.split()[1]) == (2, str(tmp_path / folder))
