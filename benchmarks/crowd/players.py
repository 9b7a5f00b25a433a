"""Busy players: what they press, and how soon it is answered."""

import asyncio
import random
import re
import time
from contextlib import suppress

from crowd.meters import Key, cpu_ms
from support.terminal import DOWN, ENTER, RIGHT

PATIENCE = 5  # seconds, after which a key counts as never answered
CLOCK_TICK = re.compile(rb"(?:\x1b\[[\d;?]*[a-zA-Z])*\x1b\[1;\d+H(?:\x1b\[[\d;?]*[a-zA-Z]|[\d:])*")


class Player:
    """One at a board. It keeps the bytes that it is sent, and reads no screen."""

    COMMAND, TERMINAL = None, "xterm-256color"
    # What a player does next: how often in their turn, how often out of it, and its keys by kind.
    ACTS = [
        (8, 0, [("move", ENTER)]),
        (5, 0, [("cursor", RIGHT)]),
        (5, 0, [("cursor", DOWN)]),
        (0, 6, [("refused", "U"), ("refused", "i")]),
        (0.6, 0.6, [("dialog", "x"), ("cursor", DOWN), ("close", "q")]),
        (0.4, 0.4, [("dialog", "w"), ("close", "q")]),
        (0.2, 0.2, [("dialog", "?"), ("close", "q")]),
    ]
    CHAT = 0.4, 1, [("chat", "/"), *(("typing", letter) for letter in "well"), ("chat", ENTER)]
    CONTINUE = ENTER

    def __init__(self, visitor, place):
        self.visitor, self.place, self.keys = visitor, place, []

    async def play(self, whose_turn, over):
        """Until the game ends, or `over` is set."""
        place, pid = self.place, self.visitor.pid
        chance, script = random.Random(str(place)), []
        acts = [*self.ACTS, self.CHAT] if place.shared else self.ACTS
        await asyncio.sleep(chance.random())  # people do not all press at once
        used = cpu_ms(pid)
        while not over.is_set():
            if not script:
                if (turn := await whose_turn(place.table)) is None:
                    return
                script = [*chance.choices(acts, [act[turn != place.seat] for act in acts])[0][2]]
                if script[0][0] == "refused" and not place.shared:
                    script.pop()  # the turn may have come, and with it a real hint
            (kind, key), sent_at = script.pop(0), time.perf_counter()
            # These may find nothing to change, as when a list has one row.
            may_be_silent = kind in ("cursor", "refused")
            delay = await self._answer(key, 0.95 if may_be_silent else PATIENCE)
            await asyncio.sleep(max(0, sent_at + 1 - time.perf_counter()))
            before, used = used, cpu_ms(pid)
            delay = delay or (None if may_be_silent else 1000 * PATIENCE)
            self.keys.append(Key(kind, sent_at, delay, used - before))

    async def _answer(self, keys, patience):
        """Milliseconds from sending keys to the first bytes back that are not the clock's, if any come."""
        visitor, sent = self.visitor, time.perf_counter()
        visitor.send(keys)
        start = 0
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while start == len(visitor.raw) or CLOCK_TICK.fullmatch(visitor.raw, start):
                    start = len(visitor.raw)
                    await visitor.more()
                return 1000 * (visitor.heard_at - sent)
        return None


class LinePlayer(Player):
    """One in plain lines, who sends a whole line a second. There is no terminal, whose echo would count."""

    COMMAND, TERMINAL = "plain", None
    ACTS = [(8, 0, [("move", "\n")]), (2, 0, [("look", "choices\n")]), (2, 6, [("look", "log\n")])]
    CHAT = 0.4, 1, [("chat", "say well\n")]
    CONTINUE = "\n"
