"""Reading text as people's editors save it, and writing files that are whole or absent."""

import errno
import os
import re
import stat
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from ..core.game import BadInput

MOST_BYTES = 1_000_000
CODE_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)


def read_text(file: BinaryIO, errors: str = "strict") -> str:
    """The text of a file in UTF-8, or in whatever its byte-order mark names."""
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise BadInput("the file is too large: the limit is 1 MB")
    text = data.decode() if data.isascii() else _decoded(data, errors)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Text pasted from a web page has no-break spaces, and from a chat, Markdown's fences.
    return CODE_FENCE.sub("", text.replace("\xa0", " "))


def _decoded(data: bytes, errors: str) -> str:
    import webencodings  # which the start seldom needs

    try:
        return webencodings.decode(data, "utf-8", errors)[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line}: this is not UTF-8 text; save the file as UTF-8") from None


def write_whole(path: Path, data: bytes) -> None:
    path = path.resolve()  # so that a symbolic link stays one
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            _copy_permissions(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(path: Path, draft: Path) -> None:
    try:
        old = path.stat()
    except FileNotFoundError:
        return
    if not stat.S_ISREG(old.st_mode):
        raise OSError(errno.EINVAL, "it is not an ordinary file")
    # Only root may give a file away, and some file systems have no modes.
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, old.st_uid, old.st_gid)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))
