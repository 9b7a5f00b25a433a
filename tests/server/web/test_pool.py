"""The processes in which bots think. They are forked from a process of their own, which has no threads."""

import subprocess
import sys
from textwrap import dedent, indent

PROGRAM = """
import asyncio, signal
from tabletui.server.web.pool import Pool

async def main(pool):
{}

asyncio.run(main(Pool()))
"""


def outcome(body):
    program = PROGRAM.format(indent(dedent(body), "    "))
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60)
    return done.returncode, done.stdout.split(), done.stderr


def test_each_answer_or_error_goes_to_whoever_asked_though_others_gave_up():
    body = """
        jobs = [asyncio.create_task(pool.run(int, text)) for text in "1 2 3 4 x 6".split()]
        await asyncio.sleep(0)  # two are under way, and four wait
        for job in jobs[:3]:
            job.cancel()
        for each in await asyncio.gather(*jobs[3:], return_exceptions=True):
            print(each if isinstance(each, int) else type(each).__name__)
    """
    assert outcome(body) == (0, ["4", "ValueError", "6"], "")


def test_the_web_ends_to_be_started_afresh_if_a_bots_process_dies():
    assert outcome("await pool.run(signal.raise_signal, signal.SIGKILL); print('answered')") == (1, [], "")
