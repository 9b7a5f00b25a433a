import resource
import shutil
from pathlib import Path

import asyncssh
import pytest

from support.ssh import Server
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


@pytest.mark.parametrize("too_big", ["the store", "a player's settings"])
def test_a_target_with_no_room_is_named_and_the_live_store_is_not_blamed(tmp_path, live, too_big):
    room = 8192 if too_big == "the store" else 2**20
    (live.parent / "players" / "9.toml").write_text("#" * 2**21)
    target = tmp_path / "copy"
    done = run(
        tmp_path, "backup", target, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    assert done.returncode == 1
    assert done.stderr.startswith(f"tabletui: {target} cannot be written: ")
    assert (str(live.parent) in done.stderr, [*tmp_path.glob("*copy*")]) == (False, [])


def test_a_target_in_which_sqlite_can_open_no_file_is_named(tmp_path, live):
    target = tmp_path.joinpath(*["deep" * 50] * 3)
    done = run(tmp_path, "backup", target)
    assert (done.returncode, done.stderr.split()[1]) == (1, str(target))


def test_a_backup_is_not_served_as_a_home_but_is_once_it_is_restored(tmp_path, live):
    run(tmp_path, "backup", backup := tmp_path / "copy")
    before = sorted(backup.rglob("*"))
    assert [path.name for path in before] == ["games.sqlite", "host_key", "players", "2.toml"]
    done = run(backup, "serve", "--port", 0)
    assert (done.returncode, "To restore it" in done.stderr, sorted(backup.rglob("*"))) == (1, True, before)
    home = tmp_path / "home"
    shutil.copytree(backup, home / "server")
    with Server(home) as server:
        assert asyncssh.read_private_key(live.with_name("host_key")).get_fingerprint() in server.greeting


def test_a_backup_holds_all_that_the_server_reads_and_names_the_rest(tmp_path, live):
    kept = ["bots/mine", "bots/data/weights.log", "components/short.toml", "members.pub"]
    for name in (*kept, "bots.log", "games.format-1.sqlite", "players/.2.toml.draft"):
        (file := live.parent / name).parent.mkdir(exist_ok=True)
        file.touch(0o700)
    (live.parent / "bots" / "loop").symlink_to(".")
    done = run(tmp_path, "backup", copy := tmp_path / "copy")
    files = {str(path.relative_to(copy)) for path in copy.rglob("*") if path.is_file()}
    assert files == {*kept, "games.sqlite", "host_key", "players/2.toml"}
    assert (copy / "bots" / "mine").stat().st_mode & 0o777 == 0o700
    assert "Left out: 'bots/loop', 'bots.log', 'games.format-1.sqlite' and " in done.stdout
