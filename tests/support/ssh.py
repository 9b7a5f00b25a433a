"""A real server on loopback, and clients for it."""

import asyncio
import re
import signal
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from hashlib import sha256

import asyncssh
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from support.processes import children
from support.terminal import PAST_THE_GUARD, REDRAW, TABLETUI, Screen, environment

HOST = "127.0.0.1"
WITH_LIMITS = """
import os
from tabletui.saves.home import Home
from tabletui.server.limits import Limits
from tabletui.server.main import Options, run_server
run_server(Home.find(os.environ), Options(["127.0.0.1"], 0, Limits(**{})))
"""


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def key_of(name):
    """The same key every time, so that a test can log in to a release's server folder."""
    key = Ed25519PrivateKey.from_private_bytes(sha256(name.encode()).digest())
    return asyncssh.import_private_key(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))


def answering(words):
    """The options with which a client types this pass as it logs in."""

    class Typist(asyncssh.SSHClient):
        def kbdint_auth_requested(self):
            return None if self.asked else ""

        def kbdint_challenge_received(self, name, instructions, lang, prompts):
            self.asked = True
            return [words] * len(prompts)

        asked = False

    return {"client_factory": Typist}


class Server:
    def __init__(self, home, *flags, environ=(), before=None, command=TABLETUI, **limits):
        self.home, self._log = home, home / "server.log"
        self._environ, self._before = environment(home, **dict(environ)), before
        self._command = [command, "serve", "--port", "0", *map(str, flags)]
        if limits:
            self._command = [sys.executable, "-c", WITH_LIMITS.format(limits)]

    def __enter__(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                self._command,
                env=self._environ,
                preexec_fn=self._before,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                cwd=self.home,
            )
        self.greeting = self.process.stdout.readline() + self.process.stdout.readline()
        assert self.greeting, f"the server ended with status {self.process.wait()}:\n{self.log}"
        self.port = int(re.findall(r"listening on port (\d+)", self.log)[-1])
        return self

    def __exit__(self, _, failure, __):
        """After a failure the server may be in any state, even stopped. So it is killed, and not asked."""
        self.process.send_signal(signal.SIGKILL if failure else signal.SIGTERM)
        try:
            self.process.wait(15)
        except subprocess.TimeoutExpired:
            if not failure:
                raise AssertionError(f"the server did not stop. Its log ends:\n{self.log[-2000:]}") from None
        finally:
            if failure:
                failure.add_note(f"The server's log ends:\n{self.log[-2000:]}")
            self.process.kill()
            self.process.stdout.close()

    @property
    def log(self):
        return self._log.read_text()

    def fork_server(self):
        (pid,) = children(self.process.pid)
        return pid

    def sessions(self):
        """The ids of the visitors' processes."""
        return [pid for pid in children(self.fork_server()) if pid != self.worker()]

    def worker(self):
        """The id of the latest process to run shared tables."""
        return int([0, *re.findall(r"run by process (\d+)", self.log)][-1])

    def connect(self, key=None, name="someone", host=HOST, **options):
        """With no key, answer a prompt if one comes, as a client at a keyboard would."""
        login = {"client_keys": [key]} if key else {"client_keys": None, "password": ""}
        return asyncssh.connect(
            host, self.port, username=name, known_hosts=None, config=None, agent_path=None, **login, **options
        )

    @asynccontextmanager
    async def visit(self, key=None, name="someone", size=(80, 24), env=(), command=None, **options):
        async with self.connect(key, name, **options) as connection:
            _, client = await connection.create_session(
                lambda: Client(size),
                command,
                term_type="xterm-256color",
                term_size=size,
                env=dict(env),
                encoding=None,
            )
            client.connection = connection
            yield client


class Client(Screen, asyncssh.SSHClientSession):
    def __init__(self, size):
        super().__init__(size)
        self.heard, self.heard_at, self.closed = asyncio.Event(), 0.0, False

    def connection_made(self, channel):
        self.channel = channel

    def connection_lost(self, error):
        self.closed = True

    def data_received(self, data, datatype):
        self.raw += data
        self.heard_at = time.perf_counter()
        self.heard.set()

    def send(self, keys):
        self.channel.write(keys.encode())

    async def wait_for(self, pattern, seconds=30):
        await until(
            lambda: re.search(pattern, self.text), seconds, lambda: f"never saw {pattern!r} on:\n{self.text}"
        )

    async def press(self, keys, then):
        await asyncio.sleep(PAST_THE_GUARD)
        self.send(keys)
        await self.wait_for(then)

    async def redraw(self):
        """Wait until every key so far has been answered, and the whole screen has been sent again."""
        self.wipe()
        self.send(REDRAW)
        await until(lambda: self.is_whole, 30, lambda: f"never saw every cell on:\n{self.text}")

    async def choose(self, entry, then):
        """Pick an entry of the menu by its name, as `Player.choose` does, but through the palette."""
        await self.wait_for("Learn to play")
        await self.press(f"\x10{entry}\r", then)


async def until(condition, seconds=20, complaint=lambda: "gave up waiting"):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, complaint()
        await asyncio.sleep(0.02)
