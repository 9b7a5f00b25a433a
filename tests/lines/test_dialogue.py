"""Which question a typed line answers."""

import pytest

from tabletui.core.game import BadInput
from tabletui.lines.console import Console
from tabletui.lines.dialogue import MOVED_ON, Command, Dialogue, Option, Outdated, Quit
from tabletui.play.questions import Question


def having_typed(*lines):
    talk = Dialogue(Console())
    talk.console.lines.extend(lines)
    talk.console.has_ended = True
    return talk


async def test_an_error_that_lasts_is_told_once_for_each_line(capsys):
    async def fail():
        raise BadInput("it is broken")

    talk = having_typed("")
    with pytest.raises(Quit):
        for _ in range(9):
            await talk.take_a_step(fail())
    assert capsys.readouterr().out == "It is broken.\nEnter: try again.\n" * 2


async def test_a_commands_own_word_answers_its_question_and_does_not_run_it_again():
    async def undo(_):
        answers.append(await talk.confirm(Question("Undo?", "", "Undo", "Play on")))

    talk, answers = having_typed("undo", "undo", "undo", "play"), []
    with talk.offering(Command("undo", "u", "", undo)), pytest.raises(Quit):
        await talk.choose("Which?", [Option(1, "Roll")])
    assert answers == [True, False]


@pytest.mark.parametrize(("line", "is_kept"), [("2", False), ("help", True)])
async def test_an_answer_that_was_begun_under_one_question_is_not_given_to_the_next(capsys, line, is_kept):
    class Typist(Console):
        is_typing = False

        async def hear(self, interruption):
            if self.is_typing:
                self.lines.append(line)
            self.is_typing = not self.is_typing
            moves.append("a rival's")

    talk, moves = Dialogue(Typist()), []
    talk.console.sees_typing = True
    with pytest.raises(Outdated):
        await talk.choose("Which?", [Option(1, "Roll"), Option(2, "Lay a 4")], stands=lambda: not moves)
    assert list(talk.console.lines) == ([line] if is_kept else [])
    assert (MOVED_ON in capsys.readouterr().out) != is_kept
