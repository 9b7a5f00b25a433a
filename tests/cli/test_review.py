import json

import pytest

from support.games import begin, table_at
from support.terminal import run


def test_the_json_adds_up_and_spells_moves_as_an_export_does(tmp_path, store):
    table = table_at(store, "caboose")
    seats = json.loads(run(tmp_path, "review", table.saved.id, "--json").stdout)["seats"]
    assert [seat["name"] for seat in seats] == list(table.saved.names)
    assert [seat["win_chances"][-1] for seat in seats] == [seat.won for seat in table.saved.seats]
    for seat in seats:
        first, *_, last = seat["win_chances"]
        assert first + seat["luck"] - seat["errors"] + seat["gifts"] == pytest.approx(last)
        assert 0 <= seat["accuracy"] <= 100
    mistakes = [mistake for seat in seats for mistake in seat["mistakes"]]
    assert mistakes and all(table.timeline.steps[each["step"]].move == each["played"] for each in mistakes)
    for each in mistakes:
        assert {"step", "played", "better", "cost"} <= each.keys()
        for key in ("played", "better"):
            assert each[f"{key}_text"].lower().startswith(each[key].split()[0])


def test_a_resigned_game_is_reviewed_in_words(tmp_path, store):
    table = table_at(store, "caboose", share=0.5)
    table.resign(0)
    words = run(tmp_path, "review", table.saved.id).stdout
    assert "Turning point: in round" in words and "You: accuracy" in words
    assert "= 0%" in words and "= 100%" in words


def test_an_unfinished_game_and_a_bad_id_are_refused(tmp_path, store):
    table = begin(store, "caboose")
    for game_id, cause in ((table.saved.id, "is not finished"), ("x", "no saved game 'x'")):
        done = run(tmp_path, "review", game_id)
        assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr
