"""The frame that every screen shares: a title, a body, and the keys that work now."""

from collections.abc import Callable, Generator, Iterable
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from textual import events
from textual.app import ComposeResult, SystemCommand
from textual.screen import Screen
from textual.widget import Widget

from ...core.game import BadInput
from ...saves.database import StoreError
from ..keys.bindings import FooterKey, bindings
from ..session import Session
from ..table.thinking import last_of
from ..terminal.driver import release_closed_screens
from ..widgets.bars import Key, KeyBar, KeyGroup, TitleBar, TooSmall
from ..widgets.panel import Clicked

if TYPE_CHECKING:
    from ..app import Tabletui

T = TypeVar("T")

SMALLEST = (80, 24)
STATUS_LINES = 1  # tmux and screen keep a line for themselves
ROOMY = (120, 38)


class BaseScreen(Screen[Any], inherit_bindings=False):
    BINDINGS = bindings("back leave help settings")
    SCREEN_TITLE: ClassVar[str] = ""

    def __init__(self) -> None:
        super().__init__()
        self.title_bar = TitleBar((self.SCREEN_TITLE, ()))
        self.key_bar = KeyBar()

    @property
    def shell(self) -> "Tabletui":
        return cast("Tabletui", self.app)  # pyright: ignore[reportUnknownMemberType]

    @property
    def session(self) -> Session:
        return self.shell.session

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def footer_keys(self) -> list[FooterKey]:
        """List the keys that work now, the most useful first. The footer shows as many as fit."""
        return []

    def last_footer_keys(self) -> list[FooterKey]:
        return [("help", "Help"), ("back", "Back")]

    def commands(self) -> Iterable[SystemCommand]:
        """List what the command palette offers here, beyond the keys."""
        return ()

    def rule_at_hand(self) -> tuple[str, str] | None:
        """Name the game and the heading in its rules that help should show."""
        return None

    def catch_up(self) -> None:
        """Show what may have changed while another page was on top, or in another process."""

    def hear_news(self) -> None:
        if self.is_active:
            self.catch_up()

    def compose(self) -> ComposeResult:
        self._fit_the_window()
        yield self.title_bar
        yield from self.body()
        yield self.key_bar
        yield TooSmall(SMALLEST)

    def on_screen_resume(self) -> None:
        self._fit_the_window()
        self.catch_up()
        self.show_keys()
        if self.shell.problems and self.is_active:
            from .dialogs import Confirm

            problems, self.shell.problems = self.shell.problems[:5], []
            text = "\n".join([*problems, "", "The other settings apply, and the file is untouched."])
            self.shell.push_screen(Confirm("A mistake in settings.toml", text, "Carry on"))

    def on_unmount(self) -> None:
        release_closed_screens()

    def on_resize(self, event: events.Resize) -> None:
        self._fit_the_window()

    def _fit_the_window(self) -> None:
        width, height = self.shell.size
        self.set_class(width < SMALLEST[0] or height < SMALLEST[1] - STATUS_LINES, "-too-small")
        self.set_class(width >= ROOMY[0] and height >= ROOMY[1], "-roomy")

    def key_groups(self, offers: Iterable[FooterKey]) -> list[KeyGroup]:
        """Look up the keys as they are bound now, so that remapped ones show as they are."""
        shown: dict[str | None, str] = {}
        for _, binding, *_ in self.active_bindings.values():
            shown.setdefault(binding.id, self.shell.get_key_display(binding))
        groups = [
            ([Key(name, shown[name]) for name in names.split() if name in shown], label)
            for names, label in offers
        ]
        return [group for group in groups if group[0]]

    def key_for(self, name: str) -> str:
        return next((keys[0].shown_as for keys, _ in self.key_groups([(name, "")])), name)

    def show_keys(self) -> None:
        self.key_bar.model = self.key_groups([*self.footer_keys(), *self.last_footer_keys()])

    def on_descendant_focus(self) -> None:
        self.show_keys()

    async def on_clicked(self, event: Clicked) -> None:
        if isinstance(event.target, Key):
            for node, binding, *_ in self.active_bindings.values():
                if binding.id == event.target.name:
                    self.shell.call_later(self.shell.run_action, binding.action, node)
                    return

    def ask(self, dialog: "BaseScreen", then: Callable[[Any], object]) -> None:
        """Show a dialog, and act on its answer once it has gone, unless that is no."""

        def answered(answer: object) -> None:
            if answer:
                self.call_later(then, answer)

        self.shell.push_screen(dialog, answered)

    async def think(self, thoughts: Iterable[T], each: Callable[[T], object] | None = None) -> T | None:
        shell = self.shell
        return await last_of(thoughts, lambda: shell.last_key_at, each)

    @contextmanager
    def explaining(self) -> Generator[None]:
        """Tell the player why something could not be done, and carry on."""
        try:
            yield
        except (BadInput, StoreError) as error:
            self.explain(error)

    def explain(self, error: Exception) -> None:
        from .dialogs import Confirm

        text = str(error)
        self.shell.push_screen(Confirm("That did not work", text[:1].upper() + text[1:], "Carry on"))

    def action_back(self) -> None:
        self.action_leave()

    def action_leave(self) -> None:
        if self.is_active:
            self.shell.leave_page()

    def action_help(self) -> None:
        from .help import Help

        extras = [
            ("settings", "Settings"),
            ("command_palette", "Search all actions"),
            ("quit", "Quit at once"),
        ]
        groups = self.key_groups([*self.footer_keys(), *self.last_footer_keys()[1:], *extras])
        self.shell.push_screen(Help(groups, self.rule_at_hand()))

    def action_settings(self) -> None:
        from .settings import SettingsScreen

        if not any(isinstance(screen, SettingsScreen) for screen in self.shell.screen_stack):
            self.shell.push_screen(SettingsScreen())
