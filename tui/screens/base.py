"""The frame that every screen shares: a title, a body, and the keys that work now."""

import asyncio
import gc
from collections.abc import Iterable
from contextvars import Context
from pathlib import Path
from typing import Any, ClassVar

from textual import events
from textual.app import App, ComposeResult, SystemCommand
from textual.geometry import Offset
from textual.screen import Screen
from textual.widget import Widget

from ...play.values import StoreError, today
from ..keys.bindings import FooterKey, bindings, shown_keys
from ..session import session_of
from ..terminal.compositor import compositor_of
from ..terminal.frames import draw_sparingly
from ..terminal.terminal_app import release_closed_screens
from ..widgets.bars import Key, KeyBar, KeyGroup, TitleBar, TooSmall
from ..widgets.panel import Clicked, Panel, unscrolled_size
from .messages import CloseScreen, OpenHelp, OpenScreen

STYLES = Path(__file__).parent.parent.parent / "styles"
SMALLEST = (80, 24)
STATUS_LINES = 1  # tmux and screen keep a line for themselves
# The least window that earns each class, for the style sheets.
SIZES = {"-medium": (110, 32), "-roomy": (120, 38), "-huge": (170, 50)}
RETRY_EVERY = 1.0  # seconds, while the store cannot be read
TIME_TO_CLOSE = 0.1  # seconds
GAME_WAITING_KEY = "go", "Game waiting"  # on a server, while one does
ONLY_IN_HELP = ("settings", "Settings"), ("command_palette", "Search all actions"), ("quit", "Quit at once")


class BaseScreen(Screen[Any], inherit_bindings=False):
    BINDINGS = bindings("back leave help settings")
    WAY_OUT: ClassVar[FooterKey] = "back", "Back"
    SHOWS_THE_DAY: ClassVar[bool] = True  # and so is reloaded at midnight
    IS_LARGE: ClassVar[bool] = True  # in memory
    virtual_size = unscrolled_size()
    app: App[object]

    def __init__(self) -> None:
        super().__init__()
        self.frames = draw_sparingly(self)
        self.title_bar = TitleBar((self.title or "", ()))
        self.key_bar = KeyBar()
        self._footer_is_due = False
        self._day = today()  # on which it was last reloaded
        self._too_small: TooSmall | None = None  # made only if it is needed

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def footer_keys(self) -> list[FooterKey]:
        """List the keys that work now, the most useful first. The footer shows as many as fit."""
        return []

    def last_footer_keys(self) -> list[FooterKey]:
        return [("help", "Help"), self.WAY_OUT]

    def commands(self) -> Iterable[SystemCommand]:
        """List what the command palette offers here, beyond the keys."""
        return ()

    def rule_at_hand(self) -> tuple[str, str] | None:
        """Name the game and the heading in its rules that help should show."""
        return None

    def skip_animation(self) -> None:
        """Any key ends an animation, and then goes on to do its own job."""

    def reload(self) -> None:
        """Show what may have changed while another screen was on top, in another process, or at midnight."""

    @property
    def wants_news(self) -> bool:
        """Whether to reload on news from a server. A covered screen reloads when it is uncovered instead."""
        return self.is_active

    def take_news(self) -> None:
        if self.is_active:
            self.try_to_reload()

    def try_to_reload(self) -> None:
        """If the store cannot be read, say so in the title bar, and try until it can."""
        was_failing, day = self.title_bar.warning, today()
        try:
            self.reload()
        except StoreError as error:
            self.title_bar.warning = session_of(self).in_words(error).splitlines()[0]
            if not was_failing:
                self.set_timer(RETRY_EVERY, self._retry)
        else:
            self.title_bar.warning, self._day = "", day

    @property
    def shows_a_past_day(self) -> bool:
        return self._day != today()

    def _retry(self) -> None:
        self.take_news()
        if self.title_bar.warning:
            self.set_timer(RETRY_EVERY, self._retry)

    def selection(self) -> Offset | None:
        """Where on the screen the selected thing is."""
        for widget in compositor_of(self).uncovered:
            if isinstance(widget, Panel) and (cursor := widget.selection) is not None:
                return cursor
        return None

    def compose(self) -> ComposeResult:
        self.fit_the_window()
        yield self.title_bar
        yield from self.body()
        yield self.key_bar

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # Textual would restyle and redraw every widget, though a change of theme has reached them already.
        event.refresh_styles = False
        self.fit_the_window()
        self.try_to_reload()
        self.update_footer()

    def on_unmount(self) -> None:
        release_closed_screens()
        if self.IS_LARGE and not self.app.is_headless:
            # Free it before another is built. It is all cycles, and the present context refers to it.
            asyncio.get_running_loop().call_later(TIME_TO_CLOSE, gc.collect, context=Context())

    def on_resize(self, event: events.Resize) -> None:
        self.fit_the_window()
        # This also follows a screen's first layout, and Textual would repeat that for every screen in sight.
        screens = (screen for screen in self.app.screen_stack if isinstance(screen, BaseScreen))
        if all(compositor_of(screen).size == event.size for screen in screens):
            event.prevent_default().stop()

    def fit_the_window(self) -> None:
        """This is called before the first layout, and whenever the window's size may have changed."""
        # Textual's breakpoints apply only after the first layout, so a screen would be drawn twice.
        width, height = self.app.size
        too_small = width < SMALLEST[0] or height < SMALLEST[1] - STATUS_LINES
        self.set_class(too_small, "-too-small")
        if too_small and not self._too_small:
            self._too_small = TooSmall(SMALLEST)
            self.call_next(self.mount, self._too_small)
        for name, (columns, rows) in SIZES.items():
            self.set_class(width >= columns and height >= rows, name)

    def key_groups(self, footer_keys: Iterable[FooterKey]) -> list[KeyGroup]:
        shown = shown_keys(self)
        groups = [
            ([Key(name, shown[name]) for name in names.split() if name in shown], label)
            for names, label in footer_keys
        ]
        return [group for group in groups if group[0]]

    def update_footer(self) -> None:
        """Redraw the footer soon, and only once however often this is called."""
        if not self._footer_is_due:
            self._footer_is_due = True
            self.call_next(self._show_the_keys)

    def _show_the_keys(self) -> None:
        self._footer_is_due = False
        self.key_bar.model = self.key_groups(
            [GAME_WAITING_KEY, *self.footer_keys(), *self.last_footer_keys()]
        )

    def on_descendant_focus(self) -> None:
        self.update_footer()

    def on_choices_highlighted(self) -> None:
        self.update_footer()

    def on_clicked(self, event: Clicked) -> None:
        if isinstance(event.target, Key):
            for node, binding, *_ in self.active_bindings.values():
                if binding.id == event.target.name:
                    self.app.call_later(self.app.run_action, binding.action, node)
                    return

    def action_back(self) -> None:
        self.action_leave()

    def action_leave(self) -> None:
        self.post_message(CloseScreen())

    def action_help(self) -> None:
        keys = self.key_groups([*self.footer_keys(), self.last_footer_keys()[-1], *ONLY_IN_HELP])
        self.post_message(OpenHelp(keys, self.rule_at_hand()))

    def action_settings(self) -> None:
        self.post_message(OpenScreen("settings"))
