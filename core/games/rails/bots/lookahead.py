"""Looks beyond a choice: to the Role after an Action, to a rival's answer, or some turns ahead."""

from collections.abc import Generator, Sequence
from functools import lru_cache

import numpy as np

from ....bots.network import Matrix
from ....budget import Budget
from ....judges import Line, Verdict
from .. import view as views
from ..moves import Act, Choose, Engine, Site, Use
from ..state import State, in_order
from .appraiser import Appraiser, passed_on
from .hands import next_card
from .judges import WIDTH
from .quick_judge import QuickJudge

Thinking = Generator[list[Verdict], None, Matrix]  # it yields nothing, so that the caller can pause or stop

# So many Actions are followed by every Role, unless they seem this many VP behind.
ACTIONS_FOLLOWED = 5
HOPELESS = 1.5
TRUST_IN_ROLES = 0.75  # the rest goes to the network's opinion after the Action alone
RIVALS_WIDTH = 1
REMEMBERED = 256


class Lookahead:
    def __init__(self, appraiser: Appraiser) -> None:
        self._appraiser = appraiser
        # The moves of a choice meet the same ends of it again. Each is kept with the work that it took.
        self._answer = lru_cache(maxsize=REMEMBERED)(self._answer)

    def through_the_turn(
        self, state: State, lines: Sequence[Line], wanted: int | None, budget: Budget
    ) -> Thinking:
        """Each line's leads. The likeliest Actions, and the `wanted` one, are judged with their Roles."""
        leads = self._appraiser.weigh(state, lines, budget)
        if state.position.phase != "action" or not any(state.position.stacks):
            return leads
        means, followed = leads.mean(axis=1), dict[int, Matrix]()
        likeliest: list[int] = np.argsort(-means, kind="stable")[:ACTIONS_FOLLOWED].tolist()
        likeliest = [index for index in likeliest if means[index] > means.max() - HOPELESS]
        for index in dict.fromkeys(likeliest if wanted is None else [wanted, *likeliest]):
            if budget.exhausted and len(followed) > 1:
                break
            yield []
            followed[index] = TRUST_IN_ROLES * (self._best_role(state, lines[index], budget) - leads[index])
        # The others are taken to fare as the worst of these did.
        least = min(followed.values(), key=np.sum)
        return leads + np.array([followed.get(index, least) for index in range(len(lines))])

    def answered(self, state: State, line: Line, budget: Budget) -> Matrix:
        """The mover's leads once their turn is over and the next player has had one."""
        leads, work = self._answer(self._appraiser.after(state, line, budget), state.position.turn)
        budget.spend(work)
        return leads

    def played_on(self, state: State, line: Line, turns: int, budget: Budget) -> Matrix:
        """The mover's leads after the rest of their turn, and so many more by the rules of thumb."""
        seat, appraiser = state.position.turn, self._appraiser
        state = appraiser.after(state, line, budget)
        if state.position.turn == seat and state.position.phase == "role":
            state = appraiser.after(state, appraiser.best(state, WIDTH, budget), budget)
        until = state.position.turns_played + turns + (state.position.turn == seat)
        return appraiser.leads([views.view(quick_play(appraiser, state, until, budget), seat)], budget)[0]

    def _best_role(self, state: State, action: Line, budget: Budget) -> Matrix:
        appraiser = self._appraiser
        after, known = appraiser.after(state, action, budget), appraiser.foreseen(state, action, budget)
        draws = next_card(state.position.mover, state.hand) if isinstance(action[0], Engine) else {}
        hands = {in_order((*known.hand, card)): chance for card, chance in draws.items()} or {known.hand: 1.0}
        total = np.zeros(len(state.hands) - 1, np.float32)
        for hand, chance in hands.items():
            roles = appraiser.lines(known.with_hand(hand), WIDTH, budget)
            leads = appraiser.weigh(after.with_hand(hand), roles, budget)
            total += chance * leads[leads.sum(axis=1).argmax()]
        return total

    def _answer(self, state: State, seat: int) -> tuple[Matrix, int]:
        appraiser, budget = self._appraiser, Budget()
        for _ in range(2):
            while state.position.phase != "clean-up" and not state.position.over:
                state = appraiser.after(state, appraiser.best(state, RIVALS_WIDTH, budget), budget)
            state = passed_on(state)  # with no new hand, whose luck would only be noise
        return appraiser.leads([views.view(state, seat)], budget)[0], budget.spent


def quick_play(appraiser: Appraiser, state: State, until: float, budget: Budget) -> State:
    """Play much as `normal` does, but a whole choice at a time, until so many turns have been played."""
    worth = None
    while state.position.turns_played < until and not state.position.over:
        judge = QuickJudge(appraiser.parts, views.view(state, state.position.turn), appraiser.style, worth)
        state = appraiser.after(state, moves := judge.next_moves(), budget)
        budget.spend(judge.work)
        worth = judge.worth if isinstance(moves[-1], Act | Use | Choose | Site) else None
    return state
