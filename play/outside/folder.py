"""The `bots/` folder, which is the only place that a table runs a program from."""

import os
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from ...core.game import BadInput
from ...saves.home import Home
from ...saves.seats import KINDS, OUTSIDE, Seat, is_a_bots_name, parse_seat
from .fault import BotFault


class BotFolder(Struct, frozen=True):
    path: Path | None = None
    environ: Mapping[str, str] | None = None  # for its bots, in place of this process's
    log: Path | None = None  # where a fault's details go, if players may not see them

    @classmethod
    def at_home(cls, home: Home) -> "BotFolder":
        return cls(home.config / "bots")

    @classmethod
    def of_server(cls, home: Home) -> "BotFolder":
        """Call this while the environment is still the host's, so that no visitor shapes a bot's."""
        # These two are set for the server's own Python, and would break any other.
        environ = {
            name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "PYTHONHOME")
        }
        return cls(home.data / "bots", environ, home.logs / "bots.log")

    def programs(self) -> dict[str, Path]:
        """Its executable files, by name. A name is only ever looked up here, and never joined to a path."""
        try:
            files = sorted(self.path.iterdir()) if self.path else []
        except OSError:
            return {}
        return {file.name: file for file in files if is_a_bots_name(file.name) and is_a_program(file)}

    def seats(self) -> list[Seat]:
        return [Seat(OUTSIDE, program=name) for name in self.programs()]

    def seat_named(self, text: str) -> Seat:
        """Read any seat that a person types. A file here needs no `bot:`, unless its name is a seat's."""
        programs, name = self.programs(), text.strip()
        if name in programs and name.lower() not in KINDS:
            return Seat(OUTSIDE, program=name)
        if "/" in name and ":" not in name:
            raise BadInput(f"to play against {name!r}, put it in {self.path} and give its name alone")
        seat = parse_seat(text)
        if seat.kind == OUTSIDE and seat.program not in programs:
            raise BadInput(f"there is no executable file {seat.program!r} in {self.path}")
        return seat

    def report(self, fault: BotFault, game_id: int) -> tuple[str, ...]:
        """Return the details that a player may see. On a server, they go to the host instead."""
        if self.log is None:
            return fault.details
        with suppress(OSError), self.log.open("a", encoding="utf-8") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} game {game_id}: {fault}\n")
        return ()


NO_BOTS = BotFolder()


def is_a_program(path: Path) -> bool:
    return os.access(path, os.X_OK) and path.is_file()
