"""What a notice says. It is made from what a list of games shows, so it holds none of a game's secrets."""

import re
import unicodedata

from msgspec.structs import replace

from ...core.wording import listed
from ...play.link import Addresses
from ...play.shared.agenda import invitation, whereabouts
from ...play.summaries import lineup
from ...play.turn_times import time_left
from ...saves.hosted.notices import Notice
from ...saves.saved_game import SavedGame

TEST = "This is a test. Your notices will arrive here."
MARK = "·"  # which means nothing to any service
JOINERS = "\u200c\u200d"
PHONE_DIGITS = 7  # from which a phone makes a link of a number


def in_words(notice: Notice, saved: SavedGame, seconds_left: float) -> str:
    saved = replace(saved, seats=tuple(replace(seat, name=inert(seat.name)) for seat in saved.seats))
    if notice.kind == "invitation":
        return invitation(saved).words
    seat = saved.seats_of(notice.player)[0]
    where = whereabouts(saved, seat)
    if notice.kind == "turn":
        return f"Your turn in {where}."
    if notice.kind == "hurry":
        return f"Your time is nearly out in {where}. A bot stands in for you in {time_left(seconds_left)}."
    return _result(saved, seat, where)


def way_to_the_table(saved: SavedGame, addresses: Addresses, *, in_a_channel: bool) -> str:
    """A notice's last lines. A private table's code is not for the whole club to read."""
    if saved.private and in_a_channel:
        # This link opens only for those who are known at the table.
        link, line = f"{addresses.web_url}/games/{saved.id}", addresses.ssh_command
    else:
        link, line = addresses.link_to(saved.code), addresses.line_to(saved.code)
    return f"{link}\n{line}" if addresses.web_url else line


def _result(saved: SavedGame, seat: int, where: str) -> str:
    if saved.closed:
        return f"The host closed your game of {where}."
    quitters = [each.name for each in saved.seats if each.resigned]
    if saved.seats[seat].won:
        outcome = f"You won {where}."
    else:
        outcome = f"{listed(saved.winners or ['Nobody'])} won your game of {where}."
    if saved.finished:
        return f"{outcome} The scores: {lineup(saved)}."
    return f"{outcome} {listed(quitters)} resigned." if quitters else outcome


def inert(name: str) -> str:
    """A name that no service can take for a mention, a link or markup.

    Each service has its own escapes, and none stops a bare address from becoming a link. So punctuation is
    replaced, other than an apostrophe or a hyphen within a word.
    """
    name = "".join(letter if _is_harmless(letter) else MARK for letter in name)
    name = re.sub(r"(?<!\w)['-]|['-](?!\w)", MARK, name)
    if len(re.findall(r"\d", name)) >= PHONE_DIGITS:
        name = re.sub(r"(\d\D*\d\D*\d)(?=\D*\d)", rf"\1{MARK}", name)
    return name


def _is_harmless(letter: str) -> bool:
    """Whether it is no punctuation, even to a service that normalises ⒈ to 1. and ＠ to @."""
    for each in letter + unicodedata.normalize("NFKC", letter):
        kind = unicodedata.category(each)[0]
        is_a_picture = kind == "S" and not each.isascii()
        if not (kind in "LMN" or is_a_picture or each in f" '’-{JOINERS}"):
            return False
    return True
