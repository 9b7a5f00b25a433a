"""Outside bots that are written for one test."""

import json
import os
import sys
from pathlib import Path
from textwrap import indent

EXAMPLES = Path(__file__).parents[2] / "examples" / "bots"

# It keeps what it hears and its process's number beside itself, and makes the first move that is listed.
SCRIPT = """#!{python} -IS
import json, os, subprocess, sys, time
def note(suffix, text):
    with open(__file__ + suffix, "a") as file:
        file.write(text)
note(".pids", f"{{os.getpid()}}\\n")
asked = 0
for line in sys.stdin:
    note(".heard", line)
    message = json.loads(line)
    if message["type"] == "move":
        asked += 1
{on_a_move}
        print(json.dumps({{"move": message["moves"][0]}}), flush=True)
{at_the_end}
"""
STARTS_A_CHILD_AND_SPINS = """
note(".pids", f"{subprocess.Popen(['sleep', '600']).pid}\\n")
note(".spinning", "")
while True: time.sleep(0.01)
"""


def write_bot(folder, on_a_move="", at_the_end="", name="mine"):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / name
    body = indent(on_a_move, " " * 8)
    path.write_text(SCRIPT.format(python=sys.executable, on_a_move=body, at_the_end=at_the_end))
    path.chmod(0o755)
    return path


def noted(bot, suffix):
    file = Path(f"{bot}.{suffix}")
    return file.read_text().splitlines() if file.exists() else []


def heard(bot):
    return [json.loads(line) for line in noted(bot, "heard")]


def is_spinning(bot):
    return Path(f"{bot}.spinning").exists()


def still_running(bot):
    """Its processes, and those that they started, apart from any zombie."""

    def runs(pid):
        try:
            os.kill(int(pid), 0)
            return sys.platform != "linux" or ") Z " not in Path(f"/proc/{pid}/stat").read_text()
        except OSError:
            return False

    assert noted(bot, "pids"), "it never ran"
    return [pid for pid in noted(bot, "pids") if runs(pid)]
