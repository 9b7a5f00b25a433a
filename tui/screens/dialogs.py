"""Small screens that ask one thing, over the screen that asks it. Backing out answers None."""

from collections.abc import Callable, Iterable, Sequence

from textual.app import ComposeResult
from textual.dom import DOMNode
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from ...play import questions
from ..keys.bindings import FooterKey, bindings
from ..terminal.compositor import compositor_of
from ..widgets.choices import Choice, Choices
from ..widgets.panel import Panel
from ..widgets.paragraphs import Paragraphs
from .base import BaseScreen
from .messages import OpenDialog


class Dialog(BaseScreen):
    """Not a ModalScreen, which would hide the app's own keys from the footer, the help and the palette."""

    SHOWS_THE_DAY = IS_LARGE = False

    def __init__(self, heading: str) -> None:
        super().__init__()
        self._heading = heading

    def compose(self) -> ComposeResult:
        with Panel[None](id="dialog") as frame:
            frame.set_title(self._heading)
            yield from self.body()
        yield self.key_bar

    @property
    def screen_showing_through(self) -> BaseScreen | None:
        """The screen to show undimmed behind this over SSH, where dimming would send all of it twice."""
        stack = self.app.screen_stack
        if self.app.has_class("-remote") and self.styles.background.a < 1 and self in stack[1:]:
            behind = stack[stack.index(self) - 1]
            if isinstance(behind, BaseScreen) and compositor_of(behind).size == self.size != (0, 0):
                return behind
        return None

    def render_lines(self, crop: Region) -> list[Strip]:
        behind = self.screen_showing_through
        return super().render_lines(crop) if behind is None else compositor_of(behind).lines(crop)

    def last_footer_keys(self) -> list[FooterKey]:
        return [self.WAY_OUT]

    def action_leave(self) -> None:
        self.dismiss(None)

    def action_help(self) -> None:
        self.dismiss(None)


class Question(Dialog):
    """Answers with the key of a choice. Among True and False, `y` and `n` choose too."""

    BINDINGS = bindings("yes no")

    def __init__(self, heading: str, text: str, choices: Sequence[Choice], cursor: int = 0) -> None:
        super().__init__(heading)
        self._text, self._choices = text, Choices(choices)
        self._choices.cursor = cursor
        self._answers = [choice.key for choice in choices]

    def body(self) -> Iterable[Widget]:
        if self._text:
            yield Paragraphs([[line] for line in (*self._text.split("\n"), "")], classes="fit")
        yield self._choices

    def footer_keys(self) -> list[FooterKey]:
        if len(self._answers) == 1:
            return [("select", "Select")]
        return [("up down", "Choose"), ("select", "Select"), ("yes", "Yes"), ("no", "No")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("yes", "no") or self._answers[0] is True

    def on_choices_picked(self, event: Choices.Picked) -> None:
        self.dismiss(event.key)

    def action_yes(self) -> None:
        self.dismiss(True)

    def action_no(self) -> None:
        self.dismiss(False)


def confirm(heading: str, text: str, yes: str, no: str) -> Question:
    """It starts on no, which loses nothing, so that a stray or held key does no harm."""
    return Question(heading, text, [Choice(True, yes), Choice(False, no)], cursor=1)


def notice(heading: str, text: str) -> Question:
    return Question(heading, text, [Choice(True, "Carry on")])


def ask_first(asker: DOMNode, question: questions.Question | None, then: Callable[[], object]) -> None:
    """With no question to ask, go straight on."""
    if question is None:
        then()
    else:
        asker.post_message(OpenDialog(confirm(*question), lambda _: then()))
