#!/usr/bin/env python3
"""A bot that plays any game, at random. Copy it, and put your own ideas in `choose`.

Try it with: tabletui sim caboose --seats ./starter.py,easy --games 100
"""

import json
import random
import sys


def choose(start, view, moves):
    """Return one of the moves. `start` has the game's name, your seat and the components."""
    return random.choice(moves)


def main():
    start = None
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            start = message
        elif message["type"] == "move":
            move = choose(start, message["view"], message["moves"])
            # Standard output is for answers alone, and each must be flushed.
            print(json.dumps({"move": move}), flush=True)
        elif message["type"] == "end":
            print("I scored", message["scores"][start["seat"]], file=sys.stderr)


if __name__ == "__main__":
    main()
