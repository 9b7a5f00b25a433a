"""Checks of one position's moves, and of what a player is told and offered there."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Any

from ..base import Move
from ..description import Choice, Description, Grid, Sheet, said
from ..game import AnyGame, IllegalMove, mover_view
from ..timeline import Step, Timeline
from .contract import Broken, Rule, expect, testing
from .opened import NAMES, Tree, all_words, entries, lists, opened, panel_items, sequences

Moves = tuple[Move, ...]


def check_moves(game: AnyGame, state: Any, players: int, others: Iterable[Move]) -> None:
    """`others` are moves of other positions, which must be refused unless they are listed here too."""
    view = mover_view(game, state)
    with testing(Rule.TURNS, "moves"):
        for seat in (None, *range(players)):
            waits = seat is None or seat != view.turn
            who = "a spectator" if seat is None else f"seat {seat}"
            expect(not waits or not game.moves(game.view(state, seat)), Rule.TURNS, f"{who} has moves")
    with testing(Rule.LEGAL, "moves"):
        legal = game.moves(view)
        expect(len(set(legal)) == len(legal), Rule.LEGAL, "a move is listed twice")
    for move in legal:
        with testing(Rule.LEGAL, f"playing the listed move '{move}'"):
            game.play(state, move)
        with testing(Rule.TEXT, f"parsing '{move}'"):
            for text in (str(move), f" {str(move).upper().replace(' ', '  ')} "):
                expect(game.parse(text) == move, Rule.TEXT, f"{text!r} is not read as {move!r}")
    for move in others if game.refuses_illegal_moves else ():
        if move not in legal:
            with testing(Rule.LEGAL, f"playing the unlisted move '{move}'"):
                _expect_refusal(game, state, move)


def _expect_refusal(game: AnyGame, state: Any, move: Move) -> None:
    try:
        game.play(state, move)
    except IllegalMove as refusal:
        expect(re.match(r"[A-Z0-9].*\.$", str(refusal)), Rule.LEGAL, f"'{refusal}' is not a sentence")
    else:
        raise Broken(Rule.LEGAL, f"'{move}' is not listed, but was accepted")


def check_words(game: AnyGame, state: Any, players: int) -> None:
    for seat in (None, *range(players)):
        view = game.view(state, seat)
        with testing(Rule.DESCRIPTION, f"describing the view of seat {seat}"):
            description = game.describe(view)
            _check_panels(description)
        with testing(Rule.CHOICES, f"listing the choices of seat {seat}"):
            choices = opened(game.choices(view))
            if seat is None or seat != view.turn:
                expect(not choices, Rule.TURNS, f"seat {seat} has choices out of turn")
            else:
                _check_labels(description, choices)
                _check_reach(game, state, choices)
                _check_undo(game, state, choices)


def _check_panels(description: Description) -> None:
    rule, ids = Rule.DESCRIPTION, {item.id for item in panel_items(description)}
    all_words(description)
    expect(not _repeated(panel.name for panel in description.panels), rule, "two panels have one name")
    for panel in description.panels:
        name = f"the panel {panel.name!r}"
        expect(re.fullmatch("[a-z]+", panel.name), rule, f"{name} should be named by one small word")
        expect(not _repeated(item.id for item in panel.items), rule, f"two items of {name} have one id")
        if isinstance(panel, Sheet):
            whole = [len(row) for row in panel.entries] == [len(panel.columns)] * len(panel.items)
            expect(whole, rule, f"{name} needs a row for each item, with an entry for each column")
            texts = all(type(entry) is str for row in panel.entries for entry in row)
            expect(texts, rule, f"the entries of {name} should be strings")
        if isinstance(panel, Grid):
            placed = len(set(panel.cells)) == len(panel.cells) == len(panel.items)
            expect(placed, rule, f"each item of {name} needs a cell of its own")
            ends = {end for link in panel.links for end in link.ends}
            expect(ends <= ids, rule, f"a link of {name} ends at no item")


def _check_labels(description: Description, choices: Tree) -> None:
    for together in lists(choices):
        alike = _repeated(said(entry.label, NAMES) for entry in together)
        expect(not alike, Rule.LABELS, f"two choices are labelled {', '.join(map(repr, alike))}")
    ids = {None, *(item.id for item in panel_items(description))}
    for entry in entries(choices):
        label = repr(said(entry.label, NAMES))
        expect(entry.subject in ids, Rule.DESCRIPTION, f"the subject of {label} is the id of no item")
        if isinstance(entry, Choice):
            expect(entry.moves or entry.objection, Rule.CHOICES, f"{label} has no moves, and no objection")
    expect(sequences(choices[:1]), Rule.CHOICES, "the first choice is the default, but cannot be taken")


def _check_reach(game: AnyGame, state: Any, choices: Tree) -> None:
    offered = sequences(choices)
    after: dict[Moves, Any] = {(): state}  # the state after each beginning of a choice
    legal: dict[Moves, list[Move]] = {}
    for moves in offered:
        for made, move in enumerate(moves):
            if (begun := moves[:made]) not in after:
                after[begun], _ = game.play(after[begun[:-1]], begun[-1])
            if begun not in legal:
                legal[begun] = list(game.moves(mover_view(game, after[begun])))
            expect(move in legal[begun], Rule.CHOICES, f"a choice makes the illegal move '{move}'")
    for begun in legal.keys() - offered:
        if not game.unasked(mover_view(game, after[begun])):
            for moves in ((*begun, move) for move in legal[begun]):
                reached = (
                    moves in offered or moves in after or _comes_to_the_same(game, state, moves, offered)
                )
                expect(reached, Rule.CHOICES, f"no choice makes '{_spelt(moves)}'")


def _comes_to_the_same(game: AnyGame, state: Any, moves: Moves, offered: Collection[Moves]) -> bool:
    """Whether some choice makes these moves in another order, or ends where they do."""
    if any(Counter(moves) <= Counter(choice) for choice in offered):
        return True
    seat = game.view(state, None).turn

    def ending(some: Moves) -> Description:
        end = state
        for move in some:
            end, _ = game.play(end, move)
        while game.view(end, None).turn == seat and (forced := game.unasked(game.view(end, seat))):
            end, _ = game.play(end, forced)
        return game.describe(game.view(end, seat))

    return ending(moves) in map(ending, offered)


def _check_undo(game: AnyGame, state: Any, choices: Tree) -> None:
    view = mover_view(game, state)
    for moves in () if game.unasked(view) else sequences(choices):
        if not all(game.goes_with(*pair) for pair in pairwise(moves)):
            # Even so, undo passes over any move that nobody is asked for.
            timeline = Timeline(game, (Step(None, "", (), state),))
            for move in moves:
                timeline = timeline.play(move)
            undone = timeline.undone({view.turn})
            complaint = f"undo would split the choice '{_spelt(moves)}': write goes_with"
            expect(undone and undone.cursor == 0, Rule.CHOICES, complaint)


def _spelt(moves: Iterable[Move]) -> str:
    return ", ".join(map(str, moves))


def _repeated(things: Iterable[object]) -> list[object]:
    return [thing for thing, times in Counter(things).items() if times > 1]
