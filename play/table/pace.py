"""How long a bot lingers on each step, in seconds."""

PACES = {"slow": 1.5, "normal": 0.8, "fast": 0.35, "instant": 0.0}
QUICKEST_OVER_SSH = 0.5  # which keeps a bot's turn under 20 KB a second


def seconds_a_step(pace: str, *, remote: bool) -> float:
    """How long a bot lingers, given the setting."""
    seconds = PACES[pace]
    return max(seconds, QUICKEST_OVER_SSH) if seconds and remote else seconds
