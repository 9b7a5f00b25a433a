"""Who gets in, what they cannot do, and the limits."""

import asyncio
import os
import shutil
import signal
import socket
import stat
import time
from pathlib import Path

import asyncssh
import pytest

from support.ssh import HOST, Server, new_key, until
from support.terminal import ENTER, Terminal, linux_only
from tabletui.cli.serve import serve
from tabletui.core.game import BadInput
from tabletui.server.ssh.terminal import PAUSE_AT_BYTES


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("host")) as server:
        yield server


async def start_a_game(client):
    await client.wait_for("New game")
    await client.choose("New game", "Seat 2")
    await client.press("l" + ENTER, "Just play")
    await client.press("j" + ENTER, "Boodle sheet")


def test_it_makes_a_private_host_key_and_says_how_to_join(server):
    path = server.home / "server" / "host_key"
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert asyncssh.read_private_key(path).get_fingerprint() in server.greeting
    assert f"ssh -p {server.port} 127.0.0.1" in server.greeting


async def test_a_player_is_their_key_and_the_login_name_proves_nothing(server):
    key = new_key()
    async with server.visit(key, "ann") as ann:
        await start_a_game(ann)
        await ann.press("o" + ENTER, "Your name")
        await ann.press("Annie" + ENTER, "Name +Annie")
    async with server.visit(key, "whoever") as again, server.visit(new_key(), "ann") as impostor:
        await again.wait_for("(?s)Playing as Annie.*Continue")
        await impostor.wait_for("(?s)Playing as ann .*New game")
        await impostor.choose("Saved games", "No games yet")
    assert f"logged in with {key.get_fingerprint()}" in server.log


async def test_offering_a_key_that_one_cannot_sign_for_makes_one_a_stranger(server):
    victim = new_key()
    async with server.visit(victim, "victim") as client:
        await client.wait_for("Playing as victim")
    forged = asyncssh.load_keypairs([victim])[0]
    forged.sign = asyncssh.load_keypairs([new_key()])[0].sign
    async with server.visit(forged, "victim", password="") as client:
        await client.wait_for("Playing as victim 2")


async def test_no_command_sftp_or_forwarding(server):
    async with server.connect(new_key()) as connection:
        done = await connection.run("echo hello", term_type="xterm")
        assert (done.exit_status, done.stdout, "runs no commands" in done.stderr) == (1, "", True)
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection(HOST, server.port)
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.start_server(lambda *_: None, HOST, 0)
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.create_process(term_type="xterm")
    async with server.connect(new_key()) as connection:
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.start_sftp_client()
    async with server.connect(new_key()) as connection:
        done = await connection.run()
        assert (done.exit_status, "ssh -t" in done.stderr) == (2, True)
    assert all(f"refused: {what}" in server.log for what in ("no forwarding", "no SFTP", "one session"))


async def test_the_app_has_no_way_to_the_hosts_files_and_uses_only_the_terminals_variables(server, tmp_path):
    env = {"LANG": "C", "TABLETUI_HOME": str(tmp_path), "TEXTUAL_LOG": str(tmp_path / "log")}
    async with server.visit(new_key(), env=env) as client:
        await client.wait_for("New game")
        await client.press("\x1a\x10", "Search all actions")
        await client.press("screenshot", "No matches")
        assert client.raw.isascii()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH is not installed")
def test_opensshs_client_plays_with_no_key_and_any_name(server, tmp_path):
    options = (
        "-F",
        "/dev/null",
        "-oUserKnownHostsFile=/dev/null",
        "-oStrictHostKeyChecking=no",
        "-oPubkeyAuthentication=no",
    )
    with Terminal(tmp_path, *options, "-p", server.port, "-l", "al🎲", HOST, command=("ssh",)) as terminal:
        terminal.wait_for("(?s)Playing as al🎲.*╭")
        terminal.press("n", "Seat 2")
        terminal.resize(60, 20)
        terminal.wait_for("More room")
        terminal.send("\x03")
        assert terminal.exit_status() == 0


async def test_input_that_ends_at_once_is_not_logged_as_a_crash(server):
    before = server.log.count("crashed")
    async with server.visit(new_key()) as client:
        client.channel.write_eof()
        await until(lambda: client.closed)
    assert server.log.count("crashed") == before


@linux_only
async def test_a_crashed_session_harms_no_other_and_a_dropped_one_leaves_no_process(server):
    await until(lambda: not server.sessions())
    async with server.visit(new_key()) as doomed:
        await doomed.wait_for("New game")
        (process,) = server.sessions()
        async with server.visit(new_key()) as other:
            await other.wait_for("1 other player here")
            os.kill(process, signal.SIGKILL)
            await until(lambda: doomed.closed)
            await other.wait_for("Nobody else is here")
            await other.choose("New game", "Seat 2")
            other.connection.abort()
    await until(lambda: not server.sessions())
    assert "session crashed" in server.log


@linux_only
async def test_connections_are_limited_in_all_and_for_each_address(tmp_path):
    with Server(tmp_path, connections=2, connections_an_address=1) as server:
        async with server.connect():
            with pytest.raises(asyncssh.DisconnectError, match="your address has 1 connections"):
                await server.connect()
            await until(lambda: "disconnected" in server.log)
            async with server.connect(local_addr=("127.0.0.2", 0)):
                with pytest.raises(asyncssh.DisconnectError, match="the server is full"):
                    await server.connect(local_addr=("127.0.0.3", 0))


async def test_a_login_name_is_cut_short_or_replaced(server):
    async with server.visit(new_key(), "x" * 200) as client:
        await client.wait_for("Playing as x{20} ")
    async with server.visit(new_key(), " ") as client:
        await client.wait_for("Playing as Player")


@linux_only
async def test_a_window_of_any_size_gets_the_app_and_the_last_size_wins(server):
    await until(lambda: not server.sessions())
    async with server.visit(new_key(), size=(301, 24)) as client:
        await client.wait_for("New game")
        (process,) = server.sessions()

        def size():
            with Path(f"/proc/{process}/fd/0").open("rb", buffering=0) as terminal:
                return tuple(os.get_terminal_size(terminal.fileno()))

        assert size() == (300, 24)
        for sent, allowed in (((80, 101), (80, 100)), ((2**32 - 1, 70_000), (300, 100)), ((0, 0), (80, 24))):
            client.channel.change_terminal_size(*sent)
            await until(lambda allowed=allowed: size() == allowed)
        for step in range(1000):
            client.channel.change_terminal_size(80 + step % 50, 24)
        client.channel.change_terminal_size(60, 20)
        await client.wait_for("More room")
        assert size() == (60, 20)


async def test_the_excess_of_a_paste_is_dropped_and_the_keys_after_it_work(server):
    async with server.visit(new_key()) as client:
        await client.wait_for("New game")
        # Each of these letters would quit, if it became a key.
        client.send("\x1b[200~" + "q" * 200_000 + "\x1b[201~")
        await client.choose("New game", "Seat 2")


@linux_only
async def test_a_slow_link_makes_the_app_wait_and_is_not_dropped(tmp_path):
    with Server(tmp_path, unread_bytes=PAUSE_AT_BYTES + 16 * 1024) as server:
        # Loopback's own buffers would hold megabytes.
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        narrow.connect((HOST, server.port))
        async with server.visit(new_key(), size=(300, 100), sock=narrow) as client:
            await client.wait_for("New game")
            for _ in range(50):  # screens of 40 KB, of which the kernel still holds about 15
                client.send("\x0c")
                time.sleep(0.08)  # which holds up the event loop, so that the client reads nothing
            client.send("\x03")
            await until(lambda: client.closed)
    assert client.channel.get_exit_status() == 0


@linux_only
async def test_nothing_of_the_hosts_directory_or_environment_reaches_a_visitor(tmp_path):
    for module in ("random", "socket", "textual", "sitecustomize"):
        (tmp_path / f"{module}.py").write_text("open('imported', 'w')")
    environ = {"TEXTUAL_LOG": str(tmp_path / "log"), "TEXTUAL_FPS": "1", "SECRET": "x"}
    with Server(tmp_path, environ=environ) as server:
        async with server.visit(new_key()) as client:
            await client.wait_for("New game")
            (process,) = server.sessions()
            inherited = set(Path(f"/proc/{process}/environ").read_text().split("\0"))
    assert {"TEXTUAL_FPS=240", "OPENBLAS_NUM_THREADS=1"} <= inherited
    assert not inherited & {f"{name}={value}" for name, value in environ.items()}
    assert not (tmp_path / "imported").exists()
    assert not (tmp_path / "log").exists()


async def test_it_listens_on_both_ip_versions_at_one_port(tmp_path):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    with Server(tmp_path, "--host", "127.0.0.1,::1") as server:
        for host in ("127.0.0.1", "::1"):
            async with server.visit(host=host) as client:
                await client.wait_for("New game")


def test_a_stray_comma_does_not_open_the_server_to_everyone(monkeypatch):
    monkeypatch.setattr("tabletui.server.main.run_server", lambda *_: None)
    with pytest.raises(BadInput, match="empty address"):
        serve.main(["--host", "127.0.0.1,"], standalone_mode=False)


async def test_a_client_that_stops_reading_is_held_back_and_then_dropped(tmp_path):
    with Server(tmp_path, stalled_seconds=1) as server:
        async with server.connect(new_key()) as connection:
            process = await connection.create_process(
                term_type="xterm-256color", term_size=(300, 100), window=4096
            )
            for _ in range(600):
                if "stopped reading" in server.log:
                    break
                if not process.channel.is_closing():
                    process.stdin.write("\x0c")
                await asyncio.sleep(0.05)
        assert "dropped: the client stopped reading" in server.log
        await until(lambda: not server.sessions())
