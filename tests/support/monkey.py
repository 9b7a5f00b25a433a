"""Seeded keys, clicks and junk, as a terminal would send them."""

from support.terminal import DOWN, ENTER, LEFT, RIGHT, UP

ESCAPE = "\x1b[27u"  # kitty's spelling, since a bare ESC before a letter is Alt
COMMON = [ENTER] * 14 + [DOWN] * 6 + [UP, LEFT, RIGHT] * 3 + [ESCAPE] * 3 + ["\t", "r", "y"] * 2
OTHERS = [
    *"123456 uUixwbsponvmdtzcfgeaHJKL?q\x10\x07\x0c\x7f",
    "\x1b[Z",
    "\x1b[5~",
    "\x1b[6~",
    "\x1b[H",
    "\x1b[F",
]
JUNK = [
    "\x1b\r",
    "к",
    "語",
    "❤️",
    "\x1b[97:65;2;65u",
    "\x1b[200~[b]q\x1b[201~",
    "\x1b[?1;2c",
    "\x1b[I",
    "\x1b[O",
]


def random_input(dice, size):
    kind = dice.random()
    if kind < 0.08:
        place = f"{dice.randint(1, size[0] + 1)};{dice.randint(1, size[1] + 1)}"
        button = dice.choice([0, 0, 0, 2, 64, 65])
        return f"\x1b[<{button};{place}M" + ("" if button > 2 else f"\x1b[<{button};{place}m")
    return dice.choice(JUNK if kind < 0.11 else OTHERS if kind < 0.45 else COMMON)
