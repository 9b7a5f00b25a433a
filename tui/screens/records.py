"""A player's records in each game."""

from collections.abc import Iterable

from textual.containers import Container
from textual.widget import Widget

from ...core.registry import GAMES
from ...saves.records import records
from ...styles.inks import BOLD, DIM, GOOD, SELECTED, Ink, InkColour
from ..keys.bindings import FooterKey, bindings
from ..session import Session
from ..widgets.bars import Prompt
from ..widgets.canvas import Line
from ..widgets.choices import cycle
from ..widgets.paragraphs import Paragraphs
from ..widgets.plot import Plot, Series
from .base import BaseScreen

MARKS: tuple[tuple[str, InkColour], ...] = (("●", "cyan"), ("×", "pink"), ("+", "orange"))


class RecordsScreen(BaseScreen):
    TITLE = "Records"
    BINDINGS = bindings("left right next")

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._game = next(iter(GAMES))
        self._figures = Paragraphs(classes="box padded")
        self._plot = Plot(classes="box")

    def body(self) -> Iterable[Widget]:
        if (last := self.session.memory.game) in GAMES:
            self._game = last
        yield Container(self._figures, self._plot, classes="row")
        left_out = "Assisted and imported games, chosen seeds and custom components do not count."
        yield Prompt([(left_out, DIM)])

    def footer_keys(self) -> list[FooterKey]:
        return [("left right", "Game")]

    def reload(self) -> None:
        about = GAMES[self._game].about
        found = records(self.session.store, self.session.player, about)
        tabs = [
            (f" {game.about.title} ", SELECTED if game.about is about else DIM) for game in GAMES.values()
        ]
        self.title_bar.model = "Records", tabs

        def figure(label: str, value: int) -> Line:
            return [f"{label:<18}", (f"{value:>8}", BOLD)]

        def against(rival: str, won: int, lost: int) -> Line:
            wins, losses = (f"{won:>6}", GOOD if won else DIM), (f"{lost:>6}", Ink("bad") if lost else DIM)
            return [f"{rival.title():<14}", wins, losses]

        self._figures.set_title(about.title)
        self._figures.model = [
            figure("Games finished", found.games),
            [],
            [(f"{'Against':<14}{'Won':>6}{'Lost':>6}", Ink("title"))],
            *(against(rival, *results) for rival, results in found.against.items()),
            [],
            figure("Winning streak", found.streak),
            figure("Best streak", found.best_streak),
            [],
            *(
                figure(f"Best in {name}" if len(about.variants) > 1 else "Best score", best)
                for name, best in found.best.items()
            ),
        ]
        self._plot.set_title("Your scores, oldest first", "lower is better" if about.lowest_wins else "")
        self._plot.model = [
            Series(f"{variant} game", *MARKS[index % len(MARKS)], scores)
            for index, (variant, scores) in enumerate(found.scores.items())
        ]

    def action_left(self) -> None:
        self.action_right(-1)

    def action_next(self) -> None:
        self.action_right()

    def action_right(self, by: int = 1) -> None:
        self._game = cycle(list(GAMES), self._game, by)
        self.try_to_reload()
