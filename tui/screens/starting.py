"""What is asked between choosing a setup and playing: missing names, and once, whether to learn first."""

from msgspec.structs import replace
from textual.dom import DOMNode

from ...core.tuples import put
from ...play.lessons import tutorial_game
from ...play.session import Session
from ...play.setups import GameSetup
from ...play.table.table import NewGame
from ...saves.seats import name_for_seat
from ..widgets.choices import Choice
from .dialogs import Question
from .messages import OpenDialog, OpenGame
from .name_dialog import NameDialog

OFFER = "A coach can take you through a real game in a few minutes. The lesson is always in the menu."


def start(asker: DOMNode, session: Session, setup: GameSetup, *, instead: bool) -> None:
    def named(name: str) -> None:
        start(asker, session, with_name(setup, unnamed[0], name), instead=instead)

    def play(new: NewGame) -> None:
        asker.post_message(OpenGame(new, instead))

    if unnamed := setup.unnamed(session.name):
        asker.post_message(OpenDialog(ask_who(setup, unnamed[0]), named))
        return
    setup.remember(session)
    if setup.shared or setup.game in session.memory.tutorials_offered:
        play(setup.new_game())
        return
    session.remember(tutorials_offered=(*session.memory.tutorials_offered, setup.game))
    choices = [Choice(tutorial_game(setup.game), "Teach me"), Choice(setup.new_game(), "Just play")]
    asker.post_message(OpenDialog(Question(f"New to {setup.about.title}?", OFFER, choices), play))


def ask_who(setup: GameSetup, seat: int) -> NameDialog:
    name = setup.seats[seat].name or name_for_seat(seat)
    return NameDialog(f"Who is in seat {seat + 1}?", name, proper=True)


def with_name(setup: GameSetup, seat: int, name: str) -> GameSetup:
    return replace(setup, seats=put(setup.seats, seat, replace(setup.seats[seat], name=name)))
