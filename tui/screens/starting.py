"""What is asked between choosing a setup and playing: missing names, and once, whether to learn first."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from textual.dom import DOMNode

from ...core.tuples import put
from ...play.lessons import OFFER, should_offer, tutorial_game
from ...play.people.profiles import offer_for
from ...play.setups import GameSetup
from ...play.table.new_game import NewGame
from ...play.values import name_for_seat
from ..session import Session
from ..widgets.choices import Choice
from .dialogs import Question
from .messages import OpenDialog, OpenGame, reporting_errors
from .name_dialog import NameDialog


def start(asker: DOMNode, session: Session, setup: GameSetup, *, instead: bool) -> None:
    def play(new: NewGame) -> None:
        asker.post_message(OpenGame(new, instead))

    if unnamed := setup.unnamed(session.client.name):
        ask_who(asker, session, setup, unnamed[0], partial(start, asker, session, instead=instead))
        return
    setup.remember(session.client)
    if setup.shared or not should_offer(session.client, setup.game):
        play(setup.new_game())
        return
    choices = [Choice(tutorial_game(setup.game), "Teach me"), Choice(setup.new_game(), "Just play")]
    asker.post_message(OpenDialog(Question(f"New to {setup.about.title}?", OFFER, choices), play))


def ask_who(
    asker: DOMNode, session: Session, setup: GameSetup, seat: int, then: Callable[[GameSetup], object]
) -> None:
    """Ask for a person's name, and offer them a profile if they have none."""
    profiles = session.client.profiles

    def named(name: str) -> None:
        new = replace(setup, seats=put(setup.seats, seat, replace(setup.seats[seat], name=name)))
        if profiles.could_be_made_for(new.seats, seat):
            choices = [Choice("make", "Make a profile"), Choice("no", "Just play")]
            question = Question(f"Keep records for {name}?", offer_for(name), choices)
            asker.post_message(OpenDialog(question, partial(answered, new)))
        else:
            then(new)

    def answered(new: GameSetup, answer: str) -> None:
        if answer == "make":
            with reporting_errors(asker):
                profiles.make_for(new.seats, seat)
        then(new)

    dialog = NameDialog(
        f"Who is in seat {seat + 1}?", setup.seats[seat].name or name_for_seat(seat), proper=True
    )
    asker.post_message(OpenDialog(dialog, named))
