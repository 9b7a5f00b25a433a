"""What the server tells a study's process as it starts."""

from msgspec import Struct

from ...play.link import Study
from ...saves.home import Home


class Job(Struct, frozen=True):
    home: Home
    study: Study
    player: int  # who has the game open, and asked first
