"""Choose a game, its variant and who plays."""

from collections.abc import Iterable

from textual.containers import Container
from textual.widget import Widget

from ...core.bots.levels import LEVELS
from ...core.game import BadInput
from ...core.registry import GAMES, open_box
from ...saves.seats import HUMAN, OPEN, OPEN_NAME, YOU, Seat, SeatKind, parse_seat
from ...styles.inks import DIM, WARNING, Ink
from ..games.lessons import tutorial_game
from ..keys.bindings import FooterKey, bindings
from ..session import Session
from ..table.table import NewGame
from ..widgets.choices import Choice, Choices, cycle
from ..widgets.paragraphs import Paragraphs
from .base import BaseScreen
from .dialogs import Question
from .messages import OpenDialog, OpenGame
from .name_dialog import NameDialog

ABOUT_SEATS: dict[SeatKind, str] = {
    YOU: "You.",
    HUMAN: "Somebody else at this keyboard.",
    OPEN: "Anyone on this server can take this seat from the lobby.",
    "random": "This bot plays any legal move.",
    "easy": "This bot makes a beginner's mistakes. Good for a first game.",
    "normal": "This bot plays sensibly, a turn at a time.",
    "expert": "This bot looks to the end of the game.",
    "master": "This bot plays for the win, and takes risks when it is behind.",
}


class NewGameScreen(BaseScreen):
    TITLE = "New game"
    BINDINGS = bindings("rename")

    def __init__(self, session: Session, *, shared: bool = False) -> None:
        super().__init__()
        self.session, self._shared = session, shared
        self._kinds: tuple[SeatKind, ...] = (OPEN if shared else HUMAN, *LEVELS)
        self._game, self._variant = next(iter(GAMES)), ""
        self._seats = [Seat(YOU), Seat(OPEN if shared else "normal")]
        self._form = Choices(classes="box")
        self._advice = Paragraphs()

    def body(self) -> Iterable[Widget]:
        memory = self.session.memory
        if memory.game in GAMES:
            self._game, self._variant = memory.game, memory.variant
        if memory.seats and not self._shared:
            try:
                self._seats = [parse_seat(seat) for seat in memory.seats]
            except BadInput:
                self.session.remember(seats=())
        self._fill_in()
        yield Container(Container(self._form, self._advice, classes="form"), classes="centre")

    def footer_keys(self) -> list[FooterKey]:
        keys = [("up down", "Row"), ("left right", "Change"), ("select", "Start")]
        return keys if self._person() is None else [*keys, ("rename", "Name")]

    def _fill_in(self) -> None:
        about = GAMES[self._game].about
        self._variant = self._variant if self._variant in about.variants else about.variants[0]
        too_few = about.players[0] - len(self._seats)
        self._seats = self._seats[: about.players[-1]] + [Seat("normal")] * too_few
        rows = [Choice("game", "Game", value=about.title)]
        if len(about.variants) > 1:
            rows.append(Choice("variant", "Variant", value=self._variant.title()))
        span = [(f"  {about.players[0]} to {about.players[-1]}", DIM)]
        rows.append(Choice("players", "Players", span, str(len(self._seats))))
        for index, seat in enumerate(self._seats):
            if seat.kind == YOU:
                rows.append(Choice(index, f"Seat {index + 1}", [f"  {self.session.name}"]))
            else:
                name = {HUMAN: seat.name or f"Player {index + 1}", OPEN: OPEN_NAME}.get(seat.kind)
                rows.append(Choice(index, f"Seat {index + 1}", value=name or f"{seat.kind.title()} bot"))
        self._form.model = [*rows, Choice("start", "Start")]
        self.on_choices_highlighted()

    def on_choices_highlighted(self) -> None:
        about, row = GAMES[self._game].about, self._form.current
        key = row.key if row else None
        advice = ABOUT_SEATS[self._seats[key].kind] if isinstance(key, int) else ""
        if key == "variant":
            advice = "The others are shorter games, for practice."
        self._advice.model = [[], [(about.blurb, Ink("title"))], [(advice, DIM)]]

    def on_choices_cycled(self, event: Choices.Cycled) -> None:
        about = GAMES[self._game].about
        match event.key:
            case "game":
                self._game = cycle(list(GAMES), self._game, event.by)
            case "variant":
                self._variant = cycle(about.variants, self._variant, event.by)
            case "players":
                players: int = cycle(about.players, len(self._seats), event.by)
                self._seats = (self._seats + [Seat(OPEN if self._shared else "normal")] * players)[:players]
            case int(index):
                self._seats[index] = Seat(cycle(self._kinds, self._seats[index].kind, event.by))
            case _:
                pass
        self._fill_in()
        self.update_footer()

    def _person(self) -> int | None:
        key = self._form.current and self._form.current.key
        return key if isinstance(key, int) and self._seats[key].kind == HUMAN else None

    def action_rename(self) -> None:
        if (index := self._person()) is None:
            self._advice.model = [[], [("Only another person at this keyboard is named here.", WARNING)]]
            return

        def named(name: str) -> None:
            self._seats[index] = Seat(HUMAN, name)
            self._fill_in()

        self.post_message(
            OpenDialog(NameDialog(f"Who is in seat {index + 1}?", self._seats[index].name), named)
        )

    def on_choices_picked(self) -> None:
        session, offered = self.session, self.session.memory.tutorials_offered
        session.remember(game=self._game, variant=self._variant)
        if not self._shared:
            session.remember(seats=tuple(str(seat).removesuffix(":") for seat in self._seats))
        new = NewGame(open_box(self._game), tuple(self._seats), self._variant, shared=self._shared)
        if self._shared or self._game in offered:
            self._start(new)
            return
        session.remember(tutorials_offered=(*offered, self._game))
        text = "A coach can take you through a real game in a few minutes. The lesson is always in the menu."
        choices = [Choice(tutorial_game(self._game), "Teach me"), Choice(new, "Just play")]
        question = Question(f"New to {GAMES[self._game].about.title}?", text, choices)
        self.post_message(OpenDialog(question, self._start))

    def _start(self, new: NewGame) -> None:
        self.post_message(OpenGame(new, instead=True))
