"""What a server's screens read does not grow with the games that are over."""

from support.hosting import DAY, finished_table, shared_table
from support.stores import connection_of
from tabletui.core.registry import GAMES
from tabletui.saves.hosted import chat, clocks, club, tables
from tabletui.saves.hosted.codes import Guesser


def test_ten_thousand_finished_games_cost_no_more_steps_than_one(store):
    table, database = shared_table(store, turn_seconds=DAY), store.database
    ann, first = table.player, finished_table(store, "caboodle", "Ann Ben")

    def steps():
        club.leaderboard(database, "caboodle", ann)  # which takes in what is new
        counted, sql = [], connection_of(store)
        sql.set_progress_handler(lambda: counted.append(1), 1)
        tables.of_player(store, ann), tables.invitations(store, ann), tables.public(store, [table.saved.id])
        tables.unattended_work(store), tables.rematch_of(store, first.id), clocks.due_by(database, 0)
        tables.with_code(store, table.saved.code, Guesser("::1", "")), chat.messages(database, chat.LOBBY)
        club.leaderboard(database, "caboodle", ann), club.rivalries(database, "caboodle", ann)
        club.daily_board(database, GAMES["caboodle"].about, "2000-01-01")
        sql.set_progress_handler(None, 1)
        return len(counted)

    few = steps()
    with database.transaction(write=True) as sql:
        sql.execute(
            """CREATE TEMP TABLE ids AS
            WITH n(i) AS (SELECT 10 UNION SELECT i + 1 FROM n LIMIT 10000) SELECT i FROM n"""
        )
        for name, key in (("games", "id"), ("seats", "game")):
            columns = ", ".join(
                "i" if row[1] == key else row[1] for row in sql.execute(f"PRAGMA table_info({name})")
            )
            sql.execute(f"INSERT INTO {name} SELECT {columns} FROM {name}, ids WHERE {key} = {first.id}")
        sql.execute("INSERT INTO messages SELECT NULL, i, 2, 'Ann', 'hello', i FROM ids")
    assert steps() < 1.2 * few
