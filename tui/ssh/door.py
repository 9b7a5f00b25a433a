"""One SSH connection: who gets in, as whom, and when they must go."""

import asyncio
import logging
import secrets
import time
from functools import partial
from typing import TYPE_CHECKING, Any

import asyncssh
from asyncssh.constants import DISC_BY_APPLICATION

from ...core.game import BadInput
from ...saves.players import GUEST
from ...saves.seats import LONGEST_NAME, checked_name
from .terminal import GRACE, TerminalSession
from .visitor import Visitor

if TYPE_CHECKING:
    from .server import Server

log = logging.getLogger("tabletui")


class Door(asyncssh.SSHServer):
    """Whatever is not allowed here, such as sockets, tunnels and X11, asyncssh refuses."""

    def __init__(self, server: "Server") -> None:
        self.server = server
        self.playing = False
        self._session: TerminalSession | None = None
        self._key: str | None = None
        self._opened_at = time.monotonic()
        self._admitted = self._leaving = False
        self._crowded = ""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address, self._port = (conn.get_extra_info("peername") or ("unknown", 0))[:2]
        limits, doors = self.server.limits, self.server.doors
        neighbours = sum(door.address == self.address for door in doors)
        doors.add(self)
        self.log("connected")
        if len(doors) > limits.connections:
            self._crowded = f"the server is full, at {limits.connections} connections; try again later"
        elif neighbours >= limits.connections_an_address:
            self._crowded = f"your address has {limits.connections_an_address} connections already; close one"
        # Saying why takes a key exchange, and a flood does not get that much.
        if len(doors) > 2 * limits.connections or neighbours >= 2 * limits.connections_an_address:
            self.log(f"refused: {self._crowded}")
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.server.doors.discard(self)
        self.log("disconnected" if self._admitted or self._leaving else "refused: did not log in")

    def log(self, message: str) -> None:
        log.info("%s:%s %s", self.address, self._port, message)

    def begin_auth(self, username: str) -> bool:
        if self._crowded:
            self.turn_away(self._crowded)
        return True

    def public_key_auth_supported(self) -> bool:
        return not self._crowded

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Keys that are only offered come here too. The last one counts, if it is then signed for."""
        self._key = key.get_fingerprint()
        return self.server.lets_in(key, self.address)

    def kbdint_auth_supported(self) -> bool:
        return self.server.authorized_keys is None and not self._crowded

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A client with no key ends up here, and comes in as a guest with no questions asked."""
        self._key = None
        return self.kbdint_auth_supported()

    def auth_completed(self) -> None:
        self._admitted = True
        self._identity = self._key or GUEST + secrets.token_hex(8)
        self.log(f"logged in with {self._key or 'no key, as a guest'}")

    def visitor(self, environ: dict[str, str]) -> Visitor:
        try:
            name = checked_name(self._connection.get_extra_info("username", "")[:LONGEST_NAME])
        except BadInput:
            name = "Player"
        return Visitor(self._identity, name, environ)

    def session_requested(self) -> TerminalSession | bool:
        if self._session or self._leaving:
            self.log("refused: one session a connection")
            return False
        self._session = TerminalSession(self)
        return self._session

    def connection_requested(self, dest_host: str, dest_port: int, orig_host: str, orig_port: int) -> bool:
        self.log("refused: no forwarding")
        return False

    def server_requested(self, listen_host: str, listen_port: int) -> bool:
        self.log("refused: no forwarding")
        return False

    def check(self, now: float) -> None:
        """Hold the connection to the limits that depend on time."""
        limits, session = self.server.limits, self._session
        # asyncssh buffers without bound for a client that grants a huge window and then reads nothing.
        transport: Any = getattr(self._connection, "_transport", None)
        hoarded = transport and transport.get_write_buffer_size() > limits.unread_bytes
        if hoarded or (
            session and session.stalled_since and now - session.stalled_since > limits.stalled_seconds
        ):
            self.log("dropped: the client stopped reading")
            self._connection.abort()
        elif not self.playing and now - self._opened_at > limits.login_seconds:
            self.turn_away(f"no game was opened within {limits.login_seconds:g} seconds of connecting")
        elif session and now - session.heard_at > limits.idle_seconds:
            self.turn_away(
                f"no key was pressed for {limits.idle_seconds / 60:g} minutes; your games are saved"
            )

    def turn_away(self, reason: str) -> None:
        if self._leaving:
            return
        self._leaving = True
        self.log(f"refused: {reason}")
        disconnect = partial(self._connection.disconnect, DISC_BY_APPLICATION, reason)
        if self._session and self.playing and self._session.send_away(f"tabletui: {reason}."):
            asyncio.get_running_loop().call_later(GRACE, disconnect)
        else:
            disconnect()
