"""The stand-in for the server, run here with no browser, and held to what the real server does."""

import json

import pytest

from eventgame.engine import catalog
from eventgame.export import local_server
from eventgame.export.local_server import LocalServer, pack_offer
from eventgame.formats.logfile import LogReader, without_seats
from eventgame.runtime.limits import Limits
from tests.export.support import PEN_IS_FIXED, small_story
from tests.harness import serving, types
from tests.processes import FIXTURES
from tests.story.walks import SHORTEST, TO_THE_BOX

VAULT = FIXTURES / "vault.toml"
MINUTE = 60_000


def entropy(size):
    return bytes(range(size))


class Page:
    """Does what `link.js` does: keeps the frames, and reads the messages."""

    def __init__(self, game, log=b""):
        self.server = LocalServer(pack_offer(catalog.open_game(str(game))), entropy)
        self.log, self.now = log, 0

    def take(self, answer):
        self.log += b"".join(answer.frames)
        self.due_at = answer.due_at
        return [json.loads(text) for text in answer.messages]

    def send(self, **message):
        return self.take(self.server.receive(self.now, json.dumps(message), self.log))

    def resume(self, **more):
        return self.send(type="resume", protocol=1, token=entropy(8).hex(), **more)

    def start(self, **more):
        (welcome,) = self.send(type="start", protocol=1, game="any", **more)
        self.resume()
        return welcome

    def type(self, *lines):
        return [self.send(type="command", text=line) for line in lines][-1]


def without_secrets(message):
    return {key: value for key, value in message.items() if key not in ("token", "invites")}


async def test_it_says_and_records_what_a_server_does():
    page, minute = Page(VAULT), 0
    requests = [
        {"type": "command", "id": 1, "text": "look"},
        {"type": "command", "id": 1, "text": "look"},
        {"type": "command", "id": 2, "command": {"type": "no_such_thing"}},
        {"type": "pause", "paused": True},
        {"type": "pause", "paused": False},
        {"type": "command", "id": 2, "chat": "a note"},
        {"type": "command", "id": 3, "text": "x" * 501},
        *[{"type": "command", "text": "hint"}] * 5,  # past the alarm, and then past the end of time
    ]
    async with serving(VAULT, services={"now": lambda: minute * MINUTE, "entropy": entropy}) as running:
        client, welcome = await running.player("vault")
        assert without_secrets(page.start()) == without_secrets(welcome)
        told = []
        for number, request in enumerate(requests, 1):
            minute, page.now = number, number * MINUTE
            await client.send(request)
            told += (messages := page.send(**request))
            assert messages == [await client.next() for _ in messages]
        stored = b"".join(await running.store.read(welcome["match"], 0))
    assert {"alarm", "ended"} <= {each for message in told if message["type"] == "events" for each in types(message)}
    assert [*LogReader.of(page.log)] == [*map(without_seats, LogReader.of(stored))]


def test_its_limits_are_a_servers_own():
    limits = Limits()
    assert (limits.max_text_chars, limits.max_depth) == (local_server._MAX_TEXT_CHARS, local_server._MAX_DEPTH)


def test_a_page_that_comes_back_is_told_what_it_missed():
    page = Page("upstairs")
    page.start()
    told = [page.type(line)[0] for line in TO_THE_BOX[:3]]
    welcome, *missed = Page("upstairs", page.log).resume(after=2)
    assert (welcome["seq"], welcome["last_id"]) == (4, 3)
    assert missed == [{key: value for key, value in each.items() if key != "view"} for each in told[1:]]
    assert Page("upstairs", page.log).resume(after=5)[0]["rewound"]


@pytest.mark.parametrize(("leaves", "left"), [(True, 8 * MINUTE), (False, 9 * MINUTE)])
def test_the_countdown_stands_still_while_the_player_is_away(leaves, left):
    page = Page(VAULT)
    page.start()
    page.type("look")  # which starts it
    page.now = MINUTE
    page.type("look")
    if leaves:
        page.take(page.server.leave(2 * MINUTE))
    page.now = 60 * MINUTE
    assert page.resume()[0]["clock"] == {"phase": "running", "left_ms": left}
    assert page.due_at == page.now + left - 5 * MINUTE
    (alarm,) = page.take(page.server.tick(page.due_at))
    assert alarm["text"] == "Footsteps."


def test_a_save_is_carried_to_a_higher_revision_and_won_there():
    old = Page(FIXTURES / "upstairs-3.toml")
    old.start()
    old.type(*TO_THE_BOX)
    new = Page("upstairs", old.log)
    welcome, news = new.resume()
    assert (welcome["revision"], types(news)) == (4, ["edition_changed"])
    assert Page(FIXTURES / "upstairs-3.toml", new.log).resume()[0]["revision"] == 4  # and never back
    assert new.type(*SHORTEST[len(TO_THE_BOX) :])[0]["view"]["ending"]["win"]


def test_a_save_that_cannot_be_carried_goes_on_under_its_own_edition(tmp_path):
    old = Page(small_story(tmp_path / "1.toml", text="Old."))
    old.start()
    old.type("take pen")
    new = Page(small_story(tmp_path / "2.toml", 2, "New.", PEN_IS_FIXED), old.log)
    assert [message["revision"] for message in new.resume()] == [1]
    assert "Old." in new.type("look")[0]["text"]


def test_a_mystery_is_generated_from_the_options():
    page = Page("mystery")
    page.start(options={"tier": "easy", "seed": 3})
    assert LogReader.of(page.log).header.options == {"tier": "easy", "seed": 3}
    assert page.send(type="start", protocol=1, game="mystery", options={"tier": "?"})[0]["code"] == "bad-options"


def test_a_servers_log_is_adopted_whole_less_a_torn_tail():
    log = (FIXTURES / "shortest-path.msgpack").read_bytes()
    page = Page("upstairs")
    (welcome,) = page.take(page.server.adopt(0, log + log[:10]))
    assert (welcome["view"]["ending"]["win"], page.log) == (True, log)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("mystery-solved.msgpack", "a save of another game"),
        ("future-version.msgpack", "Upgrade eventgame"),
        ("vault.toml", "does not load as a save: record 0"),
        ("contest-team.msgpack", "a team's in a contest"),
    ],
)
def test_any_other_file_is_refused_with_its_cause(file, cause):
    page = Page(VAULT)
    (error,) = page.take(page.server.adopt(0, (FIXTURES / file).read_bytes()))
    assert cause in error["message"]
    assert page.log == b""


def test_a_kind_that_fails_on_a_command_records_nothing(monkeypatch, capsys):
    page = Page("upstairs")
    page.start()
    before = page.log
    with monkeypatch.context() as patch:
        patch.setattr(type(catalog.find_kind("story")), "show", lambda *_: 1 / 0)
        (error,) = page.send(type="command", id=1, text="take torch")
    assert (error["code"], error["id"], page.log) == ("internal", 1, before)
    assert "ZeroDivisionError" in capsys.readouterr().err
    assert types(page.send(type="command", id=1, text="take torch")[0]) == ["taken"]
