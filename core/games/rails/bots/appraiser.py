"""What the learned judge makes of a position, and of each whole choice in it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from ....bots.network import Matrix, Network
from ....budget import Budget
from ....judges import Line
from ....tuples import added, put, without
from .. import view as views
from ..components import Components
from ..moves import Accept, Buy, Discard, Engine, Move, Place, Throw
from ..rules import cards, referee
from ..rules.hauls import best_way
from ..state import Cards, Hauling, State, View
from .lines import Lines
from .network_inputs import read
from .quick_judge import Style
from .valuations import WAY_WORK

NETWORK_FILE = Path(__file__).with_name("network.npz")
# Work is in the steps that `RailMap.ways` counts. This much is for each city, in a position that is read.
READING_WORK = 25


@cache
def _network() -> Network:
    return Network.load(NETWORK_FILE)


class Appraiser:
    def __init__(self, parts: Components, style: Style, network: Network | None = None) -> None:
        self.parts, self.style, self._network = parts, style, network or _network()

    def forecasts(self, seen: Sequence[View]) -> Matrix:
        """By view, then by rival: the final lead apart from Routes, the viewer's Routes, and the rival's."""
        readings = [read(self.parts, view) for view in seen]
        gains = self._network([row for each in readings for row in each.rows]).reshape(len(seen), -1, 3)
        gains[[view.position.over for view in seen], :, :2] = 0
        return gains + np.array([each.so_far for each in readings], np.float32)

    def strength(self, view: View) -> float:
        """The viewer's Routes at the end, and how far their other VP will be above the table's average."""
        lead, routes, _ = self.forecasts([view])[0].mean(axis=0).tolist()
        return lead * (len(view.hands) - 1) / len(view.hands) + routes

    def leads(self, seen: Sequence[View], budget: Budget) -> Matrix:
        """By view, then by rival: the viewer's lead at the end."""
        budget.spend(READING_WORK * sum([len(view.position.map.cities) + 5 for view in seen]))
        found = self.forecasts(seen)
        return found[:, :, 0] + found[:, :, 1] - found[:, :, 2]

    def lines(self, state: State, width: int, budget: Budget) -> list[Line]:
        lines = Lines(self.parts, views.view(state, state.position.turn), width, self.style)
        found = lines.all()
        budget.spend(lines.searched + READING_WORK * len(state.position.map.sites))
        return found

    def weigh(self, state: State, lines: Sequence[Line], budget: Budget) -> Matrix:
        """By line, then by rival: the mover's lead at the end, with no look beyond the line."""
        return self.leads([self.outcome(state, line, budget) for line in lines], budget)

    def best(self, state: State, width: int, budget: Budget) -> Line:
        lines = self.lines(state, width, budget)
        return lines[int(self.weigh(state, lines, budget).sum(axis=1).argmax()) if lines[1:] else 0]

    def outcome(self, state: State, line: Line, budget: Budget) -> View:
        """What the mover knows of where a line leads. After a Role or a clean-up, the turn has passed on."""
        seat = state.position.turn
        if state.position.phase == "clean-up":
            return views.view(passed_on(state, kept_by(line, state.hand)), seat)
        after = self.foreseen(state, line, budget)
        seen = views.view(passed_on(after), seat)
        if isinstance(line[0], Engine) and seen.turn == seat:  # the hand has one more card, which is unknown
            return replace(seen, hand_sizes=added(seen.hand_sizes, seat, 1))
        return seen

    def foreseen(self, state: State, line: Line, budget: Budget) -> State:
        """The state after an Action or a Role, less any card that it would turn up or draw."""
        cities, upgrades = state.position.city_pool, state.position.upgrade_pool
        after = self.after(state, line, budget)
        for move in line:
            match move:
                case Place(city):
                    cities = without(cities, city)
                case Buy(name) | Throw(name):
                    upgrades = without(upgrades, name)
                case Engine(remove):
                    after = after.with_hand(without(state.hand, remove) if remove else state.hand)
                case _:
                    pass
        return after.at(replace(after.position, city_pool=cities, upgrade_pool=upgrades))

    def after(self, state: State, line: Line, budget: Budget) -> State:
        """Make imagined moves. The rules' own search for the best way is too long to repeat for each."""
        for move in line:
            moves: Sequence[Move] = [move]
            if isinstance(move, Accept) and isinstance(task := state.position.task, Hauling):
                search = Budget(WAY_WORK)
                moves = best_way(state.position, task.path, task.goal, task.points, search).crossings
                budget.spend(search.spent)
            for each in moves:
                state, _ = referee.carry_out(self.parts, state, each)
        return state


def kept_by(clean_up: Line, hand: Cards) -> Cards:
    for move in clean_up:
        if isinstance(move, Discard):
            hand = without(hand, move.role) if move.role else ()
    return hand


def passed_on(state: State, kept: Cards | None = None) -> State:
    """A state at its clean-up, as the turn ends and before any card is drawn. Any other stays as it is.

    Unless told otherwise the mover keeps one Deliver card, which is seldom far wrong.
    """
    position, hand = state.position, state.hand
    if position.phase != "clean-up":
        return state
    if kept is None:
        kept = ("deliver",) if "deliver" in hand else ()
    for card in kept:
        hand = without(hand, card)
    mover = replace(position.mover, discards=position.mover.discards + hand)
    state = replace(state, position=position.with_mover(mover), hands=put(state.hands, position.turn, kept))
    return cards.end_turn(state, drop_hand=False, hand_size=len(kept))[0]
