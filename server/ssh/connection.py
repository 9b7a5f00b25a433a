"""One SSH connection: who gets in, as whom, and when they must go."""

import asyncio
import time
from collections.abc import Sequence
from functools import partial

import asyncssh
import asyncssh.connection
from asyncssh.constants import DISC_BY_APPLICATION
from msgspec.structs import replace

from ...core.game import BadInput
from ...play.people.admission import network_of
from ...saves.database import StoreError
from ...saves.names import checked_name, shortened_name
from ..keys.authorized_keys import forbid_sha1
from ..logs import log
from ..processes.launcher import GRACE
from ..services import Services
from ..visitor.visit import Visit
from .door import Door
from .terminal import TerminalSession, unsent_bytes

Challenge = tuple[str, str, str, list[tuple[str, bool]]]  # a title, advice, a language, and prompts


def allow_any_login_name() -> None:
    """Stop asyncssh from hanging up on a name with a character newer than Unicode 3.2, as most emoji are.

    A login name proves nothing here, and `checked_name` vets it.
    """
    asyncssh.connection.saslprep = str  # pyright: ignore[reportPrivateImportUsage]


class Connection(asyncssh.SSHServer):
    """asyncssh's callbacks for one client. It refuses all that is not allowed here, such as tunnels."""

    def __init__(self, services: Services, connections: set["Connection"], door: Door) -> None:
        self._services, self._limits = services, services.limits
        self._connections, self._door, self._lists = connections, door, door.lists
        self._pass = ""  # the one that was given to log in
        self._session: TerminalSession | None = None
        self._key = ""
        self._opened_at = time.monotonic()
        self._logged_in = self._closing = self._blocked = False
        self._refusal = ""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address, self._port = (conn.get_extra_info("peername") or ("0.0.0.0", 0))[:2]
        self.network = network_of(self.address)
        self._connections.add(self)
        self.log("connected")
        limits, total = self._limits, len(self._connections)
        from_address = sum(other.network == self.network for other in self._connections)
        if total > limits.connections:
            self._refusal = f"the server is full, at {limits.connections} connections; try again later"
        elif from_address > limits.connections_an_address:
            self._refusal = f"your address has {limits.connections_an_address} connections already; close one"
        # Sending the reason takes a key exchange, which is too costly during a flood.
        if total > 2 * limits.connections or from_address > 2 * limits.connections_an_address:
            self.log(f"refused: {self._refusal}")
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.discard(self)
        self.log("disconnected" if self._logged_in or self._closing else "refused: did not log in")

    def log(self, message: str) -> None:
        log.info("%s:%s %s", self.address, self._port, message)

    def begin_auth(self, username: str) -> bool:
        if self._refusal:
            self.disconnect(self._refusal)
        return True

    def public_key_auth_supported(self) -> bool:
        return not self._refusal

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Called for every key offered. A login succeeds only with a signature by the last one."""
        self._key = key.get_fingerprint()
        if self._key in self._lists.blocked.fingerprints():
            self._blocked = True
            self.log(f"refused the key {self._key}: it is blocked")
            self._connection.send_auth_banner("tabletui: the host has blocked this key.\r\n")
            return False
        if self._lists.members is None:
            return True
        forbid_sha1(key)
        if refusal := self._lists.members.refusal(self._key, self.address):
            self.log(f"refused the key {self._key}: {refusal}")
        return refusal is None

    def kbdint_auth_supported(self) -> bool:
        return not self._refusal and not self._blocked

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> Challenge | bool:
        """Let in a client that has no key. A server for members first asks for their pass."""
        self._key = ""
        if self._lists.members and self.kbdint_auth_supported():
            return (
                "",
                "This server is for its members. If you are one, type your pass.",
                "",
                [("Pass: ", False)],
            )
        return self.kbdint_auth_supported()

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        words = " ".join(responses)
        try:
            await self._door.member_with(words, self.address)
        except (BadInput, StoreError) as error:
            self.log(f"refused a pass: {str(error).splitlines()[0]}")
            reason = error if isinstance(error, BadInput) else "the server cannot check it now"
            self._connection.send_auth_banner(f"tabletui: {reason}.\r\n")
            return False
        self._pass = words
        return True

    def auth_completed(self) -> None:
        self._logged_in = True
        self.log(f"logged in with {self._key or ('a pass' if self._pass else 'no key')}")

    def session_requested(self) -> TerminalSession | bool:
        if self._session or self._closing:
            self.log("refused: one session a connection")
            return False
        try:
            name = checked_name(shortened_name(self._connection.get_extra_info("username", "")))
        except BadInput:
            name = "Player"
        services = self._services
        arrival = replace(services.arrival, key=self._key, address=self.address)
        blocked, pass_given = self._lists.blocked.fingerprints(), "" if self._key else self._pass
        visit = Visit(arrival, name, services.home, self._limits, blocked, pass_given)
        self._session = TerminalSession(services, visit, self.log)
        return self._session

    def connection_requested(self, dest_host: str, dest_port: int, orig_host: str, orig_port: int) -> bool:
        self.log("refused: no forwarding")
        return False

    def server_requested(self, listen_host: str, listen_port: int) -> bool:
        self.log("refused: no forwarding")
        return False

    def enforce_limits(self, now: float) -> None:
        limits, session = self._limits, self._session
        backed_up = unsent_bytes(self._connection) > limits.unread_bytes
        stalled = session and session.stalled_since and now - session.stalled_since > limits.stalled_seconds
        if backed_up or stalled:
            self.log("dropped: the client stopped reading")
            self._connection.abort()
        elif not (session and session.playing) and now - self._opened_at > limits.login_seconds:
            self.disconnect(f"no game was opened within {limits.login_seconds:g} seconds of connecting")
        elif session and session.input.flooded:
            self.disconnect(f"too much input for {limits.flood_seconds:g} seconds; your games are saved")
        elif session and now - session.last_input_at > limits.idle_seconds:
            minutes = limits.idle_seconds / 60
            self.disconnect(f"no key was pressed for {minutes:g} minutes; your games are saved")

    def disconnect(self, reason: str) -> None:
        if self._closing:
            return
        self._closing = True
        self.log(f"{'refused' if self._refusal else 'sent away'}: {reason}")
        close = partial(self._connection.disconnect, DISC_BY_APPLICATION, reason)
        if self._session and self._session.playing:
            self._session.ask_to_exit(f"tabletui: {reason}.")
            asyncio.get_running_loop().call_later(GRACE, close)
        else:
            close()
