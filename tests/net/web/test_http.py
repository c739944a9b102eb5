"""The web port's routes and headers."""

import hashlib
import http.client
import re
import socket
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from eventgame import presentation
from eventgame.engine import catalog
from eventgame.net import web
from eventgame.net.web.metrics import Metrics
from eventgame.net.web.wire import MAX_REQUEST_BYTES
from tests.processes import JsonClient, ServerProcess

PAGES = Path(web.__file__).parent / "pages"
FOLDERS = {"": PAGES} | {f"/{kind}": shown.pages for kind, shown in presentation.installed().items()}
FILES = {f"{at}/{file.relative_to(top).as_posix()}": file for at, top in FOLDERS.items() for file in top.rglob("*.*")}


def fetch(server, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.web_port, timeout=60)
    try:
        connection.request(method, path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        response = connection.getresponse()
        return response.status, response.headers, response.read()
    finally:
        connection.close()


def dial(server):
    return socket.create_connection(("127.0.0.1", server.web_port), timeout=60)


def exchange(connection, data):
    with connection, connection.makefile("rb") as replies:
        connection.sendall(data)
        return replies.read()


def metrics(server):
    families = text_string_to_metric_families(fetch(server, "/metrics")[2].decode())
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def test_every_file_of_the_pages_is_served_under_the_policy(server):
    assert len(FILES) > 30
    for path, file in FILES.items():
        status, headers, body = fetch(server, path)
        assert status == 200
        assert body == file.read_bytes() or path == "/index.html"
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
    assert fetch(server, "/?from=a-friend")[2] == fetch(server, "/index.html")[2]
    assert b'<link rel="stylesheet" href="mystery/plan.css">' in fetch(server, "/")[2]


def test_a_cookie_may_fill_nearly_the_whole_request(server):
    assert fetch(server, "/", Cookie="a=" + "b" * (MAX_REQUEST_BYTES - 200))[0] == 200


def test_the_pages_name_no_other_host():
    for file in FILES.values():
        assert set(re.findall(r"\w+://[^\s\"')]+", file.read_text(encoding="utf-8"))) <= {"http://www.w3.org/2000/svg"}


def test_a_page_that_has_not_changed_is_not_sent_again(server):
    _, headers, body = fetch(server, "/main.js")
    assert fetch(server, "/main.js", If_None_Match=headers["ETag"])[::2] == (304, b"")
    assert fetch(server, "/main.js", If_None_Match='"older"')[::2] == (200, body)


def test_head_has_no_body_and_post_is_refused(server):
    reply = exchange(dial(server), b"HEAD /healthz HTTP/1.0\r\n\r\n")
    assert reply.startswith(b"HTTP/1.1 200 ")
    assert reply.endswith(b"Content-Length: 3\r\n\r\n")
    status, headers, _ = fetch(server, "/", "POST")
    assert (status, headers["Allow"]) == (405, "GET, HEAD")
    assert fetch(server, "/ws")[0] == 426


def test_a_picture_is_served_by_its_digest_and_may_run_nothing(server):
    with JsonClient(server.port) as client:
        name = client.start()["view"]["room"]["image"]
    status, headers, body = fetch(server, f"/pictures/{name}")
    assert (status, headers["Content-Type"]) == (200, "image/svg+xml")
    assert name == f"{hashlib.sha256(body).hexdigest()}.svg"
    assert "sandbox" in headers["Content-Security-Policy"].split("; ")
    assert catalog.open_game("upstairs").assets[name] == body


@pytest.mark.parametrize(
    "path",
    [
        "/pictures/",
        "/pictures/bedroom.svg",
        "/pictures/upstairs/bedroom.svg",
        "/../games/upstairs.toml",
        "/%2e%2e/site.py",
        "/story",
    ],
)
def test_nothing_else_is_served(server, path):
    assert fetch(server, path)[0] == 404


@pytest.mark.parametrize(
    ("request_bytes", "status"),
    [
        (b'{"type": "games"}\n', 400),
        (b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi", 400),
        (b"GET /ws HTTP/1.1\r\nOrigin: http://a.test\r\nOrigin: http://b.test\r\n\r\n", 400),
        (b"GET /" + b"a" * MAX_REQUEST_BYTES + b" HTTP/1.1\r\n\r\n", 431),
        (b"GET / HTTP/1.1\r\n" + b"Cookie: %s\r\n" % (b"a" * 1000) * (MAX_REQUEST_BYTES // 1000 + 1) + b"\r\n", 431),
    ],
    ids=["the other port's protocol", "a body", "two origins", "a long line", "many headers"],
)
def test_a_request_that_cannot_be_read_is_told_so(server, request_bytes, status):
    assert exchange(dial(server), request_bytes).startswith(b"HTTP/1.1 %d " % status)


def test_metrics_count_what_happens(server):
    before = metrics(server)
    with JsonClient(server.port) as client:
        client.start()
        client.type("look")
        client.type("take torch")
        client.ask(type="command", id=1, text="look")
        after = metrics(server)
    grown = {key: value - before.get(key, 0) for key, value in after.items()}
    assert grown["eventgame_matches_started_total", "upstairs"] == 1
    assert grown["eventgame_commands_total", "upstairs"] == grown["eventgame_command_seconds_count",] == 2
    assert grown["eventgame_commands_total", "mystery"] == 0
    assert grown["eventgame_errors_total", "duplicate"] == 1
    assert grown["eventgame_http_responses_total", "200"] == 1
    assert after["eventgame_connections",] == 1
    assert after["eventgame_matches_in_memory",] >= 1


def test_no_command_is_lost_or_doubled_between_runs_of_counting():
    meter = Metrics()
    for number in range(1, 1001):
        meter.command_recorded("upstairs" if number % 5 else "mystery", 0.5)
        if number % 700 == 0:
            meter.exposition()
    lines = meter.exposition().decode().splitlines()
    assert 'eventgame_commands_total{game="upstairs"} 800.0' in lines
    assert 'eventgame_commands_total{game="mystery"} 200.0' in lines
    assert "eventgame_command_seconds_sum 500.0" in lines


def test_an_unfinished_request_is_dropped(tmp_path):
    with ServerProcess(tmp_path, "--unchecked", "--first-message-seconds", "0.2") as server:
        assert exchange(dial(server), b"GET / HTTP/1.1\r\n") == b""


def test_health_fails_once_the_server_is_stopping(tmp_path):
    with ServerProcess(tmp_path, "--unchecked") as server, dial(server) as early, JsonClient(server.port) as client:
        assert fetch(server, "/healthz")[::2] == (200, b"ok\n")  # so `early` too has been accepted
        client.start()
        server.process.terminate()
        assert client.receive()["code"] == "shutting-down"
        assert exchange(early, b"GET /healthz HTTP/1.1\r\n\r\n").startswith(b"HTTP/1.1 503 ")
