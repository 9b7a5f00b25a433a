"""Playing a seeded random game, and looking closely at some of its positions."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from ..base import Move
from ..chance import Chance
from ..events import Events
from ..game import About, AnyGame, Setup, mover_view
from ..plugins import legal_moves
from ..timeline import Step
from .contract import Broken, Rule, expect, testing
from .moves import check_moves, check_words
from .secrets import check_events, check_imagine, rivals_hand_is_known

MOST_MOVES = 10_000  # after which a game is taken never to end
CLOSE_LOOKS = 12  # positions of each game, as well as the first few and the last
FIRST_LOOKS = 2
UNLISTED_TRIED = 20
FEWEST_GAMES, MOST_GAMES, ENOUGH_MOVES = 3, 50, 2_000


class Failure(NamedTuple):
    broken: Broken
    setup: Setup
    moves: Sequence[str]  # those that lead to the position in which it was found


def setups(about: About, games: int, seed: str) -> Iterator[Setup]:
    """So many games for each number of players, which take the variants in turn."""
    for number in range(games):
        for place, players in enumerate(about.players):
            variant = about.variants[(number + place) % len(about.variants)]
            # The seed is long, so that it cannot be found in a view by accident.
            yield Setup(players, str(10**11 + Chance(seed).below(9 * 10**11, players, number)), variant)


def games_to_check(game: AnyGame) -> int:
    """For each number of players. A short game needs many, to reach its rare positions."""
    steps = random_game(game, Setup(game.about.players[0], "length", game.about.variants[0]))
    moves = max(1, len(steps)) * len(game.about.players)
    return max(FEWEST_GAMES, min(MOST_GAMES, ENOUGH_MOVES // moves))


def random_game(game: AnyGame, setup: Setup) -> list[Step]:
    """The game that `check_game` plays, as far as it goes before any fault."""
    trial = _Trial(game, setup)
    with suppress(Exception):
        trial.play(())
    return trial.steps


def check_game(
    game: AnyGame, setup: Setup, moves: Sequence[Move] = (), looks: int = CLOSE_LOOKS
) -> Failure | None:
    """Play these moves, and then at random to the end. Return the first rule that was broken, if any."""
    trial = _Trial(game, setup)
    try:
        with testing(Rule.ENDS, "the game"):
            trial.play(moves)
            trial.replay()
            trial.look_closely(looks)
    except Broken as broken:
        return Failure(broken, setup, [step.move for step in trial.steps[1 : trial.cursor + 1]])
    return None


class _Trial:
    def __init__(self, game: AnyGame, setup: Setup) -> None:
        self._game, self._setup, self._chance = game, setup, Chance(setup.seed).fork("check")
        self.steps: list[Step] = []
        self.cursor = 0  # the step that is being tested
        self._moves: list[Move] = []
        self._saved: list[bytes] = []  # each step's state, as it first was

    def play(self, script: Sequence[Move]) -> None:
        game = self._game
        with testing(Rule.ENDS, "start"):
            state, events = game.start(self._setup)
        self._keep(Step(None, "", events, state))
        while legal := self._legal_moves(state):
            made = len(self._moves)
            expect(made < MOST_MOVES, Rule.ENDS, f"it has not ended after {MOST_MOVES:,} random moves")
            move = script[made] if made < len(script) else self._chance.pick(legal, made)
            seat = game.view(state, None).turn
            with testing(Rule.LEGAL, f"playing the listed move '{move}'"):
                state, events = game.play(state, move)
            self._expect_unchanged(f"playing '{move}'")
            self._moves.append(move)
            self._keep(Step(seat, str(move), events, state))

    def _legal_moves(self, state: Any) -> Sequence[Move]:
        game, players = self._game, self._setup.players
        with testing(Rule.ENDS, "view, moves or standing"):
            view = mover_view(game, state)
            standing = game.standing(view)
            expect(len(standing.scores) == players, Rule.ENDS, "the standing needs a score for each seat")
            agree = standing.over == (view.turn is None)
            expect(agree, Rule.ENDS, "the standing must be over exactly when the view's turn is None")
            if view.turn is None:
                return ()
            expect(view.turn in range(players), Rule.TURNS, f"the turn is {view.turn}, which is no seat")
            expect(view.is_my_turn, Rule.TURNS, f"the view of seat {view.turn} gives its seat as {view.seat}")
            return legal_moves(game.moves, view)

    def _keep(self, step: Step) -> None:
        self.steps.append(step)
        self.cursor = len(self.steps) - 1
        with testing(Rule.SAVABLE, "saving the state as JSON, and reading it back"):
            self._saved.append(msgspec.json.encode(step.state))
            loaded = msgspec.json.decode(self._saved[-1], type=self._game.state_type)
            for name in loaded.__struct_fields__:
                was, now = getattr(step.state, name), getattr(loaded, name)
                expect(was == now, Rule.SAVABLE, f"its {name} was {was!r}, and is read back as {now!r}")
        with testing(Rule.SAVABLE, "saving the events, which must be a tuple of Events,"):
            alike = msgspec.json.decode(msgspec.json.encode(step.events), type=Events) == step.events
            expect(alike, Rule.SAVABLE, "the events, and the words of each, must be tuples")

    def _expect_unchanged(self, by: str) -> None:
        unchanged = msgspec.json.encode(self.steps[self.cursor].state) == self._saved[self.cursor]
        expect(unchanged, Rule.IMMUTABLE, f"this position's state was changed by {by}")

    def replay(self) -> None:
        for cursor in range(len(self.steps)):
            self.cursor = cursor
            self._expect_unchanged("a later move")
        state = None
        for cursor, step in enumerate(self.steps):
            self.cursor = cursor
            with testing(Rule.REPEATABLE, "the replay"):
                if self.cursor == 0:
                    state, events = self._game.start(self._setup)
                else:
                    state, events = self._game.play(state, self._moves[self.cursor - 1])
            alike = (state, events) == (step.state, step.events)
            expect(alike, Rule.REPEATABLE, "this step differed the second time. Take all luck from Chance")

    def look_closely(self, looks: int) -> None:
        game, players, seed = self._game, self._setup.players, self._setup.seed
        cursors = range(len(self.steps))
        sample = self._chance.shuffled(cursors, "looks")[:looks]
        known: list[bool] = []
        for cursor in sorted({*cursors[:FIRST_LOOKS], *sample, cursors[-1]}):
            self.cursor = cursor
            step, before = self.steps[cursor], self.steps[cursor - 1] if cursor else None
            others = self._chance.shuffled(dict.fromkeys(self._moves), self.cursor)[:UNLISTED_TRIED]
            check_moves(game, step.state, players, others)
            check_words(game, step.state, players)
            check_imagine(game, step.state, players, seed)
            check_events(game, before, step, players, seed)
            if all(known) and (found := rivals_hand_is_known(game, step.state, players)) is not None:
                known.append(found)
            self._expect_unchanged("looking at it, or by trying a move")
        self.cursor = 0
        # Late in a game, a hand may fairly be worked out. Throughout it, no.
        complaint = "one seat's hand can always be rebuilt from another's view, so that view holds it"
        expect(not (len(known) > FIRST_LOOKS and all(known)), Rule.SECRETS, complaint)
