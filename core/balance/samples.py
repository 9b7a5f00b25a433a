"""One game between bots, boiled down to what the report counts."""

from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any, Literal

from msgspec import Struct

from ..bots.levels import checked_level
from ..bots.match import Outcome, bot_of, play_round
from ..game import AnyGame, Standing
from ..study import Ban, Findings, Measure, Option
from ..timeline import Step
from .ratios import Reading
from .restricted import restricted_bot

Topic = Literal["seats", "course", "endings", "points", "own", "without", "taken", "wins"]
# The last two topics are about an option: how often it was taken, and how its takers fared.
Key = tuple[Topic, Measure | Option]
# Plays one game of a trial. With a ban, its first bot keeps to that.
Play = Callable[[Ban[Any, Any] | None], tuple[Outcome, list[Step]]]

TURNS = Measure("turns", "Turns", is_share=False)
HALFWAY = Measure("halfway_leader_wins", "The halfway leader wins")
MARGIN = Measure("winning_margin", "Winning margin", is_share=False)
SCORE = Measure("score", "Score", is_share=False)
BARRED_WINS = Measure("barred_wins", "The barred bot wins")
BARRED_GAP = Measure("barred_score_gap", "Its score, less a free bot's", is_share=False)
PLACES = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")


class Trial(Struct, frozen=True):
    """The games to play."""

    players: int
    bot: str  # a level, or the path of an outside bot
    seed: str
    variant: str = "full"
    without: tuple[Option, ...] = ()  # what one of the bots is barred from


class Sample(Struct, frozen=True):
    rounds: int
    readings: dict[Key, Reading]
    fingerprint: bytes | None = None  # as in its `Outcome`


def seat_measure(place: int) -> Measure:
    name = PLACES[place] if place < len(PLACES) else f"Number {place + 1}"
    return Measure(f"seat_{place + 1}_wins", f"{name} to play wins")


def sample(game: AnyGame, trial: Trial, number: int) -> Sample:
    """Play game `number` of a trial. A barred bot moves on by one seat each game."""
    level = checked_level(trial.bot)

    def play(ban: Ban[Any, Any] | None) -> tuple[Outcome, list[Step]]:
        bots = [bot_of(game, level)] * trial.players
        if ban:
            bots[0] = restricted_bot(game, level, ban)
        return play_round(game, bots, trial.seed, trial.variant, number)

    return sample_with(game, trial, play)


def sample_with(game: AnyGame, trial: Trial, play: Play) -> Sample:
    study = game.study()
    outcome, steps = play(study.ban(trial.without) if trial.without and study else None)
    end = game.view(steps[-1].state, None)
    standing = game.standing(end)
    wins = [1 / len(standing.winners) if seat in standing.winners else 0.0 for seat in range(trial.players)]
    readings: dict[Key, Reading] = {("course", TURNS): (end.turns_played, 1), **_points(standing)}
    if trial.players > 1:
        readings |= _contest(game, steps, standing, wins)
    if study:
        moves = [game.parse(step.move) for step in steps[1:]]
        readings |= _found(study.findings([step.state for step in steps], moves), wins)
    if trial.without:
        readings |= _restriction(outcome, play)
    return Sample(-(-end.turns_played // trial.players), readings, outcome.fingerprint)


def _points(standing: Standing) -> dict[Key, Reading]:
    players, by_source = len(standing.scores), Counter[str]()
    for score in standing.scores:
        by_source.update(dict(score.parts))
    readings: dict[Key, Reading] = {("points", SCORE): (by_source.total(), players)}
    for source, points in by_source.items():
        readings["points", Measure(f"score_{_slug(source)}", f"  {source}", is_share=False)] = points, players
    return readings


def _contest(
    game: AnyGame, steps: Sequence[Step], standing: Standing, wins: list[float]
) -> dict[Key, Reading]:
    players, first = len(wins), game.view(steps[0].state, None).turn
    readings: dict[Key, Reading] = {
        ("seats", seat_measure(place)): (wins[(first + place) % players], 1) for place in range(players)
    }
    winner, runner_up, *_ = sorted(standing.scores, key=lambda score: score.rank, reverse=True)
    readings["course", MARGIN] = abs(winner.total - runner_up.total), 1
    leaders = game.standing(_halfway(game, steps, players)).leaders(range(players))
    readings["course", HALFWAY] = (wins[leaders[0]], 1) if len(leaders) == 1 else (0, 0)
    return readings


def _halfway(game: AnyGame, steps: Sequence[Step], players: int) -> Any:
    """A spectator's view after half of the rounds, when all have had as many turns."""
    turns = game.view(steps[-1].state, None).turns_played // (2 * players) * players
    views = (game.view(step.state, None) for step in steps)
    return next(view for view in views if view.turns_played >= turns)


def _found(findings: Findings, wins: list[float]) -> dict[Key, Reading]:
    readings: dict[Key, Reading] = {
        ("endings", Measure(f"ended_by_{_slug(cause)}", f"Ended by {cause}")): (ended, 1)
        for cause, ended in findings.ended_by.items()
    }
    readings |= {("own", measure): reading for measure, reading in findings.measures.items()}
    taken = Counter(option for option, _ in findings.taken)
    for option, offered in Counter(option for option, _ in findings.offered).items():
        readings["taken", option] = taken[option], offered
    if len(wins) > 1:
        for option, times in taken.items():
            readings["wins", option] = (
                sum(wins[seat] for each, seat in findings.taken if each == option),
                times,
            )
    return readings


def _restriction(outcome: Outcome, play: Play) -> dict[Key, Reading]:
    barred, *others = outcome.scores
    if others:
        return {
            ("without", BARRED_WINS): (outcome.wins[0], 1),
            ("without", BARRED_GAP): (barred - fmean(others), 1),
        }
    # Alone, the only rival is a free bot with the same dice.
    free, _ = play(None)
    return {("without", BARRED_GAP): (barred - free.scores[0], 1)}


def _slug(words: str) -> str:
    return "_".join(word for word in words.lower().replace("-", "").split() if word.isalnum())
