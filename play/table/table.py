"""What may be done in a game, by people and bots, at home and over SSH."""

import secrets
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import Any

from msgspec.structs import asdict, replace

from ...core.base import Move
from ...core.bots.levels import Level, own_chance, think
from ...core.chance import Chance
from ...core.game import AnyGame, BadInput, IllegalMove, Setup
from ...core.registry import Box
from ...core.timeline import Timeline
from ...core.tuples import put
from ...saves import settling
from ...saves.hosted.codes import new_code
from ...saves.hosted.tables import CODE_LENGTH
from ...saves.players import SERVER
from ...saves.profiles import with_profiles
from ...saves.saved_game import SavedGame
from ...saves.seats import HUMAN, OPEN, OPEN_NAME, YOU, Seat, seated, without_you
from ...saves.store import NoSuchGame, Stale, Store
from .new_game import NewGame


class Table:
    """One game, as one player has it open. Every change is saved first: if saving fails, nothing changes."""

    def __init__(self, store: Store, player: int, saved: SavedGame, box: Box, timeline: Timeline) -> None:
        self.store, self.player, self.box = store, player, box
        self._take(saved, timeline)

    @classmethod
    def open(cls, store: Store, player: int, game_id: int, code: str = "") -> "Table":
        """A private table opens only for its own players, those who are invited, and whoever has its code."""
        saved, box, timeline = store.load(game_id, player)
        known_there = any(player in (seat.player, seat.kept_for) for seat in saved.seats)
        if saved.private and not (known_there or player == SERVER or code == saved.code):
            raise NoSuchGame(f"there is no saved game {game_id}")
        return cls(store, player, saved, box, timeline)

    @classmethod
    def begin(cls, store: Store, player: int, name: str, new: NewGame) -> "Table":
        if new.shared and new.open_hands:
            raise BadInput("open hands are for one keyboard, and not for a shared table")
        box, seats = new.box, without_you(with_profiles(store, player, seated(new.seats, player, name)))
        if all(seat.profile for seat in seats):
            raise BadInput("every seat is another profile's; take one yourself, or switch profile")
        setup = Setup(len(seats), secrets.token_hex(16) if new.seed is None else new.seed, new.variant)
        box.check(setup)
        saved = SavedGame(box.game.about.id, new.variant, setup.seed, box.fingerprint, new.origin, seats)
        timeline = Timeline.begin(box.game, setup)
        if new.shared:
            saved = replace(saved, shared=True, code=new_code(CODE_LENGTH), **asdict(new.terms))
        saved = store.create(replace(saved, open_hands=new.shows_secrets, daily=new.daily), box, timeline)
        return cls(store, player, saved, box, timeline)

    def branch(self, cursor: int) -> "Table":
        """Start an assisted game from a position of this finished one. Bots take other players' seats."""
        if not self.saved.finished:
            raise BadInput("Only a finished game can be played on from.")
        if self.timeline.at(cursor).turn is None:
            raise BadInput("The game is over here. Step back first.")
        mine = self.saved.seats_played_by(self.player)
        seats: tuple[Seat, ...] = ()
        for number, seat in enumerate(self.saved.seats):
            if number in mine:
                kind = YOU if seat.has_records and seat.player == self.player else HUMAN
            else:
                kind = "normal" if seat.is_person else seat.kind
            seats += (Seat(kind, seat.name, self.player, program=seat.program),)
        timeline = Timeline(self.game, self.timeline.steps[: cursor + 1], cursor)
        saved = replace(self.saved, seats=seats, assisted=True, shared=False, revision=0, decided=None)
        saved = replace(
            saved, code="", private=False, turn_seconds=0, rematch_of=None, daily="", closed=False
        )
        saved = self.store.create(saved, self.box, timeline)
        return Table(self.store, self.player, saved, self.box, timeline)

    @property
    def game(self) -> AnyGame:
        return self.box.game

    @property
    def playing(self) -> list[int]:
        """The seats that people still play, at any keyboard."""
        return self.saved.playing

    @property
    def first_seat(self) -> int:
        """The seat from which to look back on the game: the player's own, if they had one."""
        return next(iter(self.saved.seats_of(self.player)), 0)

    @property
    def is_member(self) -> bool:
        """Whether this is the player's own game, and not one that they only watch."""
        return any(seat.player == self.player for seat in self.saved.seats)

    @property
    def own_seat(self) -> int:
        """The seat at this keyboard that would resign: the mover's, or else the first."""
        if not self.people or self.saved.finished:
            raise IllegalMove("You have no seat to resign from.")
        return self.turn if self.turn is not None and self.turn in self.people else self.people[0]

    @property
    def is_saved(self) -> bool:
        return self.store.database.path is not None

    @property
    def moves_the_bots(self) -> bool:
        return self.player == SERVER if self.saved.shared else self.is_member

    @property
    def bot_to_move(self) -> Level | None:
        return None if self.turn is None else self.saved.seats[self.turn].bot

    def view(self, seat: int | None) -> Any:
        return self.game.view(self.timeline.state, seat)

    def chance(self) -> Chance:
        """What a bot or a hint may use for the decision at hand."""
        return own_chance(self.saved.seed, self.turn or 0, self.timeline.cursor)

    def next_in(self, script: Sequence[str]) -> Move | None:
        """The next of these moves, if the game has followed them so far."""
        made = self.timeline.played[1:]
        if len(made) < len(script) and [step.move for step in made] == list(script[: len(made)]):
            return self.game.parse(script[len(made)])
        return None

    def bot_thoughts(self) -> Iterator[Move]:
        return think(self.game, self.bot_to_move or "normal", self.view(self.turn), self.chance())

    def play(self, move: Move, revision: int) -> bool:
        """Make a move that answers this revision. A stale one is dropped, and the table catches up."""
        if revision != self.saved.revision:
            return False
        if not (self.moves_the_bots if self.bot_to_move else self.turn in self.people):
            raise IllegalMove("It is not your turn.")
        saved, turn, timeline = self.saved, self.turn, self.timeline.play(move)
        if turn is not None and saved.seats[turn].stand_in:
            saved = replace(saved, seats=put(saved.seats, turn, replace(saved.seats[turn], stood_in=True)))
        return self._commit(saved, timeline, new_step=timeline.steps is not self.timeline.steps)

    def undo_target(self) -> Timeline:
        """Where undo would go, or `IllegalMove` with the reason why it cannot."""
        if self.saved.finished:
            raise IllegalMove("A finished game is not undone. Its replay can play on from any step.")
        if (earlier := self.timeline.undone(self.people)) is None:
            raise IllegalMove("There is nothing to undo.")
        if self.saved.has_other_players and not self.timeline.is_free_to_undo(earlier):
            raise IllegalMove("With other people here, undo stops at a roll, a draw or their move.")
        return earlier

    def undo_would_assist(self) -> bool:
        return not self.timeline.is_free_to_undo(self.undo_target())

    def can_step_back(self) -> bool:
        """Whether undo would stay within this turn, and take back nothing that was revealed."""
        if (earlier := self.timeline.undone(self.people)) is None:
            return False
        same_turn = self.game.view(earlier.state, None).turns_played == self.view(None).turns_played
        return same_turn and self.timeline.is_free_to_undo(earlier)

    def undo(self) -> bool:
        earlier = self.undo_target()
        return self._commit(
            self.saved if self.timeline.is_free_to_undo(earlier) else self._assisted(), earlier
        )

    def redo(self) -> bool:
        if self.turn not in self.people or (later := self.timeline.redone(self.people)) is None:
            raise IllegalMove("There is nothing to redo.")
        return self._commit(self.saved, later)

    def assist(self) -> bool:
        """Settle the game as it stands, and mark it assisted for good."""
        self.check_hints_allowed()
        return self.saved.assisted or self._commit(self._assisted(), self.timeline)

    def _assisted(self) -> SavedGame:
        everybody = range(len(self.saved.seats))
        return replace(settling.settled(self.saved, self.timeline, everybody), assisted=True)

    def check_hints_allowed(self) -> None:
        if self.saved.has_other_players:
            raise IllegalMove("There are no hints with other people at the table.")
        if not self.is_member:
            raise IllegalMove("There are no hints for watchers.")

    def export_would_assist(self) -> bool:
        """An export holds the seed, which gives away every card and roll. `BadInput` if it is refused."""
        if self.saved.finished:
            return False
        if self.saved.has_other_players or not self.is_member:
            raise BadInput(
                f"game {self.saved.id} is still being played at a shared table, and an export would show "
                "its hidden cards and the dice to come. Export it once it has ended."
            )
        return not self.saved.assisted

    def export(self) -> str:
        while self.export_would_assist():
            self.assist()
        from ...saves.texts import transcript

        return transcript.export(self.saved, self.box, self.timeline)

    @property
    def hinted_seat(self) -> int | None:
        """Among several people at one keyboard, a hint marks only this seat. Otherwise it marks the game."""
        return self.turn if len(self.saved.seats_played_by(self.player)) > 1 else None

    def take_hint(self) -> bool:
        self.check_hints_allowed()
        if (number := self.hinted_seat) is None:
            return self.assist()
        if self.saved.assisted or self.saved.seats[number].assisted:
            return True
        saved = settling.settled(self.saved, self.timeline, [number])
        seats = put(saved.seats, number, replace(saved.seats[number], assisted=True))
        return self._commit(replace(saved, seats=seats), self.timeline)

    def resign(self, seat: int) -> None:
        """Lose the game, unless its result is fixed already. Before it has begun, only give the seat back."""
        if seat not in self.people or self.saved.finished:
            raise IllegalMove("You have no seat to resign from.")
        while seat in self.people and not self.saved.finished:
            seats = self.saved.seats
            others = [each.player for each in seats if each.is_person and each.player != self.player]
            if not self.saved.waiting:
                self._commit(settling.resigned(self.saved, self.timeline, seat), self.timeline)
            elif others:
                reopened = put(seats, seat, Seat(OPEN, OPEN_NAME))
                handed_on = tuple(
                    each if each.is_person else replace(each, player=others[0]) for each in reopened
                )
                self._commit(replace(self.saved, seats=handed_on), self.timeline)
            else:
                self.store.delete(self.saved.id, self.player)
                return

    def join(self, name: str) -> bool:
        """Say whether there was a seat to take."""
        return self._fill_seat(Seat(YOU, name, self.player))

    def seat_a_bot(self) -> None:
        self._check_seated()
        letter = ascii_uppercase[[seat.kind for seat in self.saved.seats].count("normal")]
        if not self._fill_seat(Seat("normal", f"Normal bot {letter}", self.player)):
            raise BadInput("Every open seat is kept for somebody.")

    def keep_seat_for(self, player: int) -> None:
        self._check_seated()
        while not any(seat.kept_for == player for seat in self.saved.seats):
            if self.saved.seats_of(player):
                raise BadInput("They are at your table already.")
            if (index := self.saved.seat_for(player)) is None:
                raise BadInput("Your table has no seat left to offer.")
            self._reseat(index, replace(self.saved.seats[index], kept_for=player))

    def stop_keeping_seat_for(self, player: int) -> None:
        """Anyone may give up the seat that is kept for them."""
        if player != self.player:
            self._check_seated()
        while kept := [index for index, seat in enumerate(self.saved.seats) if seat.kept_for == player]:
            self._reseat(kept[0], replace(self.saved.seats[kept[0]], kept_for=None))

    def call_stand_in(self, seat: int) -> bool:
        if self.player != SERVER:
            raise IllegalMove("Only the clock calls a stand-in.")
        return self._reseat(seat, replace(self.saved.seats[seat], stand_in=True))

    def note_fault(self, seat: int, cause: str) -> bool:
        """Record what an outside bot did, for which it loses its seat."""
        if not self.moves_the_bots:
            raise IllegalMove("Only whoever runs a bot reports its fault.")
        return self._reseat(seat, replace(self.saved.seats[seat], fault=cause, stood_in=True))

    @property
    def has_a_stand_in(self) -> bool:
        """Whether a bot is playing this player's seat."""
        return not self.saved.finished and any(self.saved.seats[n].stand_in for n in self.people)

    def take_seat_back(self) -> None:
        while self.has_a_stand_in:
            seat = next(n for n in self.people if self.saved.seats[n].stand_in)
            self._reseat(seat, replace(self.saved.seats[seat], stand_in=False))

    def catch_up(self) -> bool:
        """Read what other processes have done to the game, and say whether there was anything."""
        if self.store.revision(self.saved.id) == self.saved.revision:
            return False
        known = self.saved.revision, self.timeline
        saved, self.box, timeline = self.store.load(self.saved.id, self.player, known)
        self._take(saved, timeline)
        return True

    def _take(self, saved: SavedGame, timeline: Timeline) -> None:
        self.saved, self.timeline = saved, timeline
        # The seats that are played at this keyboard.
        self.people = [n for n in saved.seats_played_by(self.player) if not saved.seats[n].resigned]
        # Who must move now. Nobody, until every seat is taken.
        self.turn = None if saved.waiting else saved.turn

    def _check_seated(self) -> None:
        if not self.people:
            raise BadInput("Only those who sit at a table can fill its seats.")

    def _fill_seat(self, seat: Seat) -> bool:
        """Give an open seat to a player or a bot, unless the last is taken, or kept for somebody else."""
        while (index := self.saved.seat_for(seat.player if seat.is_person else None)) is not None:
            if self._reseat(index, seat):
                return True
        return False

    def _reseat(self, index: int, seat: Seat) -> bool:
        """Say whether it was done. If the game had moved on it was not, and the table has caught up."""
        return self._commit(replace(self.saved, seats=put(self.saved.seats, index, seat)), self.timeline)

    def _commit(self, saved: SavedGame, timeline: Timeline, *, new_step: bool = False) -> bool:
        try:
            saved = self.store.commit(saved, timeline, new_step=new_step)
        except Stale:
            self.catch_up()
            return False
        self._take(saved, self.store.lightened(saved, timeline))
        return True
