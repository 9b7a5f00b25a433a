import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.games import begin, step, table_at
from support.hosting import enrol
from support.stores import quick_store
from tabletui.core.game import BadInput, IllegalMove, mover_view
from tabletui.core.registry import GAMES
from tabletui.play.table.new_game import NewGame
from tabletui.play.table.table import Table
from tabletui.saves.players import LOCAL
from tabletui.saves.seats import YOU, Seat
from tabletui.saves.store import Store


def play(table, *moves):
    for move in moves:
        assert table.play(table.game.parse(move), table.saved.revision)


class Model:
    """Undo and redo as two plain stacks of (mover, move, revealed, state, is asked)."""

    def __init__(self, game, state):
        self.game, self.assisted = game, False
        self.past, self.future = [self._entry(None, None, (), state)], []

    def _entry(self, mover, move, events, state):
        view = mover_view(self.game, state)
        asked = not self.game.unasked(view)
        return mover, move, any(event.reveals for event in events), state, view.turn == 0 and asked

    def _stops(self, entry, following):
        joined = entry[0] == 0 and self.game.goes_with(entry[1], following[1])
        return entry[4] and not joined

    def play(self, move):
        state = self.past[-1][3]
        after, events = self.game.play(state, move)
        same = self.future and self.future[-1][1] == move
        self.future = self.future[:-1] if same else []
        self.past.append(self._entry(self.game.view(state, None).turn, move, events, after))

    def undo(self):
        if not any(map(self._stops, self.past, self.past[1:])):
            return False
        while True:
            self.future.append(entry := self.past.pop())
            self.assisted |= entry[0] != 0 or entry[2]
            if self._stops(self.past[-1], entry):
                return True

    def redo(self):
        if not self.future or self.game.view(self.past[-1][3], None).turn != 0:
            return False
        self.past.append(self.future.pop())
        while self.future and not self._stops(self.past[-1], self.future[-1]):
            self.past.append(self.future.pop())
        return True


ACTS = st.one_of(st.integers(0, 2), st.integers(0, 99), st.sampled_from(["undo", "redo", "reopen"]))


@pytest.mark.parametrize("game_id", GAMES)
@given(acts=st.lists(ACTS, min_size=15, max_size=40))
def test_plays_undos_redos_and_reopenings_agree_with_a_simple_model(tmp_path_factory, game_id, acts):
    path = tmp_path_factory.mktemp("home") / "games.sqlite"
    table = begin(quick_store(path), game_id)
    model = Model(table.game, table.timeline.state)
    for act in acts:
        if act == "reopen":
            table.store.database.close()
            table = Table.open(quick_store(path), LOCAL, table.saved.id)
        elif isinstance(act, int):
            moves = table.game.moves(table.view(table.turn))
            table.play(moves[act % len(moves)], table.saved.revision)
            model.play(moves[act % len(moves)])
        elif getattr(model, act)():
            assert getattr(table, act)()
        else:
            with pytest.raises(IllegalMove, match="nothing to"):
                getattr(table, act)()
        assert (table.timeline.state, table.saved.assisted) == (model.past[-1][3], model.assisted)
        assert len(table.timeline.steps) == len(model.past) + len(model.future)
    table.store.database.close()


@pytest.mark.parametrize("game_id", GAMES)
def test_undo_to_the_start_and_redo_to_the_end_meets_each_state_again(store, game_id):
    table, seen = table_at(store, game_id, share=0.4), []
    while table.timeline.undone(table.people):
        seen.append(table.timeline.state)
        table.undo()
    assert len(seen) > 5
    for state in reversed(seen):
        table.redo()
        assert table.timeline.state == state


def test_undo_never_rolls_again_and_marks_the_game_assisted(store):
    table = begin(store, "caboodle", "you")
    play(table, "roll", "keep 1")
    dice = table.timeline.state.position.dice
    table.undo()
    play(table, "keep 1 2")
    assert table.timeline.state.position.dice[2:] == dice[2:]
    assert table.saved.assisted


def test_taking_back_a_step_that_revealed_nothing_is_free(store):
    table = begin(store, "caboodle", "you")
    play(table, "roll", "score wings")
    assert table.undo()
    assert not table.saved.assisted


def test_a_finished_game_is_not_undone_but_can_be_played_on_from(store):
    table = table_at(store, "caboose")
    with pytest.raises(IllegalMove, match="finished game"):
        table.undo()
    branch = table.branch(10)
    assert (branch.saved.assisted, branch.saved.finished) == (True, False)
    assert branch.timeline.steps == table.timeline.steps[:11]


def test_a_move_for_an_old_revision_is_dropped_even_at_the_same_step(store):
    table = begin(store, "caboodle", "you")
    old = table.saved.revision
    play(table, "roll")
    table.undo()
    assert not table.play(table.game.parse("roll"), old)


def test_of_two_tables_at_one_game_the_one_behind_catches_up(store):
    ahead = begin(store, "caboodle", "you")
    play(ahead, "roll")
    behind = Table.open(Store(store.database.path), LOCAL, ahead.saved.id)
    play(ahead, "score wings")
    assert not behind.play(ahead.game.parse("score birds"), behind.saved.revision)
    assert behind.timeline == ahead.timeline
    ahead.undo()
    play(ahead, "keep 1")
    assert behind.catch_up()
    assert behind.timeline == ahead.timeline


def test_where_others_play_on_normal_finishes_a_resigned_seat_which_cannot_win(store):
    for seed in "123":
        table = begin(store, "caboose", "you,human", seed)
        table.resign(0)
        assert table.saved.seats[0].bot == "normal"
        while not table.saved.finished:
            step(table, table.bot_to_move or "random")
        assert [seat.won for seat in table.saved.seats] == [False, True]


def test_before_a_game_begins_resigning_only_gives_the_seat_back(store):
    new = NewGame(
        begin(store, "rails").box, (Seat(YOU), Seat("open"), Seat("open"), Seat("easy")), shared=True
    )
    host = Table.begin(store, LOCAL, "You", new)
    friend = Table.open(store, enrol(store, "Friend", "friend"), host.saved.id)
    friend.join("Friend")
    host.catch_up()
    host.resign(0)
    assert store.where("shared")[0].names == ("Open seat", "Friend", "Open seat", "Easy bot")
    assert host.saved.id not in [saved.id for saved in store.games(LOCAL)]
    friend.catch_up()
    friend.resign(1)
    assert store.where("shared") == store.games(friend.player) == []


class TestWithOtherPlayers:
    @pytest.fixture
    def tables(self, store):
        box = begin(store, "caboodle").box
        host = Table.begin(
            store, LOCAL, "You", NewGame(box, (Seat(YOU), Seat("open")), seed="2", shared=True)
        )
        assert host.turn is None
        friend, stranger = (enrol(store, key, key) for key in ("friend", "stranger"))
        guest, late = (Table.open(store, player, host.saved.id) for player in (friend, stranger))
        assert guest.join("Friend")
        assert not late.join("Late")
        host.catch_up()
        return (host, guest, late) if host.turn == 0 else (guest, host, late)

    def test_nobody_moves_for_another(self, tables):
        for table in tables[1:]:
            with pytest.raises(IllegalMove, match="not your turn"):
                play(table, "roll")

    def test_there_are_no_hints_and_only_the_free_take_back(self, tables):
        mover = tables[0]
        play(mover, "roll", "score wings")
        assert mover.undo()
        for refused in (mover.undo, mover.assist):
            with pytest.raises(IllegalMove, match="other people"):
                refused()

    def test_deleting_takes_resigning_first_and_leaves_the_others_their_game(self, store, tables):
        leaver, other, _ = tables
        with pytest.raises(BadInput, match="Resign from it first"):
            store.delete(leaver.saved.id, leaver.player)
        leaver.resign(leaver.people[0])
        assert leaver.saved.id not in [saved.id for saved in store.games(leaver.player, unfinished=True)]
        assert sum(name.endswith("(bot)") for name in leaver.saved.names) == 1
        store.delete(leaver.saved.id, leaver.player)
        assert Table.open(store, other.player, other.saved.id).bot_to_move == "normal"
