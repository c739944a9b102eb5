"""The web port that a server comes back on, and the addresses that it prints."""

import socket
from types import SimpleNamespace

import ifaddr
from structlog.testing import capture_logs

from eventgame.cli.listening import addresses, listen_for_browsers
from eventgame.server import port_of
from tests.processes import free_port


async def web_port(tcp_port):
    listeners = await listen_for_browsers("127.0.0.1", tcp_port)
    port = port_of(listeners)
    for listener in listeners:
        await listener.aclose()
    return port


async def test_the_same_tcp_port_gets_the_same_web_port_unless_that_is_taken():
    tcp_port = free_port()
    first = await web_port(tcp_port)
    assert await web_port(tcp_port) == first
    with socket.create_server(("127.0.0.1", first)), capture_logs() as lines:
        assert await web_port(tcp_port) != first
    assert [(line["log_level"], line["usual"]) for line in lines] == [("warning", first)]


def test_every_address_is_printed_as_those_that_others_can_use(monkeypatch):
    ips = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "169.254.1.1", "192.0.2.5", ("2001:db8::5", 0, 0))]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert addresses("0.0.0.0") == ["192.0.2.5", "127.0.0.1"]
    assert addresses("::") == ["[2001:db8::5]", "[::1]"]
    assert addresses("localhost") == ["localhost"]
