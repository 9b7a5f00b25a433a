"""Who won, and why."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress

from textual.events import ScreenResume
from textual.widget import Widget

from ....core.game import BadInput
from ....play.progress.story import Story
from ....play.setups import GameSetup
from ....play.summaries import whether_it_counts
from ....play.table.table import Table
from ....play.values import SavedGame, StoreError
from ....styles.inks import CURSOR, DIM, HEADING, bold, seat_colour
from ...games.looks import cover_of
from ...keys.bindings import FooterKey, bindings, shown_keys
from ...session import Session
from ...widgets.bars import Prompt
from ...widgets.canvas import Line
from ...widgets.container import Container
from ...widgets.figures.plot import Plot
from ...widgets.figures.scoreboard import Banner, Column, DiceTally, Headline, Scoreboard
from ...widgets.paragraphs import ScrollingParagraphs
from ...widgets.pictures.poster import Poster
from ..base import STYLES, BaseScreen
from ..hosted.chat import CHAT_BINDINGS, ChatBox
from ..messages import OpenGame, OpenReplay, OpenReview, OpenScreen, OpenSetup, reporting_errors
from ..progress.catching_up import CatchingUp
from .daily_line import DailyLine
from .moments import chart_of_chances
from .status import shortener

# A rematch needs this many times the usual quiet, so that a key meant for the game does not start another.
REMATCH_QUIET = 4
REVIEWING = "reviewing"  # the group of the worker that reviews the game


class ResultScreen(BaseScreen):
    CSS_PATH = STYLES / "result.tcss"
    BINDINGS = [*bindings("select review replay setup menu copy"), *CHAT_BINDINGS]
    WAY_OUT = "leave", "Leave"

    def __init__(self, session: Session, table: Table) -> None:
        super().__init__()
        self.session, self.table = session, table
        self._story = Story(table)
        self._banner, self._advice, self._plot = Banner(), Prompt(), Plot(classes="padded")
        self._words = ScrollingParagraphs(id="story", classes="box")
        self._plotted = asyncio.Event()
        self._catching_up = CatchingUp(self, session)
        self._opened = time.monotonic()
        self._chat = ChatBox(session, table) if table.saved.shared and session.client.link else None
        self._has_a_rematch_to_watch = False

    def body(self) -> Iterable[Widget]:
        table, saved, story = self.table, self.table.saved, self._story
        status = f"Game {saved.id} · {whether_it_counts(saved, table.player, shortener(saved))}"
        self.title_bar.model = table.game.about.title, [(status, DIM)]
        columns = zip(saved.names, table.game.standing(story.view).scores, saved.seats, strict=True)
        scores = Scoreboard(
            [Column(name, score, seat.won) for name, score, seat in columns], classes="box padded"
        )
        scores.set_title("Scores, lowest wins" if table.game.about.lowest_wins else "Scores")
        self._words.set_title("The story")
        self._words.model = [*_told(story, saved)]
        cover = Poster((cover_of(saved.game, pictures=self.session.pictures), ()))
        self.set_class(len(saved.seats) > 4, "-crowded")
        self.set_class(len(table.game.standing(story.view).scores[0].parts) > 8, "-long-sheet")
        yield self._banner
        yield Container(
            Container(scores, self._plot, id="figures", classes="column"),
            Container(
                self._words,
                DiceTally(story.tally, classes="padded") if story.tally else cover,
                classes="column",
            ),
            classes="row",
        )
        if saved.daily:
            yield DailyLine(self.session, table)
        yield self._advice
        if self._chat:
            yield self._chat

    def reload(self) -> None:
        try:
            self._story.look_up_records()
            if self._chat:
                self._chat.reload()
                self._look_for_a_rematch()
        finally:
            self._banner.model = Headline(*self._story.headline(), pictures=self.session.pictures)
            (action, words), keys = self._story.advice(), shown_keys(self)
            if self._has_a_rematch_to_watch:
                action, words = "select", "watches the rematch."
            self._advice.model = (
                [("Next: ", DIM), (keys[action], CURSOR), f" {words}"] if action in keys else []
            )

    def _look_for_a_rematch(self) -> None:
        if not self.table.is_member:
            self._has_a_rematch_to_watch = self.session.client.lobby.has_a_rematch(self.table)
            self.update_footer()

    def on_mount(self) -> None:
        self.run_worker(self._look_back)

    async def _look_back(self) -> None:
        table, saved = self.table, self.table.saved
        with reporting_errors(self):
            chances = await self.session.client.reviews.chances(table)
            self._story.find_turning_point(chances)
            self._words.model = [*_told(self._story, saved)]
            turning_point = self._story.turning_point
            self._plot.model = chart_of_chances(table, chances, saved.winning_seats, turning_point)
            self._plotted.set()

    def on_screen_resume(self, event: ScreenResume) -> None:
        self._catching_up.start()
        self.run_worker(self._review_quietly, group=REVIEWING, exclusive=True)

    def on_screen_suspend(self) -> None:
        self._catching_up.stop()
        self.workers.cancel_group(self, REVIEWING)  # pyright: ignore[reportUnknownMemberType]

    async def _review_quietly(self) -> None:
        """While the player reads, find their accuracy and their puzzles."""
        await self._plotted.wait()
        with suppress(BadInput, StoreError):  # they are told if they ask for the review
            await self.session.client.reviews.learn_from(self.table)

    def footer_keys(self) -> list[FooterKey]:
        if self._chat and self._chat.is_open:
            return [("back", "Close"), *self._chat.footer_keys()]
        keys = [
            ("chat", "Chat"),
            ("copy", "Copy the line"),
            ("review", "Review"),
            ("replay", "Replay"),
            ("menu", "Menu"),
            ("setup", "Setup"),
            ("up down", "Story"),
        ]
        if self._has_a_rematch_to_watch:
            return [("select", "Watch the rematch"), *keys]
        again = "Another game" if self.table.saved.daily else "Rematch"
        return [("select", again), *keys] if self.table.is_member else keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("chat", "say"):
            return self._chat is not None
        if action == "review":
            return not self.table.saved.closed  # a review accounts for a result
        if action == "copy":
            return bool(self.table.saved.daily)
        return action != "setup" or not self.table.saved.shared

    def action_copy(self) -> None:
        self.query_one(DailyLine).copy()

    def on_chat_box_changed(self) -> None:
        self.update_footer()

    def action_chat(self) -> None:
        if self._chat:
            self._chat.open()

    def action_say(self, phrase: str) -> None:
        if self._chat:
            self._chat.say(phrase)

    def action_setup(self) -> None:
        new = self.session.client.games.again(self.table)
        self.post_message(OpenSetup(GameSetup(self.table.saved.game, new.variant, new.seats, new.open_hands)))

    def action_select(self) -> None:
        if self._has_a_rematch_to_watch:
            with reporting_errors(self):
                rematch = self.session.client.lobby.watch_rematch(self.table)
                self.post_message(OpenGame(rematch.table, instead=True))
            return
        keys = self.session.client.key_times
        quiet = max(0, keys.latest - max(keys.previous, self._opened))
        if self.table.is_member and quiet >= REMATCH_QUIET * self.session.terminal.settle:
            with reporting_errors(self):
                if self.table.saved.shared:
                    table, why_watching = self.session.client.lobby.rematch(self.table)
                    self.post_message(OpenGame(table, instead=True, why_watching=why_watching))
                else:
                    self.post_message(OpenGame(self.session.client.games.again(self.table), instead=True))

    def action_review(self) -> None:
        self.post_message(OpenReview(self.table))

    def action_replay(self) -> None:
        self.post_message(OpenReplay(self.table, self.table.first_seat))

    def action_menu(self) -> None:
        self.post_message(OpenScreen("menu"))


def _told(story: Story, saved: SavedGame) -> Iterable[Line]:
    for heading, text, aside in story.passages():
        if heading:
            yield [(heading, HEADING)]
        yield [f"{text} ", (aside, DIM)] if aside else [text]
        yield []
    yield [("What scored", HEADING)]
    for seat, how in story.what_scored():
        yield [(f"{saved.names[seat]}, {saved.seats[seat].score}", bold(seat_colour(seat))), how]
    if origin := story.origin():
        yield [(origin, DIM)]
