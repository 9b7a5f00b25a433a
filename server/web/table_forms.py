"""What the forms on a table's page do. A move, a hint or an undo must carry the revision that it answers."""

from collections.abc import Callable, Iterator, Sequence

from ...core.analysis.hints import Hint
from ...core.description import Choice
from ...core.game import BadInput, IllegalMove
from ...play.questions import Question, before_a_hint, before_resigning, before_undo
from ...play.table.runner import TableRunner
from ...play.table.table import Table
from .board import BETWEEN_MOVES, Board
from .templating import address_of
from .visitor import Visitor

MOST_MOVES = 60  # in one choice, or a hint's whole turn
STALE = "The game had moved on, so that tap did nothing."
# Each gives nothing if there is no need to ask.
QUESTIONS: dict[str, Callable[[Table], Question | None]] = {
    "hint": before_a_hint,
    "undo": before_undo,
    "resign": lambda table: before_resigning(table, table.own_seat),
}


async def act_at_a_table(visitor: Visitor) -> str:
    """Return the address to go on to."""
    runner, form, here = visitor.session.runner, visitor.form, visitor.request.path
    assert runner
    action = form.get("do", "")
    if "say" in form:
        visitor.client.chat(runner.table).say(form["say"])
        visitor.session.catch_up()
        return visitor.request.path_qs
    if action in QUESTIONS and "sure" not in form and QUESTIONS[action](runner.table):
        return f"{here}?ask={action}"
    if action in ("", "pick", "hint", "undo"):
        is_current = form.get("revision") == str(runner.table.saved.revision)
        if not (is_current and await _play(visitor, runner, action)):
            raise BadInput(STALE)
        return here
    return _arrange(visitor, runner, action) or here


async def _play(visitor: Visitor, runner: TableRunner, action: str) -> bool:
    """False if another process changed the game first."""
    table, revision = runner.table, runner.table.saved.revision
    if action == "undo":
        with runner.changing():
            return table.undo()
    if action == "hint":
        runner.check_hint()
        with runner.changing():
            was_taken = table.take_hint()
        if was_taken:
            visitor.session.hints = table.saved.revision, [*_as_choices(await runner.hints())]
        return was_taken
    if not runner.presence.my_turn:
        raise IllegalMove("It is not your turn.")
    if action == "pick":
        board = Board(visitor.session.scene(runner), visitor.request.query, revision)
        first, *others = board.picked(visitor.form.getall("pick", ()))
    else:
        first, *others = map(table.game.parse, visitor.form.get("move", "").split(BETWEEN_MOVES, MOST_MOVES))
    return runner.play(first, revision, others)


def _as_choices(hints: Sequence[Hint]) -> Iterator[Choice]:
    for place, hint in enumerate(hints):
        label = "☆ " if place else "★ ", hint.reason
        yield Choice(label, (hint.move, *hint.then), (hint.value,))


def _arrange(visitor: Visitor, runner: TableRunner, action: str) -> str | None:
    """All that concerns seats. Return an address, if it leads away from the table."""
    client, form, lobby = visitor.client, visitor.form, visitor.client.lobby
    with runner.changing() as table:
        match action:
            case "join":
                if reason := lobby.sit_down(table).why_watching:
                    raise BadInput(reason)
            case "decline":
                lobby.uninvite(table, client.player)
                return "/"
            case "invite":
                lobby.invite(table, lobby.member_named(form.get("name", "")))
            case "bot":
                table.seat_a_bot()
            case "return":
                table.take_seat_back()
            case "uncover":
                runner.uncover()
            case "resign":
                # Others play on meanwhile, and what was no loss may have become one.
                if form["sure"] != before_resigning(table, table.own_seat).text:
                    return f"{visitor.request.path}?ask=resign"
                was_waiting = table.saved.waiting
                table.resign(table.own_seat)
                return "/" if was_waiting else None
            case "rematch" if table.saved.shared:
                return visitor.go_to(lobby.rematch(table))
            case "rematch" if table.saved.finished:
                return address_of(client.games.begin(client.games.again(table)).saved)
            case "follow":
                return address_of(lobby.watch_rematch(table).table.saved)
            case "retry":
                visitor.session.try_again()
            case _:
                raise BadInput("that cannot be done at this table")
    return None
