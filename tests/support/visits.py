"""A server's players with no server: what they would tell it is only noted."""

from tabletui.play import admission
from tabletui.play.account import Account
from tabletui.play.identity import Allowance, Arrival, OnlinePlayer, Session
from tabletui.saves.settings import SettingsFile
from tabletui.server.link import Link


class Wire(list):
    sendall = list.append


def visit(store, name, key=None, **allowance):
    """Arrive with this name's key, or with none if `key` is empty."""
    key, folder = f"SHA256:{name}" if key is None else key, store.database.path.parent
    player = admission.admit(store, admission.known_by_key(store, key), name, ())
    link = Link(Wire(), OnlinePlayer(player, name), Arrival(key), Allowance(**allowance))
    session = Session(player, store, SettingsFile(folder / f"{player}.toml"), folder, folder, link=link)
    return session, Account(session, link)
