"""The lists of lessons and of rule books, which open over the menu."""

from collections.abc import Iterable

from textual.dom import DOMNode

from ...core.registry import GAMES
from ...play.lessons import games_with_lessons, take_up
from ...styles.inks import DIM, GOOD
from ..session import Session
from ..widgets.choices import Choice
from .dialogs import Question
from .messages import OpenDialog, OpenGame, OpenRules


def list_lessons(asker: DOMNode, session: Session) -> None:
    def learn(game_id: str) -> None:
        asker.post_message(OpenGame(take_up(session.client, game_id)))

    done = session.client.memory.lessons_done
    rows = [
        row._replace(detail=[("★ done", GOOD)]) if row.key in done else row
        for row in _games(games_with_lessons())
    ]
    first_undone = next((place for place, row in enumerate(rows) if row.key not in done), 0)
    asker.post_message(OpenDialog(Question("Learn to play", "", rows, first_undone), learn))


def list_rules(asker: DOMNode, _: Session) -> None:
    question = Question("Rules", "", _games(GAMES))
    asker.post_message(OpenDialog(question, lambda game_id: asker.post_message(OpenRules(game_id))))


def _games(ids: Iterable[str]) -> list[Choice]:
    return [Choice(id, GAMES[id].about.title, more=[(GAMES[id].about.blurb, DIM)]) for id in ids]
