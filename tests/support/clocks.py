import time


def jump_ahead(monkeypatch, seconds):
    """Move this process's monotonic clock on, so that every timer of the event loop up to then is due."""
    before = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: before() + seconds)
