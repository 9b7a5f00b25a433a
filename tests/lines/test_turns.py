"""Hearing of the tables that wait, with no server."""

from support.hosting import enrol, shared_table
from support.visits import visit
from tabletui.lines.console import Console
from tabletui.lines.dialogue import Dialogue
from tabletui.lines.menus.lobby import hearing_of_turns
from tabletui.server.messages import News


async def test_the_tables_are_read_again_at_news_of_them_and_not_at_chat(store, capsys):
    enrol(store, "Ann")
    talk, ann = Dialogue(Console()), visit(store, "Ann")

    async def heard_after(news):
        ann.link.take_news([news])
        talk.take_news()
        talk.console.lines.append("")
        await talk.ask([], lambda _: True)
        return capsys.readouterr().out

    with hearing_of_turns(talk, ann):
        assert await heard_after(News()) == ""
        shared_table(store, seed="1")
        assert await heard_after(News()) == ""
        assert await heard_after(News(personal=True)) == "Your turn in Kit and Caboodle, with Ben. Type go.\n"
