"""The benchmarks' commands, with the least work that each can be given."""

import subprocess
import sys
from pathlib import Path

BENCHMARKS = Path(__file__).parent.parent / "benchmarks"


def test_reviews_can_be_checked_with_one_game():
    options = "caboose --games 1 --luck-games 0 --levels random,easy --jobs 1"
    command = [sys.executable, BENCHMARKS / "check_reviews.py", *options.split()]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "easy: accuracy" in done.stdout and "no interval" in done.stdout
