"""Shortens what is sent to a terminal, by stating a colour only when it changes."""

import re
from functools import lru_cache

RUN = re.compile(r"\x1b\[([\d;]+)m([^\x1b]*)\x1b\[0m")
RUNS = re.compile(f"(?:{RUN.pattern}){{2,}}")
PEN = re.compile(r"((?:\d;)*)(38;2;\d+;\d+;\d+;|38;5;\d+;|[39]\d;)?(48;2;\d+;\d+;\d+;|48;5;\d+;|4\d;|10\d;)?")

Pen = tuple[str, str, str]  # emphasis, text colour and background, each as SGR codes


def trimmed(data: str) -> str:
    return RUNS.sub(_joined, data)


@lru_cache(maxsize=1024)
def _pen(codes: str) -> Pen:
    found = PEN.fullmatch(f"{codes};")
    return (found[1], found[2] or "39;", found[3] or "49;") if found else (f"{codes};", "", "")


def _joined(runs: re.Match[str]) -> str:
    pieces: list[str] = []
    old: Pen = ("", "39;", "49;")
    for codes, text in RUN.findall(runs[0]):
        new = _pen(codes)
        if text.isspace() and new[0] in ("", "1;") and old[0] in ("", "1;"):
            new = old[0], old[1], new[2]  # spaces show only their background
        if new[0] == old[0] or not old[0]:
            change = "".join([part for part, before in zip(new, old, strict=True) if part != before])
        else:
            change = "0;" + "".join(new)
        pieces.append(f"\x1b[{change[:-1]}m{text}" if change else text)
        old = new
    return "".join(pieces) + "\x1b[0m"
