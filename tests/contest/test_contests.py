"""Contests, as a host and players meet them on the wire."""

import csv
import io
import json
import re

import pytest
import trio

from eventgame.storage.memory import MemoryStore
from tests.contest.school import HOST_KEY, Classroom, heard, timed_serving, told, write_vault
from tests.harness import types
from tests.processes import eventgame


@pytest.fixture
def vault(tmp_path):
    return write_vault(tmp_path)


async def pet_of(client):
    return re.search(r"shows a (\w+)", (await told(client, "look"))["text"])[1]


async def logs_of(store):
    return {match: b"".join(await store.read(match, 0)) for match in await store.list()}


async def test_a_team_learns_nothing_and_can_do_nothing_until_the_start(vault, autojump_clock):
    async with timed_serving(vault) as server:
        room = await Classroom.open(server)
        room.code = f" {room.code[:3].lower()} {room.code[3:]}"
        (ann, welcome), (_, second) = await room.join("Red Owls", "Ann"), await room.join(" red  OWLS", "Bo")
        assert (second["match"], second["contest"]["team"]) == (welcome["match"], "Red Owls")
        assert (welcome["contest"]["phase"], welcome["contest"]["left_ms"]) == ("waiting", 600_000)
        assert not re.search("Hall|poster|Rob|safe", json.dumps([welcome, await heard(ann)]))
        before = await logs_of(server.store)
        assert (await told(ann, "look"))["code"] == "not-running"
        assert await logs_of(server.store) == before

        await room.host("start")
        start, contest = await heard(ann)
        assert (start["text"].startswith("Rob the vault."), contest["type"], contest["phase"]) == (
            True,
            "contest",
            "running",
        )
        assert (await room.join("Red Owls"))[1]["code"] == "bad-invite"
        assert (await room.join("Latecomers"))[1]["contest"]["phase"] == "running"
        assert (await (await server.client()).join(second["invites"]["play"]))["contest"]["team"] == "Red Owls"
        await room.host("end")
        assert (await room.join("Later still"))[1]["code"] == "bad-invite"


async def test_winners_rank_by_time_less_pauses_plus_hints_and_the_rest_by_steps(vault, autojump_clock):
    async with timed_serving(vault) as server:
        room = await Classroom.open(server, hint_cost=100)
        idle, late, early, hinted, slow = [
            (await room.join(name))[0] for name in ("Idle", "Late", "Early", "Hinted", "Slow")
        ]
        await room.host("start")
        await trio.sleep(10)
        await told(early, "enter 1234 on box")
        await told(hinted, "hint", "hint", "hint", f"enter {await pet_of(hinted)} on safe")
        await room.host("pause")
        assert (await told(slow, "look"))["code"] == "not-running"
        await trio.sleep(1000)
        await room.host("resume")
        await trio.sleep(20)
        await told(late, "enter 1 on box", "enter 1234 on box")
        await told(slow, f"enter {await pet_of(slow)} on safe")
        await room.host("end")
        assert await room.results("outcome", "seconds", "steps", "of_steps", "hints", "wrong_codes") == [
            ("Slow", "won", 30, 2, 3, 0, 0),
            ("Hinted", "won", 210, 2, 3, 2, 0),
            ("Early", "out-of-time", 30, 1, 3, 0, 0),
            ("Late", "out-of-time", 30, 1, 3, 0, 1),
            ("Idle", "out-of-time", 30, 0, 3, 0, 0),
        ]
        assert (await heard(idle))[-1]["phase"] == "over"


async def test_a_team_that_runs_out_of_time_waits_and_may_be_given_more(vault, tmp_path, autojump_clock):
    async with timed_serving(vault) as server:
        room = await Classroom.open(server)
        (owls, welcome), (foxes, _) = await room.join("Owls"), await room.join("Foxes")
        await room.host("start")
        await heard(owls)
        await trio.sleep(700)
        assert [each.get("text", each.get("phase")) for each in await heard(owls)] == [
            "Footsteps.",
            "The guards are back.",
            "over",
        ]
        assert (await told(owls, "look"))["code"] == "not-running"
        await room.host("extend", milliseconds=60_000, team="owls")
        await room.host("say", text="Hurry.", team="Owls")
        assert next(each for each in await heard(owls) if each["type"] == "contest")["left_ms"] == 60_000
        await trio.sleep(30)
        assert (await told(foxes, "look"))["code"] == "not-running"
        assert "ended" in types(await told(owls, f"enter {await pet_of(owls)} on safe"))
        assert await room.results("outcome", "seconds") == [("Owls", "won", 630), ("Foxes", "out-of-time", 600)]
        assert (await room.host("results"))["phase"] == "over"
        (log := tmp_path / "owls.msgpack").write_bytes((await logs_of(server.store))[welcome["match"]])
    shown = eventgame("replay", log, "--fork", tmp_path / "fork.msgpack").stdout
    assert re.search(r'(?s)5:00 left.*Time is up.*with 1:00 left.*The host says "Hurry.".*verified.*Won', shown)
    assert "Won" in eventgame("replay", tmp_path / "fork.msgpack").stdout
    assert eventgame("replay", log, "--html", tmp_path / "owls.html").returncode == 0


async def test_time_runs_through_a_restart_and_a_message_waits_for_a_player_who_is_away(vault, autojump_clock):
    store = MemoryStore()
    async with timed_serving(vault, store=store) as server:
        room = await Classroom.open(server)
        _, welcome = await room.join("Owls")
        await room.host("start")
    await trio.sleep(100)
    async with timed_serving(vault, store=store) as room.server:
        await room.host("say", text="Read the poster.")
        client = await room.server.client()
        assert (await client.resume(welcome["token"]))["contest"]["left_ms"] == 500_000
        assert [(each["type"], each["text"]) for each in await heard(client)] == [("notice", "Read the poster.")]


async def test_guessing_is_held_off_for_a_whole_team_and_a_right_code_is_never_called_wrong(vault, autojump_clock):
    async with timed_serving(vault) as server:
        room = await Classroom.open(server)
        seats = [(await room.join("Owls"))[0] for _ in range(6)]
        await room.host("start")
        answers = [await told(seat, f"enter {1229 + n} on box") for n, seat in enumerate(seats)]
        assert [each["events"][0]["reason"] for each in answers] == ["wrong_code"] * 5 + ["cooling"]
        await trio.sleep(30)
        assert types(await told(seats[0], "enter 1234 on box")) == ["lock_opened"]


async def test_a_wrong_code_costs_its_penalty_and_a_decoy_costs_nothing(vault, autojump_clock):
    async with timed_serving(vault) as server:
        room = await Classroom.open(server)
        owls, _ = await room.join("Owls")
        await room.host("start")
        await told(owls, "enter rat on safe")
        assert "That cost you 60 seconds." in (await told(owls, "enter ox on safe"))["text"]
        assert (await owls.next())["left_ms"] == pytest.approx(540_000, abs=10)


async def test_a_penalty_that_ends_a_teams_time_does_not_better_its_result(vault, autojump_clock):
    async with timed_serving(vault) as server:
        room = await Classroom.open(server, milliseconds=20_000)
        owls, _ = await room.join("Owls")
        await room.host("start")
        await trio.sleep(3)
        await told(owls, "enter ox on safe")
        await trio.sleep(100)
        assert await room.results("outcome", "seconds") == [("Owls", "out-of-time", 3)]
        await room.host("extend", milliseconds=30_000)
        await trio.sleep(2)
        await told(owls, f"enter {await pet_of(owls)} on safe")
        assert await room.results("outcome", "seconds") == [("Owls", "won", 5)]


async def test_a_late_team_has_the_time_that_the_others_were_given_after_theirs_ran_out(vault, autojump_clock):
    async with timed_serving(vault) as server:
        room = await Classroom.open(server, milliseconds=1000)
        await room.join("Owls")
        await room.host("start")
        await trio.sleep(100)
        await room.host("extend", milliseconds=30_000)
        await room.join("Late")
        assert [(team["phase"], team["left_ms"]) for team in (await room.host("view"))["teams"]] == [
            ("running", 30_000)
        ] * 2


async def test_teams_are_dealt_different_secrets_while_there_are_enough(vault, autojump_clock):
    async with timed_serving(vault) as server:
        for _ in range(5):
            room = await Classroom.open(server)
            seats = [(await room.join(name))[0] for name in "ABCD"]
            await room.host("start")
            assert sorted([await pet_of(seat) for seat in seats[:3]]) == ["cat", "dog", "eel"]


async def test_the_host_sees_a_call_and_answers_with_a_hint_that_the_team_does_not_pay_for(vault, autojump_clock):
    async with timed_serving(vault) as server:
        room = await Classroom.open(server, hints=1, hint_cost=50)
        owls, _ = await room.join("Owls")
        await room.host("start")
        assert (await told(owls, "enter 77 on box", "hint", "hint"))["code"] == "no-hints-left"
        await owls.ask(type="command", chat="The safe!", to_host=True)
        (team,) = (await room.host("view"))["teams"]
        assert (team["call"], team["place"], team["tried"]) == ("The safe!", "Hall", [{"at": "box", "guess": "77"}])
        await heard(owls)
        (after,) = (await room.host("hint", team="Owls", text=team["puzzles"][0]["name"]))["teams"]
        assert team["puzzles"][0]["next_hint"] in (await owls.next())["text"]
        assert (after["call"], after["hints"], after["seconds"]) == (None, 2, 50)
        assert (await (await server.client()).resume(team["watch"]))["player"] is None
        assert "Where players get stuck" in (await room.host("report"))["report"]


async def test_the_host_moves_removes_and_reseats_players(vault, autojump_clock):
    async with timed_serving(vault) as server:
        room = await Classroom.open(server, team_size=3)
        (ann, anns), (_, bos), (_, cys) = [await room.join("Owls", name) for name in ("Ann", "Bo", "Cy")]
        assert (await room.join("Owls"))[1]["code"] == "match-full"
        await room.join("Foxes", "Di")
        await room.host("start")
        await room.host("move", team="Owls", player=1, text="Foxes")
        await room.host("remove", team="Owls", player=2)
        token = (await room.host("seat", team="Owls", player=3))["token"]
        await room.host("rename", team="Owls", text="Larks")
        assert (await ann.rest())[-1]["code"] == "moved"
        back = [
            await (await server.client()).resume(each) for each in (anns["token"], bos["token"], cys["token"], token)
        ]
        assert [each.get("code") or each["contest"]["team"] for each in back] == [
            "Foxes",
            "bad-token",
            "bad-token",
            "Larks",
        ]
        assert await room.results("players") == [("Larks", ["Cy"]), ("Foxes", ["Di", "Ann"])]


async def test_only_the_key_opens_the_console_and_the_projector_spoils_nothing(vault, autojump_clock):
    async with timed_serving(vault) as server:
        room = await Classroom.open(server)
        owls, welcome = await room.join("Owls")
        await room.host("start")
        await told(owls, "enter 999 on box", "enter 1234 on box")
        projector = room.opened["projector"]
        for key in (projector, welcome["token"], *welcome["invites"].values(), room.code, HOST_KEY, ""):
            assert (await room.ask(type="host", key=key, action="end"))["code"] == "bad-token"
        for key in (projector, room.key):
            assert (await (await server.client()).resume(key))["code"] == "bad-token"
        shown = await room.ask(type="projector", key=projector)
        assert (shown["phase"], shown["teams"][0]["steps"]) == ("running", 1)
        assert not re.search(f"box|Hall|{room.key}|{welcome['match']}", json.dumps(shown))
        assert (await room.ask(type="new_contest", host_key="guess", game="vault"))["code"] == "bad-token"


@pytest.mark.parametrize(
    "request_",
    [
        {"action": "pause"},
        {"action": "resume"},
        {"action": "dance"},
        {"action": "extend", "milliseconds": -1},
        {"action": "extend", "milliseconds": 2**62},
        {"action": "extend", "milliseconds": 1, "team": "Nobody"},
        {"action": "say", "text": " "},
        {"action": "say", "text": "a" * 9999},
        {"action": "rename", "team": "Owls", "text": "FOXES"},
        {"action": "rename", "team": "Owls", "text": " "},
        {"action": "remove", "team": "Owls", "player": 9},
        {"action": "move", "team": "Owls", "player": 1, "text": "Owls"},
        {"action": "hint", "team": "Owls"},
    ],
    ids=lambda request: str(request)[:60],
)
async def test_a_bad_action_is_an_error_and_changes_nothing(vault, request_, autojump_clock):
    async with timed_serving(vault) as server:
        room = await Classroom.open(server)
        await room.join("Owls")
        await room.join("Foxes")
        before = await logs_of(server.store)
        assert (await room.host(**request_))["code"] in ("bad-command", "too-long", "not-running")
        assert await logs_of(server.store) == before


async def test_a_name_stays_text_in_a_spreadsheet(vault, autojump_clock):
    async with timed_serving(vault) as server:
        room = await Classroom.open(server)
        await room.join("=1+1", 'Zoë, "Z"')
        await room.join("=1+1", "007")
        text = (await room.host("results"))["csv"]
    rows = list(csv.DictReader(io.StringIO(text.encode().decode("utf-8-sig"))))
    assert [(row["rank"], row["team"], row["player"]) for row in rows] == [
        ("1", "'=1+1", 'Zoë, "Z"'),
        ("1", "'=1+1", "'007"),
    ]


async def test_a_second_class_leaves_the_first_ones_results_until_they_are_deleted(vault, autojump_clock):
    async with timed_serving(vault) as server:
        first = await Classroom.open(server, milliseconds=5000)
        owls, _ = await first.join("Owls", "Ann")
        await first.host("end")
        second = Classroom(
            server, await first.ask(type="host", key=(await first.host("again"))["next_key"], action="view")
        )
        assert (await second.join("Owls", "Bo"))[1]["contest"]["left_ms"] == 5000
        assert (await first.results("players"), await second.results("players")) == (
            [("Owls", ["Ann"])],
            [("Owls", ["Bo"])],
        )
        assert (await first.host("delete"))["deleted"] == 1
        assert (await owls.rest())[-1]["code"] == "bad-token"
        logs = await logs_of(server.store)
        assert (len(logs), any(b"\xa3Ann" in log for log in logs.values())) == (2, False)


async def test_an_address_that_guesses_codes_is_slowed_and_never_locked_out(vault, autojump_clock):
    async with timed_serving(vault, rate=20) as server:
        room, began = await Classroom.open(server), trio.current_time()
        right, room.code = room.code, "BBBBBB"
        assert {(await room.join("Owls"))[1]["code"] for _ in range(60)} == {"bad-invite"}
        assert trio.current_time() - began > 15
        room.code, began = right, trio.current_time()
        assert (await room.join("Owls"))[1]["type"] == "welcome"
        assert trio.current_time() - began <= 2


async def test_teams_share_one_mystery_and_cannot_accuse_everybody_in_turn(autojump_clock):
    async with timed_serving("mystery") as server:
        room = await Classroom.open(server, "mystery")
        (owls, _), (foxes, _) = await room.join("Owls"), await room.join("Foxes")
        await room.host("start")
        assert (await heard(owls))[0]["view"] == (await heard(foxes))[0]["view"]
        while "ended" not in types(answer := await told(owls, "hint full", "apply")):
            pass
        murderer = answer["events"][0]["person"]
        edition = next(iter(server.server.lobby.matches.teams_being_played().values()))[0].replay.rules.edition
        innocent = [person for person in edition.case.people[:-1] if person != murderer]
        await told(foxes, *(f"accuse {person}" for person in innocent[:-1]))
        held_off = [await told(foxes, f"accuse {person}") for person in (innocent[-1], murderer)]
        assert held_off[0]["events"] == held_off[1]["events"] == [{"type": "refused", "reason": "cooling"}]
        await trio.sleep(30)
        await told(foxes, f"accuse {murderer}")
        assert await room.results("outcome", "steps", "wrong_codes") == [
            ("Owls", "won", 4, 0),
            ("Foxes", "won", 1, len(innocent) - 1),
        ]
