"""The limits on connections, with no sockets."""

from types import SimpleNamespace

from tabletui.server.limits import Limits
from tabletui.server.ssh.connection import Connection


def test_one_ipv6_subscribers_addresses_share_the_limit_of_one_address():
    services = SimpleNamespace(limits=Limits(connections=9, connections_an_address=1))
    connections, door = set(), SimpleNamespace(lists=None)

    def may_log_in(address):
        connection = Connection(services, connections, door)
        connection.connection_made(SimpleNamespace(get_extra_info=lambda _: (address, 1)))
        return connection.public_key_auth_supported()

    addresses = "2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "192.0.2.1", "192.0.2.2"
    assert [*map(may_log_in, addresses)] == [True, False, True, True, True]
