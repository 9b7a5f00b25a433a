"""Playing in plain lines: through a pipe, and over SSH."""

import re
from contextlib import asynccontextmanager

import asyncssh

from support.ssh import key_of, until
from support.terminal import run

# Whatever is not a letter, a digit, or punctuation that speech passes over or says well.
UNSPOKEN = re.compile(r"""[^\w\n .,:;!?'"()%-]|_|  |^ | $|\.\.| [.,:;]|(?<!\w)-""", re.MULTILINE)


def typed(home, lines, *arguments, environ=()):
    """All that is said in answer to these lines, which are separated by slashes. It must exit with 0."""
    text = "".join(f"{line}\n" for line in lines.split("/"))
    done = run(home, *arguments, "--plain", input=text, environ=environ)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


def enter(times):
    return "/" * (times - 1)


def unspoken(text):
    return [line for line in text.splitlines() if UNSPOKEN.search(line)]


class Listener(asyncssh.SSHClientSession):
    def __init__(self):
        self.text, self.closed, self._heard_up_to = "", False, 0

    def connection_made(self, channel):
        self.channel = channel

    def connection_lost(self, error):
        self.closed = True

    def data_received(self, data, datatype):
        self.text += data.replace("\r", "")

    async def hears(self, pattern):
        """Wait for something that has not been waited for before."""

        def found():
            return re.compile(pattern).search(self.text, self._heard_up_to)

        await until(found, 30, lambda: f"never heard {pattern!r} in:\n{self.text[-2000:]}")
        match = found()
        self._heard_up_to = match.end()
        return match

    async def says(self, line, then):
        self.channel.write(f"{line}\n")
        return await self.hears(then)


@asynccontextmanager
async def listening(server, name, command="plain", terminal=None, *, keyed=True):
    async with server.connect(key_of(name) if keyed else None, name) as connection:
        yield (await connection.create_session(Listener, command, term_type=terminal))[1]
