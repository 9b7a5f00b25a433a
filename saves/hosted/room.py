"""Whether a server has room for another game, or another player."""

import shutil

from ...core.game import BadInput
from ..database import Database

MB = 2**20


def check_disk(database: Database, least_mb: int, refused: str) -> None:
    if database.path and shutil.disk_usage(database.path.parent).free < least_mb * MB:
        raise BadInput(
            f"this server's disk has under {least_mb} MB free, so it takes no new {refused}. "
            "Games in play go on. Please tell its host."
        )
