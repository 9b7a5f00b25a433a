"""Choose a game, its variant and who plays."""

from collections.abc import Iterable

from msgspec.structs import replace
from textual.widget import Widget

from ...core.registry import GAMES
from ...core.tuples import put
from ...play.house_variants import ABOUT_A_HOUSE_VARIANT
from ...play.setups import ABOUT_SEATS, GameSetup, name_on_offer
from ...play.turn_times import TURN_TIMES, terms_in_words
from ...play.values import (
    LONGEST_LIVE_TURN,
    YOU,
    Seat,
    name_for_seat,
    share_a_keyboard,
)
from ...styles.inks import DIM, HEADING, WARNING
from ..games.looks import cover_of
from ..keys.bindings import FooterKey, bindings
from ..session import Session
from ..widgets.canvas import Line
from ..widgets.choices import VALUE_WIDTH, Choice, Choices, Form, cycle
from ..widgets.container import Container
from ..widgets.names import short_name
from ..widgets.pictures.poster import Poster
from .base import BaseScreen
from .starting import ask_who, start

A_PROFILE = "Another profile at this keyboard. The result goes in their records."
OPEN_HANDS = "Everyone sees every hand, so nobody looks away. Not in records."
HIDDEN_HANDS = "Each hand is secret. Open hands suit young children."
LIVE = "A bot stands in for anyone who is out of time, or a minute away."
BY_TURNS = "Come and go: you are told when it is your turn."
PUBLIC = "Listed in Shared tables, for anyone to join or watch."
PRIVATE = "Only for those whom you invite, or who have its code."


class NewGameScreen(BaseScreen):
    TITLE = "New game"
    BINDINGS = bindings("rename")

    def __init__(self, session: Session, setup: GameSetup) -> None:
        super().__init__()
        self.session, self._setup = session, setup
        self._form, self._poster = Form(), Poster()
        self._profiles: list[Seat] = []
        self._variants: dict[str, GameSetup] = {}

    def body(self) -> Iterable[Widget]:
        yield Container(self._form, self._poster, classes="row form")

    def reload(self) -> None:
        self._profiles = self.session.client.profiles.as_seats()
        self._change(self._setup)

    def fit_the_window(self) -> None:
        super().fit_the_window()
        self._change(self._setup)

    def footer_keys(self) -> list[FooterKey]:
        keys = [("up down", "Row"), ("left right", "Change"), ("select", "Start")]
        return keys if self._person() is None else [*keys, ("rename", "Name")]

    def _change(self, setup: GameSetup) -> None:
        self._setup = setup.made_legal()
        self._variants = self._setup.variants(self.session.client)
        # A large window explains every row at once, and a small one the row under the cursor.
        explained = self.has_class("-medium")
        self._form.model = [
            row._replace(more=[(why, DIM)] if explained else None) for row, why in self._rows()
        ]
        self.on_choices_highlighted()

    def _rows(self) -> Iterable[tuple[Choice, str]]:
        setup, about = self._setup, self._setup.about
        yield Choice("game", "Game", value=about.title), "Each game remembers how it was last set up."
        if len(variants := self._variants) > 1:
            others = "The others are shorter, for practice."
            if len(variants) > len(about.variants):
                others = "The host has added variants."
            why = (
                ABOUT_A_HOUSE_VARIANT
                if setup.house
                else f"{about.variants[0].title()} is the whole game. {others}"
            )
            yield Choice("variant", "Variant", value=setup.variant_name.title()), why
        span = f"For {about.players_in_words}."
        yield Choice("players", "Players", value=str(len(setup.seats))), span
        for index, seat in enumerate(setup.seats):
            label, name = f"Seat {index + 1}", short_name(self._name_of(index), VALUE_WIDTH)
            row = (
                Choice(index, label, [f"  {name}"]) if seat.kind == YOU else Choice(index, label, value=name)
            )
            yield row, A_PROFILE if seat in self._profiles else ABOUT_SEATS[seat.kind]
        if about.has_secrets and not setup.shared:
            value, why = ("Open", OPEN_HANDS) if setup.open_hands else ("Hidden", HIDDEN_HANDS)
            yield Choice("hands", "Hands", value=value), why
        if setup.shared:
            seconds, private = setup.terms.turn_seconds, setup.terms.private
            why = BY_TURNS if seconds > LONGEST_LIVE_TURN else LIVE
            yield Choice("clock", "Clock", value=f"{terms_in_words(seconds)} a turn"), why
            value, why = ("Private", PRIVATE) if private else ("Public", PUBLIC)
            yield Choice("table", "Table", value=value), why
        yield Choice("start", "Start"), "Every move is saved as it is made."

    def _name_of(self, index: int) -> str:
        seat = self._setup.seats[index]
        if index in self._setup.unnamed(self.session.client.name):
            return name_for_seat(index)
        if seat.is_person:
            return seat.name or self.session.client.name
        if seat.kept_for:
            return self.session.client.name_of(seat.kept_for)
        return name_on_offer(seat)

    def on_choices_highlighted(self) -> None:
        _, why = list(self._rows())[self._form.cursor]
        self._advise([] if self.has_class("-medium") else [(why, DIM)])

    def _advise(self, advice: Line) -> None:
        about = self._setup.about
        cover = cover_of(about.id, pictures=self.session.pictures)
        self._poster.model = cover, [[(about.title, HEADING)], [about.blurb], [], advice]

    def on_choices_cycled(self, event: Choices.Cycled) -> None:
        setup, about = self._setup, self._setup.about
        match event.key:
            case "game":
                setup = setup.for_game(self.session.client.memory, cycle(list(GAMES), setup.game, event.by))
            case "variant":
                setup = self._variants[cycle(list(self._variants), setup.variant_name, event.by)]
            case "players":
                setup = setup.with_players(cycle(about.players, len(setup.seats), event.by))
            case "hands":
                setup = replace(setup, open_hands=not setup.open_hands)
            case "clock":
                seconds: int = cycle(TURN_TIMES, setup.terms.turn_seconds, event.by)
                setup = replace(setup, terms=replace(setup.terms, turn_seconds=seconds))
            case "table":
                setup = replace(setup, terms=replace(setup.terms, private=not setup.terms.private))
            case int(index):
                was = setup.seats[index]
                choices = setup.sitters(self._profiles, self.session.client.bots.seats())
                seat = cycle(choices, was if was in choices else Seat(was.kind), event.by)
                setup = replace(setup, seats=put(setup.seats, index, seat))
            case _:
                pass
        self._change(setup)
        self.update_footer()

    def _person(self) -> int | None:
        """The seat under the cursor, if it is one of several people at this keyboard."""
        key, seats = self._form.current and self._form.current.key, self._setup.seats
        return key if isinstance(key, int) and seats[key].is_person and share_a_keyboard(seats) else None

    def action_rename(self) -> None:
        if (seat := self._person()) is None:
            self._advise([("Only people who share this keyboard are named here.", WARNING)])
            return
        ask_who(self, self.session, self._setup, seat, self._change)

    def on_choices_picked(self) -> None:
        start(self, self.session, self._setup, instead=True)
