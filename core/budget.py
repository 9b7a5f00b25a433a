"""A bound on thinking that counts work and not time, so that a bot chooses alike on every machine."""

from math import inf


class Budget:
    def __init__(self, limit: float = inf) -> None:
        self.limit = limit
        self.spent = 0

    def spend(self, work: int) -> None:
        self.spent += work

    @property
    def left(self) -> float:
        return self.limit - self.spent

    @property
    def exhausted(self) -> bool:
        return self.left <= 0
