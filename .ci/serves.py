"""Check that an installed `tabletui`, given as the argument, serves over SSH, and then on the web.

It must lack the extra `club`, which is added here by the command that it prints.
"""

import asyncio
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import urlopen

from support.browser import web_url
from support.ssh import Server, until

COMMAND = sys.argv[1]


async def main(home):
    with Server(home, command=COMMAND) as server:
        async with server.visit() as visitor:
            await visitor.wait_for("Shared tables")
    print("The installed command serves over SSH.")

    refusal = subprocess.run([COMMAND, "serve", "--web", "0"], capture_output=True, text=True, timeout=60)
    _, advice = refusal.stderr.split("run: ")
    subprocess.run(f"{advice.strip()} --quiet", shell=True, check=True, cwd=home)
    with Server(home, "--web", 0, command=COMMAND) as server:
        await until(lambda: "the web on port" in server.log)
        with urlopen(web_url(server), timeout=60) as page:
            assert b"<form" in page.read()
    print("The installed command says how to add the extra, and then serves pages.")


with tempfile.TemporaryDirectory() as folder:
    asyncio.run(main(Path(folder)))
