"""The server's end of a pseudo-terminal. Nothing here blocks."""

import asyncio
import fcntl
import os
import struct
import termios

RESIZE_DELAY = 0.05  # seconds; a window that is being dragged is redrawn no oftener than this


class Pty:
    def __init__(self, columns: int, rows: int) -> None:
        self._loop = asyncio.get_running_loop()
        self._master, slave = os.openpty()
        self.slave = os.fdopen(slave, "rb", buffering=0)
        self.unwritten = bytearray()
        self._resizing: asyncio.TimerHandle | None = None
        self._size = columns, rows
        self._apply_size()
        os.set_blocking(self._master, False)

    def close(self) -> None:
        """Hang up on the process."""
        if self._resizing:
            self._resizing.cancel()
        self._loop.remove_reader(self._master)
        self._loop.remove_writer(self._master)
        self.slave.close()
        os.close(self._master)

    async def read(self) -> bytes:
        """Return the process's next output, or nothing once it has ended."""
        readable = asyncio.Event()
        self._loop.add_reader(self._master, readable.set)
        await readable.wait()
        self._loop.remove_reader(self._master)
        try:
            return os.read(self._master, 65536)
        except BlockingIOError:
            return await self.read()
        except OSError:
            return b""

    def write(self, data: bytes) -> None:
        """Queue what the terminal has no room for: to drop it could cut an escape sequence in two."""
        self.unwritten += data
        self._flush()

    def _flush(self) -> None:
        try:
            del self.unwritten[: os.write(self._master, self.unwritten)]
        except BlockingIOError:
            pass
        except OSError:
            self.unwritten.clear()  # the process has ended
        if self.unwritten:
            self._loop.add_writer(self._master, self._flush)
        else:
            self._loop.remove_writer(self._master)

    def resize(self, columns: int, rows: int) -> None:
        self._size = columns, rows
        if not self._resizing:
            self._resizing = self._loop.call_later(RESIZE_DELAY, self._apply_size)

    def _apply_size(self) -> None:
        self._resizing = None
        columns, rows = self._size
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
