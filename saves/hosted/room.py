"""Whether a server has room for another game, or another player."""

import shutil

from ...core.game import BadInput
from ..database import Database
from ..store import Store

MB = 2**20


def check_disk(database: Database, least_mb: int, refused: str) -> None:
    if database.path and shutil.disk_usage(database.path.parent).free < least_mb * MB:
        raise BadInput(
            f"this server's disk has under {least_mb} MB free, so it takes no new {refused}. "
            "Games in play go on. Please tell its host."
        )


def check_size(database: Database, most_mb: int) -> None:
    """Refuse a new game if the pages in use reach the limit. The file itself never shrinks."""
    with database.transaction() as sql:
        pages, free, size = (
            sql.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
    if (pages - free) * size >= most_mb * MB:
        raise BadInput(
            f"this server's saved games have reached its host's limit of {most_mb} MB, "
            "so no new game can begin. Games in play go on, and deleting old ones makes room."
        )


def check_unfinished(store: Store, player: int, most: int) -> None:
    if len(store.games(player, limit=most, unfinished=True)) >= most:
        raise BadInput(f"you have {most} unfinished games, which is the limit here. Finish or delete one.")
