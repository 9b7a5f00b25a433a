"""The product's own luck and its date, made the same in every run."""

from datetime import datetime
from random import Random

from tabletui.play.table import table
from tabletui.saves.hosted import codes
from tabletui.saves.hosted.people import passes
from tabletui.saves.progress import daily


class SeededSecrets(Random):
    def token_hex(self, length):
        return self.randbytes(length).hex()


class OneDay(datetime):
    """Its midnight never comes. It is later than any day in the releases' stores."""

    @classmethod
    def now(cls, zone):
        return cls(2027, 6, 15, tzinfo=zone)


def fix(set_attribute, seed):
    """Seed the deals of fair games, tables' codes and passes, and stop the calendar."""
    secrets = SeededSecrets(seed)
    for module in (table, codes, passes):
        set_attribute(module, "secrets", secrets)
    set_attribute(daily, "datetime", OneDay)
