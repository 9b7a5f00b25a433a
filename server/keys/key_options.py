"""The options before a key in an authorized_keys file, with the meanings that sshd(8) gives them."""

import math
import re
import time
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network

LONGEST = 8192  # sshd's limit on a whole line
OPTION = re.compile(r'(?:[^,"]|"(?:\\"|[^"])*+")+')
NAME_AND_VALUE = re.compile(r'([^=]+)="((?:\\"|[^"])*+)"')
HOST = r"([\w.*-]{1,255}|\[[\w:.]{1,253}\])"
# These govern what the server never offers, so they need only be well formed.
IGNORED_FLAGS = re.compile(r"(no-)?((agent|port|x11)-forwarding|user-rc|touch-required)|no-verify-required")
IGNORED_VALUES = {
    "environment": r"\w+=.*",
    "permitlisten": rf"({HOST}:)?(\*|(?P<port>\d+))",
    "permitopen": rf"{HOST}:(\*|(?P<port>\d+))",
    "tunnel": r"any|\d{1,9}",
}

AddressPattern = IPv4Network | IPv6Network | str


class KeyOptions:
    def __init__(self, text: str) -> None:
        self.invalid = ""  # why the line is skipped
        self.unsupported = ""  # a restriction that the server cannot honour, and that keeps the key out
        self._terminal = True
        self._expires = math.inf
        self._from: list[tuple[bool, AddressPattern]] = []  # whether it is negated, and the pattern
        for option in OPTION.findall(text):
            try:
                if found := NAME_AND_VALUE.fullmatch(option):
                    self._set_value(found[1].lower(), found[2])
                else:
                    self._set_flag(option.lower())
            except (ValueError, OverflowError) as error:
                self.invalid = f"{option!a}: {error}"
        if len(text) > LONGEST:
            self.invalid = f"its options are longer than {LONGEST} characters"
        if not self._terminal:
            self.unsupported = "its options forbid a terminal, which playing needs; add 'pty'"

    def mismatch(self, address: str | None) -> str | None:
        """Why the line does not apply now, or None if it does. With no address, `from` is not tested."""
        if time.time() > self._expires:
            return "it has expired"
        if self._from and address is not None:
            matched = [negated for negated, pattern in self._from if _matches(pattern, address)]
            if not matched or any(matched):
                return f"'from' does not allow {address}"
        # sshd may understand an option that we do not. It would then apply the restriction beside it.
        if self.invalid and not self.unsupported:
            return self.invalid
        return None

    def _set_flag(self, name: str) -> None:
        if name in ("pty", "no-pty", "restrict"):
            self._terminal = name == "pty"
        elif name == "verify-required":
            self.unsupported = "'verify-required' cannot be checked"
        elif name == "cert-authority":
            raise ValueError("it is for certificates, which are not accepted")
        elif not IGNORED_FLAGS.fullmatch(name):
            raise ValueError("it is not a valid option")

    def _set_value(self, name: str, value: str) -> None:
        if name == "command":
            self.unsupported = "it may only run a command, and this server runs none"
        elif name == "principals":
            raise ValueError("it is for certificates, which are not accepted")
        elif name == "expiry-time":
            self._expires = min(self._expires, _parse_time(value))
        elif name == "from" and not self._from:
            self._from = [_parse_pattern(pattern) for pattern in value.lower().split(",")]
        elif not _can_be_ignored(name, value):
            raise ValueError("it is not a valid option")


def _can_be_ignored(name: str, value: str) -> bool:
    if name not in IGNORED_VALUES or not (found := re.fullmatch(IGNORED_VALUES[name], value, re.ASCII)):
        return False
    port = found.groupdict().get("port")
    return port is None or 0 < int(port) < 65536


def _parse_time(text: str) -> float:
    if not (found := re.fullmatch(r"(\d{8}|\d{12}|\d{14})(Z|UTC)?", text, re.IGNORECASE)):
        raise ValueError("it is not a time, as in YYYYMMDD[HHMM[SS]][Z]")
    digits = found[1].ljust(14, "0")
    moment = datetime.fromisoformat(f"{digits[:8]}T{digits[8:]}")
    return moment.replace(tzinfo=UTC if found[2] else None).timestamp()


def _parse_pattern(text: str) -> tuple[bool, AddressPattern]:
    negated, pattern = text.startswith("!"), text.removeprefix("!")
    if re.fullmatch(r"[\d.]+(/\d+)?|[\da-f]*:[\da-f:.]+(/\d+)?", pattern):
        return negated, ip_network(pattern)
    if re.fullmatch(r"[\d.*?]+|[\da-f*?]*:[\da-f:.*?]*", pattern):
        return negated, pattern
    # Names are not looked up, so one matches nobody. To ignore a negated one would let in too many.
    if re.fullmatch(r"(?!0x)[\w.*?-]+", pattern) and not negated:
        return negated, pattern
    raise ValueError("it needs addresses, networks or patterns of addresses")


def _matches(pattern: AddressPattern, address: str) -> bool:
    if isinstance(pattern, str):
        return fnmatchcase(address, pattern)
    return ip_address(address) in pattern
