from tabletui.server.machine.overload import WELCOME_BACK, WINDOW, Strain


def strained(delays_by_player):
    strain = Strain()
    for player, delays in enumerate(delays_by_player):
        for delay in delays:
            strain.note_answer(str(player), delay, now=1000)
    return strain


def test_newcomers_are_refused_while_most_players_keys_are_getting_slow():
    strain = strained([[0.02, 0.05, 0.08, 0.09, 0.09]] * 20)
    assert strain.refuses("newcomer", now=1001)
    assert not strain.refuses("newcomer", now=1001 + WINDOW)


def test_neither_a_few_slow_sessions_nor_keys_that_draw_nothing_close_the_door():
    assert not strained([[1.0] * 500] * 7).refuses("newcomer", now=1001)
    assert not strained([[1.0] * 500] * 9 + [[0.01] * 5] * 10).refuses("newcomer", now=1001)
    assert not strained([[0.01, 0.01, 0.01, 3.0]] * 20).refuses("newcomer", now=1001)


def test_somebody_whose_link_has_just_dropped_may_return():
    strain = strained([[0.2] * 5] * 20)
    strain.note_departure("long gone", now=1000 - WELCOME_BACK)
    strain.note_departure("dropped", now=999)
    assert [strain.refuses(key, now=1001) for key in ("long gone", "dropped")] == [True, False]
