"""Playing the Rail Game for the win: the likeliest moves race through a whole round of imagined play."""

from collections.abc import Generator, Iterator, Sequence
from enum import StrEnum

from ....budget import Budget
from ....chance import Chance
from ....judges import Claim, Scale, Verdict
from .. import view as views
from ..components import Components
from ..moves import Done, Move
from ..state import Hauling, Placing, State, View, Working
from ..words import plans
from .judges import DEEP_WORK, RailsJudges
from .race import Race, Scores
from .valuations import rounds_left

# The quick judge's favourites are played to the end of the turn, unless it puts them this many VP behind.
CANDIDATES = 8
HOPELESS = 2.5
FIRST_DEALS = 2
# Then they are played to the end of the mover's next turn, in heats. For each heat: how many moves run in it,
# how many VP behind they may be, and how many deals they have had by its end.
HEATS = ((4, 1.0, 2), (3, 0.7, 4), (2, 0.4, 8))
REMEMBERED = 512


class Habit(StrEnum):
    ACTION = "choosing the wrong Action"
    ROLE = "choosing the wrong Role"
    WASTE = "leaving an Action or a Role unused"
    TRACK = "laying track or building in the wrong place"
    FUNDS = "buying the wrong station, or at the wrong time"
    CITY = "placing the wrong city, or turning it badly"
    CUBE = "moving the wrong cube"
    WAY = "paying rivals on the way"
    UPGRADE = "picking the wrong Upgrade"
    HAND = "keeping the wrong cards"


WORKING_HABITS = {"build": Habit.TRACK, "deliver": Habit.CUBE, "fund": Habit.FUNDS, "upgrade": Habit.UPGRADE}
PHASE_HABITS = {"action": Habit.ACTION, "role": Habit.ROLE, "clean-up": Habit.HAND}


class RailsMaster:
    def __init__(self, components: Components, judges: RailsJudges) -> None:
        self._parts, self._judges = components, judges
        # The steps of a turn meet the same ends of it again. Each is kept with the work that it took.
        self._known: dict[tuple[State, int], tuple[Scores, int]] = {}

    def claim(self, view: View, chance: Chance) -> Claim:
        return Claim(self._judges.outlook(view, chance), _turns_left(view))

    def weigh(self, view: View, chance: Chance, scale: Scale) -> Iterator[list[Verdict]]:
        quick, budget = self._judges.quick(view), Budget(DEEP_WORK)
        race = Race(view.position.turn, quick, scale, _turns_left(view))

        def deal(number: int) -> State:
            return views.imagine(self._parts, view, chance.fork("deal", number))

        deals = list(map(deal, range(FIRST_DEALS)))
        for move in _candidates(view, quick):
            soon: list[Scores] = []
            for state in deals:
                soon.append((yield from self._played_out(state, move, 0, budget)))
            if not (budget.exhausted and race.runners):
                race.enter(move, soon)
            if budget.exhausted:
                break
        # Which cards to keep is not worth a longer look.
        for most, reach, played in HEATS if view.position.phase != "clean-up" else ():
            race.narrow(most, reach)
            while len(race.runners) > 1 and race.deals < played and not budget.exhausted:
                state, later = deal(race.deals), dict[Move, Scores]()
                for move in race.runners:
                    later[move] = yield from self._played_out(state, move, len(view.hands), budget)
                # A deal that was cut short would be unfair to some moves.
                if not budget.exhausted:
                    race.add_deal(later)
            yield race.verdicts()
        yield race.verdicts()

    def explain(self, view: View, move: Move, chance: Chance, scale: Scale) -> str:
        return self.plan(view, move, chance, scale)[1]

    def plan(self, view: View, move: Move, chance: Chance, scale: Scale) -> tuple[Sequence[Move], str]:
        return plans.plan(self._parts, view, move, self._judges.quick)

    def recount(self, views: Sequence[View], moves: Sequence[Move]) -> str:
        return plans.in_words(views, moves)

    def kind_of_mistake(self, view: View, played: Move, better: Move) -> str:
        match view.position.task:
            case Working(role):
                return Habit.WASTE if played == Done() else WORKING_HABITS[role]
            case Placing():
                return Habit.CITY
            case Hauling():
                return Habit.WAY
            case None:
                return PHASE_HABITS[view.position.phase]

    def _played_out(
        self, state: State, move: Move, more_turns: int, budget: Budget
    ) -> Generator[list[Verdict], None, Scores]:
        """Make the move, finish the turn and some more by the rules of thumb, and forecast the scores."""
        turn = state.position.turns_played + 1
        state = yield from self._played_to(self._judges.after(state, move, budget), turn, budget)
        if not (known := self._known.get((state, more_turns))):
            own = Budget(budget.left)
            end = yield from self._played_to(state, turn + more_turns, own)
            scores: list[float] = []
            for seat in range(len(end.hands)):
                yield []
                scores.append(self._judges.forecast.final_score(end, seat))
            known = tuple(scores), own.spent
            if len(self._known) > REMEMBERED:
                self._known.clear()
            if not own.exhausted:
                self._known[state, more_turns] = known
        budget.spend(known[1])
        return known[0]

    def _played_to(self, state: State, turn: int, budget: Budget) -> Generator[list[Verdict], None, State]:
        while state.position.turns_played < turn and not (state.position.over or budget.exhausted):
            yield []
            state = self._judges.after_quick_move(state, budget)
        return state


def _candidates(view: View, quick: dict[Move, float]) -> list[Move]:
    order = sorted(quick, key=quick.__getitem__, reverse=True)
    # The forecast's noise must not talk anyone into wasting an Action or a Role that they have begun.
    if isinstance(view.position.task, Working) and order[0] != Done():
        order = [move for move in order if move != Done()]
    return [move for move in order[:CANDIDATES] if quick[move] > quick[order[0]] - HOPELESS]


def _turns_left(view: View) -> float:
    position = view.position
    players = len(position.players)
    return players * (rounds_left(position, view.cities_left) + 1) - position.turns_played % players
