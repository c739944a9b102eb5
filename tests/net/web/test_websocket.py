"""The protocol at /ws: the same conversation, limits and TLS as on TCP."""

import json
import ssl
import urllib.request

import pytest
import trustme
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from eventgame.net.web.origins import Origins
from tests.processes import JsonClient, ServerProcess

START = {"type": "start", "protocol": 1, "game": "upstairs"}


def dial(server, scheme="ws", **more):
    return connect(f"{scheme}://127.0.0.1:{server.web_port}/ws", proxy=None, open_timeout=60, **more)


def receive(socket):
    while True:
        text = socket.recv(timeout=60)
        assert isinstance(text, str)
        if (message := json.loads(text))["type"] != "presence":
            return message


def ask(socket, message):
    socket.send(json.dumps(message) if isinstance(message, dict) else message)
    return receive(socket)


def test_a_match_is_shared_with_tcp_and_its_secrets_stay_out_of_the_log(server):
    with dial(server) as socket, JsonClient(server.port) as friend:
        assert "Sec-WebSocket-Extensions" not in socket.response.headers  # the client offered compression
        welcome = ask(socket, START)
        friend.join(welcome["invites"]["play"], name="Zoë")
        assert receive(socket)["text"] == "Zoë joins the game."
        own = ask(socket, {"type": "command", "text": "take torch"})
        assert own["events"] == friend.receive()["events"] == [{"type": "taken", "thing": "torch"}]
    with dial(server) as socket:
        assert ask(socket, {"type": "resume", "protocol": 1, "token": welcome["token"]})["last_id"] == 1
    assert welcome["match"] in server.stderr
    assert welcome["token"].partition(".")[2] not in server.stderr


def test_pipelined_commands_are_all_answered_in_order(server):
    with dial(server) as socket:
        ask(socket, START)
        for number in range(1, 31):
            socket.send(json.dumps({"type": "command", "id": number, "text": "wait"}))
        assert [receive(socket)["id"] for _ in range(30)] == list(range(1, 31))


@pytest.mark.parametrize("bad", ["", "{", "[]", '{"type": "ping", "x": NaN}', "[" * 5000, b'{"type": "ping"}'], ids=len)
def test_a_bad_message_gets_an_error_and_the_conversation_goes_on(server, bad):
    with dial(server) as socket:
        assert ask(socket, bad)["code"] == "bad-message"
        assert ask(socket, ['{"type": ', '\n"ping"}']) == {"type": "pong"}  # in two fragments


@pytest.mark.parametrize("fragments", [1, 8])
def test_the_limit_on_size_is_exact_and_is_named(server, fragments):
    def ping(size):
        text = '{"type": "ping"}'.ljust(size)
        step = size // fragments + 1
        return text if fragments == 1 else [text[start : start + step] for start in range(0, size, step)]

    with dial(server) as socket:
        assert ask(socket, ping(65536)) == {"type": "pong"}
        try:
            answer = ask(socket, ping(65537))
        except ConnectionClosed:  # before the last fragment was out
            answer = receive(socket)
        assert answer["code"] == "too-large"
        with pytest.raises(ConnectionClosed) as closed:
            receive(socket)
        assert closed.value.rcvd.code == 1009


def test_both_ports_count_against_one_limit_and_shutdown_is_announced(tmp_path):
    with ServerProcess(tmp_path, "--unchecked", "--max-connections", "2") as server:
        with JsonClient(server.port) as first, dial(server) as second:
            first.start()
            ask(second, START)
            with dial(server) as third:
                assert ask(third, START)["code"] == "server-full"
            assert server.stop() == 0
            assert receive(second)["code"] == "shutting-down"
        assert "Traceback" not in server.stderr


def test_tls_covers_the_pages_and_the_socket(tmp_path):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "cert.pem")
    with ServerProcess(tmp_path / "saves", "--unchecked", "--tls-cert", tmp_path / "cert.pem") as server:
        site = f"https://127.0.0.1:{server.web_port}"
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(0, trusting))
        with pytest.raises(OSError, match=r"closed|reset"):
            opener.open(site.replace("https", "http"), timeout=60)
        with opener.open(site, timeout=60) as response:
            assert b"<title>eventgame</title>" in response.read()
        with dial(server, "wss", ssl=trusting, origin=site) as socket:
            assert ask(socket, START)["type"] == "welcome"
        assert server.stop() == 0
        assert '"level": "error"' not in server.stderr


def test_another_site_is_refused_until_the_operator_allows_it(server, tmp_path):
    with pytest.raises(InvalidStatus, match="403"), dial(server, origin="https://games.example"):
        pass
    assert "--allow-origin" in server.stderr
    with ServerProcess(tmp_path, "--unchecked", "--allow-origin", "https://games.example") as widened:
        for origin in ("https://games.example", f"http://127.0.0.1:{widened.web_port}", None):
            with dial(widened, origin=origin) as socket:
                assert ask(socket, {"type": "ping"}) == {"type": "pong"}


LOCAL, REMOTE = "127.0.0.1", "192.0.2.7"


@pytest.mark.parametrize(
    ("allowed", "origin", "host", "peer", "tls", "verdict"),
    [
        ([], "http://127.0.0.1:7412", "127.0.0.1:7412", LOCAL, False, True),
        ([], "http://localhost:7412", "LOCALHOST:7412", "::1", False, True),
        ([], "http://[::1]:7412", "[::1]:7412", "::1", False, True),
        ([], "http://localhost:3000", "localhost:7412", LOCAL, False, False),
        ([], "http://games.example:7412", "games.example:7412", REMOTE, False, True),
        ([], "https://games.example", "games.example:443", LOCAL, True, True),
        ([], "http://rebound.example:7412", "rebound.example:7412", LOCAL, False, False),
        ([], "http://127.0.0.1.example", "127.0.0.1.example", LOCAL, False, False),
        ([], "null", "127.0.0.1:7412", LOCAL, False, False),
        ([], "", "", REMOTE, False, False),
        (["null"], "null", "127.0.0.1:7412", LOCAL, False, True),
        (["*"], "https://any.example", "127.0.0.1:7412", LOCAL, False, True),
        (["https://Games.example:443/play/"], "https://games.example", "127.0.0.1:7412", LOCAL, False, True),
        (["https://games.example"], "http://games.example", "127.0.0.1:7412", LOCAL, False, False),
        (["https://games.example"], "https://games.example.org", "127.0.0.1:7412", LOCAL, False, False),
        (["games.example"], "https://games.example", "127.0.0.1:7412", LOCAL, False, True),
    ],
)
def test_origins(allowed, origin, host, peer, tls, verdict):
    assert Origins(allowed).allow(origin, host, peer, tls=tls) is verdict
