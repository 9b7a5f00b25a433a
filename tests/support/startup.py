"""Changes to the real command, made as each of its processes starts. Each is some variables for it."""

from pathlib import Path
from pkgutil import resolve_name

TESTS = Path(__file__).parents[1]
# The fork server is spared these imports. Asked to leave, a slow session is given time to say why.
ON_A_HAND_CLOCK = """
import pathlib, sys, types
if "forkserver" not in sys.orig_argv[-1]:
    from tabletui.server import main
    from tabletui.server.ssh import connection, terminal
    clock = types.SimpleNamespace(monotonic=lambda: float(pathlib.Path({file!r}).read_text()))
    main.time = connection.time = terminal.time = clock
    connection.GRACE = 3600
"""


def running_first(home, code):
    (site := home / "site").mkdir(parents=True, exist_ok=True)
    (site / "sitecustomize.py").write_text(code)
    return {"PYTHONPATH": f"{site}:{TESTS}"}


def with_constant(home, name, value):
    """For a limit of time, which a busy machine could otherwise reach."""
    resolve_name(name)  # which fails if there is no such constant
    return running_first(home, f"import {name.rpartition('.')[0]}\n{name} = {value!r}")


def with_fixed_luck(home):
    """For what no `--seed` can fix: a game that must count, or the date."""
    return running_first(home, "from support import luck\nluck.fix(setattr, 1)")


class ConnectionsClock:
    """The clock by which a server limits its connections. It stands still until a test moves it."""

    def __init__(self, home):
        self._file, self._now = home / "clock", 0
        self.environ = running_first(home, ON_A_HAND_CLOCK.format(file=str(self._file)))
        self.advance(1)

    def advance(self, seconds):
        self._now += seconds
        (next_file := self._file.with_suffix(".next")).write_text(str(self._now))
        next_file.replace(self._file)
