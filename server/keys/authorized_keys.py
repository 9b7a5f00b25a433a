"""The file behind `--authorized-keys`, read as sshd(8) reads it.

asyncssh's own reader ignores the options that it does not know, and so would let in an expired key.
"""

import base64
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import asyncssh
import webencodings
from msgspec import Struct

from ...core.game import BadInput
from ..logs import log
from .key_options import KeyOptions

KEY_TYPES = re.compile(
    r"ssh-ed25519|ssh-rsa|ecdsa-sha2-nistp(256|384|521)|sk-(ssh-ed25519|ecdsa-sha2-nistp256)@openssh\.com"
)
RSA_BITS = range(1024, 16385)
RSA_SIGNATURES = {b"rsa-sha2-256", b"rsa-sha2-512"}
LINE = re.compile(
    r"""
    (?:(?P<options>(?:[^ \t"]|"(?:\\"|[^"])*+")+)[ \t]+)??
    (?P<type>(?:ssh|sk|ecdsa)-[^ \t]+)[ \t]+(?P<key>[A-Za-z0-9+/=]+)
    (?:[ \t].*|\r)?  # a comment, or a Windows line ending
    """,
    re.VERBOSE,
)


class Entry(Struct, frozen=True):
    line: int
    key: str  # its fingerprint
    options: KeyOptions


class AuthorizedKeys:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._contents: bytes = b""
        self._entries: list[Entry] = []
        self._reload()
        if not self._entries:
            raise BadInput(f"{path} has no key; it needs one public key a line, as in ~/.ssh/authorized_keys")

    def refusal(self, key: str, address: str | None) -> str | None:
        """Why the key with this fingerprint may not log in from this address, or else from any, if so."""
        try:
            self._reload()
        except BadInput as error:
            return str(error)
        reason = "it is not listed"
        for entry in self._entries:
            if entry.key != key:
                continue
            # The first line that applies decides, even if a later one allows more.
            if mismatch := entry.options.mismatch(address):
                reason = f"line {entry.line}: {mismatch}"
            elif entry.options.unsupported:
                return f"line {entry.line}: {entry.options.unsupported}"
            else:
                return None
        return reason

    def _reload(self) -> None:
        """Read the file again. Each login does, so that adding or removing a key needs no restart."""
        try:
            contents = self.path.read_bytes()
        except OSError as error:
            raise BadInput(f"{self.path} cannot be read: {error.strerror}") from None
        if contents != self._contents:
            self._entries = list(self._parse(contents))
            self._contents = contents

    def _parse(self, contents: bytes) -> Iterator[Entry]:
        # Comments may be in any encoding, and only a line feed ends a line.
        text, _ = webencodings.decode(contents, "latin1", "replace")
        for number, line in enumerate(text.split("\n"), start=1):
            line = line.partition("\0")[0].lstrip(" \t")
            if not line.strip() or line.startswith("#"):
                continue
            try:
                entry = _parse_line(number, line)
                problem = entry.options.invalid or entry.options.unsupported
                yield entry
            except ValueError as error:
                problem = error
            if problem:
                log.warning("%s, line %d, lets nobody in: %s", self.path, number, problem)


def _parse_line(number: int, line: str) -> Entry:
    if not (found := LINE.fullmatch(line)):
        raise ValueError("it is not a public key")
    if not KEY_TYPES.fullmatch(found["type"]):
        raise ValueError(f"keys of the type {found['type']!a} are not accepted")
    key = asyncssh.import_public_key(f"{found['type']} {found['key']}")
    # Python's base64 forgives damage that OpenSSH's does not.
    if base64.b64encode(key.public_data).decode() != found["key"]:
        raise ValueError("the key is damaged")
    if found["type"] == "ssh-rsa":
        rsa: Any = key.pyca_key
        if rsa.key_size not in RSA_BITS:
            raise ValueError(f"an RSA key needs {RSA_BITS[0]} to {RSA_BITS[-1]} bits")
    return Entry(number, key.get_fingerprint(), KeyOptions(found["options"] or ""))


def forbid_sha1(key: asyncssh.SSHKey) -> None:
    """Refuse RSA signatures made with SHA-1, as OpenSSH does and asyncssh does not."""
    if key.algorithm == b"ssh-rsa":
        key.all_sig_algorithms = RSA_SIGNATURES
