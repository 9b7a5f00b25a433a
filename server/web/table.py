"""A table's page, from its open seats to its result. It goes by its code if it is shared, or by its id."""

import time
from contextlib import suppress

from aiohttp import web

from ...core.description import Terms
from ...core.game import BadInput, IllegalMove
from ...play import summaries
from ...play.lessons import lesson_at
from ...play.people import admission
from ...play.progress.story import Story
from ...play.table.outside_bots import fault_in_words
from ...play.table.presence import WARNS_AT
from ...play.table.runner import TableRunner
from ...play.table.table import Table
from ...play.values import USUAL_NAME, StoreError
from . import account
from .board import Board
from .guards import Refusal
from .history import every_turn
from .markup import Words
from .table_forms import QUESTIONS, act_at_a_table
from .visitor import Visitor, in_words


async def table(visitor: Visitor) -> web.Response:
    if visitor.player is None:
        return await _invitation(visitor)
    runner = _open(visitor)
    visitor.problem, visitor.session.why_watching = visitor.session.why_watching, ""
    await visitor.carry_out(act_at_a_table)
    at, presence, query = runner.table, runner.presence, visitor.address_shown.query
    scene, (revision, hints) = visitor.session.scene(runner), visitor.session.hints
    history = visitor.session.history(runner)
    away, their_key = [] if at.saved.by_turns else presence.away, visitor.request.headers.get("X-Board")
    board, key, is_kept = None, "", False
    if not at.saved.waiting:
        board = Board(scene, query, at.saved.revision)
        key = board.key(away, at.saved.names)
        # The script says which board it has, and that is not sent again, nor are the seats and the log.
        # But the first list of choices, and a pick, depend on what is laid out.
        is_kept = their_key == key and not board.pick and bool(board.back or not scene.acts)
        if not is_kept:
            board.lay_out(history.old_looks(scene))
    is_open = bool(board and board.back)  # an item or a list, in place of the latest news, Hint and Undo
    lines = history.last_round() if board and not (is_kept and is_open) else []
    tools = [name for name in (["resign"] if is_open else QUESTIONS) if _is_allowed(runner, name)]
    return visitor.page(
        "table",
        is_kept=is_kept,
        has_the_terms=bool(their_key),
        table=at,
        saved=at.saved,
        acts=scene.acts,
        away=away,
        key=key,
        presence=presence,
        words=_words(visitor, at, scene.description.terms),
        is_the_first_round=scene.view.turns_played < len(at.saved.seats),
        board=board,
        standing=None if is_kept else at.game.standing(scene.view),
        clock=presence.time_left(time.time()),
        warns_at=WARNS_AT if at.turn in at.people else 0,
        log=lines,
        hints=hints if revision == at.saved.revision else (),
        tools=tools,
        question=_question(runner, "resign" if at.saved.waiting else query.get("ask", "")),
        failure=in_words(runner.failure) if runner.failure else "",
        bots_faults=[fault_in_words(seat) for seat in at.saved.seats if seat.fault],
        story=_story(at) if at.saved.finished else None,
        messages=visitor.session.messages,
    )


async def log(visitor: Visitor) -> web.Response:
    runner = _open(visitor)
    lines = every_turn(runner.table, runner.presence.viewer)
    return visitor.page("log", runner=runner, words=_words(visitor, runner.table), log=lines)


async def rules(visitor: Visitor) -> web.Response:
    """Whoever reads them from a table is still at it."""
    runner = _open(visitor)
    return visitor.page("rules", runner=runner, about=runner.table.game.about)


async def events(visitor: Visitor) -> web.StreamResponse:
    _open(visitor)
    return await visitor.stream()


async def _invitation(visitor: Visitor) -> web.Response:
    """For somebody who is not signed in, one form gives their name and takes the seat."""
    site, code = visitor.site, visitor.request.match_info.get("code")
    if code is None or site.door.members:
        return await account.welcome(visitor)

    async def join(visitor: Visitor) -> str:
        account.sign_in(visitor)
        return visitor.go_to(visitor.client.lobby.join_by_code(code))

    saved = admission.table_with_code(site.store, visitor.address, code)
    await visitor.carry_out(join)
    return visitor.page("welcome", invitation=saved)


def _open(visitor: Visitor) -> TableRunner:
    """Opening a table takes no seat."""
    code, game_id = (visitor.request.match_info.get(name, "") for name in ("code", "id"))
    session = visitor.session = visitor.session_at(f"code {code.upper()}" if code else f"id {int(game_id)}")
    if session.runner is None:
        try:
            found = session.client.lobby.watch_by_code(code) if code else session.client.table(int(game_id))
        except BadInput as error:
            session.close()
            raise Refusal(404, in_words(error)) from None
        if lesson_at(found):
            session.close()
            raise Refusal(409, "This is a lesson, and its coach is only in the terminal.")
        session.sit_at(found, visitor.site.load)
    assert session.runner
    session.has_no_script = not visitor.has_a_script  # until a stream shows otherwise
    session.stay_open()
    if session.runner.deleted:
        raise Refusal(404, "That game has been deleted.")
    return session.runner


def _words(visitor: Visitor, at: Table, terms: Terms = ()) -> Words:
    """Somebody who has the page to themselves is "You", unless a bot is playing their seat."""
    own = [n for n in at.saved.seats_played_by(at.player) if at.saved.finished or not at.saved.seats[n].bot]
    names = [USUAL_NAME if own == [seat] else name for seat, name in enumerate(at.saved.names)]
    return Words(
        at.saved.game, names, at.saved.revision, terms, odds=visitor.client.settings.values.odds == "on"
    )


def _is_allowed(runner: TableRunner, tool: str) -> bool:
    at = runner.table
    if not at.people or at.saved.finished:
        return False
    try:
        if tool == "hint":
            runner.check_hint()
        elif tool == "undo":
            at.undo_target()
    except IllegalMove:
        return False
    return True


def _question(runner: TableRunner, tool: str) -> object:
    return QUESTIONS[tool](runner.table) if tool in QUESTIONS and _is_allowed(runner, tool) else None


def _story(at: Table) -> dict[str, object]:
    story = Story(at)
    with suppress(StoreError):
        story.look_up_records()
    counts = summaries.whether_it_counts(at.saved, at.player)
    return {"headline": story.headline(), "scores": story.what_scored(), "counts": counts}
