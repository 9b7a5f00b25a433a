"""A plug-in on a real server."""

from support.lines import listening
from support.plugins import installed_in
from support.ssh import Server


async def test_a_visitor_plays_a_plugin_and_a_broken_one_is_named_once_to_the_host(tmp_path):
    found = installed_in(tmp_path, faulty="support.plugins:Faulty", bad="missing:Game")
    with Server(tmp_path, environ=found) as server:
        async with listening(server, "ann") as ann:
            number = (await ann.hears(r"(\d+): Faulty Pig"))[1]
            await ann.says(number, "Roll the die")
            await ann.says("", "You rolled")
        assert server.log.count("'bad'") == 1
