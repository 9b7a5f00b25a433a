"""The keys that a host keeps out: one a line, as a public key or as the fingerprint in the log."""

import base64
import binascii
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

import webencodings

from ..logs import log

FINGERPRINT = re.compile(r"SHA256:[A-Za-z0-9+/]{43}(?![A-Za-z0-9+/])")
PUBLIC_KEY = re.compile(r"(?:ssh|sk|ecdsa)-\S+\s+(AAAA[A-Za-z0-9+/]+=*)")


class BlockedKeys:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._contents: bytes = b""
        self._fingerprints = frozenset[str]()
        self._unreadable = False
        self._reload()

    def fingerprints(self) -> frozenset[str]:
        self._reload()
        return self._fingerprints

    def _reload(self) -> None:
        try:
            contents = self.path.read_bytes()
        except FileNotFoundError:
            contents = b""
        except OSError as error:
            if not self._unreadable:
                log.warning("%s cannot be read, so its last list holds: %s", self.path, error.strerror)
            self._unreadable = True
            return
        self._unreadable = False
        if contents != self._contents:
            # The list first: another thread that finds the contents up to date will trust it.
            self._fingerprints = frozenset(self._parse(contents))
            self._contents = contents

    def _parse(self, contents: bytes) -> Iterator[str]:
        text, _ = webencodings.decode(contents, "utf-8", "replace")
        for number, line in enumerate(text.splitlines(), start=1):
            if not line.strip() or line.lstrip().startswith("#"):
                continue
            if fingerprint := _fingerprint(line):
                yield fingerprint
            else:
                log.warning("%s, line %d, blocks nobody: it has no key or fingerprint", self.path, number)


def _fingerprint(line: str) -> str | None:
    if found := PUBLIC_KEY.search(line):
        try:
            digest = hashlib.sha256(base64.b64decode(found[1])).digest()
        except binascii.Error:
            return None
        return "SHA256:" + base64.b64encode(digest).decode().rstrip("=")
    found = FINGERPRINT.search(line)
    return found[0] if found else None
