"""Sets up the process for a command, and turns its errors into exit statuses."""

import os
import signal
import sys
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from ..core.game import BadInput, GameFault
from ..core.plugins import in_words
from ..core.registry import LOAD_FAILURES
from ..saves.database import StoreError


@contextmanager
def running_a_command() -> Generator[None]:
    """Bad input exits 2 and a failure exits 1, each with a line or two and no traceback."""
    # numpy's idle threads would only cost memory: our matrices are too small for them to help.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A key that just misses one of Textual's frames waits for the next: 17 ms, at its usual rate.
    os.environ.setdefault("TEXTUAL_FPS", "1000")
    # Unwinding ends any workers, and removes a half-made backup.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # A script may have closed these.
    sys.stdin = sys.stdin or Path(os.devnull).open()  # noqa: SIM115
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")
    for point, error in LOAD_FAILURES.items():
        _warn(f"the game {point.name!r} of the package {point.package} cannot be loaded. {in_words(error)}")
    try:
        yield
    except (GameFault, StoreError, OSError) as error:
        fail(1, str(error))
    except BadInput as error:
        fail(2, str(error))
    except KeyboardInterrupt:
        print(file=sys.stderr)  # after the ^C
        fail(130, "interrupted")


def fail(status: int, message: str) -> NoReturn:
    _warn(message)
    sys.exit(status)


def _warn(message: str) -> None:
    from .quoting import fit_to_print

    print(f"tabletui: {fit_to_print(message, sys.argv[1:])}", file=sys.stderr)
