"""A server's players with no server: what they would tell it is only noted."""

from tabletui.play.client import Client
from tabletui.play.link import Addresses, Allowance, Arrival, OnlinePlayer
from tabletui.play.people import admission
from tabletui.saves.texts.settings import SettingsFile
from tabletui.server.keys.lists import check_not_shut_out
from tabletui.server.link import Link


class Wire(list):
    sendall = list.append


class Unplugged(Link):
    """It hears nothing, and does its own studies."""

    def listen(self, on_news):
        pass

    async def study(self, study, *, is_waiting):
        for word in ():
            yield word


def visit(store, name, key=None, folder=None, notice_services=(), web_url="", **allowance):
    """Arrive with this name's key, or with none if `key` is empty."""
    key, folder = f"SHA256:{name}" if key is None else key, folder or store.database.path.parent
    player = admission.known_by_key(store, key) or admission.admit_as_a_visitor(store, name)
    check_not_shut_out(store, player, ())
    link = Unplugged(
        Wire(),
        OnlinePlayer(player, name),
        Arrival(key, notice_services=notice_services, addresses=Addresses(web_url=web_url)),
        Allowance(**allowance),
    )
    return Client(player, store, SettingsFile(folder / f"{player}.toml"), folder, link)
