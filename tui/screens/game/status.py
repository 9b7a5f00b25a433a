"""A running table, as a scene and in words."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from ....core.wording import listed
from ....play.summaries import early_result, who_had_help
from ....play.table.runner import TableRunner
from ....play.values import SavedGame, without_you
from ....styles.inks import CURSOR, DIM, WARNING
from ...session import Session
from ...widgets.bars import DOT
from ...widgets.board import name_tag
from ...widgets.canvas import Line
from ...widgets.names import short_name
from ...widgets.paragraphs import progress_bar
from ...widgets.scene import Note, Scene, scene_of


def scene_at(session: Session, runner: TableRunner) -> Scene[Any]:
    table, live = runner.table, runner.awaits_a_choice
    scene = scene_of(
        table.timeline, runner.presence.viewer, table.saved.names, open_hands=table.saved.open_hands
    )
    return replace(
        scene,
        moves=table.game.moves(scene.view) if live else (),
        log=() if table.saved.waiting else scene.log,
        live=live,
        status=() if live else _waiting_for(runner),
        note=None
        if runner.solving is None
        else Note("New components", [progress_bar("Solving", runner.solving)]),
        odds=session.odds,
        frames=session.frames,
        pictures=session.pictures,
    )


def failure_note(heading: str, words: str) -> Note:
    return Note(heading, [[(line, WARNING)] for line in words.split("\n")])


def title_status(runner: TableRunner) -> Line:
    table, saved = runner.table, runner.table.saved
    in_the_title = shortener(saved)
    marks = ["Daily"] if saved.daily else []
    if away := [in_the_title(saved.names[seat]) for seat in runner.presence.away]:
        marks.append(f"Away: {listed(away)}")
    if watchers := runner.presence.watchers:
        marks.append(f"Watched by {_few_names(watchers)}")
    if resigned := [in_the_title(seat.name) for seat in without_you(saved.seats) if seat.resigned]:
        marks.append(f"{listed(resigned)} resigned")
    if result := early_result(saved, in_the_title):
        marks.append(result)
    if saved.assisted:
        marks.append("Assisted")
    elif helped := who_had_help(saved, in_the_title):
        marks.append(helped)
    if saved.open_hands:
        marks.append("Open hands")
    if not table.is_member:
        marks.append("Watching")
    kept = ("Saved", DIM) if table.is_saved else ("Not saved", WARNING)
    return [saved.progress, DOT, *((f"{mark} · ", DIM) for mark in marks), kept]


def _few_names(names: list[str]) -> str:
    """The chat lists them all."""
    short = [short_name(name, 8, names) for name in names]
    return listed(short) if len(short) <= 2 else f"{short[0]} and {len(short) - 1} more"


def shortener(saved: SavedGame) -> Callable[[str], str]:
    """What fits one of this game's names into the title bar."""
    return partial(short_name, width=8, among=saved.names)


def _waiting_for(runner: TableRunner) -> Line:
    presence, saved, turn = runner.presence, runner.table.saved, runner.table.turn
    if saved.waiting:
        return [("Waiting for players.", CURSOR)]
    if turn is None:
        winners = saved.winners if len(saved.seats) > 1 else []
        return [("Game over.", CURSOR), f" {listed(winners)} won." if winners else ""]
    if presence.covered:
        words = "to play. Pass the keyboard: cards are hidden till then."
    elif presence.my_turn:
        words = "can do only one thing, so it is done at once."
    else:
        words = f"{presence.about_the_mover()}…"
    return [name_tag(saved.names, turn), f" {words}"]
