"""The host's log."""

import logging

TIME_FORMAT = "%Y-%m-%d %H:%M:%S"

log = logging.getLogger("tabletui")


def log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", TIME_FORMAT))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
