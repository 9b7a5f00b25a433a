"""A server's players with no server: what they would tell it is only noted."""

from tabletui.play import admission
from tabletui.play.client import Client
from tabletui.play.link import Allowance, Arrival, OnlinePlayer
from tabletui.saves.settings import SettingsFile
from tabletui.server.link import Link


class Wire(list):
    sendall = list.append


def visit(store, name, key=None, folder=None, notice_services=(), **allowance):
    """Arrive with this name's key, or with none if `key` is empty."""
    key, folder = f"SHA256:{name}" if key is None else key, folder or store.database.path.parent
    player = admission.admit(store, admission.known_by_key(store, key), name, ())
    link = Link(
        Wire(),
        OnlinePlayer(player, name),
        Arrival(key, notice_services=notice_services),
        Allowance(**allowance),
    )
    return Client(player, store, SettingsFile(folder / f"{player}.toml"), folder, link)
