import ipaddress

import pytest

from eventgame.net.proxies import client_address
from tests.net.web.test_websocket import START, ask, dial
from tests.processes import ServerProcess


@pytest.mark.parametrize(
    ("peer", "header", "client"),
    [
        ("192.0.2.9", "198.51.100.1", "192.0.2.9"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "198.51.100.1", "198.51.100.1"),
        ("10.0.0.1", "203.0.113.7, 198.51.100.1, 10.0.0.2", "198.51.100.1"),
        ("::ffff:10.0.0.1", "[2001:db8::1]:80", "2001:db8::1"),
        ("10.0.0.1", "198.51.100.1, unknown", "10.0.0.1"),
    ],
)
def test_only_what_a_trusted_proxy_added_is_believed(peer, header, client):
    assert client_address(peer, header, [ipaddress.ip_network("10.0.0.0/8")]) == client


@pytest.mark.parametrize(("flags", "welcomed"), [([], 1), (["--trusted-proxy", "127.0.0.1"], 2)])
def test_behind_a_trusted_proxy_each_client_has_its_own_limit(tmp_path, flags, welcomed):
    answers = []
    with ServerProcess(tmp_path, "--unchecked", "--matches-per-minute", 1, *flags) as server:
        for client in ("192.0.2.1", "192.0.2.2", "192.0.2.2"):
            with dial(server, additional_headers={"X-Forwarded-For": client}) as socket:
                answers.append(ask(socket, START)["type"])
    assert answers == ["welcome"] * welcomed + ["error"] * (3 - welcomed)
