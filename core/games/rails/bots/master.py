"""Playing the Rail Game for the win, and judging how others played it."""

from collections.abc import Iterator, Sequence
from math import hypot

import numpy as np
from msgspec.structs import replace

from ....bots.network import Matrix
from ....budget import Budget
from ....chance import Chance
from ....events import Words
from ....judges import Claim, Line, Master, Plan, Reason, Scale, Verdict, ranked
from .. import view as views
from ..components import Components
from ..moves import Move
from ..state import State, View
from ..words import plans
from ..words.habits import habit
from ..words.luck import luck
from .judges import WIDTH, RailsJudges
from .lookahead import Lookahead
from .reasons import End, reasons
from .valuations import rounds_left

# Heavy components get fewer looks ahead. Work is in the steps that `RailMap.ways` counts.
MOST_WORK = 600_000
# The closest choices meet a rival's answer, in heats. For each heat: how many run in it, how many VP behind
# they may be, and how many imagined deals they have had by its end.
HEATS = ((3, 0.6, 2), (2, 0.4, 5))
# Those answers are noisy, so they count for more as deals are added.
DEALS_FOR_HALF_TRUST = 2
# A review measures a choice against so many of the best.
PLAUSIBLE = 6
# A second look plays on for so many turns, in so many deals.
SECOND_LOOK_TURNS = 3
SECOND_LOOK_DEALS = 8
# The judge picks the choice whose worth it overrates most, so only this share of a gap that it sees is real.
REAL_SHARE = 0.6
UNSEEN_ROUTES = 1.2  # what a rival's secret Routes add to the spread of a lead


class RailsMaster(Master):
    most_second_looks = 12
    least_mistake = 0.8

    def __init__(self, components: Components, judges: RailsJudges) -> None:
        super().__init__(judges)
        self._parts, self._judges, self._appraiser = components, judges, judges.appraiser
        self._ahead = Lookahead(judges.appraiser)

    def claim(self, view: View, chance: Chance) -> Claim:
        return Claim(self._appraiser.strength(view), _turns_left(view))

    def weigh(self, view: View, chance: Chance, scale: Scale) -> Iterator[list[Verdict]]:
        state, budget = self._deal(view, chance, 0), Budget(MOST_WORK)
        lines = self._appraiser.lines(state, WIDTH + 1, budget)
        first = leads = yield from self._ahead.through_the_turn(state, lines, None, budget)
        yield self._judges.with_other_moves(view, _verdicts(view, lines, leads, scale))
        runners, answers = list(range(len(lines))), list[dict[int, Matrix]]()
        for most, reach, deals in HEATS if view.position.phase != "clean-up" else ():
            runners = _closest(runners, _worths(view, leads, scale), most, reach)
            # There is nothing to settle between choices that begin alike, until that move has been made.
            while (
                len({lines[index][0] for index in runners}) > 1
                and len(answers) < deals
                and not budget.exhausted
            ):
                state = self._deal(view, chance, len(answers))
                answers.append({})
                for index in runners:
                    yield []
                    answers[-1][index] = self._ahead.answered(state, lines[index], budget)
                leads = _amended(first, leads, runners, answers)
        yield self._judges.with_other_moves(view, _verdicts(view, lines, leads, scale))

    def ends_choice(self, before: View, after: View) -> bool:
        return before.position.phase != after.position.phase

    def first_look(self, view: View, played: Line, chance: Chance, scale: Scale) -> Iterator[list[Verdict]]:
        state, budget = self._deal(view, chance, 0), Budget(MOST_WORK)
        lines = list(
            dict.fromkeys([self._whole(state, played), *self._appraiser.lines(state, WIDTH, budget)])
        )
        leads = yield from self._ahead.through_the_turn(state, lines, 0, budget)
        verdicts = _verdicts(view, lines, leads, scale)
        # Nobody would make most of these, so they would be no measure of accuracy.
        yield list(dict.fromkeys([*ranked(verdicts)[:PLAUSIBLE], verdicts[0]]))

    def second_look(
        self, view: View, better: Line, played: Line, chance: Chance, scale: Scale
    ) -> Iterator[list[Verdict]]:
        """The first look asked the network at once. This plays on from each choice, and asks it later."""
        budget, deals = Budget(MOST_WORK), list[list[Matrix]]()
        lines = [self._whole(self._deal(view, chance, 0), line) for line in (better, played)]
        while len(deals) < SECOND_LOOK_DEALS and not budget.exhausted:
            state = self._deal(view, chance, len(deals))
            deals.append([])
            for line in lines:
                yield []
                deals[-1].append(self._ahead.played_on(state, line, SECOND_LOOK_TURNS, budget))
        yield _verdicts(view, lines, np.mean(deals, axis=0), scale)

    def plan(self, view: View, begun: Line, chance: Chance, scale: Scale) -> Plan:
        return Plan(*self._judges.plan(view, begun))

    def recount(self, views: Sequence[View], moves: Sequence[Move]) -> str:
        return plans.in_words(views, moves)

    def kind_of_mistake(self, view: View, played: Line, better: Line) -> str:
        return habit(self._parts, view.position, played, better)

    def reasons(self, view: View, better: Line, worse: Line, seen: Sequence[View]) -> list[Reason]:
        other = plans.end_of(seen) if seen else plans.foreseen(self._parts, view, worse)
        best = plans.foreseen(self._parts, view, better)
        return reasons(self._parts, view, End(better, best), End(worse, other))

    def luck(self, seen: Sequence[View], moves: Line, ends: Sequence[View]) -> list[Words]:
        return luck(self._parts, seen[0].position, ends)

    def _deal(self, view: View, chance: Chance, number: int) -> State:
        return views.imagine(self._parts, view, chance.fork("deal", number))

    def _whole(self, state: State, line: Line) -> Line:
        """A choice that was left half made is finished as well as it can be."""
        after = self._appraiser.after(state, line, Budget())
        if after.position.phase != state.position.phase:
            return line
        return *line, *self._appraiser.best(after, WIDTH, Budget())


def _closest(runners: list[int], worths: list[float], most: int, reach: float) -> list[int]:
    """The best few runners. Choices that are worth just the same come to the same thing, and count as one."""
    distinct = {round(worths[index], 4): index for index in reversed(runners)}
    return [
        distinct[worth] for worth in sorted(distinct, reverse=True)[:most] if worth > max(distinct) - reach
    ]


def _amended(first: Matrix, leads: Matrix, runners: list[int], answers: list[dict[int, Matrix]]) -> Matrix:
    """Move the runners apart, or together, as the rival's answers to them differ from the first opinion."""
    surprises = np.mean([[deal[index] for index in runners] for deal in answers], axis=0) - first[runners]
    trust = len(answers) / (len(answers) + DEALS_FOR_HALF_TRUST)
    amended = first[runners] + trust * surprises
    # The best stays where it was, so that no choice which has dropped out can overtake it.
    leads = leads.copy()
    leads[runners] = amended + leads[runners].mean(axis=1).max() - amended.mean(axis=1).max()
    return leads


def _spread(view: View, scale: Scale) -> float:
    return replace(scale, floor=hypot(scale.floor, UNSEEN_ROUTES)).spread(_turns_left(view) - 1)


def _worths(view: View, leads: Matrix, scale: Scale) -> list[float]:
    """For each choice, the lead over a single rival that would give the same chance to win."""
    spread = _spread(view, scale)
    return (-spread * np.logaddexp.reduce(-leads / spread, axis=1)).tolist()


def _verdicts(view: View, lines: Sequence[Line], leads: Matrix, scale: Scale) -> list[Verdict]:
    best = leads[np.argmax(_worths(view, leads, scale))]
    share = REAL_SHARE + (1 - REAL_SHARE) / max(1, _turns_left(view))  # in the last turn nothing is a guess
    leads = best + share * (leads - best)
    wins = (1 + np.tanh(np.array(_worths(view, leads, scale)) / _spread(view, scale) / 2)) / 2
    return [
        Verdict(line[0], float(lead), float(win), then=line[1:])
        for line, lead, win in zip(lines, leads.mean(axis=1), wins, strict=True)
    ]


def _turns_left(view: View) -> float:
    position = view.position
    players = len(position.players)
    return players * (rounds_left(position, view.cities_left) + 1) - position.turns_played % players
